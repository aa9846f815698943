import pytest

from bot.engine import forms
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.arena.creation import wounds_cost
from bot.games.arena.game import GAME
from bot.games.arena.gear import misfits
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator, Style

read_sheet = GAME.builder.read_sheet


def build(**answers):
    return GAME.builder.review({key: str(value) for key, value in answers.items()}, Rules())


def test_endurance_12_strength_10_and_tactics_7_cost_29_points():
    assert build(endurance=12, strength=10, tactics=7).budget.startswith("26 of 55 points left")


def test_each_wound_costs_one_more_than_the_last():
    assert [wounds_cost(wounds) for wounds in range(15, 21)] == [0, 1, 3, 6, 10, 15]


def test_fatigue_is_25_and_half_of_endurance_rounded_up_and_two_a_point():
    assert build(endurance=10, fatigue_points=4).sheet.fatigue == 38
    assert build(endurance=11).sheet.fatigue == 31


def test_unspent_points_become_gold_which_pays_for_the_gear():
    assert build().money == 1500
    assert build(weapon="Short sword", armour="Leather armour").money == 1280


def test_a_course_costs_two_points_and_may_build_on_the_one_before():
    trained = build(new_moves=1, fancy_tricks=2)
    assert trained.sheet.weaponskill == (15, 40, 25, 5, 15)
    assert trained.budget.startswith("19 of 55")


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ({"endurance": 18, "strength": 18, "tactics": 18, "wounds": 17}, "That takes 57 points"),
        ({"fatigue_points": 16}, "Fatigue would be 62"),
        ({"fancy_tricks": 2}, "Fancy Tricks would take the good band below 5%"),
        ({"weapon": "Master's sabre", "armour": "Leather armour"}, "costs 70 gold too much"),
        ({"weapon": "Battle axe"}, "Battle axe needs Strength 15, not 10"),
        ({"weapon": "Quarterstaff", "shield": "Buckler"}, "takes both hands"),
    ],
)
def test_an_illegal_build_says_what_is_wrong(answers, problem):
    refused = build(**answers)
    assert refused.sheet is None
    assert [problem in each for each in refused.problems] == [True]


@pytest.mark.parametrize("typed", [{"willpower": "16"}, {"strength": "19"}, {"offensive_move": "x" * 26}])
def test_the_builder_holds_the_limits_of_a_new_gladiator(typed):
    with pytest.raises(Refusal):
        forms.read([field for page in GAME.builder.pages({}, Rules()) for field in page.fields], typed)


def test_random_builds_pass_the_builders_own_fields():
    for seed in range(25):
        answers = GAME.builder.random(Rules(), Dice(seed))
        fields = [field for page in GAME.builder.pages(answers, Rules()) for field in page.fields]
        assert forms.read(fields, answers) == answers
        assert build(**answers).sheet


def test_no_two_ready_made_fighters_share_a_move_and_all_can_carry_their_gear():
    sheets = [build(**template.answers).sheet for template in GAME.builder.templates]
    sheets += [fighter.sheet for fighter in GAME.builder.house]
    moves = [move for sheet in sheets for move in (sheet.offensive_move, sheet.defensive_move)]
    assert len(set(moves)) == len(moves)
    assert not any(misfits(*sheet.kit, sheet.strength) for sheet in sheets)
    assert sum(fighter.beast for fighter in GAME.builder.house) == 9


def test_a_sheet_ignores_case_and_spacing():
    text = '\ufeffNAME = " Vex "\nEndurance = 15\nstyle = "AGGRESSIVE"\nweapon = "SHORTSWORD"\nshield = "none"'
    assert read_sheet(text) == (
        "Vex",
        Gladiator(endurance=15, fatigue=33, style=Style.AGGRESSIVE, weapon="Short sword"),
    )


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("strength = 21", "strength: should be less than or equal to 20"),
        ("strenght = 12", "Did you mean strength"),
        ("weaponskill = [0, 40, 30, 20, 10]", "weaponskill: needs five percentages of at least 5"),
        ("weaponskill = [15, 40, 30, 10, 10]", "add up to 100"),
        ('weapon = "Longsord"', "Try Longsword"),
        ('weapon = "Greatsword"', "needs Strength 16"),
        ('style = "sneaky"', "no style called"),
        ('Name = "Again"', "gives name twice"),
        ("strength =", "not valid TOML"),
        pytest.param("tactics = " + "[" * 4000, "nested too deeply", id="deep"),
        pytest.param("#" * 10_000, "up to 10,000 characters", id="long"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(line, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_sheet(f'name = "Vex"\n{line}')


def test_a_sheet_without_a_name_is_refused():
    with pytest.raises(Refusal, match="needs a name"):
        read_sheet("strength = 12")


def test_a_roster_files_finisher_names_the_offensive_move():
    sheet = Gladiator()
    GAME.builder.columns["finisher"](sheet, "  Moon   Fall ")
    assert sheet.offensive_move == "Moon Fall"
    with pytest.raises(Refusal, match="up to 25"):
        GAME.builder.columns["finisher"](sheet, "x" * 26)


def test_a_rebuild_keeps_the_career_and_its_injuries_and_frees_the_training():
    career = {"experience": 60, "fans": 12, "wounds_lost": 9, "days_out": 5}
    old = Gladiator(strength=11, increases_spent=2, locker=["Dagger", "Spear"], **career)
    rebuilt = GAME.builder.carry_over(old, Gladiator(tactics=15, weapon="Spear"))
    assert rebuilt == Gladiator(tactics=15, weapon="Spear", locker=["Dagger"], **career)


def test_a_rebuild_keeps_gear_that_was_bought_and_replaces_a_templates_kit():
    bought = Gladiator(strength=15, weapon="Spear", armour="Full plate")
    assert GAME.builder.carry_over(bought, Gladiator(weapon="Spear")).locker == ["Full plate"]
    dealt = GAME.builder.review(GAME.template("Heir").answers, GAME.settings()).sheet
    assert GAME.builder.carry_over(dealt, Gladiator()).locker == []
