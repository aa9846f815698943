"""What a story is told from besides its dice: the league's past, and where the last story left the decks."""

from dataclasses import replace

from pydantic_core import from_json, to_json

from bot.engine.content import Sheet
from bot.engine.dealing import Deal
from bot.engine.dice import fingerprint
from bot.engine.fights import Kind
from bot.engine.lore import Lore, Meeting, Past, Tenure
from bot.league.fights.fight import Fight
from bot.league.fights.matches import AnyBout, Card
from bot.store import matches, recollections, titles, worlds
from bot.store.fighters import Fighter
from bot.store.matches import Origin

FEW = 4  # fighters, of whom each may be spoken of


def recalled(card: Card, bout: AnyBout) -> AnyBout:
    """Add both to a bout whose bell is ringing."""
    fighters = card.fighters
    pasts = (_past(card, row, entrant.sheet) for row, entrant in zip(fighters, bout.entrants, strict=True))
    # With their pasts, the story would hail a debut that an exhibition is not.
    no_debut = bout.exhibition and any(each.kind is Kind.PLAYER and not each.record.fights for each in bout.entrants)
    told = tuple(pasts) if len(fighters) <= FEW and not no_debut else ()
    lore = Lore(told, _meeting(card, *fighters) if len(fighters) == 2 else None)
    return replace(bout, deal=_deal(card), lore=_with_title(card, lore))


def _deal(card: Card) -> Deal:
    """Tell the last story again, to see where it left the decks. The first story of a league shuffles them."""
    match = recollections.last_begun(card.s.db, card.match.league_id)
    return (match and Fight(card.s, match).decks_after()) or Deal(fingerprint(card.match.seed)[:8])


def _past(card: Card, fighter: Fighter, sheet: Sheet) -> Past:
    if fighter.of_the_house or not fighter.last_fought:
        return Past()
    past = Past((card.s.today - fighter.last_fought).days)
    match = recollections.last_of(card.s.db, fighter.id) if sheet.trademark else None
    if not match or match.origin is not Origin.PLAYED or not match.bout:
        return past
    seat = [each.fighter_id for each in matches.seats(card.s.db, match.id)].index(fighter.id)
    then = _sheet_in(card, match.bout, seat).trademark
    return past if then == sheet.trademark else replace(past, carried=then)


def _sheet_in(card: Card, bout: str, seat: int) -> Sheet:
    """Open one sheet of a stored bout, and none of the rest."""
    stored = from_json(bout)
    world = worlds.version(card.s.db, card.match.league_id, stored.get("world", ""))
    sheet: Sheet = card.game.open_sheet(to_json(stored["entrants"][seat]["sheet"]).decode(), world)
    return sheet


def _meeting(card: Card, one: Fighter, other: Fighter) -> Meeting | None:
    match = recollections.last_together(card.s.db, one.id, other.id)
    if not match or not match.counted or match.winner is None or not match.ending or not match.ended_on:
        return None
    sides = {seat.fighter_id: seat.side for seat in matches.seats(card.s.db, match.id)}
    days = (card.s.today - match.ended_on).days
    return Meeting(int(sides[other.id] == match.winner), match.ending, days) if len(sides) == 2 else None


def _with_title(card: Card, lore: Lore) -> Lore:
    reigns = titles.lineage(card.s.db, card.title.id) if card.title else []
    held = {holder for reign in reigns if reign.ended_on for holder in reign.holders}
    current = (Tenure((card.s.today - each.began_on).days, each.defences) for each in reigns if not each.ended_on)
    former = tuple(number for number, seat in enumerate(card.seats) if seat.fighter_id in held)
    return replace(lore, reign=next(current, None), former_holders=former)
