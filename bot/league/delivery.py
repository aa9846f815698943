"""The bookkeeping of delivery: what to send next, and what became of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.engine.forms import Answers
from bot.league.core import on_screen, petitions, spoilers
from bot.league.core.feature import Feature
from bot.league.core.league import League
from bot.league.core.notices import MatchCard, Notice, ResultCard, Ruling, TurnCall
from bot.league.core.on_screen import Receipt
from bot.league.core.petitions import Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, chore, lookup, perform
from bot.league.fights import calls, instalments, places
from bot.league.fights.matches import Card
from bot.store import leagues, matches, outbox, posts, schema, title_roles, veil
from bot.store.actions import Entry, Weight
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.matches import Match, Phase
from bot.store.outbox import Letter, Place, Placement
from bot.store.petitions import PetitionRow
from bot.store.sentences import say

FIRST_RETRY = timedelta(seconds=2)
FIRST_RETRY_IF_REFUSED = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=1)
PATIENCE = 5  # passing failures before the GM is told
DM_ATTEMPTS = 12  # about an hour's worth, after which the notice waits in /me
_REVISED = {MatchCard.__name__: outbox.card_key, TurnCall.__name__: outbox.call_key}


@dataclass(frozen=True, slots=True)
class Parcel:
    """A letter that is due. `thread` and `card` are where its match's thread and card are, if it has them."""

    letter: Letter
    league: League
    nonce: str
    thread: Placement | None
    card: Placement | None
    thread_name: str
    as_of: int = 0  # the league's last action
    late: bool = False  # it is a turn's call, whose clock has run while it waited
    veiled: int = 0  # stands for the league's untold results
    held_until: datetime | None = None  # it could give one of those away
    earlier: Mapping[str, Placement | None] = field(default_factory=dict)  # what it is likely to revise, by key
    taken_at: datetime | None = None

    @property
    def notice(self) -> Notice:
        """What it says."""
        return Notice.kinds[self.letter.kind].model_validate_json(self.letter.body)

    @property
    def channel_id(self) -> int:
        """The channel that it goes to, or in which its thread is."""
        settings = self.league.settings
        chosen = {Place.RESULTS: settings.results_channel, Place.ROLEPLAY: settings.roleplay_channel}
        return self.letter.channel_id or chosen.get(self.letter.place) or self.league.row.channel_id


@lookup
def lanes_due(s: Session, besides: Collection[int], limit: int) -> dict[str, int]:
    """Return the lanes that have something to send now, with their leagues, leaving out some leagues."""
    return outbox.lanes_due(s.db, s.now, besides, limit)


def _of_the_scene(letter: Letter, league: League) -> bool:
    """Say whether a letter follows its match to a place that its challenger chose. The GM's business stays at home."""
    if letter.kind == ResultCard.__name__:
        return not league.settings.results_channel
    return letter.kind in (MatchCard.__name__, Ruling.__name__)


def _veiled(s: Session, letter: Letter) -> int:
    """Stand for a league's untold results, unless a letter leads up to the only one and so is drawn with it."""
    untold = veil.untold(s.db, s.now, [letter.league_id])
    alone = all((each.action_id, each.lane) == (letter.action_id, letter.lane) for each in untold)
    return 0 if alone else spoilers.mark_of(untold)


@lookup
def next_parcel(s: Session, lane: str, *, bare: bool = False) -> Parcel | None:
    """Return the head of a lane, if it is due. A `bare` one is made without reading its match."""
    letter = outbox.first(s.db, lane)
    if not letter or letter.due_at > s.now:
        return None
    league, thread, card, name = s.enter(letter.league_id), None, None, ""
    if letter.place is Place.THREAD and letter.match_id:
        thread = outbox.placement(s.db, outbox.thread_key(letter.match_id))
        if not (thread or bare) and league.settings.threads and (match := s.db.find(Match, letter.match_id)):
            card, name = outbox.placement(s.db, outbox.card_key(match.id)), f"#{match.id} {Card(s, match).headline}"
    elif letter.match_id and _of_the_scene(letter, league):
        thread = places.chosen(s, letter.match_id)
    # A restored backup gives out the same ids again, and Discord would drop a new post that had an old one's nonce.
    cause = s.db.find(Entry, letter.action_id)
    written = cause.at if cause else league.row.created_at
    nonce, as_of = f"{int(written.timestamp()):x}-{letter.id:x}", posts.latest_action(s.db, league.id)
    late, veiled = not bare and bool(calls.time_lost(s, letter)), _veiled(s, letter)
    held_until = spoilers.held_until(s, letter) if veiled else None
    keys = [_REVISED[letter.kind](letter.match_id)] if letter.match_id and letter.kind in _REVISED else []
    earlier = {key: outbox.placement(s.db, key) for key in keys}
    return Parcel(letter, league, nonce, thread, card, name, as_of, late, veiled, held_until, earlier, s.now)


@chore
def hold(s: Session, letter_id: int, until: datetime) -> None:
    """Keep a letter back until a result has been told."""
    if letter := s.db.find(Letter, letter_id):
        letter.due_at = max(until, s.now) + timedelta(seconds=1)
        s.db.save(letter)


@lookup
def called(s: Session, letter: Letter) -> list[int]:
    """Return the players of a live match, if a letter is its call to move."""
    match = s.db.find(Match, letter.match_id) if letter.kind == TurnCall.__name__ else None
    seats = matches.seats(s.db, match.id) if match and match.status is Phase.LIVE else []
    return sorted({owner for seat in seats if (owner := s.db.get(Fighter, seat.fighter_id).owner_id)})


@chore
def make_up_time(s: Session, letter: Letter) -> None:
    """Give a turn back the time that its call has waited, so that the call shows the deadline that holds."""
    s.enter(letter.league_id)
    calls.give_back(s, letter)


@lookup
def placement(s: Session, key: str) -> Placement | None:
    """Return where a card or a prompt was posted."""
    return outbox.placement(s.db, key)


@chore
def placed(s: Session, where: Placement) -> None:
    """Record where a thread was opened."""
    outbox.place(s.db, where)


def _drop_repeats(s: Session, sent: Letter, as_of: int) -> None:
    """Drop the letters behind a card that only ask for it again, for the sake of actions that it shows already."""
    if sent.attempts or sent.kind == TurnCall.__name__ or posts.interrupted(s.db, sent.id):
        return  # a call has a clock to put right, and a card that was sent twice may show what it did the first time
    while (head := outbox.first(s.db, sent.lane)) and (head.kind, head.body) == (sent.kind, sent.body):
        if (head.action_id or 0) > as_of or head.due_at > s.now or head.untold_until:
            return
        s.db.remove(head)


@chore
def delivered(
    s: Session,
    letter: Letter,
    where: Placement | None = None,
    receipt: Receipt | None = None,
    removed: int | None = None,
) -> bool:
    """Take a letter out of the outbox, noting what it put on screen and the message that it `removed`.

    Return whether its lane has more to send now. One that had been stuck suggests that the others can go too.
    """
    if removed:
        on_screen.forget(s, removed)
    s.db.remove(letter)
    if receipt and receipt.card and not (receipt.veiled or removed):
        _drop_repeats(s, letter, receipt.as_of)
    more = instalments.catch_up(s, letter.lane)
    league = s.db.find(LeagueRow, letter.league_id)  # it may have been deleted meanwhile
    if league and where:
        outbox.place(s.db, where)
    if league and receipt:
        on_screen.remember(s, letter, receipt)
    if league and letter.problem:
        outbox.retry(s.db, s.now, league.guild_id)
    return bool(more or letter.problem)


@chore
def failed(s: Session, letter_id: int, problem: str, *, refused: bool, at_least: timedelta = timedelta()) -> None:
    """Try a letter again later, ever less often. One that Discord `refused` goes to the GM's desk at once.

    A DM is no business of the GM's. It waits apart from its match, and not for ever.
    """
    if not (letter := s.db.find(Letter, letter_id)):
        return
    wait = (FIRST_RETRY_IF_REFUSED if refused else FIRST_RETRY) * 2 ** min(letter.attempts, 16)
    letter.due_at, letter.attempts = s.now + max(min(wait, LONGEST_RETRY), at_least), letter.attempts + 1
    if letter.place is Place.DM:
        letter.lane, letter.match_id = f"{Place.DM}:{letter.user_id}", None
    else:
        letter.problem = problem if refused or letter.attempts >= PATIENCE else ""
    s.db.save(letter)
    if letter.problem:
        veil.lift(s.db, letter.lane)
    if letter.place is Place.DM and letter.attempts >= DM_ATTEMPTS:
        s.db.remove(letter)


class PostCut(Petition):
    """Tells the GM why a post went out in part or not at all. It has no card, which could meet the same fate."""

    posted = False

    cause: str
    reference: str = ""

    def question(self, _s: Session, _row: PetitionRow) -> Question:
        logged = f" Give whoever runs me the reference {self.reference}." if self.reference else ""
        details = f"The game went on. Others with the same cause are not listed while this waits.{logged}"
        return Question(self.cause, (Verdict("approve", "Noted"),), details)

    def outcome(self, _s: Session, _row: PetitionRow, _verdict: str) -> str:
        return self.cause

    def apply(self, _act: Action, _row: PetitionRow, _verdict: str, _answers: Answers) -> None:
        """There is nothing to do but to know of it."""


@chore
def cut_short(s: Session, letter: Letter, cause: str, reference: str = "") -> None:
    """Put on the desk that a post did not go out whole, unless its cause is there already."""

    def tell(act: Action) -> None:
        act.enter(letter.league_id)
        act.log(cause, Weight.UPKEEP)
        petitions.file(act, PostCut(cause=cause, reference=reference))

    if s.db.find(LeagueRow, letter.league_id):
        s.enter(letter.league_id)
        if all(PostCut.model_validate_json(row.body).cause != cause for row in petitions.waiting(s, PostCut)):
            perform(s.db, s.visit, tell)


class ThreadLost(Petition):
    """Tells the GM, once, that a match has had to move."""

    number: int
    chosen: bool = False  # it was being fought where its challenge was typed

    def question(self, _s: Session, _row: PetitionRow) -> Question:
        place, fate = ("place", "deleted, locked or closed to me") if self.chosen else ("thread", "deleted or locked")
        text = say("The {} of match #{match} was {}, so the match goes on elsewhere.", place, fate, match=self.number)
        return Question(text, (Verdict("approve", "Noted"),), "To choose its thread yourself, use /gm turn move.")

    def outcome(self, _s: Session, _row: PetitionRow, _verdict: str) -> str:
        return say("Match #{match} lost its thread, and went on elsewhere.", match=self.number)

    def apply(self, _act: Action, _row: PetitionRow, _verdict: str, _answers: Answers) -> None:
        """There is nothing to do but to know of it."""


@action
def thread_lost(act: Action, match_id: int) -> None:
    """Let a match go on in a new thread, in the league's channel."""
    match, chosen = act.record(Match, match_id), bool(places.chosen(act, match_id))
    outbox.unplace(act.db, outbox.thread_key(match_id))
    outbox.unplace(act.db, outbox.card_key(match_id))
    act.log(say("Match #{match} lost its thread.", match=match_id), Weight.TIMER)
    petitions.file(act, ThreadLost(number=match.id, chosen=chosen))


class ChannelLost(Petition):
    """Tells the GM that a chosen channel cannot be used."""

    setting: str

    def question(self, _s: Session, _row: PetitionRow) -> Question:
        text = f"I could not post in the {self.setting}, so it is unset and those posts come here."
        return Question(text, (Verdict("approve", "Noted"),), "Mend my permissions there, then use /league set.")

    def outcome(self, _s: Session, _row: PetitionRow, _verdict: str) -> str:
        return f"The {self.setting} was unset, since I could not post in it."

    def apply(self, _act: Action, _row: PetitionRow, _verdict: str, _answers: Answers) -> None:
        """There is nothing to do but to know of it."""


@action
def channel_lost(act: Action, league_id: int, place: Place) -> None:
    """Stop using a results or roleplay channel that refuses posts, so that it holds up nothing else."""
    setting = f"{place}_channel"
    if getattr(act.enter(league_id).settings, setting):
        leagues.put_setting(act.db, league_id, setting, None)
        petitions.file(act, ChannelLost(setting=setting))
    act.log(f"The {setting} refused a post, and is unset.", Weight.TIMER)


@chore
def retry(s: Session, guild_id: int) -> None:
    """Try a guild's refused letters and its titles' roles again, since its channels or roles have changed."""
    title_roles.look_again(s.db, guild_id)
    outbox.retry(s.db, s.now, guild_id)


@lookup
def recall(s: Session, key: str) -> int | str | None:
    """Read a fact about the installation."""
    return schema.recall(s.db, key)


@chore
def remember(s: Session, key: str, value: str) -> None:
    """Write a fact about the installation."""
    schema.remember(s.db, key, value)


def _drop_lost_threads(act: Action) -> None:
    """Leave these out of an export, since it has no threads and its matches will have other numbers."""
    act.db.remove(*petitions.waiting(act, ThreadLost))


FEATURE = Feature(
    stored=[ThreadLost, ChannelLost, PostCut],
    timers=[on_screen.UNVEILING, on_screen.DATING],
    withdrawals=[_drop_lost_threads],
)
