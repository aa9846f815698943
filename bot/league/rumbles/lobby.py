"""A rumble from its opening to its start. From there on it is a match like any other, but that it is never settled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import ceil

from bot.engine.errors import Refusal
from bot.engine.fights import FightType, Kind
from bot.engine.names import counted
from bot.league.core import rates
from bot.league.core.league import League
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding
from bot.league.fighters.roster import suspension
from bot.league.fights import match_types, matches
from bot.league.players import creation
from bot.league.players.home import Home, home_of
from bot.league.rumbles import namesakes
from bot.store import fighters, journal, rumbles, shows
from bot.store.actions import Weight
from bot.store.fighters import Fighter, Status
from bot.store.leagues import LeagueRow
from bot.store.posts import Subject
from bot.store.rows import Db
from bot.store.rumbles import Rumble, Rumbler
from bot.store.sentences import say

USUAL_MINUTES, MOST_MINUTES = 10, 24 * 60
BILLING = "Rumble"


class RumbleCard(Notice):
    """A rumble's call for all comers."""

    undone = "↩️ This rumble was undone by a GM."

    rumble_id: int

    def standing(self, db: Db, /) -> Standing:
        subjects: list[Subject] = [(Rumble, self.rumble_id)]
        rumble = db.find(Rumble, self.rumble_id)
        if rumble and rumble.due_at:
            subjects += [(Rumbler, None), (LeagueRow, rumble.league_id)]
            subjects += [(Fighter, each.fighter_id) for each in rumbles.rumblers(db, self.rumble_id)]
        return Standing(subjects, self, waiting=bool(rumble and rumble.due_at))


@dataclass(frozen=True, slots=True)
class Lobby:
    """A rumble, and who would fight if it started now."""

    league: League
    rumble: Rumble
    kind: FightType
    field: Sequence[Fighter]


@dataclass(frozen=True, slots=True)
class Prospect:
    """What the visitor can do about a rumble now: join the one that is `open`, open one, or neither."""

    league: League
    open: Lobby | None = None
    may_join: bool = False
    may_open: bool = False
    barred: str = ""  # why they have nobody to send to the one that is open


@dataclass(frozen=True, slots=True)
class Ticket:
    """The visitor's place in a rumble, and the fighters whom they could send instead."""

    lobby: Lobby
    fighter: Fighter
    dealt: bool
    reserves: Sequence[Fighter]
    invited: bool = False  # there is a fight night, for which their player has not asked


def _kind(league: League) -> FightType | None:
    return next((kind for kind in league.game.fights.types if kind.offered and kind.all_comers), None)


def _bar(s: Session, fighter: Fighter) -> str:
    """Say what keeps a fighter out. Injuries do not, nor does the review of one who only has their player's name."""
    excused = fighter.status is Status.PENDING and namesakes.is_dealt(s, fighter)
    return ("" if excused else finding.absence(fighter)) or suspension(fighter, s.today)


def _barred(s: Session) -> str:
    """Say why the visitor has nobody to send and cannot be dealt anyone, or nothing if they could join."""
    if owned := fighters.owned(s.db, s.league.id, s.user_id):
        reasons = [_bar(s, each) for each in sorted(owned, key=_latest_first, reverse=True)]
        return reasons[0] if all(reasons) else ""
    try:
        creation.admit(s)
    except Refusal as refusal:
        return str(refusal)
    return ""


def lobby_of(s: Session, rumble: Rumble) -> Lobby:
    """Return a rumble's field: one fighter for each player, of those who can still fight."""
    kind = _kind(s.league)
    if not kind:
        raise Refusal(f"{s.league.game.title} has no rumble.")
    by_player: dict[int, Fighter] = {}
    for fighter in (s.db.get(Fighter, each.fighter_id) for each in rumbles.rumblers(s.db, rumble.id)):
        if fighter.owner_id and not _bar(s, fighter):
            by_player.setdefault(fighter.owner_id, fighter)
    return Lobby(s.league, rumble, kind, list(by_player.values())[: kind.most] if rumble.due_at else [])


def _obstacle(s: Session) -> str:
    """Say why the visitor cannot open a rumble, with none open, or nothing if they can."""
    league, settings = s.league, s.league.settings
    if not _kind(league):
        return f"{league.game.title} has no rumble. For a fight of several, give /challenge some others."
    if settings.rumbles == "off":
        return f"{league.name} holds no rumbles. A GM can allow them with /league set rumbles."
    if s.is_gm:
        return ""
    if settings.rumbles == "gm":
        return f"In {league.name} only a GM can open a rumble. Ask one."
    last = rumbles.last_closed(s.db, league.id, s.user_id)
    since = s.now - last.closed_at if last and last.closed_at else timedelta.max
    if (wait := settings.rumble_cooldown - since / timedelta(minutes=1)) > 0:
        return f"The last rumble was too recent. Try again in {counted(ceil(wait), 'minute')}."
    return ""


def prospect_of(s: Session) -> Prospect:
    """Say whether the visitor, or with none any member, can open or join a rumble now."""
    running = not s.league.row.paused_at
    if rumble := rumbles.open_in(s.db, s.league.id):
        lobby = lobby_of(s, rumble)
        room = len(lobby.field) < lobby.kind.most and all(each.owner_id != s.user_id for each in lobby.field)
        barred = _barred(s) if room and s.user_id else ""
        return Prospect(s.league, lobby, may_join=running and room and not barred, barred=barred)
    return Prospect(s.league, may_open=running and bool(s.visit.guild_id or not s.user_id) and not _obstacle(s))


@lookup
def prospect(s: Session, league_id: int | None = None) -> Prospect:
    """Say whether the visitor can open or join a rumble now."""
    if league_id:
        s.enter(league_id)
    return prospect_of(s)


@lookup
def prospects(s: Session) -> list[Prospect]:
    """Say the same of each league that the visitor can reach."""
    return _prospects(s)


def _prospects(s: Session) -> list[Prospect]:
    return [prospect_of(s) for row in s.reachable() if s.enter(row.id)]


@lookup
def home_with_prospects(s: Session, page: int = 0) -> tuple[Home, list[Prospect]]:
    """Show the visitor's home and their prospects, from one snapshot."""
    return home_of(s, page), _prospects(s)


@lookup
def view(s: Session, rumble_id: int) -> Lobby:
    """Show a rumble."""
    return lobby_of(s, s.record(Rumble, rumble_id))


@action
def open_one(act: Action, minutes: int | None = None, league_id: int | None = None) -> Lobby:
    """Call for all comers, for some minutes."""
    league, minutes = act.enter(league_id) if league_id else act.league, USUAL_MINUTES if minutes is None else minutes
    act.require_guild("open a rumble")
    act.require_running()
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refusal(f"A rumble can stay open for 1 to {MOST_MINUTES:,} minutes.")
    if rumbles.open_in(act.db, league.id):
        raise Refusal("A rumble is open already. Press Join on its card, which /rumble shows.")
    if obstacle := _obstacle(act):
        raise Refusal(obstacle)
    act.visit.office.meters.spend(rates.GUILD_MATCHES, league.row.guild_id, act.now)
    due_at = act.now + timedelta(minutes=minutes)
    rumble = act.db.add(Rumble(league_id=league.id, maker_id=act.user_id, due_at=due_at))
    act.log(f"Opened a rumble, for {counted(minutes, 'minute')}.")
    act.post(RumbleCard(rumble_id=rumble.id))
    return lobby_of(act, rumble)


def _open(act: Action, rumble_id: int) -> Lobby:
    rumble = act.record(Rumble, rumble_id)
    if not rumble.due_at:
        raise Refusal(f"That rumble {'has started' if rumble.match_id else 'was called off'}. Try /rumble for another.")
    act.require_running()
    return lobby_of(act, rumble)


def _sign(act: Action, rumble: Rumble, fighter: Fighter) -> None:
    """Tie a change of the field to the opening and to the fighter's making, and to no other play or entry."""
    rumble.last_action = act.entry.id
    act.db.save(rumble)
    act.touch(fighter)
    journal.set_apart(act.db, act.entry.id)


def _withdraw(act: Action, rumble: Rumble) -> None:
    joined = rumbles.rumblers(act.db, rumble.id)
    act.db.remove(*(each for each in joined if act.db.get(Fighter, each.fighter_id).owner_id == act.user_id))


def _latest_first(fighter: Fighter) -> tuple[date, int]:
    return fighter.last_fought or date.min, fighter.id


@action
def join(act: Action, rumble_id: int, fighter_id: int | None = None) -> Ticket:
    """Enter one fighter: the one named, or else the visitor's who fought last, or else one who is dealt now."""
    lobby = _open(act, rumble_id)
    rumble, entered = lobby.rumble, next((each for each in lobby.field if each.owner_id == act.user_id), None)
    if not entered and len(lobby.field) >= lobby.kind.most:
        raise Refusal(f"That rumble has its {lobby.kind.most}, and is about to start. Try /rumble for the next.")
    owned = sorted(fighters.owned(act.db, act.league.id, act.user_id), key=_latest_first, reverse=True)
    able = [each for each in owned if not _bar(act, each)]
    fighter = finding.own(act, fighter_id) if fighter_id else entered or next(iter(able or owned), None)
    fighter = fighter or namesakes.deal(act)
    if fighter.league_id != rumble.league_id:
        raise Refusal(f"{fighter.name} is in another league. Press Join instead.")
    if reason := _bar(act, fighter):
        raise Refusal(reason)
    if entered:
        act.touch(entered)  # so that it waits for their untold fight, which may have put them out
        journal.set_apart(act.db, act.entry.id)
    if fighter is entered:
        act.log(f"{fighter.name} stays in the rumble.", Weight.UPKEEP)
    else:
        _withdraw(act, rumble)
        act.db.add(Rumbler(league_id=rumble.league_id, rumble_id=rumble.id, fighter_id=fighter.id))
        act.log(f"Entered {fighter.name} in the rumble.")
        if not entered and len(lobby.field) + 1 == lobby.kind.most:
            rumble.due_at = act.now
            act.rests_on.update(each.id for each in lobby.field)  # it is full only if none of them is out
        _sign(act, rumble, fighter)
    reserves, booked = (
        [each for each in able if each is not fighter],
        shows.is_booking(act.db, act.league.id, act.user_id),
    )
    return Ticket(lobby_of(act, rumble), fighter, not owned, reserves, booked is False)


@action
def leave(act: Action, rumble_id: int) -> Fighter:
    """Take the visitor's fighter out."""
    lobby = _open(act, rumble_id)
    fighter = next((each for each in lobby.field if each.owner_id == act.user_id), None)
    if not fighter:
        raise Refusal("You are not in this rumble. Press Join to enter it.")
    _withdraw(act, lobby.rumble)
    act.log(f"Took {fighter.name} out of the rumble.")
    _sign(act, lobby.rumble, fighter)
    return fighter


def _filled(s: Session, lobby: Lobby) -> list[Fighter]:
    """Return the field, made up to the fewest that can fight from the gentlest of the house, or else nobody."""
    house = [row for row in fighters.roster(s.db, s.league.id) if row.kind is Kind.HOUSE]
    spare = sorted(house, key=lambda row: row.id) if lobby.field and s.league.settings.house_fighters else []
    field = [*lobby.field, *spare[: max(lobby.kind.sides[0] - len(lobby.field), 0)]]
    return field if len(field) >= lobby.kind.sides[0] else []


@action
def start(act: Action, rumble_id: int) -> int:
    """Start a rumble before its time. Return how many fight."""
    lobby = _open(act, rumble_id)
    if lobby.rumble.maker_id != act.user_id and not act.is_gm:
        raise Refusal("Only whoever opened this rumble, or a GM, can start it early. It starts by itself on time.")
    if not (field := _filled(act, lobby)) and not act.cleared:  # an untold fight may have thinned the field
        joined = f"{len(lobby.field)} of the {lobby.kind.sides[0]} that it takes" if lobby.field else "nobody"
        raise Refusal(f"So far this rumble has {joined}. Wait for more to press Join.")
    if (lobby.rumble.due_at or act.now) <= act.now:
        raise Refusal("That rumble is starting already.")
    lobby.rumble.due_at = act.now
    act.db.save(lobby.rumble)
    act.log("Closed the rumble's entries early.")
    return len(field)


def time_is_up(act: Action, rumble: Rumble) -> None:
    """Start a rumble, or call it off."""
    lobby, joined = lobby_of(act, rumble), rumbles.rumblers(act.db, rumble.id)
    sides = [[fighter] for fighter in _filled(act, lobby)]
    card = matches.create(act, match_types.Terms(lobby.kind), sides, rumble=True, billing=BILLING) if sides else None
    # Those who have dropped out too: if that was in a fight which is still being told, this waits behind it.
    act.touch(*(act.db.get(Fighter, each.fighter_id) for each in joined))
    journal.set_apart(act.db, act.entry.id)  # it changes no career, so undoing a result leaves it standing
    if card:
        matches.send_to_the_bell(act, card)
        rumble.match_id = card.match.id
        act.log(say("Started a rumble of {} (match #{match}).", len(sides), match=card.match.id), Weight.TIMER)
    else:
        act.log("The rumble was called off, since too few had joined.", Weight.TIMER)
    act.db.remove(*joined)
    rumble.due_at, rumble.closed_at = None, act.now
    act.db.save(rumble)


def hold(act: Action, rumble_id: int) -> None:
    """Give a rumble that an undo has opened again some time, so that it does not start at once."""
    if (rumble := act.db.find(Rumble, rumble_id)) and rumble.due_at and rumble.due_at <= act.league_time:
        rumble.due_at = act.league_time + timedelta(minutes=USUAL_MINUTES)
        act.db.save(rumble)


def call_again(act: Action) -> None:
    """Post the card of the rumble that is open."""
    if rumble := rumbles.open_in(act.db, act.league.id):
        act.post(RumbleCard(rumble_id=rumble.id))


def fixtures(s: Session) -> Iterator[tuple[str, datetime | None]]:
    """List the open rumble."""
    if rumble := rumbles.open_in(s.db, s.league.id):
        yield "A rumble starts. Join it with /rumble", rumble.due_at
