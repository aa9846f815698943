import re
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.games.wrestling.events import Edge
from bot.games.wrestling.game import GAME
from tests.games.wrestling.ring import bout_of, built
from tests.games.wrestling.test_broadcast import story, words

OUTSIDE = "out of the ring|post at ringside|to the floor|on the apron\\b(?! before)|barricade!"
LAWS = "boot on the|hand on the rope|reaches the rope|five count|ignores the count|had cheated|is disqualified"


def told(kind, **terms):
    bout = bout_of(built(), built(), kind=kind, **terms)
    bout = replace(bout, entrants=tuple(replace(each, manager="Silk") for each in bout.entrants))
    return " ".join(words(story(bout, GAME.fights.begin(bout, Dice(seed)).events, seed)) for seed in range(80))


@pytest.mark.parametrize(("kind", "unfit"), [("cage", f"{OUTSIDE}|{LAWS}"), ("no-dq", LAWS)])
def test_a_story_has_nothing_that_its_type_rules_out(kind, unfit):
    assert not re.findall(unfit, told(kind))
    assert re.findall(unfit, told(kind, edition=1))


def test_a_singles_match_has_rope_breaks():
    assert re.findall(LAWS, told("singles"))


@pytest.mark.parametrize(
    ("stamina", "squashes"),
    [((24, 20), []), ((10, 5), [False]), ((29, 20), [False]), ((25, 15), [True]), ((90, 100), [True])],
)
def test_five_more_stamina_is_an_advantage_and_ten_a_squash(stamina, squashes):
    events = GAME.fights.begin(bout_of(built(), built(), stamina=stamina), Dice(1)).events
    assert [event.squash for event in events if isinstance(event, Edge)] == squashes
