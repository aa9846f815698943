"""What autocomplete offers: public facts only, filtered before they are cut to length."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Literal, TypeAlias

from bot.engine.fights import Kind
from bot.engine.names import fold, listed, nearest
from bot.league.core import values, zones
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.fighters import careers, divisions, finding
from bot.league.fights import locating, records
from bot.league.gm import settings
from bot.league.gm.settings import Directory
from bot.league.players import roleplay
from bot.store import fighters, matches, titles
from bot.store.fighters import Status
from bot.store.sentences import say

MOST = 25
_GONE = {Status.DEAD.value, Status.RETIRED.value}
_KINDS = {kind.value: place for place, kind in enumerate((Kind.PLAYER, Kind.HOUSE, Kind.BEAST))}

Suggestions: TypeAlias = list[tuple[str, str]]
"""Pairs of a label and the value that it enters."""


def _holding(wanted: str, options: Suggestions) -> Suggestions:
    """Keep the options whose label holds some loose text, those that start with it first."""
    first: Suggestions = []
    later: Suggestions = []
    for option in options:
        if wanted in (label := values.loose(option[0])):
            (first if label.startswith(wanted) else later).append(option)
    return (first + later)[:MOST]


def narrowed(typed: str, options: Iterable[tuple[str, str]]) -> Suggestions:
    """Keep the options whose label holds what was typed, those that start with it first, or else the nearest."""
    wanted, everything = values.loose(typed), list(options)
    if not wanted:
        return everything[:MOST]
    if found := _holding(wanted, everything):
        return found
    values_by_label = dict(everything)
    return [(label, values_by_label[label]) for label in nearest(typed, values_by_label, 5)]


def plain(typed: str, words: Iterable[str]) -> Suggestions:
    """Narrow options whose label is their value."""
    return narrowed(typed, ((word, word) for word in words))


def of_fighters(s: Session, typed: str, options: Iterable[tuple[str, str]]) -> Suggestions:
    """Narrow options whose values are fighters' names. Those found by their player follow, and say who that is."""
    everything, loose = list(options), values.loose(typed)
    if not (wanted := loose.removeprefix("@")):
        return everything[:MOST]
    if wanted == loose:
        by_name = _holding(wanted, everything)
    else:
        by_name = [each for each in narrowed(typed, everything) if wanted in values.loose(each[0])]
    players, mentioned = fighters.players(s.db, s.league.id), finding.played_by(s, typed) if "<@" in typed else []
    labelled = fold(typed) if "(" in typed else None
    by_player = [
        (f"{name} ({players[name][1]})", name)
        for label, name in everything
        if name in players and (label, name) not in by_name
        if name in mentioned
        or wanted in values.loose(players[name][1])
        or (labelled and labelled == fold(f"{name} ({players[name][1]})"))
    ]
    return (by_name + by_player)[:MOST] or narrowed(typed, everything)


def time_zones(typed: str) -> Suggestions:
    """Offer what an abbreviation or an offset means, or else the zones with such a name."""
    return [(name, name) for name in zones.meanings(typed)] or plain(typed, zones.regions())


@lookup
def leagues(s: Session, typed: str) -> Suggestions:
    """Offer leagues. Two of one name, on different servers, are told apart by number."""
    rows = s.reachable()
    twice = {row.key for row in rows if sum(other.key == row.key for other in rows) > 1}
    numbered = ((f"{row.name} ({row.game}, #{row.id})", f"#{row.id}") for row in rows if row.key in twice)
    return narrowed(
        typed, [*numbered, *((f"{row.name} ({row.game})", row.name) for row in rows if row.key not in twice)]
    )


def _teams(s: Session, offered: set[str]) -> Suggestions:
    """Label the teams of which both members are offered, and whose names no fighter on the roster has."""
    return [
        (f"{name} (team: {listed(pair.values())})", name)
        for name, pair in sorted(fighters.teams(s.db, s.league.id).items())
        if offered.issuperset(pair.values()) and not finding.present(s, name)
    ]


@lookup
def fighter_names(s: Session, typed: str, whose: Literal["any", "own", "rival"], *, teams: bool = False) -> Suggestions:
    """Offer fighters: players', any `teams`, then the house's, and the retired and the dead only for a lookup."""
    league, found = s.league, []
    for name, _, kind, status, owner_id in fighters.labels(s.db, league.id):
        gone = status in _GONE
        if whose == "own":
            wanted = owner_id == s.user_id and not gone
        else:
            wanted = (whose == "any" or status == "active") and (kind != "house" or league.settings.house_fighters)
        if wanted:
            label = f"{name} ({status if gone else kind})" if gone or kind != "player" else name
            found.append(((gone, _KINDS[kind]), (label, name)))
    if teams:
        found += [((False, _KINDS[Kind.PLAYER]), each) for each in _teams(s, {name for _, (_, name) in found})]
    found.sort(key=itemgetter(0))
    return of_fighters(s, typed, map(itemgetter(1), found))


@lookup
def sides(s: Session, typed: str) -> Suggestions:
    """Offer teams and fighters, completing the last of several names."""
    *chosen, last = typed.split(",")
    prefix = "".join(f"{name.strip()}, " for name in chosen)
    rows = [row for row in fighters.roster(s.db, s.league.id) if row.key not in map(fold, chosen)]
    names = [*(row.name for row in rows), *dict.fromkeys(row.team for row in rows if row.team and not chosen)]
    whole = [name for name in names if chosen and fold(name).startswith(fold(typed))]  # with a comma of its own
    found = of_fighters(s, last, ((name, name) for name in names))
    return [*((name, name) for name in whole), *((prefix + label, prefix + name) for label, name in found)][:MOST]


@lookup
def templates(s: Session, typed: str) -> Suggestions:
    """Offer the game's templates."""
    offered = s.league.game.templates(s.league.rules)
    return narrowed(typed, ((f"{each.name}: {each.blurb}", each.name) for each in offered))


@lookup
def fight_types(s: Session, typed: str) -> Suggestions:
    """Offer the game's types of fight."""
    offered = (kind for kind in s.league.game.types(s.league.world) if kind.offered)
    return narrowed(typed, ((f"{kind.label}: {kind.note}", kind.key) for kind in offered))


@lookup
def finishes(s: Session, typed: str) -> Suggestions:
    """Offer the finishes that can be booked."""
    return plain(typed, dict.fromkeys(each.name for kind in s.league.game.fights.types for each in kind.finishes))


@lookup
def title_names(s: Session, typed: str) -> Suggestions:
    """Offer titles."""
    return plain(typed, (title.name for title in titles.in_league(s.db, s.league.id)))


@lookup
def division_names(s: Session, typed: str) -> Suggestions:
    """Offer divisions."""
    return plain(typed, [*divisions.in_league(s), divisions.OPEN])


@lookup
def stable_names(s: Session, typed: str) -> Suggestions:
    """Offer stables."""
    return plain(typed, sorted({row.stable for row in fighters.roster(s.db, s.league.id) if row.stable}))


@lookup
def match_numbers(s: Session, typed: str, *, unfinished: bool) -> Suggestions:
    """Offer matches: a named fighter's, or else the latest."""
    if unfinished:
        found = matches.unfinished(s.db, s.league.id)
    elif (number := locating.number_in(typed)) is not None:
        found = [locating.named(s, str(number)).match]
    else:
        names = (
            of_fighters(s, typed, ((name, name) for name, *_ in fighters.labels(s.db, s.league.id))) if typed else []
        )
        fighter = fighters.named(s.db, s.league.id, fold(names[0][1])) if names else None
        found, typed = matches.listing(s.db, s.league.id, fighter.id if fighter else None, 0, MOST), ""
    return narrowed(
        typed, ((say("#{match} {}", records.brief(s, match).text, match=match.id), str(match.id)) for match in found)
    )


@lookup
def roleplay_kinds(s: Session, typed: str) -> Suggestions:
    """Offer the kinds of post that the visitor's first fighter has."""
    mine = careers.view_all(s, fighters.owned(s.db, s.league.id, s.user_id)[:1])
    kinds = (kind for career in mine for kind in roleplay.kinds(s, career))
    return narrowed(typed, ((f"{kind.label}: {kind.note}", kind.key) for kind in kinds))


@lookup
def setting_keys(s: Session, typed: str) -> Suggestions:
    """Offer settings."""
    s.require_gm()
    return narrowed(
        typed, ((f"{slot.key}: {slot.info.description}", slot.key) for slot in settings.all_slots(s.league))
    )


@lookup
def setting_values(s: Session, key: str, typed: str, directory: Directory) -> Suggestions:
    """Offer the values of one setting."""
    s.require_gm()
    slot = settings.slot_named(settings.all_slots(s.league), key, "setting")
    if (names := directory.for_setting(slot.key)) is not None:
        return narrowed(typed, [("none", "none"), *((name, str(key)) for key, name in names.items())])
    if slot.key == "timezone":
        return time_zones(typed)
    if slot.words:
        return plain(typed, slot.words)
    value = typed.removesuffix(f" ({slot.range})") or values.shown(slot.value)
    return [(f"{value} ({slot.range})" if slot.range else value, value)]
