"""Posts in character, and the GM's verdict on them."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.engine import forms
from bot.engine.careers import RoleplayKind
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, PickField, TextField
from bot.engine.names import NAME_LIMIT, find
from bot.league.core import petitions
from bot.league.core.notices import Announcement, RoleplayPost
from bot.league.core.petitions import NOTE, REJECT, Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding, roster
from bot.league.fighters.careers import AnyCareer
from bot.league.fighters.finding import FighterRef
from bot.league.fighters.roster import Likeness
from bot.league.fights.turns import POST, POST_LIMIT
from bot.store import roleplays
from bot.store.fighters import Fighter
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.roleplays import Roleplay
from bot.store.sentences import joined

MOST_AN_HOUR = 20
PLAIN = RoleplayKind("roleplay", "Roleplay", "A scene, a speech or a taunt")
CALL_OUT = "call_out"


@dataclass(frozen=True, slots=True)
class RoleplayView:
    """A post with its author, and whom it calls out."""

    post: Roleplay
    who: Likeness
    label: str
    target: Fighter | None


def kinds(s: Session, career: AnyCareer) -> list[RoleplayKind]:
    """Return the kinds of post that the league's game has."""
    rules = s.league.game.roleplays
    return list(rules.kinds(career)) if rules else [PLAIN]


def _kind(s: Session, career: AnyCareer, typed: str) -> RoleplayKind:
    known = kinds(s, career)
    named = {kind.label: kind for kind in known} | {kind.key: kind for kind in known}
    return find(typed, named, "kind of roleplay") if typed else known[0]


def _mark_contender(s: Session, fighter: Fighter, career: AnyCareer) -> None:
    career.contender = fighter in roster.contenders(s).values()


class RoleplayVerdict(Petition):
    """A post that the GM may grade or reward."""

    posted = False
    default = "lapse"
    written_on: date | None = None

    def _subject(self, s: Session, row: PetitionRow) -> tuple[Fighter, Roleplay, RoleplayKind]:
        fighter, post = s.db.get(Fighter, row.fighter_id), s.db.get(Roleplay, row.roleplay_id)
        return fighter, post, _kind(s, careers.view(s, fighter), post.kind)

    def question(self, s: Session, row: PetitionRow) -> Question:
        fighter, post, kind = self._subject(s, row)
        quick = next((field for field in kind.verdict[:1] if isinstance(field, PickField)), None)
        verdicts = (Verdict("grade", "Grade", (*kind.verdict, NOTE), quick=quick), REJECT)
        return Question(f"{kind.label} by {fighter.name}.", verdicts, prose=post.prose)

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        fighter, _, kind = self._subject(s, row)
        unread = "lapses" if kind.fallback is None else "gets the standard reward"
        fate = {"grade": "is graded", "reject": "is rejected"}.get(verdict, unread)
        return f"The {kind.label.lower()} by {fighter.name} {fate}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        fighter, _, kind = self._subject(act, row)
        rules, grade = act.league.game.roleplays, {"grade": answers, "lapse": kind.fallback}.get(verdict)
        with careers.editing(act, fighter) as career:
            if rules and grade is not None:
                _mark_contender(act, fighter, career)
                rules.judge(career, kind.key, grade)
            elif rules and rules.reject and verdict == "reject":
                rules.reject(career, kind.key, self.written_on or career.today)
        changes = careers.changes(career)
        if changes and act.user_id:
            act.post(Announcement(text=f"{fighter.name}: {'; '.join(changes)}."))
        if changes or act.user_id:
            act.notify(fighter.owner_id, joined("\n", [row.outcome, answers.get("note"), *changes]))


def _form(s: Session, fighter: Fighter, typed: str, target: str = "") -> tuple[RoleplayKind, Page]:
    kind = _kind(s, careers.view(s, finding.in_play(fighter)), typed)
    if kind.closed:
        raise Refusal(kind.closed)
    recent = roleplays.since(s.db, s.league.id, s.now - timedelta(hours=1))
    if sum(post.fighter_id == fighter.id for post in recent) >= MOST_AN_HOUR:
        raise Refusal(f"A fighter can post {MOST_AN_HOUR} roleplays an hour. Try again a little later.")
    fields = (
        TextField(POST, "Your post", POST_LIMIT, note=kind.note, prose=True),
        TextField(CALL_OUT, "Call out a fighter", NAME_LIMIT, target, "They get a button to fight you", required=False),
    )
    return kind, Page(f"{kind.label}: {fighter.name}", fields)


@lookup
def form(s: Session, ref: FighterRef, kind: str, call_out: str = "") -> tuple[int, str, Page]:
    """Return the fighter, the kind and the form of a post."""
    fighter = finding.own(s, ref)
    found, page = _form(s, fighter, kind, finding.fighter(s, call_out).name if call_out else "")
    return fighter.id, found.key, page


@action
def post(act: Action, fighter_id: int, kind_key: str, typed: Answers) -> list[str]:
    """Publish a post. Return what it earned."""
    fighter, rules = finding.own(act, fighter_id), act.league.game.roleplays
    kind, page = _form(act, fighter, kind_key)
    answers = forms.read(page.fields, typed)
    target = finding.in_play(finding.fighter(act, answers[CALL_OUT])) if answers[CALL_OUT] else None
    if target and target.owner_id in (None, act.user_id):
        raise Refusal("Call out another player's fighter. The house needs no words: just use /challenge.")
    row = Roleplay(
        league_id=act.league.id,
        fighter_id=fighter.id,
        target_id=target.id if target else None,
        kind=kind.key,
        at=act.now,
        author_id=act.user_id,
        prose=answers[POST],
    )
    act.post(RoleplayPost(roleplay_id=act.db.add(row).id), Place.ROLEPLAY)
    act.log(f"{fighter.name} posted: {kind.label}.")
    with careers.editing(act, fighter) as career:
        _mark_contender(act, fighter, career)
        judged = bool(rules and rules.post(career, kind.key) and kind.verdict)
    if judged:
        petitions.file(
            act, RoleplayVerdict(written_on=act.today), hours=kind.hours, fighter=fighter, roleplay_id=row.id
        )
    if target:
        act.touch(target)
        act.notify(target.owner_id, f"{fighter.name} has called out {target.name}.")
    return careers.changes(career) + (["It is on the GM's desk for a verdict"] if judged else [])


@lookup
def view(s: Session, roleplay_id: int) -> RoleplayView:
    """Show a post."""
    row = s.record(Roleplay, roleplay_id)
    fighter = s.db.get(Fighter, row.fighter_id)
    label = _kind(s, careers.view(s, fighter), row.kind).label
    return RoleplayView(row, roster.likeness(s, fighter), label, s.db.find(Fighter, row.target_id))
