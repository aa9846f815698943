"""Matches that a GM makes without a challenge."""

from dataclasses import dataclass, replace

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.league.core import rates
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action
from bot.league.fighters import finding, titles
from bot.league.fights import match_types, matches, plans
from bot.league.fights.fight import Fight
from bot.league.fights.match_types import Sides, Terms
from bot.league.fights.matches import Card
from bot.league.fights.steps import Deed
from bot.store.fighters import Fighter
from bot.store.sentences import say

MOST_NAMES = 25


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
    others: str = ""  # each on a side of their own
    finish: str = ""
    run_in: str = ""


def side(s: Session, typed: str, most: int = MOST_NAMES) -> list[Fighter]:
    """Read the names of fighters, regular teams or players, with commas between them."""
    names = finding.names_in(s, typed)
    if not names:
        raise Refusal("Name a fighter, a team, or several fighters with commas between them.")
    if len(names) > most:
        raise Refusal(f"That is {len(names)} names, and up to {most} fit here.")
    return [fighter for name in names for fighter in finding.fighter_or_team(s, name)]


def each_alone(s: Session, typed: str) -> list[list[Fighter]]:
    """Read any further fighters, each as a side."""
    most = max(kind.most for kind in s.league.game.fights.types)
    return [[fighter] for fighter in side(s, typed, max(most, MOST_NAMES))] if typed.strip() else []


def line_up(s: Session, typed: Booking) -> tuple[Terms, list[list[Fighter]]]:
    """Read who meets whom, and on what terms. With no type, it is the first that takes them."""
    kinds = [kind for kind in s.league.game.types(s.league.world) if kind.offered]
    most = max(MOST_NAMES, *(kind.most for kind in kinds))
    named = [side(s, typed.side_a, most), side(s, typed.side_b, most), *each_alone(s, typed.others)]
    parted = [[fighter] for each in named for fighter in each]
    sizes = [len(each) for each in (parted if typed.others else named)]
    wanted = match_types.terms(s, typed.type, sizes, typed.minutes, typed.title)
    sides = parted if wanted.kind.free_for_all else match_types.with_partners(s, wanted.kind, named)
    if not typed.type and match_types.misfit(wanted.kind, sides):
        uneven = (kind for kind in kinds if kind.uneven and not match_types.misfit(kind, sides))
        wanted = replace(wanted, kind=next(uneven, wanted.kind))
    if problem := match_types.misfit(wanted.kind, sides):
        advice = "Name the rest in others." if wanted.kind.free_for_all else "Put commas between the names of a side."
        raise Refusal(f"{problem} {advice}")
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

    Fighters must be fit `today` only if it is fought today. How it is to go stays secret until the bell.
    """
    act.require_gm()
    wanted, sides = line_up(act, typed)
    finish = plans.read_finish(act, wanted.kind, typed.finish, won=bool(typed.winner))
    intruder = plans.read_run_in(act, wanted.kind, typed.run_in, sides)
    if finish and finish.timed and not wanted.minutes:
        wanted = replace(wanted, minutes=plans.USUAL_LIMIT)
    marked = act.league.settings.booking_marks == "public"
    matches.require_eligible(act, sides, today=today)
    card = matches.create(
        act,
        wanted,
        sides,
        booked=True,
        billing=billing,
        stamina_a=typed.stamina_a,
        stamina_b=typed.stamina_b,
        secret=typed.secret or (not marked and bool(typed.stamina_a or typed.stamina_b)),
        booked_winner=_booked_winner(act, typed, sides),
        booked_finish=finish.name if finish else "",
        run_in_id=intruder.id if intruder else None,
    )
    where = f" for {billing}" if billing else ""
    booked = plans.parts(winner=bool(typed.winner), finish=bool(finish), run_in=bool(intruder))
    worked = f", with a booked {booked}" if booked and marked else ""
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
    return say("Booked {} as match #{match}.{}", card.headline, plans.caution(card), match=card.match.id)
