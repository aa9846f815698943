"""Old import paths lead to the modules that have moved."""

import importlib
import re
from pathlib import Path

import pytest

from bot.league.core.feature import WIRING
from bot.moved import MODULES

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(("old", "new"), MODULES.items())
def test_an_old_path_is_the_same_module(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)
    assert importlib.import_module(old).__name__ == new


def test_the_old_registries_are_the_wiring_itself():
    assert importlib.import_module("bot.league.timers").TIMERS is WIRING.timers
    assert importlib.import_module("bot.league.sealed").WITHDRAWALS is WIRING.withdrawals


def test_the_project_uses_no_old_path():
    used = set()
    for path in (path for folder in ("bot", "cogs", "tests") for path in (ROOT / folder).rglob("*.py")):
        for module, names in re.findall(
            r"^ *from (bot\S*) import \(?([\w\s,]+?)\)?$", path.read_text("utf-8"), re.MULTILINE
        ):
            used |= {module, *(f"{module}.{name.split()[0]}" for name in names.split(",") if name.strip())}
    assert "bot.league.core.session" in used
    assert used & MODULES.keys() == set()
