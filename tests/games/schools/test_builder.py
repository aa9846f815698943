from pathlib import Path

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.schools.game import GAME
from bot.games.schools.gear import ARMOURS, BEASTS, LISTED_WEAPONS, SHIELDS
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import beast, kit_problems
from tests.games.schools.ring import sheet

BUILDER = GAME.builder


@pytest.mark.parametrize(
    ("race", "attributes"), [("Human", (11, 13, 10)), ("Dwarf", (13, 11, 8)), ("Elf", (9, 15, 12))]
)
def test_eight_points_go_on_top_of_the_race(race, attributes):
    built = BUILDER.review({"race": race, "strength": "3"}, SchoolSettings()).sheet
    assert (built.strength, built.dexterity, built.movement) == attributes


def test_a_build_names_each_problem():
    build = BUILDER.review({"weapon": "Pike", "armour": "Plate"}, SchoolSettings())
    assert build.problems == [
        "The Pike needs Strength 15, and this fighter has 12.",
        "This gear is worth 350, and the limit is 200. Leave something out.",
    ]


@pytest.mark.parametrize("kit", [0, 25, 200, 1000])
def test_default_and_random_builds_are_legal_on_any_budget(kit):
    settings = SchoolSettings(starting_kit=kit)
    for answers in [{}, *(BUILDER.random(settings, Dice(seed)) for seed in range(30))]:
        assert BUILDER.review(answers, settings).problems == []


def test_house_fighters_carry_legal_kit():
    assert [problem for house in BUILDER.house for problem in kit_problems(house.sheet)] == []


def test_a_sheet_is_read_in_any_case_and_spacing():
    text = '\ufeffName = " Varro "\r\nRACE = "dwarf"\nStrength = 15\nweapons = ["2h  axe", "WOODEN Dagger"]\n'
    text += 'Armor = "chain mail"\nshield = "None"\ndisposition = " Berzerker"'
    expected = sheet(
        "2H Axe", "Wooden dagger", race="Dwarf", strength=15, dexterity=6, armour="Chainmail", disposition="berzerker"
    )
    assert BUILDER.read_sheet(text) == ("Varro", expected)


def test_a_beast_needs_only_its_race():
    assert BUILDER.read_sheet('name = "Grr"\nrace = "bear"')[1] == beast("Bear")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("strength = ", "not valid TOML"),
        ("strenght = 9", "Did you mean strength"),
        ("strength = 0", "strength: should be greater"),
        ("strength = 9\nStrength = 10", "one key twice"),
        ('weapons = ["Longswerd"]', "weapons: .*Did you mean Longsword"),
        ('weapons = "Dagger"', "weapons: should be a valid list"),
        ('weapons = ["Longsword"]', "needs Strength 12"),
        ('strength = 12\nweapons = ["Mace", "Mace", "Mace"]', "two weapons and a dagger"),
        ('disposition = "calm"', "disposition: should be 'standard'"),
        ('race = "Wolf"\narmour = "Plate"', "A beast carries no"),
        pytest.param("weapons = " + "[" * 4000, "nests too deeply", id="deep"),
        pytest.param("#" * 10_001, "up to 10,000 characters", id="long"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(line, complaint):
    with pytest.raises(Refusal, match=complaint):
        BUILDER.read_sheet(f'name = "Varro"\n{line}')


def test_the_rules_page_has_the_true_tables():
    page = (Path(__file__).parents[3] / "docs/rules/schools.md").read_text(encoding="utf-8")
    rows = [f"| {w.name} | {w.damage} | {w.strength or 'any'} | {w.hands} | {w.price} |" for w in LISTED_WEAPONS]
    rows += [f"| {p.name} | {p.stops} | {p.burden} | {p.price} |" for p in (*ARMOURS.values(), *SHIELDS.values())]
    rows += [
        f"| {b.name} | {b.strength} | {b.dexterity} | {b.movement} | {b.natural.damage} | {b.hide} |"
        for b in BEASTS.values()
    ]
    assert [row for row in rows if row not in page] == []
