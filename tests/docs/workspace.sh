#!/usr/bin/env bash
# Makes ~/project, which has whatever the manual's examples name.
set -euo pipefail

mkdir -p ~/.ssh
ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519

git init --quiet ~/project
cd ~/project
mkdir -p src tests fixtures cards/web cards/data
echo 'def page_count(items, size): return items // size' >src/page.py
cat >tests/test_page.py <<'END'
from src.page import page_count
def test_counts_a_partial_page(): assert page_count(21, 10) == 3
END
touch conftest.py
echo 'sku,price' >fixtures/products.csv
echo 'Paging is off by one.' >notes.txt

jobgate init
jobgate policy add teams_may_add allowed_hosts
jobgate policy set max_retries 1
jobgate new fix-paging --goal "Fix the off-by-one in paging" --data-class public_repo --side-effect local_write \
    --file src/page.py --file tests/test_page.py --host
git add --all
git commit --quiet --message=Start
git update-ref refs/remotes/origin/main HEAD

sed -i 's|items //|(items + size - 1) //|' src/page.py
git diff >sketch.diff
git restore src
