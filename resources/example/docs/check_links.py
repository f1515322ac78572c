"""Reports links between handbook pages that lead nowhere."""

import re
import sys
from pathlib import Path


def broken_links(page: Path) -> list[str]:
    targets = re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
    return [target for target in targets if not (page.parent / target).exists()]


if __name__ == "__main__":
    pages = sorted(Path(__file__).parent.glob("*.md"))
    problems = [f"{page.name}: {target}" for page in pages for target in broken_links(page)]
    sys.exit("\n".join(problems) or None)
