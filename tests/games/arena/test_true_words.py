import re
from dataclasses import replace

import pytest

from bot.engine import revision
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Entrant, Kind
from bot.engine.world import SHIPPED
from bot.games.arena.days import RANDOM_EVENTS, befall
from bot.games.arena.game import GAME
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import bout, career, fights, of_kind
from tests.games.arena.test_commentary import story, texts


@pytest.mark.parametrize("event", RANDOM_EVENTS, ids=lambda event: event.key)
def test_a_random_event_tells_its_player_the_cause_first(event):
    fighter = career()
    befall(fighter, event, Dice(1))
    assert "Vex" in fighter.notes[0]


def test_an_open_interview_is_the_default_kind_of_roleplay():
    defaults = [GAME.roleplays.kinds(career(interview=invited))[0].key for invited in (True, False)]
    assert defaults == ["interview", "roleplay"]


def test_a_win_over_a_beast_is_no_first_win():
    jackal = next(each for each in GAME.builder.house if each.name == "Pit Jackal")
    match = bout(Gladiator(), Entrant(jackal.name, 1, jackal.sheet, kind=Kind.BEAST))
    first = re.compile("first win|win number one")
    assert not any(map(first.search, texts(match)))
    assert any(map(first.search, texts(replace(match, edition=1))))


def test_the_two_special_moves_cannot_share_a_name():
    with pytest.raises(Refusal, match="name of its own"):
        GAME.editor.apply(career(), {"offensive_move": "closed gate"})
    assert GAME.builder.review({"offensive_move": "Closed Gate"}, Rules()).sheet is None


def beast(name):
    found = next(each for each in GAME.builder.house if each.name == name)
    return Entrant(name, 1, found.sheet, kind=Kind.BEAST)


TOGETHER = re.compile("finished the job|wait for the tavern|two arms at once|tired partner")


@pytest.mark.parametrize("slip", [TOGETHER, re.compile("(Bear|Python) (lays a hand|loses the toss)"), r"[.!] the "])
def test_a_team_of_beasts_is_told_as_beasts(slip):
    tough = Gladiator(tactics=20, endurance=20, wounds=25, fatigue=60, strength=18)
    match = bout(tough, tough, beast("Cave Bear"), beast("Rock Python"), kind="xtreme-tag")
    match = bout(*[Gladiator()] * 2, *match.entrants[2:], kind="tag") if slip is TOGETHER else match
    lost = [step.outcome.winner == 1 or slip is not TOGETHER for step in fights(match, 40)]
    for edition, slipped in ((None, False), (3, True)):
        told = texts(replace(match, edition=edition), 40)
        assert any(re.search(slip, text) for text, counts in zip(told, lost, strict=True) if counts) is slipped


def test_a_team_celebrates_together_only_if_both_are_standing_and_nobody_is_gravely_hurt():
    match, seen = bout(*[Gladiator(strength=16)] * 2, *[Gladiator()] * 2, kind="xtreme-tag"), set()
    for step in fights(match):
        falls = of_kind(step, "fall")
        festive = len(falls) == 2 and all(fall.ending == "knock-out" for fall in falls)
        seen.add(festive)
        for told, together in ((match, festive), (replace(match, edition=3), True)):
            assert any(TOGETHER.search(line.text) for lines in story(told, step) for line in lines) is together
    assert seen == {True, False}


@pytest.mark.parametrize(("left", "heal_days", "rest"), [(3, 1, "1 day"), (1, 1, "2 days"), (1, 7, "11 days")])
def test_one_who_is_too_hurt_is_told_how_long_to_rest(left, heal_days, rest):
    assert GAME.bar(career(Rules(heal_days=heal_days), wounds_lost=15 - left), []).endswith(f"takes {rest} of rest.")


def test_no_interview_is_promised_without_random_events():
    assert GAME.roleplays.kinds(career(Rules(random_events=False)))[1].closed.endswith("has turned off.")


def test_the_guide_gives_the_leagues_own_healing_and_death():
    guide = {row.label: row.text for part in GAME.guide_in(Rules(heal_days=3, death="on")) for row in part.rows}
    assert guide["Healing"] == "Every 3 days, you regain 2 Wounds and 15 Fatigue."
    assert guide["Death"].endswith("Below 0 you die.")


@pytest.mark.parametrize(("kind", "shipped"), [("blood", "Blood (rules|match)"), ("xtreme-tag", "Xtreme Tag")])
def test_a_story_calls_gear_and_the_type_of_fight_what_the_league_does(kind, shipped):
    nouns = {"Hand axe": "cleaver", "Flail": "censer"}
    gear = [row | {"noun": nouns.get(row["key"], "")} for row in revision.drafted(GAME.tables, SHIPPED)["Gear"]]
    world = revision.revised(GAME.tables, SHIPPED, {"Gear": gear, "Lines": [{"topic": f"name.{kind}", "line": "Doom"}]})
    sheets = [Gladiator(strength=12, weapon=key) for key in nouns] * (2 if "tag" in kind else 1)
    match = bout(*sheets, kind=kind, rules=Rules().within(world))
    now, then = (" ".join(texts(replace(match, edition=edition), 15)) for edition in (None, 4))
    for old in (shipped, " axe", "('s|the) flail"):
        assert [bool(re.search(old, told)) for told in (now, then)] == [False, True]
    assert all(new in now for new in ("Doom", "'s cleaver", "'s censer"))


def test_no_verb_takes_the_number_of_a_piece_of_armour():
    lines = [line for deck in GAME.script.book(SHIPPED).values() for line in deck]
    assert [line for line in lines if re.search(r"\{armour\} \w+s\b", line)] == []  # silks, scales
