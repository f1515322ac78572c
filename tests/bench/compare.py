#!/usr/bin/env python3
"""Time jobgate beside its peers and against itself, in turns, on inputs that this script makes.

    compare.py JOBGATE [peers] [shapes] [scale]

peers   `check` and `route` beside conftest, and `scan` beside ripgrep; both must be on PATH. The peers do less: they
        read no listed file and locate nothing.
shapes  `check` on other kinds of workspace, against the usual one of the same number of cards
scale   `check` on 100,000 cards against 10,000, with its peak memory
"""

from __future__ import annotations

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CARDS = 10_000
MODULES = 200
Document = dict[str, Any]
Run = tuple[list[str], Path]
Layout = Callable[[int, random.Random], tuple[str, str]]

POLICY: Document = {
    "working_directory": [".", "./tmp/ci"],
    "timezone": ["UTC"],
    "max_retries": 3,
    "allowed_hosts": ["pkg.corp.example"],
}


def route(n: int, pick: random.Random, files: int = 3) -> Document:
    return {
        "goal": f"fix step {n}",
        "data_class": pick.choice(["synthetic", "public_repo", "internal_code", "restricted"]),
        "side_effect": pick.choice(["none", "local_write", "external_effect"]),
        "files": [f"src/module_{m}.py" for m in pick.sample(range(MODULES), files)],
        "owned_sandbox": pick.random() < 0.5,
    }


def host(n: int, pick: random.Random) -> Document:
    return {
        "id": f"job-{n}",
        "host_class": "free_inference",
        "allowed_tools": ["read_file", pick.choice(["list_dir", "list_dir", "git_push"])],
        "data_classes": ["public_docs"],
        "output_sink": "local_drafts/",
        "sla": "none",
        "human_merge": "required",
        "max_wall_clock_s": 180,
        "max_tool_calls": pick.randrange(1, 500),
        "assumption_policy": "refuse_if_unspecified",
    }


def plan(n: int, pick: random.Random) -> Document:
    return {
        "job_class": "docs-lint",
        "working_directory": "./tmp/ci",
        "timezone": "UTC",
        "retries": pick.randrange(5),
        "egress_hosts": pick.choice([[], [], ["pkg.corp.example"], [f"cdn-{n % 97}.example"]]),
        "env": {},
        "argv": ["make", f"docs-{n}"],
    }


def as_yaml(document: Document) -> str:
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in document.items())


def any_job(n: int, pick: random.Random) -> Document:
    return (route, host, plan)[n % 3](n, pick)


def usual(n: int, pick: random.Random) -> tuple[str, str]:
    """Route cards, host cards and plans in equal parts, in twenty teams; about a third are blocked."""
    job = any_job(n, pick)
    name = f"team-{n % 20}/job-{n}"
    return (f"{name}.yaml", as_yaml(job)) if n % 3 == 1 else (f"{name}.json", json.dumps(job, indent=2))


SHAPES: dict[str, Layout] = {
    "all YAML": lambda n, pick: (f"team-{n % 20}/{n}.yaml", as_yaml(any_job(n, pick))),
    "4 KB of comments a card": lambda n, pick: (
        f"team-{n % 20}/{n}.yaml",
        "# Why this job exists, at some length.\n" * 105 + as_yaml(any_job(n, pick)),
    ),
    "three sections and fifty files": lambda n, pick: (
        f"team-{n % 20}/{n}.yaml",
        as_yaml(route(n, pick, 50) | host(n, pick) | {"plan": plan(n, pick)}),
    ),
    "one flat folder": lambda n, pick: (f"{n}.json", json.dumps(any_job(n, pick))),
    "deep folders": lambda n, pick: ("/".join(f"{n:05}") + ".json", json.dumps(any_job(n, pick))),
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def make_workspace(root: Path, count: int, layout: Layout = usual) -> Path:
    pick = random.Random(1)
    write(root / "jobgate.yaml", as_yaml(POLICY))
    for n in range(MODULES):
        write(root / f"src/module_{n}.py", "".join(f"def step_{i}(x):\n    return x + {n}\n" for i in range(50)))
    for n in range(count):
        name, text = layout(n, pick)
        write(root / "cards" / name, text)
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


def measure(run: Run) -> tuple[float, float]:
    """Wall seconds and peak megabytes of one run."""
    command, folder = run
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=output).pid, 0)
        elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1, 3) or not os.fstat(output.fileno()).st_size:
            sys.exit(f"{command[0]} did not do its job")
    return elapsed, usage.ru_maxrss / 1024


def compare(label: str, first: Run, second: Run, rounds: int = 5) -> None:
    """Prints how many times as long `first` takes as `second`."""
    pairs = [(measure(first)[0], measure(second)[0]) for _ in range(rounds + 1)][1:]
    first_ms, second_ms = (1000 * statistics.median(column) for column in zip(*pairs))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{label:52}{ratio:6.1f}x  ({first_ms:.1f} ms / {second_ms:.1f} ms)", flush=True)


def main(program: str, *parts: str) -> None:
    jobgate = str(Path(program).resolve())
    check = [jobgate, "check", "cards", "--format", "json"]
    with tempfile.TemporaryDirectory() as name:
        root = make_workspace(Path(name, "usual"), CARDS)
        if not parts or "peers" in parts:
            conftest = ["conftest", "test", "--policy", str(HERE / "gates.rego"), "--output", "json"]
            ripgrep = ["rg", "--no-ignore", "--hidden", "-n", "-f", str(HERE / "ripgrep-patterns.txt"), "/usr/include"]
            card = "cards/team-0/job-0.json"
            compare("conftest / check, 10,000 cards", ([*conftest, "cards"], root), (check, root))
            compare("conftest / route, one card", ([*conftest, card], root), ([jobgate, "route", "--card", card], root), 41)
            scan = [jobgate, "scan", "/usr/include", "--format", "json"]
            compare("ripgrep / scan, the system's C headers", (ripgrep, root), (scan, root))
        if not parts or "shapes" in parts:
            compare("text report / JSON", ([jobgate, "check", "cards"], root), (check, root))
            for index, (label, layout) in enumerate(SHAPES.items()):
                other = make_workspace(Path(name, str(index)), CARDS, layout)
                compare(f"{label} / usual", (check, other), (check, root))
        if not parts or "scale" in parts:
            large = make_workspace(Path(name, "large"), 10 * CARDS)
            compare("100,000 cards / 10,000", (check, large), (check, root), 3)
            print(f"peak memory at 100,000 cards: {measure((check, large))[1]:.0f} MB")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= {"peers", "shapes", "scale"}:
        sys.exit(__doc__)
    main(*sys.argv[1:])
