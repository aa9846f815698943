"""The league is whole in any program, whatever that has imported."""

import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

import bot.league
from bot.league.core import notices
from bot.league.core.notices import Notice
from bot.league.core.petitions import Petition
from bot.league.features import FEATURES
from bot.ui.delivery.mail import RENDERERS
from bot.ui.screens import load_screens

MODULES = [importlib.import_module(each.name) for each in pkgutil.walk_packages(bot.league.__path__, "bot.league.")]
NOTICES, PETITIONS = (
    {kind for kind in base.kinds.values() if kind.__module__.startswith("bot.")} for base in (Notice, Petition)
)


def test_the_list_names_every_feature():
    declared = [module.FEATURE for module in MODULES if hasattr(module, "FEATURE")]
    assert sorted(map(id, declared)) == sorted(map(id, FEATURES))


def test_every_stored_kind_belongs_to_a_feature():
    general = {kind for kind in NOTICES if kind.__module__ == notices.__name__}
    assert {kind for feature in FEATURES for kind in feature.stored} == (NOTICES | PETITIONS) - general


def test_loading_the_screens_gives_every_notice_its_renderer():
    load_screens()
    assert NOTICES - RENDERERS.keys() == set()


def test_importing_a_use_case_wires_nothing_and_an_office_wires_everything():
    program = """
from bot.league.core.context import Office
from bot.league.core.feature import WIRING
from bot.league.fights import deadlines
print(sorted(WIRING.timers))
Office(None, None, None)
print({"matches", "fighters", "petitions", "digests", "weeks", "shows", "tournaments"} - WIRING.timers.keys())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["[]", "set()"]


def test_few_modules_lie_directly_in_the_league():
    assert len(list(Path(bot.league.__file__).parent.glob("*.py"))) <= 15
