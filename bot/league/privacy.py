"""A user's own data: showing them all of it, and erasing it."""

import io
import json
import zipfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from pydantic import JsonValue

from bot.engine.errors import Refusal
from bot.engine.names import listed
from bot.league.core import petitions
from bot.league.core.context import Visit
from bot.league.core.feature import keeper_of
from bot.league.core.notices import Announcement, Ruling
from bot.league.core.session import Action, Session
from bot.league.core.usecase import commit, long_lookup, lookup, perform
from bot.league.core.worker import EXPORT_SECONDS, Heavy
from bot.league.fighters import titles
from bot.league.fights import deadlines, locating, matches
from bot.league.fights.departures import depart, stakes
from bot.league.fights.fight import Fight
from bot.league.moving.claims import Claim
from bot.league.players import own_words
from bot.league.rumbles import namesakes
from bot.store import fighters, journal, privacy, sentences, transfer, unmarked, veil
from bot.store import petitions as stored_petitions
from bot.store.actions import Weight
from bot.store.fighters import Status
from bot.store.leagues import LeagueRow
from bot.store.matches import Match, Phase
from bot.store.outbox import Letter
from bot.store.posts import Posted
from bot.store.privacy import ERASED, NOBODY
from bot.store.rows import Db
from bot.store.sentences import About, Mention, mention, say
from bot.store.transfer import Cell, Tables

MOST_PORTRAITS = 25  # as many as always fit in one upload
NOTHING_KEPT = "I keep nothing about you."

_LEFT = "A player has left the league."
_INSTANTS = ("at", "since", "until", "deadline")


@dataclass(frozen=True, slots=True)
class Loss:
    """What deletion would end in one league."""

    league: str
    lines: Sequence[str]


@long_lookup
def _holdings(s: Session) -> Tables:
    if not (found := privacy.holdings(s.db, s.user_id)):
        raise Refusal(NOTHING_KEPT)
    rows = (s.db.get(LeagueRow, each) for each in privacy.leagues_of(s.db, s.user_id))
    return {"leagues": [{"id": row.id, "name": row.name, "game": row.game} for row in rows], **found}


def _readable(column: str, cell: Cell) -> object:
    if isinstance(cell, int) and (column in _INSTANTS or column.endswith("_at")):
        return datetime.fromtimestamp(cell, UTC).isoformat()
    if column in (*privacy.USER_COLUMNS, "id") and isinstance(cell, int) and cell >= 2**53:
        return str(cell)  # many JSON readers would round it
    return json.loads(cell) if column in ("sheet", "body") and isinstance(cell, str) else cell


def bundle(tables: Tables) -> bytes:
    """Write a ZIP file of the rows as JSON, with the latest portraits beside them. It runs in the worker."""
    shown = {
        table: [{key: _readable(key, cell) for key, cell in row.items() if not isinstance(cell, bytes)} for row in rows]
        for table, rows in tables.items()
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", json.dumps(shown, ensure_ascii=False, indent=1))
        for row in tables.get("portraits", [])[-MOST_PORTRAITS:]:
            if isinstance(image := row["image"], bytes):
                archive.writestr(f"portrait-{row['id']!s}.png", image)
    return file.getvalue()


async def export(visit: Visit) -> bytes:
    """Return all that is kept about the visitor, on every server."""
    return await visit.office.worker.run(Heavy(bundle, visit.user_id, EXPORT_SECONDS), await _holdings(visit))


def _is_their_proposal(match: Match, user_id: int) -> bool:
    return match.status is Phase.PROPOSED and match.maker_id == user_id


def _outlasts(fight: Fight, user_id: int) -> bool:
    """Say whether a fight that is under way would go on without a player."""
    staying = set(fight.turns.active(fight.state())) - set(fight.seats_of(user_id))
    return len({fight.seats[seat].side for seat in staying}) > 1


def _fate(card: Fight, user_id: int) -> str:
    if card.match.status is Phase.LIVE and _outlasts(card, user_id):
        names = listed(card.name(seat) for seat in card.seats_of(user_id))
        return say("Match #{match} goes on without {}.", names, match=card.match.id)
    if card.match.bout or _is_their_proposal(card.match, user_id):
        return say("Match #{match} is {}.", "forfeited" if card.match.bout else "called off", match=card.match.id)
    return matches.fate_without(card, [each for each in card.fighters if each.owner_id == user_id])


def _loss(s: Session, league_id: int, user_id: int) -> Loss:
    league, mine = s.enter(league_id), fighters.owned(s.db, league_id, user_id)
    lines = [f"{listed(each.name for each in mine)} will retire."] if mine else []
    fights = [fight for fight in locating.unfinished(s) if user_id in fight.owner_ids]
    staked = {
        fight.match.title_id for fight in fights if fight.match.status is Phase.LIVE and not _outlasts(fight, user_id)
    }
    held = (title for each in mine for title in titles.held_by(s, each))
    lines += [f"{title.name} is {'lost with its match' if title.id in staked else 'vacated'}." for title in held]
    lines += [_fate(fight, user_id) for fight in fights]
    lines += dict.fromkeys(line for each in mine for line in stakes(s, each))
    return Loss(league.name, lines + keeper_of(league).losses(s, user_id))


@lookup
def losses(s: Session) -> list[Loss]:
    """Show what deletion would end, on every server."""
    league_ids = privacy.leagues_of(s.db, s.user_id)
    if not league_ids and not privacy.holdings(s.db, s.user_id):
        raise Refusal(NOTHING_KEPT)
    everywhere = Session(s.db, Visit(s.visit.office))
    return [loss for each in league_ids if (loss := _loss(everywhere, each, s.user_id)).lines]


def _being_told(s: Session, user_id: int) -> Match | None:
    """Return the last of a player's matches whose result is still to be posted."""
    untold = (s.db.find(Match, letter.match_id) for letter in reversed(veil.untold(s.db, s.now, [s.league.id])))
    return next((match for match in untold if match and user_id in matches.Card(s, match).owner_ids), None)


def _leave(act: Action, league_id: int, user_id: int) -> None:
    """Take a player out of play as if they had forfeited and retired, so that nothing waits for them."""
    act.enter(league_id)
    act.log("A member had their data erased. Nothing before this can be undone.", Weight.FINAL)
    after = _being_told(act, user_id)  # news of a vacant title would give its result away
    for fight in locating.unfinished(act):
        if fight.match.status is Phase.LIVE:
            deadlines.forfeit(act, fight, fight.seats_of(user_id))
        elif _is_their_proposal(fight.match, user_id):
            matches.cancel(act, fight.match, _LEFT)
    mine = fighters.owned(act.db, league_id, user_id)
    for row in stored_petitions.waiting(act.db, league_id):
        asked = row.user_id == user_id and row.kind == Claim.__name__
        if asked or row.judge_id == user_id or any(each in mine for each in petitions.parties(act, row)):
            petitions.close(act, row, _LEFT)
    keeper_of(act.league).see_out(act, user_id)
    for fighter in (each for each in mine if not each.gone):
        depart(act, fighter, Status.RETIRED, after)
    if mine:
        news = Announcement(text=f"{listed(each.name for each in mine)} retired from {act.league.name}.")
        act.post(news, match=after)


def _without(user_id: int, names: Collection[str]) -> Callable[[str], str]:
    """Return what takes a user's name and asides out of a sentence. Only unmarked text is searched for `names`."""

    def reword(text: str) -> str:
        def instead(found: Mention, old: str) -> str | None:
            if found.about is About.UNMARKED:
                return mention(found.about, found.id, unmarked.without(old, names, NOBODY))
            if (found.about, found.id) == (About.MEMBER, user_id):
                opens = old != text and (not found.start or text[: found.start].endswith((". ", "\n")))
                return NOBODY.capitalize() if opens else NOBODY
            return "" if (found.about, found.id) == (About.ASIDE, user_id) else None

        return sentences.revised(text, instead)

    return reword


def _scrub_notice(body: JsonValue, user_id: int, reword: Callable[[str], str], own: Collection[str]) -> JsonValue:
    """Take a user out of stored JSON. `own` holds the texts that they wrote."""
    if isinstance(body, dict):
        return {key: _scrub_notice(value, user_id, reword, own) for key, value in body.items()}
    if isinstance(body, list):
        return [_scrub_notice(each, user_id, reword, own) for each in body if each != user_id]
    return (ERASED if body in own else reword(body)) if isinstance(body, str) else body


def _scrub(db: Db, league_id: int, user_id: int, names: Collection[str], own: Collection[str]) -> None:
    reword, deeds = _without(user_id, names), privacy.deeds_of(db, user_id)
    privacy.reword(db, league_id, reword)
    shown = [post for post in transfer.of_league(db, Posted, league_id) if post.body]
    letters: list[Letter | Posted] = [*transfer.of_league(db, Letter, league_id), *shown]
    for letter in letters:
        body, marked = sentences.unpacked_within(letter.body, letter.body_mentions), letter.body_mentions is not None
        if not marked and letter.action_id in deeds and letter.kind == Ruling.__name__:
            body |= {"gm": NOBODY, "reason": ""}
        body = _scrub_notice(body, user_id, reword, own)
        letter.body, letter.body_mentions = json.dumps(body), sentences.packed_within(body) if marked else None
        db.save(letter)
    for row in stored_petitions.waiting(db, league_id):
        if row.user_id == user_id and "prose" in (body := json.loads(row.body)):
            row.body = json.dumps(body | {"prose": ERASED})
            db.save(row)
    own_words.erase(db, league_id, user_id)
    namesakes.erase(db, league_id, user_id)
    journal.forget_league(db, league_id)


async def delete(visit: Visit) -> None:
    """Erase the visitor from every server, in one transaction that does not itself name them."""
    user_id, system = visit.user_id, Visit(visit.office)

    def work(db: Db) -> None:
        names = privacy.names_of(db, user_id) | {visit.user_name}
        own = privacy.prose_of(db, user_id)
        for league_id in privacy.leagues_of(db, user_id, onlooking=False):
            perform(db, system, partial(_leave, league_id=league_id, user_id=user_id))
            _scrub(db, league_id, user_id, names, own)
        privacy.erase(db, user_id)

    await commit(visit, work)
    await visit.office.database.write(privacy.overwrite)
