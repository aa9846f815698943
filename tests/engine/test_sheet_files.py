import pytest

from bot.engine.errors import Refusal
from bot.engine.sheet_files import SheetFile, spellings, take_name

FILE = SheetFile(6000)
KEYS = spellings(["name", "armour", "dire_weight"], armor="armour")


@pytest.mark.parametrize("key", ["dire_weight", "Dire-Weight", '"dire weight"', "DIREWEIGHT"])
def test_a_key_is_found_however_it_is_typed(key):
    assert FILE.read(f'\ufeffArmor = "Plate"\r\n{key} = 9', KEYS) == {"armour": "Plate", "dire_weight": 9}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("armor = 1\narmour = 2", "gives armour twice"),
        ("armuor = 1", r"Did you mean armour\?"),
        ("name = “Vex”", "not valid TOML.*straight quotes"),
        ("name = 7", "needs a name in quotes"),
        pytest.param("armour = " + "9" * 5000, "not valid TOML", id="huge"),
        pytest.param("armour = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * 6001, "up to 6,000 characters, and that one has 6,001", id="long"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, complaint):
    with pytest.raises(Refusal, match=complaint):
        take_name(FILE.read(text, KEYS))
