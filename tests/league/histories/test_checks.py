"""Each check fails when the promise that it guards is broken on purpose."""

from dataclasses import replace

import pytest

from bot.games.wrestling import weeks
from bot.league.core import standings
from bot.league.core.catalogue import GAMES
from bot.league.fights import kept, line_ups, matches, results
from bot.league.gm import undo
from bot.store import journal
from bot.store import matches as stored
from bot.ui.delivery.reviser import Reviser
from tests.league.histories.history import begun
from tests.league.histories.marks import Marks
from tests.league.histories.moves import moves_of
from tests.league.histories.promises import Agreement, Cards, Undoing, Words
from tests.league.histories.recount import Recount

LOBBIES = ("challenge", "accept", "join", "host_a_lobby")
FIGHTS = ("book", "undo_something")
WEEKS = ("book", "grant_or_fine", "advance_the_calendar")


def nothing(_real):
    return lambda *_, **__: None


def pretending(_real):
    async def show(*_):
        return True

    return show


def unlisted(real):
    return lambda *args: replace(real(*args), dependants=[])


def half_done(real):
    return lambda db, change: real(db, replace(change, old={k: v for k, v in change.old.items() if k != "streak"}))


def backwards(real):
    return lambda *args: [each[::-1] for each in real(*args)]


def without_the_books(real):
    def state(career):
        career.books = None
        real(career)

    return state


FAULTS = [
    (Agreement, "did not agree", "duel", LOBBIES, matches, "ask_again", nothing),
    (Agreement, "cannot join", "duel", LOBBIES, line_ups, "open_sides", lambda _: lambda _: []),
    (Agreement, "is stuck", "arena", ("book",), matches, "send_to_the_bell", nothing),
    (Words, "has lost", "duel", ("book", "take_a_turn", "take_back"), kept, "give_back", nothing),
    (Cards, "in place of", "wrestling", ("challenge", "restart_after_downtime"), Reviser, "_show", pretending),
    (Cards, "one card", "wrestling", FIGHTS, Reviser, "_show", pretending),
    (Undoing, "left out", "wrestling", FIGHTS, undo, "_undo", unlisted),
    (Undoing, "put back", "wrestling", FIGHTS, journal, "_restore", half_done),
    (Marks, "is unmarked", "wrestling", FIGHTS, undo, "say", lambda _: str.format),
    (Recount, "the record", "wrestling", FIGHTS, results, "_add_to_record", nothing),
    (Recount, "the form", "wrestling", FIGHTS, stored, "forms", backwards),
    (Recount, "the rankings", "wrestling", WEEKS, standings, "keep", nothing),
    (Recount, "the statement", "wrestling", WEEKS, weeks, "_state_the_week", without_the_books),
]


@pytest.mark.parametrize("fault", FAULTS, ids=[each[1] for each in FAULTS])
async def test_a_check_catches_its_fault(tmp_path, monkeypatch, fault):
    check, complaint, game, names, owner, name, broken = fault
    async with begun(tmp_path, game, 0, [check], challenges="instant", review_turns=False) as history:
        monkeypatch.setattr(owner, name, broken(getattr(owner, name)))
        with pytest.raises(AssertionError, match=complaint):
            await history.play([each for each in moves_of(GAMES[game]) if each.name in names], 100)
