"""Whether a challenge's sides can become a match, and where they have room."""

from collections.abc import Mapping, Sequence

from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.names import listed
from bot.league.core.session import Action, Session
from bot.league.fighters import finding, titles
from bot.league.fights import match_types, matches
from bot.league.fights.match_types import Sides, Terms
from bot.league.fights.matches import Card
from bot.store.fighters import Fighter
from bot.store.sentences import joined, say


def _of_beasts(side: Sequence[Fighter]) -> bool:
    return any(fighter.kind is Kind.BEAST for fighter in side)


def require_fair(s: Session, wanted: Terms, sides: Sides) -> None:
    """Refuse sides that could not become a legal match."""
    if problem := match_types.misfit(wanted.kind, sides, complete=False):
        raise Refusal(problem)
    for fighter in (fighter for side in sides for fighter in side):
        if fighter.kind is Kind.HOUSE and not s.league.settings.house_fighters:
            raise Refusal(f"{s.league.name} has house fighters turned off. Challenge a player, or leave it open.")
        if finding.in_play(fighter).unclaimed:
            raise Refusal(f"{fighter.name} has no player to agree to it. A GM can make the match with /gm book.")
    matches.require_eligible(s, sides)
    if any(_of_beasts(side) and len(side) < wanted.kind.per_side[0] for side in sides):
        raise Refusal("Only another beast can fight beside a beast. Name one as the opponent_partner.")
    if wanted.title:
        if not all(sides) or matches.is_exhibition(sides):
            raise Refusal("A title match needs a named opponent who belongs to another player.")
        if problem := match_types.misfit(wanted.kind, sides):
            raise Refusal(f"{problem} Nobody can join a title match, so name them all, or leave out the title.")
        titles.stake(s, wanted.title, sides)


def dropping_out(s: Session, card: Card) -> dict[int, str]:
    """Say why each who had only joined a lobby cannot fight today, by id. They leave rather than hold up the rest."""
    if not card.match.lobby:
        return {}
    return {row.id: why for row, why in matches.unfit(s, card.sides) if matches.can_spare(card, row)}


def send_away(act: Action, card: Card, leaving: Mapping[int, str]) -> tuple[Card, str]:
    """Take out those who are `dropping_out`, and tell their players why. Return the card, and what to tell the rest."""
    if not (rows := [row for row in card.fighters if row.id in leaving]):
        return card, ""
    news = say("{} had to leave match #{match}.", listed(row.name for row in rows), match=card.match.id)
    act.log(news)
    for row in rows:
        act.notify(row.owner_id, joined(" ", (news, leaving[row.id])))
    return matches.unseat(act, card, rows), joined(" ", (news, *leaving.values()))


def require_even(card: Card) -> None:
    """Refuse a side of the house that is outnumbered."""
    sides = card.sides
    housed = [side for side in sides if all(fighter.of_the_house for fighter in side)]
    if any(side[0].kind is Kind.HOUSE and len(side) < max(map(len, sides)) for side in housed):
        raise Refusal("The house only takes a fair fight. Name an opponent_partner to even the sides.")


def open_sides(card: Card) -> list[int]:
    """Return the sides that could take another fighter, the emptiest first."""
    sides = [*card.sides, []][: card.kind.sides[1]]
    if len(card.seats) >= card.kind.most or (sides[1] and not card.match.lobby):
        return []
    roomy = (n for n, side in enumerate(sides) if len(side) < card.kind.per_side[1] and not _of_beasts(side))
    return sorted(roomy, key=lambda number: len(sides[number]))
