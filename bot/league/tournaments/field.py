"""Who may enter a tournament, alone or as a pair."""

import re

from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.names import fold, listed
from bot.league.core.session import Action, Session
from bot.league.fighters import divisions, finding, roster
from bot.league.fights import booking
from bot.league.tournaments.draw import Draw, Party
from bot.store import fighters
from bot.store.fighters import Fighter
from bot.store.titles import Title
from bot.store.tournaments import Contestant, Tournament

_BETWEEN_TEAMS = re.compile(r"[,;\n]")


def party_of(s: Session, row: Tournament, side: list[Fighter]) -> Party:
    """Make an entry of some fighters. Where it takes two, one who is alone brings their regular partner."""
    first = side[0]
    if not row.teams:
        return Party(side)
    if len(side) == 1 and not first.partner_id:
        raise Refusal(
            f"{row.name} is for teams, and {first.name} has no partner. Form a team with /fighter team. "
            "A GM can also enter any two, with & between them."
        )
    if side[2:] or side[1:] == [first]:
        raise Refusal(f"{listed(each.name for each in side)} are not a pair. Put commas between the teams.")
    partner = side[1] if side[1:] else s.db.get(Fighter, first.partner_id)
    return Party([first, partner], first.team if first.partner_id == partner.id else "")


def enter(act: Action, row: Tournament, party: Party) -> None:
    """Add an entry to the field. One that has lost a fighter gives up its place, and frees the partner."""
    draw = Draw(act, row)
    for old, lapsed in zip(draw.field, draw.parties, strict=True):
        if lapsed.gone:
            act.db.remove(old)
            act.touch(*lapsed.members)
    draw = Draw(act, row)
    for fighter in party.members:
        if finding.in_play(fighter) in draw.fighters:
            raise Refusal(f"{fighter.name} is already in {row.name}.")
        if fighter.kind is Kind.BEAST:
            raise Refusal(f"{fighter.name} is a beast, and cannot enter a tournament.")
        if (title := act.db.find(Title, row.title_id)) and not fighter.of_the_house:
            divisions.require_member(title, fighter)
    if len(draw.field) >= row.format.most:
        raise Refusal(f"{row.name} is full: a {row.format} takes up to {row.format.most} {draw.noun}s.")
    first, *others = party.members
    entry = Contestant(league_id=row.league_id, tournament_id=row.id, fighter_id=first.id, team=party.team)
    entry.partner_id = others[0].id if others else None
    act.db.add(entry)
    act.touch(*party.members)


def _pieces(typed: str) -> list[str]:
    return [piece.strip() for piece in _BETWEEN_TEAMS.split(typed) if piece.strip()]


def _could_enter(s: Session, row: Tournament, fighter: Fighter) -> bool:
    """Say whether a fighter has the partner and the division that a tournament asks for."""
    party = [fighter, s.db.find(Fighter, fighter.partner_id)] if row.teams else [fighter]
    title = s.db.find(Title, row.title_id)
    return all(each and (not title or divisions.admits(title, each)) for each in party)


def _sides(s: Session, row: Tournament, typed: str) -> list[list[Fighter]]:
    if fold(typed) in ("all", "everyone") and not fighters.named(s.db, row.league_id, fold(typed)):
        return [[fighter] for fighter, _ in roster.standings(s) if _could_enter(s, row, fighter)]
    if row.teams:
        return [booking.side(s, piece) for piece in _pieces(typed)[: 2 * row.format.most + 1]]
    return [[fighter] for fighter in booking.side(s, typed, most=row.format.most + 1)] if typed else []


def enter_named(act: Action, row: Tournament, typed: str) -> None:
    """Enter those whom a GM names, or everyone who can."""
    for side in _sides(act, row, typed):
        party = party_of(act, row, side)
        entered = [set(each.fighter_ids) for each in Draw(act, row).field]
        if {each.id for each in party.members} not in entered:
            enter(act, row, party)
