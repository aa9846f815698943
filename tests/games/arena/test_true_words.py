import re
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Entrant, Kind
from bot.games.arena.days import RANDOM_EVENTS, befall
from bot.games.arena.game import GAME
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import bout, career
from tests.games.arena.test_commentary import texts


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
