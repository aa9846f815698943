from dataclasses import replace
from datetime import date

import pytest

from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Kind, Outcome
from bot.games.duel.game import GAME
from bot.games.duel.rating import changes
from bot.games.duel.sheet import Duellist, DuelSettings
from tests.games.duel.ring import Ring, beast

SETTINGS = DuelSettings()
WIN = Outcome(0, "subdual", 9)


def career(sheet, **facts):
    return Career("Ash", sheet, SETTINGS, date(2027, 1, 6), **facts)


def settled(bout, outcome=WIN, ratings=(1000, 1000)):
    careers = [career(beast(rating=rating)) for rating in ratings]
    GAME.settle(bout, careers, [], outcome, Dice())
    return careers


@pytest.mark.parametrize(
    ("sides", "ratings", "winner", "expected"),
    [
        ([0, 1], [1000, 1000], 0, [16, -16]),
        ([0, 1], [1400, 1000], 0, [3, -3]),
        ([0, 1], [1400, 1000], 1, [-29, 29]),
        ([0, 1], [1400, 1000], None, [-13, 13]),
        ([0, 0, 1, 1], [1100, 900, 1000, 1000], 1, [-16, -16, 16, 16]),
        ([0, 0, 1], [1000] * 3, 0, [5, 5, -10]),
        ([0, 0, 1], [1000] * 3, 1, [-11, -11, 22]),
        ([0, 1, 2], [1000] * 3, 2, [-8, -8, 16]),
    ],
)
def test_rating_changes(sides, ratings, winner, expected):
    assert changes(sides, ratings, winner) == expected


def test_a_result_moves_the_ratings_as_they_are_now_and_ranks_by_them():
    winner, loser = settled(Ring(beast(), beast()).bout, ratings=(1000, 1400))
    assert (winner.notes, loser.notes) == (["rating 1029 (+29)"], ["rating 1371 (−29)"])
    assert (GAME.standing(winner).score, GAME.standing(winner).text) == (1029, "Rating 1029")


def test_house_fighters_exhibitions_and_no_contests_move_no_rating():
    bout = Ring(beast(), beast()).bout
    house = replace(bout, entrants=(bout.entrants[0], replace(bout.entrants[1], kind=Kind.HOUSE)))
    for careers in (
        settled(house),
        settled(replace(bout, exhibition=True)),
        settled(bout, replace(WIN, contest=False)),
    ):
        assert [each.sheet.rating for each in careers] == [1000, 1000]


@pytest.mark.parametrize(("stamina", "problem"), [("3", "Spend 1 more point."), ("6", "Take 2 points off.")])
def test_a_build_spends_exactly_ten_points(stamina, problem):
    assert GAME.builder.review({"stamina": stamina}, SETTINGS).problems == [f"The stats must add up to 10. {problem}"]


def test_only_a_wolf_is_asked_for_three_forms():
    def labels(species):
        return [page.label for page in GAME.builder.pages({"species": species}, SETTINGS)]

    assert labels("wolf") == ["Stats", "Species", "Size", "Wolf forms"]
    assert labels("cat") == ["Stats", "Species", "Size"]


def test_a_size_that_does_not_fit_a_new_species_becomes_its_usual_one():
    sheet = GAME.builder.review({"species": "hyena", "weight": "9", "height": "40"}, SETTINGS).sheet
    assert (sheet.height, sheet.weight) == (40, 110)


def test_no_answers_give_the_plain_sheet():
    assert GAME.builder.review({}, SETTINGS).sheet == Duellist()


def test_a_sheet_is_read_whatever_its_case_and_spacing():
    text = '\ufeffNAME = " Old  Tom "\nSpecies = "WOLF"\n"Dire Weight" = 150\nalpha = true\n'
    name, sheet = GAME.builder.read_sheet(text + 'abilities = ["Second  wind", "FEINT"]')
    assert (name, sheet) == ("Old Tom", Duellist(dire_weight=150, alpha=True, abilities=["feint", "second_wind"]))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("age = ", "not valid TOML"),
        ("stamnia = 4", "Did you mean stamina"),
        ("attack = 0", "^attack: "),
        ("attack = 4", "Take 1 point off"),
        ("age = 16", "^age: .* from 0 to 15"),
        ("age = 2.5", "^age: .* whole number"),
        ("age = 2\nAge = 3", "gives age twice"),
        ('species = "newt"', "^species: "),
        ('abilities = ["feint"]', "^abilities: .* takes 2"),
        ('species = "cat"\ndire_weight = 100', "no other forms.* dire_weight"),
        pytest.param("age = " + "[" * 3000, "nested too deeply", id="deep"),
        pytest.param("#" * 10_000, "up to 10,000 characters", id="long"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(line, complaint):
    with pytest.raises(Refusal, match=complaint):
        GAME.builder.read_sheet(f'name = "Ash"\n{line}')


def test_a_build_can_change_until_the_second_fight_and_keeps_its_rating():
    fighter = career(Duellist(rating=1016), fights=1)
    with pytest.raises(Refusal, match="Take 1 point off"):
        GAME.editor.apply(fighter, {"attack": "4"})
    GAME.editor.apply(fighter, {"attack": "4", "stamina": "3"})
    GAME.editor.apply(fighter, {"species": "cat"})
    assert fighter.sheet == Duellist(species="cat", attack=4, stamina=3, height=26, weight=95, rating=1016)
    assert fighter.notes[:3] == ["Attack: 4", "Stamina: 3", "Species: Cat"]
    assert [page.label for page in GAME.editor.pages(career(Duellist(), fights=2))] == ["Starting form"]
