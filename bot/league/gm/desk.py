"""The GM's one inbox, and answering a question that was put to one player."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page
from bot.engine.names import counted, listed
from bot.league.core import petitions
from bot.league.core.context import Stall
from bot.league.core.league import League
from bot.league.core.petitions import NOTE, Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import titles
from bot.league.fights import calls, locating
from bot.league.fights.matches import Card
from bot.league.gm import moderation, stalled
from bot.store import outbox, title_roles
from bot.store import petitions as stored_petitions
from bot.store import titles as stored_titles
from bot.store.actions import Weight
from bot.store.matches import Match, Phase
from bot.store.outbox import Letter
from bot.store.petitions import PetitionRow
from bot.store.sentences import say
from bot.store.title_roles import RoleRound


@dataclass(frozen=True, slots=True)
class Item:
    """Something that waits. `decide` carries out a verdict with its answers, and says what was done."""

    key: str
    question: Question
    decide: Callable[[Action, str, Answers], str]
    due_at: datetime | None = None
    fighter_id: int | None = None


@dataclass(frozen=True, slots=True)
class PetitionView:
    """A question's public card. It has no question once it is closed."""

    row: PetitionRow
    question: Question | None
    paused: bool = False  # its league is


def _petition(s: Session, row: PetitionRow) -> Item:
    petition = Petition.of(row)

    def decide(act: Action, verdict: str, answers: Answers) -> str:
        outcome, match = petition.outcome(act, row, verdict), act.db.find(Match, row.match_id)
        if row.judge_id:
            act.log(outcome)
        else:
            about = Card(act, match).fighters if match else petitions.parties(act, row)
            act.rule(outcome, answers.get(NOTE.key, ""), about=about, match=match)
        petitions.close(act, row, outcome)
        petition.apply(act, row, verdict, answers)
        return outcome

    return Item(f"p{row.id}", petition.question(s, row), decide, row.due_at, row.fighter_id)


def _paused_match(card: Card) -> Item:
    def decide(act: Action, verdict: str, answers: Answers) -> str:
        ruling = moderation.unpause if verdict == "resume" else moderation.call_off
        return ruling(act, locating.named(act, card.match.id), answers.get(NOTE.key, ""))

    verdicts = (Verdict("resume", "Resume"), Verdict("void", "Void", (NOTE,), grave=True))
    return Item(
        f"m{card.match.id}",
        Question(say("{} (match #{match}) is paused.", card.headline, match=card.match.id), verdicts),
        decide,
    )


def _stuck_post(s: Session, letter: Letter) -> Item:
    count = outbox.waiting_behind(s.db, letter.lane)
    posts = counted(count, "post")

    def decide(act: Action, verdict: str, _answers: Answers) -> str:
        if verdict == "retry":
            outbox.retry(act.db, act.now, act.league.row.guild_id)
        elif verdict == "discard":
            calls.discard(act, letter)
        else:
            calls.discard_lane(act, letter.lane)
        done = {"retry": f"Retried {posts}", "discard": "Discarded 1 post"}.get(verdict, f"Discarded {posts}")
        act.log(summary := f"{done} that could not be delivered.", Weight.FINAL)
        return summary

    about = say(" of match #{match}", match=letter.match_id) if letter.match_id else ""
    verdicts = (
        Verdict("retry", "Retry"),
        Verdict("discard", "Discard the first" if count > 1 else "Discard", grave=True),
        *([Verdict("discard-all", "Discard all", grave=True)] if count > 1 else []),
    )
    details = f"{letter.problem} What waits is kept and tried again."
    return Item(f"o{letter.id}", Question(f"{posts}{about} could not be delivered.", verdicts, details), decide)


def _stalled_timer(subject: str, stall: Stall) -> Item:
    def decide(act: Action, _verdict: str, _answers: Answers) -> str:
        stall.retry_at = act.now
        act.log(summary := "Retried a timer that had failed.", Weight.FINAL)
        return summary

    details = (
        f"{stall.cause} It has failed {counted(stall.attempts, 'time')}, and is tried again ever less often. "
        f"Give whoever runs me the reference {stall.reference}."
    )
    return Item(
        f"s{stall.reference}", Question(f"{subject} is held up.", (Verdict("retry", "Retry"),), details), decide
    )


def _stuck_roles(s: Session) -> Iterable[Item]:
    def decide(act: Action, _verdict: str, _answers: Answers) -> str:
        title_roles.look_again(act.db, act.league.row.guild_id)
        act.log(summary := "Retried the champions' roles.", Weight.FINAL)
        return summary

    if (found := s.db.find(RoleRound, s.league.row.guild_id)) and found.problem:
        details = f"{found.problem} The titles themselves are not affected."
        yield Item(
            "r", Question("A title's role cannot follow its belt.", (Verdict("retry", "Retry"),), details), decide
        )


def _idle_champions(s: Session) -> Iterable[Item]:
    for reign in stored_titles.in_progress(s.db, s.league.id):
        title = s.db.get(stored_titles.Title, reign.title_id)
        if days := titles.days_idle(s, title):

            def decide(act: Action, _verdict: str, answers: Answers, title: stored_titles.Title = title) -> str:
                return titles.strip(act, title, answers.get(NOTE.key, ""))

            names = listed(holder.name for holder in titles.holders(s, title))
            idle = "have not fought as a team" if reign.partner_id else "has not fought"
            text = f"{title.name} is idle: {names} {idle} for {days} days."
            yield Item(f"t{reign.id}", Question(text, (Verdict("vacate", "Vacate", (NOTE,), grave=True),)), decide)


def _doomed_title_matches(cards: Iterable[Card]) -> Iterable[Item]:
    """Warn of each agreed match that its bell would call off, since its title has moved or changed."""
    for card in cards:
        if not card.title or card.match.status not in (Phase.BOOKED, Phase.READY):
            continue
        try:
            titles.stake(card.s, card.title, card.sides)
        except Refusal as reason:
            yield _doomed_title_match(card, str(reason))


def _doomed_title_match(card: Card, reason: str) -> Item:
    def decide(act: Action, verdict: str, answers: Answers) -> str:
        fight = locating.named(act, card.match.id)
        if verdict == "void":
            return moderation.call_off(act, fight, answers.get(NOTE.key, ""))
        fight.match.title_id = None
        fight.save(act)
        return act.rule(
            say("{} (match #{match}) is no longer for a title.", fight.headline, match=fight.match.id),
            about=fight.fighters,
        )

    text = say(
        "{} (match #{match}) can no longer be for its title, and would be called off.",
        card.headline,
        match=card.match.id,
    )
    verdicts = (Verdict("untitle", "Fight without the title"), Verdict("void", "Void", (NOTE,), grave=True))
    return Item(f"b{card.match.id}", Question(text, verdicts, reason), decide)


def items(s: Session) -> list[Item]:
    """Return all that waits for the GM, the most pressing first."""
    league_id, unfinished = s.league.id, list(locating.unfinished(s))
    return [
        *(_stuck_post(s, letter) for letter in outbox.stuck(s.db, league_id)),
        *(_stalled_timer(*each) for each in stalled.in_league(s)),
        *(_paused_match(fight) for fight in unfinished if fight.match.paused),
        *_doomed_title_matches(unfinished),
        *(_petition(s, row) for row in stored_petitions.waiting(s.db, league_id) if not row.judge_id),
        *_stuck_roles(s),
        *_idle_champions(s),
    ]


@lookup
def overview(s: Session, league_id: int | None = None) -> tuple[League, list[Item]]:
    """Show the desk."""
    league = s.enter(league_id) if league_id else s.league
    s.require_gm()
    return league, items(s)


def _find(s: Session, league_id: int, key: str, verdict: str) -> tuple[Item, Verdict]:
    s.enter(league_id)
    row = s.db.find(PetitionRow, int(key[1:])) if key.startswith("p") else None
    row = row if row and row.league_id == league_id else None
    if not (row and row.judge_id):
        s.require_gm()
    elif row.judge_id != s.user_id:
        raise Refusal(f"That is for the player of {petitions.parties(s, row)[-1].name} to answer.")
    if row and not row.due_at:
        raise Refusal(f"That has been settled already. {row.outcome}")
    for item in [_petition(s, row)] if row else items(s):
        for each in item.question.verdicts:
            if (item.key, each.key) == (key, verdict):
                return item, each
    raise Refusal("That has been settled already. /gm desk shows what still waits.")


@lookup
def verdict_form(s: Session, league_id: int, key: str, verdict: str) -> Page:
    """Return what must be filled in for a verdict, which is often nothing."""
    found = _find(s, league_id, key, verdict)[1]
    return Page(found.label, found.fields)


@action
def decide(act: Action, league_id: int, key: str, verdict: str, typed: Answers) -> str:
    """Give a verdict. Return what was done."""
    item, found = _find(act, league_id, key, verdict)
    return item.decide(act, verdict, forms.read(found.fields, typed))


@lookup
def petition_view(s: Session, petition_id: int) -> PetitionView:
    """Show a question as anyone may see it."""
    row = s.record(PetitionRow, petition_id)
    return PetitionView(row, Petition.of(row).question(s, row) if row.due_at else None, bool(s.league.row.paused_at))
