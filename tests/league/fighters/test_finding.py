import sqlite3
from contextlib import closing

import pytest

from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.league import suggestions
from bot.league.fighters import finding
from bot.league.fights import booking
from bot.store import schema


async def side(hall, typed):
    return [each.name for each in await hall.read(lambda s: booking.side(s, typed))]


async def test_known_names_are_matched_before_a_list_is_split(hall):
    await hall.found("arena", fighters_per_player=9)
    for name in ("Smith, Jr.", "Salt and Pepper", "Salt", "C++"):
        await hall.enter(hall.red, name)
    await hall.enter(hall.blue, "Solène")
    assert await side(hall, "Smith, Jr., Salt and Pepper, Solène") == ["Smith, Jr.", "Salt and Pepper", "Solène"]
    assert await side(hall, "c++ + salt, and smith,jr.,") == ["C++", "Salt", "Smith, Jr."]
    assert await side(hall, "Salt and @Blue") == await side(hall, "Salt,<@3>") == ["Salt", "Solène"]
    with pytest.raises(Refusal, match="called “Nobody”"):
        await side(hall, "Smith, Jr., Nobody")


async def test_a_fighter_is_found_by_their_player_unless_another_has_that_name(hall):
    await hall.found("duel")
    await hall.enter(hall.blue, "Solène")
    for typed in ("<@3>", "<@!3>", "@Blue", "blue", "@Solene"):
        assert (await hall.read(lambda s, typed=typed: finding.fighter(s, typed))).name == "Solène"
    for typed in ("<@3>", "@blu"):
        assert await suggestions.fighter_names(hall.red, typed, "rival") == [("Solène (blue)", "Solène")]
    with pytest.raises(Refusal, match="That player has no fighter"):
        await side(hall, "<@4>")
    await hall.enter(hall.red, "Blue")
    assert (await side(hall, "blue"), await side(hall, "<@3>")) == (["Blue"], ["Solène"])


@pytest.mark.parametrize(("one", "other"), [("Йен", "Иен"), ("Їжак", "Іжак"), ("Ѓорѓи", "Горги"), ("ガン", "カン")])
def test_a_mark_that_makes_another_letter_makes_another_name(one, other):
    assert fold(one) != fold(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Пётр", "ПЕТР"), ("Ива\u0301н", "Иван"), ("Άρης", "αρησ"), ("Йен", "и\u0306ен")]
)
def test_an_accent_does_not(one, other):
    assert fold(one) == fold(other)


def test_stored_keys_are_folded_afresh():
    scripts = schema.migrations()
    with closing(sqlite3.connect(":memory:")) as db:
        db.create_function("folded", 1, fold)
        db.executescript("\n".join(text for number, text in scripts.items() if number <= 4))
        db.execute("INSERT INTO titles (league_id, name, key, belt) VALUES (1, 'Йен', 'иен', 'world')")
        db.executescript(scripts[5])
        keys = db.execute("SELECT key FROM titles").fetchall()
    assert keys == [(fold("Йен"),)]
