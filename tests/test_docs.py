"""The program in the architecture page runs as it is printed."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_example_fights_without_discord(tmp_path):
    (program,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    check = "\nimport sys\nassert 'discord' not in sys.modules"
    command = [sys.executable, "-X", "utf8", "-c", f"import os; os.chdir({str(tmp_path)!r})\n{program}{check}"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert re.fullmatch(r"(\w+ beats \w+|Ada vs Bo ends with no winner,) by .+\.\n", done.stdout)
