"""Wrestlers, matches and careers to test with."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

from bot.engine import forms
from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.games.wrestling.builder import assemble
from bot.games.wrestling.game import GAME
from bot.games.wrestling.match import Match
from bot.games.wrestling.notation import pin_in, read_guard, read_move
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.talent import ratings_of
from tests.support.dice import Scripted

WEDNESDAY = date(2027, 1, 6)
RULES = (Path(__file__).parents[3] / "docs/rules/wrestling.md").read_text(encoding="utf-8")
PRINTED_FILE, BUILD_FILE = re.findall(r"```toml\n(.*?)```", RULES, re.DOTALL)


def built(**fields):
    return assemble({}).model_copy(update=fields)


def card(move="slam - 2", guard="hurt - 2", pin="5(2)", ratings=None, **fields):
    """A wrestler with one entry all over the offense and one all over the defense."""
    outer, inner = pin_in(pin)
    printed = replace(
        ratings_of(built()),
        **{"defense": ((read_guard(guard),) * 6,) * 3, "pin_outer": outer, "pin": inner, "finisher": 0, "cage": 2}
        | {"ropes": "B", "turnbuckle": "B", "ring": "B", "deathjump": "B", "disqualification": 4}
        | (ratings or {}),
    )
    return built(offense=((read_move(move),) * 6,) * 3, printed=printed, **fields)


def bout_of(*sheets, kind="singles", team="", settings=None, **terms):
    """The first half of the sheets against the second."""
    entrants = tuple(
        Entrant(f"Wrestler {seat}", seat * 2 // len(sheets), sheet, team=team) for seat, sheet in enumerate(sheets)
    )
    return Bout(kind, entrants, Promotion(**(settings or {})), **terms)


def ring(*sheets, stamina_left=None, fatigue=0, level=1, **terms):
    """A match with seat 0 in control, and the defender as worn as asked."""
    match = Match(bout_of(*sheets, **terms), Scripted())
    match.defender.corner.stamina = stamina_left or match.defender.corner.pool
    match.defender.fatigue, match.level = fatigue, level
    return match


def roll(match, *faces):
    """Play one exchange on exactly these dice, and return the wrestler who was defending."""
    defender, match.dice = match.defender, Scripted(*faces)
    match.exchange()
    assert not match.dice.left
    return defender


def career(sheet=None, balance=0, **settings):
    rules = Promotion(**settings)
    return Career("Vex", sheet or built(), rules, WEDNESDAY, GAME.currency(rules), balance)


def ledger(wrestler):
    return [(payment.cause, payment.amount) for payment in wrestler.payments]


def offer(wrestler, key):
    return next((o for stall in GAME.stalls.values() for o in stall(wrestler).offers if o.key == key), None)


def take(wrestler, key, **answers):
    """Take an offer as the league would."""
    chosen = offer(wrestler, key)
    assert not chosen.closed
    wrestler.spend(chosen.price, chosen.cause)
    chosen.take(forms.read(chosen.fields, answers))


def live_until(wrestler, last):
    while (due := GAME.calendar.next_due(wrestler)) <= last:
        wrestler.today = due
        GAME.calendar.run_day(wrestler, Dice(due))
    wrestler.today = last
