"""What the suites share that give Jobgate's output to the programs that it is written for."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

JOBGATE = os.environ["JOBGATE"]

ROUTE = "goal: tidy a parser\ndata_class: synthetic\nside_effect: local_write\nfiles: [a.txt]\n"
HOST = (
    "host_class: free_inference\nallowed_tools: [read_file]\ndata_classes: [public_docs]\n"
    "output_sink: local_drafts/\nsla: none\nhuman_merge: required\nmax_wall_clock_s: 180\nmax_tool_calls: 12\n"
    "assumption_policy: refuse_if_unspecified\n"
)
PLAN = "job_class: docs-lint\nworking_directory: .\ntimezone: UTC\nretries: 0\n"


class FolderCase(unittest.TestCase):
    """Each test has an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run_program(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False, **options)

    def jobgate(self, *arguments):
        return self.run_program(JOBGATE, *arguments)

    def commit(self):
        for command in ("init -q -b main", "add -A", "-c user.name=t -c user.email=t@a.example commit -qm t"):
            self.assertEqual(self.run_program("git", *command.split()).returncode, 0)
