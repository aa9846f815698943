from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.wrestling.game import GAME
from tests.games.wrestling.fields import field
from tests.games.wrestling.ring import bout_of, built

KNOWN = {"nickname": "The Last Train", "hometown": "Parts {Unknown}", "theme": "Iron Rain", "alignment": "heel"}


def told(sheet, seed):
    bout = bout_of(sheet, built())
    events = GAME.fights.begin(bout, Dice(seed)).events
    (passages,) = GAME.fights.tell(bout, [events], Dice(seed))
    return events, [" ".join(line.text for line in passage) for passage in passages]


@pytest.mark.parametrize("seed", range(4))
def test_the_introductions_use_an_identity_and_the_dice_do_not(seed):
    events, passages = told(built().model_copy(update=KNOWN), seed)
    assert all(words in passages[0] for words in ("“The Last Train”", "Parts {Unknown}", "“Iron Rain”"))
    assert events == told(built(), seed)[0]


@pytest.mark.parametrize(
    ("column", "typed", "kept"),
    [
        ("nickname", ' "The  Hammer" ', "The Hammer"),
        ("theme", "“Go” by “Them”", "“Go” by “Them”"),
        ("alignment", "Babyface", "face"),
        ("alignment", "RUDO", "heel"),
        ("alignment", "tweener", "neither"),
    ],
)
def test_a_roster_cell_is_read_as_people_write_it(column, typed, kept):
    sheet = built()
    GAME.builder.column(column)(sheet, typed)
    assert GAME.builder.column(column).show(sheet) == kept


def test_an_unknown_alignment_is_refused():
    with pytest.raises(Refusal, match="Write face, heel or neither"):
        GAME.builder.column("alignment")(built(), "elbow")


def test_a_team_comes_out_to_a_member_s_theme_and_its_stable_is_named_once():
    bout = field("tag", (2, 2))
    one, two, three, four = bout.entrants
    two = replace(two, sheet=two.sheet.model_copy(update={"theme": "Iron Rain"}), stable="The Foundry")
    bout = replace(bout, entrants=(replace(one, stable="The Foundry"), two, three, replace(four, stable="Night Shift")))
    (passages,) = GAME.fights.tell(bout, [GAME.fights.begin(bout, Dice(0)).events], Dice(0))
    opening = " ".join(line.text for line in passages[0])
    assert [opening.count(words) for words in ("“Iron Rain”", "The Foundry", "Night Shift")] == [1, 1, 1]
