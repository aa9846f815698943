"""Only what is true of a fight is said of it."""

from dataclasses import replace

import pytest

from bot.engine import angles
from bot.engine.dice import Dice
from bot.engine.fights import Belt, Bout, Entrant, History, Record, Stake
from bot.engine.lore import Lore, Meeting, Past, Tenure
from bot.league.core.catalogue import GAMES
from bot.simulator import bout_from, story

DECKS = {f"lore.{topic}" for topic in ("rematch", "series", "streak", "slump", "snapped", "revenge", "run", "layoff")}
QUIET = (Past(), Past())


def bout(streaks=(0, 0), **terms):
    entrants = (Entrant(name, side, None, record=Record(5, 5), streak=streaks[side]) for side, name in enumerate("AB"))
    return Bout("any", tuple(entrants), None, **{"lore": Lore(QUIET), **terms})


def said(angle):
    return angle and (angle.topic, angle.a, *angle.facts.values())


@pytest.mark.parametrize(
    ("fight", "expected"),
    [
        (bout(), None),
        (bout((2, -2)), None),
        (bout((0, 4)), ("streak", 1, "four")),
        (bout((-3, 0)), ("slump", 0, "three")),
        (bout(history=History(Record(1, 3))), ("series", 1, "3–1")),
        (bout(lore=Lore(QUIET, Meeting(1, "surrender", 7))), ("rematch", 1, "surrender", "a week ago")),
        (bout((5, 0), lore=Lore((Past(), Past(22)))), ("layoff", 1, "22 days")),
        (bout((5, 0), lore=None), None),
    ],
)
def test_what_is_said_before_the_bell(fight, expected):
    assert said(angles.before(fight, Dice(0), DECKS)) == expected


@pytest.mark.parametrize(
    ("fight", "expected"),
    [
        (bout((0, 3)), ("snapped", 0, "three")),
        (bout((2, 0)), ("run", 0, "three")),
        (bout((-2, 0)), None),
        (bout(lore=Lore(QUIET, Meeting(1, "pinfall", 3))), ("revenge", 0)),
        (bout(lore=Lore(QUIET, Meeting(0, "pinfall", 3))), None),
        (bout((0, 3), exhibition=True), None),
    ],
)
def test_what_a_win_by_the_first_side_means(fight, expected):
    assert said(angles.after(fight, 0, DECKS)) == expected


def test_a_reign_is_summed_up_only_when_it_ends():
    fight = bout(title=Stake("Crown", Belt.WORLD, 1), lore=Lore(QUIET, reign=Tenure(14, 1)))
    assert said(angles.reign_ended(fight, 0)) == ("dethroned", 0, "B", "two weeks", "one defence")
    assert angles.reign_ended(fight, 1) is None


def test_the_arena_remembers_who_left_whom_for_the_surgeons():
    game = GAMES["arena"]
    fresh = bout_from(game, ("Bruiser", "Pilgrim"), game.fights.types[0], game.settings())
    told = " ".join(story(game, replace(fresh, lore=Lore(QUIET, Meeting(1, "grave wounds", 14))), "1").split())
    assert any(words in told for words in ("Pilgrim left Bruiser", "Bruiser was carried away", "Bruiser's worst scar"))
