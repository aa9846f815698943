"""Moving in from an export: a new league in the visitor's channel, going on from the moment of the export."""

import asyncio
import json
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.names import fold
from bot.league.core import on_screen, room, timers
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Visit
from bot.league.core.feature import WIRING, keeper_of
from bot.league.core.league import League
from bot.league.core.notices import Announcement, MatchCard, Welcome
from bot.league.core.session import Action, Session
from bot.league.core.usecase import chore, commit, long_lookup, lookup, perform
from bot.league.fights import locating, running
from bot.league.gm import after_undo, setup
from bot.league.moving.archive import Archive
from bot.league.moving.secrecy import GUILD_SETTINGS
from bot.store import arrivals, leagues, sentences, transfer, unmarked
from bot.store.actions import Weight
from bot.store.arrivals import Links
from bot.store.leagues import LeagueRow
from bot.store.matches import Phase
from bot.store.outbox import Place
from bot.store.rows import Db
from bot.store.sentences import BESIDE, NUMBERED, About, Mention, mention
from bot.store.transfer import Cell, Record, Tables

_LANE = re.compile(r"([a-z]+):(\d{1,15})")
_WITH_CARDS = ("petitions", "shows", "tournaments")  # what an undo does for one that waits suits a restore too


@dataclass(frozen=True, slots=True)
class Arrival:
    """What a restore would make. It `replaces` a league that has no fighters or matches yet, and takes its name."""

    name: str
    game: str
    exported_at: datetime
    fighters: int
    matches: int
    replaces: LeagueRow | None


def _arrival(s: Session, archive: Archive, missing: str) -> Arrival:
    setup.require_manager(s)
    if s.visit.parent_id:
        raise Refusal("A league lives in a text channel, not in a thread. Run this in the channel itself.")
    old, rows = archive.tables["leagues"][0], s.reachable()
    here = next((row for row in rows if row.channel_id == s.visit.channel_id), None)
    if here and (any(leagues.size(s.db, here.id)) or keeper_of(League.load(s.db, here)).in_use(s, here.id)):
        raise Refusal(f"{here.name} lives in this channel, and a restore never overwrites play. Use another channel.")
    if not here and any(row.key == old["key"] for row in rows):
        raise Refusal(
            f"This server already has a league called {old['name']!s}. "
            "Run /league create here with another name, and then send the file again."
        )
    if not here:
        room.for_a_league(s)
    if missing:
        raise Refusal(f"I need {missing} in this channel. Allow that for my role, then try again.")
    return Arrival(
        name=here.name if here else str(old["name"]),
        game=GAMES[str(old["game"])].title,
        exported_at=archive.exported_at,
        fighters=sum(row["kind"] == Kind.PLAYER for row in archive.tables["fighters"]),
        matches=sum(row["status"] == Phase.DONE for row in archive.tables["matches"]),
        replaces=here,
    )


@lookup
def admit(s: Session) -> None:
    """Refuse anyone who may not restore a league, before their file is opened."""
    setup.require_manager(s)


@long_lookup
def preview(s: Session, archive: Archive, missing: str = "") -> Arrival:
    """Show what a vetted export would make. `missing` names permissions that the bot lacks."""
    return _arrival(s, archive, missing)


def _lane(old: str, ids: Mapping[str, Mapping[Cell, int]]) -> str | None:
    """Follow a lane such as "show:7" to its row's new id."""
    found = _LANE.fullmatch(old)
    new = ids.get("leagues" if found[1] == "channel" else f"{found[1]}s", {}).get(int(found[2])) if found else None
    return f"{found[1]}:{new}" if found and new else None


def _renumber(row: Record, ids: Mapping[str, Mapping[Cell, int]]) -> None:
    """Give a row's sentences the new numbers of what they mention, or a question mark for what did not come along."""

    def moved(found: Mention, old: str) -> str | None:
        if found.about is About.UNMARKED:
            new = unmarked.renumbered(old, lambda about, number: ids[NUMBERED[about]].get(number, "?"))
            return mention(found.about, found.id, new)
        if found.about in NUMBERED:
            number = ids[NUMBERED[found.about]].get(found.id)
            return mention(found.about, number, str(number or "?"))
        return None

    for column in sentences.columns_among(row):
        stored = row[column + BESIDE]
        text = sentences.revised(sentences.unpacked(str(row[column]), None if stored is None else str(stored)), moved)
        row[column], row[column + BESIDE] = text, sentences.packed(text)


def _localise(visit: Visit, tables: Tables, ids: Mapping[str, Mapping[Cell, int]]) -> None:
    """Roll new seeds, and change what means something only in the database that the rows came from."""
    (league_id,) = ids["leagues"].values()
    for rows in tables.values():
        for row in rows:
            _renumber(row, ids)
            if row.get("seed") == "":
                row["seed"] = visit.office.secret()
            if row.get("lane"):
                row["lane"] = _lane(str(row["lane"]), ids) or f"stage:{league_id}"
    for row in tables["actions"]:
        moved = (ids["fighters"].get(int(each)) for each in re.findall(r"\d{1,15}", str(row["fighter_ids"])))
        row["key"], row["fighter_ids"] = None, " ".join(str(each) for each in moved if each)
    tables["settings"] = [row for row in tables["settings"] if not str(row["key"]).endswith(GUILD_SETTINGS)]


def _take_up(act: Action, league_id: int, arrival: Arrival) -> League:
    """Treat the time since the export as a pause, and post again all that waits for a click."""
    league = act.enter(league_id)
    row, day = league.row, league.date_at(arrival.exported_at)
    act.log(f"Restored {league.name} from an export of {day:%d %B %Y}.", Weight.FINAL)
    if not row.paused_at:
        row.day_offset -= (act.today - day).days
        act.db.save(row)
        timers.postpone(act.db, act.now - arrival.exported_at, league_id)
        timers.redate(act)
    act.post(Welcome(league_id=league_id))
    if lost := keeper_of(league).left_behind:
        act.post(Announcement(text=lost))
    for fight in locating.unfinished(act):
        if fight.match.status in (Phase.PROPOSED, Phase.LIVE):
            act.post(MatchCard(match_id=fight.match.id), Place.CHANNEL, fight.match)
        if fight.match.status is Phase.LIVE:
            running.call(act, fight)
    for table in _WITH_CARDS:
        for row_id in transfer.waiting(act.db, table, league_id):
            after_undo.attend(act, table, row_id)
    for work in WIRING.after_restore:
        work(act)
    return league


@chore
def _make_room(s: Session, archive: Archive, missing: str) -> tuple[dict[str, int], Links]:
    _arrival(s, archive, missing)
    return arrivals.reserve_ids(s.db, archive.tables), arrivals.links_of(s.db)


def _prepare(visit: Visit, tables: Tables, firsts: Mapping[str, int], links: Links) -> None:
    ids = {table: {row["id"]: new for new, row in enumerate(rows, firsts[table])} for table, rows in tables.items()}
    _localise(visit, tables, ids)
    arrivals.relink(tables, ids, links)


async def restore(visit: Visit, archive: Archive, missing: str = "", roles: Container[int] = ()) -> League:
    """Make a league from a vetted export, whose rows it uses up. They are renumbered first, away from the writer.

    A file can name any role, so a title keeps its own only if that is among the `roles` that the visitor could attach.
    """
    for title in archive.tables["titles"]:
        title["role_id"] = title["role_id"] if title["role_id"] in roles else None

    def work(db: Db) -> League:
        arrival, tables, ours = _arrival(Session(db, visit), archive, missing), archive.tables, {}
        if arrival.replaces:
            ours = json.loads(leagues.settings(db, arrival.replaces.id))
            on_screen.erase_league(Session(db, visit), arrival.replaces.id)
        tables["leagues"][0] |= {"guild_id": visit.guild_id, "channel_id": visit.channel_id}
        tables["leagues"][0] |= {"name": arrival.name, "key": fold(arrival.name)}
        arrivals.insert(db, tables)
        for key, value in ours.items():
            if key.endswith(GUILD_SETTINGS):
                leagues.put_setting(db, firsts["leagues"], key, value)
        return perform(db, visit, lambda act: _take_up(act, firsts["leagues"], arrival))

    firsts, links = await _make_room(visit, archive, missing)
    await asyncio.to_thread(_prepare, visit, archive.tables, firsts, links)
    return await commit(visit, work)
