"""The docs' links lead somewhere, their map is the tree's, and their program runs as it is printed."""

import pkgutil
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_its_heading():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {path}#{anchor}"


def test_the_map_of_the_league_names_each_of_its_parts():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    rows = page.partition("| `bot/league/` |")[2].partition("\n\n")[0].splitlines()[2:]
    named = {name for row in rows for name in re.findall(r"\w+", row.split("|")[1])}
    assert named == {module.name for module in pkgutil.iter_modules([str(ROOT / "bot/league")])}


def test_the_example_fights_without_discord(tmp_path):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    check = "\nimport sys\nassert 'discord' not in sys.modules"
    command = [sys.executable, "-X", "utf8", "-c", f"import os; os.chdir({str(tmp_path)!r})\n{program}{check}"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert re.fullmatch(r"(\w+ beats \w+|Ada vs Bo ends with no winner,) by .+\.\n", done.stdout)
