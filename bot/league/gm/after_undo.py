"""Making what an undo restored fit to go on: no timer may redo at once what was undone, and no post may be lost."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from bot.engine.dice import fingerprint
from bot.league.core import petitions, timers
from bot.league.core.feature import WIRING, Feature
from bot.league.core.notices import MatchCard, PetitionCard, TurnCall
from bot.league.core.petitions import Petition
from bot.league.core.session import Action
from bot.league.fighters import careers
from bot.league.fights import kept, running, turn_reviews
from bot.league.fights.fight import Fight
from bot.league.fights.turns import call_everyone
from bot.store import outbox
from bot.store import petitions as stored_petitions
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase, StepRow
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.roleplays import Roleplay
from bot.store.rows import Row
from bot.store.sentences import joined, say


def return_posts(act: Action, steps: Iterable[StepRow], questions: Iterable[PetitionRow]) -> None:
    """Give players back the posts that an undo has removed, and take back those that stand or await review again."""
    questions = list(questions)
    for question in questions:
        if question.due_at and not act.db.find(PetitionRow, question.id):
            Petition.of(question).moot(act, question)
    for was in sorted((row for row in steps if row.speaker_id), key=lambda row: -row.number):
        row = act.db.find(StepRow, was.id)
        if not row and not was.struck:
            kept.give_back(act, was.match_id, was.author_id, kept.of_step(was))
        elif row and not row.struck:
            kept.drop(act, was.match_id, was.author_id, kept.of_step(was))
    for question in questions:
        open_again = (asked := act.db.find(PetitionRow, question.id)) and asked.due_at
        if open_again and question.match_id and (move := turn_reviews.in_review(act, question.match_id)):
            kept.drop(act, question.match_id, question.user_id, move)


def return_roleplays(act: Action, posts: Iterable[Roleplay]) -> None:
    """Keep for their writers the roleplays that an undo has removed."""
    for post in (post for post in posts if not act.db.find(Roleplay, post.id)):
        kept.give_back(act, kept.NO_MATCH, post.author_id, kept.Kept(post=post.prose))


def hold_match(act: Action, match_id: int) -> None:
    """Bring a match back with dice that nobody has seen: paused on the desk, or else open for a full term."""
    match = act.db.find(Match, match_id)
    if match and not match.over:
        match.seed, match.paused = act.visit.office.secret(), match.status in (Phase.READY, Phase.LIVE)
        term = timedelta(hours=act.league.settings.challenge_hours)
        match.due_at = act.league_time + term if match.status is Phase.PROPOSED else None
        act.db.save(match)
    lane = (match and match.lane) or f"match:{match_id}"
    if outbox.placement(act.db, outbox.card_key(match_id)):
        act.post(MatchCard(match_id=match_id), lane=lane)
    if act.league.game.turns:
        act.post(TurnCall(match_id=match_id, step_id=0), Place.CHANNEL, lane=lane)


def record_undoing(act: Action, was: Match) -> None:
    """Put it on a match's record that dice which had been rolled were set aside."""
    if was.bout and (match := act.db.find(Match, was.id)):
        what = "its result" if was.status is Phase.DONE else "part of it"
        line = say(
            "A GM undid {}, in action #{action}. Its seed until then had the hash {}.",
            what,
            fingerprint(was.seed),
            action=act.entry.id,
        )
        match.undos = joined("\n", (match.undos, line))
        act.db.save(match)


def carry_on(act: Action, match_id: int) -> None:
    """Let a live fight of which no step was undone go on as it is, with a full turn on the clock."""
    fight = Fight(act, act.db.get(Match, match_id))
    if stored_petitions.about_match(act.db, match_id):
        running.call(act, fight)
    else:
        running.grant_a_turn(act, fight)


def reopen_question(act: Action, petition_id: int) -> None:
    """Give a question its full time again, or take down the card of one that is gone."""
    row = act.db.find(PetitionRow, petition_id)
    if row and row.due_at:
        row.due_at = max(row.due_at, act.league_time + timedelta(hours=act.league.settings.review_hours))
        act.db.save(row)
    if row:
        petitions.show(act, row)
    else:
        act.post(PetitionCard(petition_id=petition_id))


def quieten_fighter(act: Action, fighter_id: int) -> None:
    """Have a fighter catch up on upkeep without its being announced a second time."""
    if fighter := act.db.find(Fighter, fighter_id):
        fighter.quiet_up_to = act.today
        careers.reset_timers(act, [fighter])


def follow_the_calendar(act: Action, _row_id: int) -> None:
    """Set the timers that follow the league's date again."""
    timers.redate(act)


def mend_pause(act: Action, was_paused_at: datetime | None) -> None:
    """Make undoing a pause move the deadlines as resuming would, and undoing a resume pause the league as of now."""
    row, day = act.league.row, act.today
    if was_paused_at and not row.paused_at:
        timers.postpone(act.db, act.now - was_paused_at, row.id)
        call_everyone(act)
    elif row.paused_at and not was_paused_at:
        row.paused_at = act.now
        row.day_offset -= (act.today - day).days
        act.db.save(row)


def add(shape: type[Row], step: Callable[[Action, int], None]) -> None:
    """Wire in an outside program's own step. The project's are declared by their features."""
    WIRING.add(Feature(after_undo={shape: step}))


def attend(act: Action, table: str, row_id: int) -> None:
    """Do all that has been declared for one row."""
    for step in WIRING.after_undo.get(table, ()):
        step(act, row_id)
