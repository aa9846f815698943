"""Which type of fight is meant, on what terms, and whether the sides suit it."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.errors import Refusal
from bot.engine.fights import FightType
from bot.engine.names import counted, listed
from bot.league.core.session import Session
from bot.league.fighters import titles
from bot.store.fighters import Fighter
from bot.store.titles import Title

Sides: TypeAlias = Sequence[Sequence[Fighter]]


@dataclass(frozen=True, slots=True)
class Terms:
    """What a match is, apart from who is in it."""

    kind: FightType
    minutes: int | None = None
    title: Title | None = None


def fight_type(s: Session, typed: str, sizes: Sequence[int]) -> FightType:
    """Find a type by name or, with none, the first that takes sides of these sizes."""
    game = s.league.game
    if typed:
        return game.fight_type(typed, s.league.world)
    offered = [kind for kind in game.types(s.league.world) if kind.offered]
    roomy = (kind for kind in offered if max(sizes) <= kind.per_side[1] and len(sizes) <= kind.sides[1])
    if found := next(roomy, None):
        return found
    if offered[0].sides[1] > 2 and offered[0].per_side[1] == 1:
        return offered[0]  # each for themselves, so a booking parts those who were named together
    if len(sizes) > (sides := max(kind.sides[1] for kind in offered)):
        raise Refusal(f"No fight in {game.title} takes {len(sizes)} sides. The most is {sides}.")
    most = max(kind.per_side[1] for kind in offered if len(sizes) <= kind.sides[1])
    several = f" with {len(sizes)} sides" if len(sizes) > 2 else ""
    raise Refusal(f"No fight in {game.title} takes {max(sizes)} on a side{several}. The most is {most}.")


def with_partners(s: Session, kind: FightType, sides: Sides, *, paired: Container[int] = ()) -> list[list[Fighter]]:
    """Give each lone fighter whose side needs two their regular partner, unless that one is named elsewhere.

    The sides whose numbers are `paired` need two in any type.
    """
    named = {fighter.id for side in sides for fighter in side}
    wanted = [
        side[0].partner_id if len(side) == 1 and (kind.per_side[0] > 1 or number in paired) else None
        for number, side in enumerate(sides)
    ]
    return [
        [*side, s.db.get(Fighter, partner)] if partner and partner not in named else list(side)
        for side, partner in zip(sides, wanted, strict=True)
    ]


def terms(s: Session, typed: str, sizes: Sequence[int], minutes: int | None, title: str) -> Terms:
    """Read a match's options."""
    kind = fight_type(s, typed, sizes)
    if minutes is not None:
        timed = [each for each in s.league.game.types(s.league.world) if each.offered and each.minutes]
        if not kind.minutes and not typed and timed and max(sizes) <= timed[0].per_side[1]:
            kind = timed[0]
        if not kind.minutes:
            advice = f"Choose {listed((each.key for each in timed), 'or')}, or leave" if timed else "Leave"
            raise Refusal(f"A {kind.label} fight has no time limit. {advice} out the minutes.")
        if not kind.minutes[0] <= minutes <= kind.minutes[1]:
            raise Refusal(f"The time limit must be from {kind.minutes[0]} to {kind.minutes[1]} minutes.")
    return Terms(kind, minutes, titles.named(s, title) if title else None)


def _span(limits: tuple[int, int], noun: str) -> str:
    return counted(limits[0], noun) if limits[0] == limits[1] else f"{limits[0]} to {limits[1]} {noun}s"


def misfit(kind: FightType, sides: Sides, *, complete: bool = True) -> str:
    """Say why these sides do not suit a type, or nothing if they do. Sides that are not `complete` may yet grow."""
    sizes = [len(side) for side in sides]
    too_many = len(sizes) > kind.sides[1] or max(sizes) > kind.per_side[1] or sum(sizes) > kind.most
    too_few = len(sizes) < kind.sides[0] or min(sizes) < kind.per_side[0]
    if too_many or (complete and too_few):
        shape = f"{_span(kind.sides, 'side')} of {_span(kind.per_side, 'fighter')}"
        cap = f", and up to {kind.most} in all" if kind.most < kind.sides[1] * kind.per_side[1] else ""
        return f"A {kind.label} fight takes {shape}{cap}."
    if complete and kind.uneven and min(sizes) == max(sizes):
        return f"A {kind.label} fight takes more fighters on one side than on the other."
    return ""
