"""Matches that a GM makes without a challenge."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.engine.names import fold
from bot.league.core import rates
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action
from bot.league.fighters import finding, titles
from bot.league.fights import matches
from bot.league.fights.fight import Fight
from bot.league.fights.matches import Card, Sides, Terms
from bot.league.fights.steps import Deed
from bot.store import fighters
from bot.store.fighters import Fighter
from bot.store.sentences import say


@dataclass(frozen=True, slots=True)
class Booking:
    """A booking as it was typed."""

    side_a: str
    side_b: str
    type: str = ""
    title: str = ""
    minutes: int | None = None
    stamina_a: int | None = None
    stamina_b: int | None = None
    secret: bool = False
    winner: str = ""
    reason: str = ""


def _fighter_or_team(s: Session, name: str) -> list[Fighter]:
    if one := fighters.named(s.db, s.league.id, fold(name)):
        return [one]
    team = [row for row in fighters.roster(s.db, s.league.id) if row.team and fold(row.team) == fold(name)]
    return team or [finding.fighter(s, name)]


def side(s: Session, typed: str, most: int = 25) -> list[Fighter]:
    """Read the names of fighters, regular teams or players, with commas between them."""
    names = finding.names_in(s, typed)
    if not names:
        raise Refusal("Name a fighter, a team, or several fighters with commas between them.")
    if len(names) > most:
        raise Refusal(f"That is {len(names)} names, and up to {most} fit here.")
    return [fighter for name in names for fighter in _fighter_or_team(s, name)]


def _line_up(s: Session, typed: Booking) -> tuple[Terms, list[list[Fighter]]]:
    sides = [side(s, typed.side_a), side(s, typed.side_b)]
    wanted = matches.terms(s, typed.type, [len(each) for each in sides], typed.minutes, typed.title)
    sides = matches.with_partners(s, wanted.kind, sides)
    if wanted.kind.sides[1] > 2 and wanted.kind.per_side[1] == 1:
        sides = [[fighter] for each in sides for fighter in each]
    if problem := matches.misfit(wanted.kind, sides):
        raise Refusal(f"{problem} Put commas between the names of a side.")
    if wanted.title:
        titles.stake(s, wanted.title, sides)
    for stamina in (typed.stamina_a, typed.stamina_b):
        if stamina is not None:
            if not wanted.kind.stamina:
                raise Refusal(f"A {wanted.kind.label} fight in {s.league.game.title} has no Stamina for a GM to set.")
            NumberField("stamina", "Stamina", *wanted.kind.stamina).read(str(stamina))
    return wanted, sides


def _booked_winner(s: Session, typed: Booking, sides: list[list[Fighter]]) -> int | None:
    if not typed.winner:
        return None
    if s.league.game.turns:
        raise Refusal("A fight that is played turn by turn takes no booked winner. Declare one with /gm turn end.")
    names = {fighter.name: number for number, each in enumerate(sides) for fighter in each}
    for alias, number in {typed.side_a: 0, typed.side_b: 1, "side_a": 0, "side_b": 1, "a": 0, "b": 1}.items():
        names.setdefault(alias, number)
    return finding.among(s, typed.winner, names, "fighter in this match", "Name one of its fighters.")


def draw_up(act: Action, typed: Booking, *, today: bool, billing: str = "") -> Card:
    """Make a booked match and rule on it, but leave it to the caller to say when it is fought.

    Fighters must be fit `today` only if it is fought today. Who is to win stays secret until the result.
    """
    act.require_gm()
    wanted, sides = _line_up(act, typed)
    matches.require_eligible(act, sides, today=today)
    card = matches.create(
        act,
        wanted,
        sides,
        booked=True,
        billing=billing,
        stamina_a=typed.stamina_a,
        stamina_b=typed.stamina_b,
        secret=typed.secret,
        booked_winner=_booked_winner(act, typed, sides),
    )
    where = f" for {billing}" if billing else ""
    worked = ", with a booked winner" if typed.winner else ""
    act.rule(
        say("Booked {}{} (match #{match}){}.", card.headline, where, worked, match=card.match.id),
        typed.reason,
        about=card.fighters,
        match=card.match,
    )
    Fight(act, card.match).record(act, Deed(kind="note"))
    return card


def arrange(act: Action, wanted: Terms, sides: Sides, billing: str, how: str) -> Card:
    """Make a match that no GM chose. Its record says `how` it came about, where a GM's booking would stand."""
    card = matches.create(act, wanted, sides, booked=True, billing=billing)
    note = Fight(act, card.match).record(act, Deed(kind="note"))
    note.ruling = f"Booked {card.headline} for {billing}, {how}."
    act.db.save(note)
    return card


def hindrance(s: Session, fighter: Fighter) -> str:
    """Say why a fighter cannot be booked today, or nothing if they can."""
    try:
        matches.require_eligible(s, [[fighter]])
    except Refusal as reason:
        return str(reason)
    return ""


@action
def book(act: Action, typed: Booking) -> str:
    """Make a match and have it fought now."""
    card = draw_up(act, typed, today=True)
    act.require_running()
    act.visit.office.meters.spend(rates.GUILD_MATCHES, act.league.row.guild_id, act.now)
    matches.send_to_the_bell(act, card)
    return say("Booked {} as match #{match}.", card.headline, match=card.match.id)
