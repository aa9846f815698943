"""Making a fighter, from a template or in the builder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from bot.engine import forms
from bot.engine.careers import STARTING_MONEY, Career
from bot.engine.dice import Dice
from bot.engine.display import Section
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page
from bot.engine.game import Build
from bot.engine.names import fold, tidy
from bot.league.core import drafts, petitions, room, standings
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.petitions import Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, chore, lookup
from bot.league.fighters import careers
from bot.league.fights.departures import depart
from bot.league.fights.first_fights import Arrival
from bot.league.players import teams
from bot.store import fighters, shows
from bot.store.fighters import Fighter, Status
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined, member, say

MOST_A_DAY = 20
_NAME = "(name)"  # the draft keeps these beside the game's answers
_REBUILDING = "(rebuilding)"
_ERRAND = "(errand)"


@dataclass(frozen=True, slots=True)
class Workbench:
    """A build in progress."""

    league: League
    name: str
    pages: Sequence[Page]
    build: Build[Any]
    condition: str = ""  # of the fighter who would result, as is the sheet
    sheet: Sequence[Section] = ()
    errand: str = ""  # the ticket of what its player was doing when they found that they needed a fighter
    rebuild: bool = False


@dataclass(frozen=True, slots=True)
class Debut:
    """A fighter who has just been made."""

    league: League
    fighter: Fighter
    invited: bool = False  # there is a fight night, for which their player has not asked
    rebuilt: bool = False


class NewFighter(Petition):
    """A fighter who awaits approval."""

    def question(self, s: Session, row: PetitionRow) -> Question:
        fighter = s.db.get(Fighter, row.fighter_id)
        return Question(
            say("{} would like to enter {}.", member(fighter.owner_id, fighter.owner_name), fighter.name),
            prose=fighter.story,
        )

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        name = s.db.get(Fighter, row.fighter_id).name
        return f"{name} joins the league." if verdict == "approve" else f"{name} is turned away."

    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        fighter = act.db.get(Fighter, row.fighter_id)
        if verdict == "approve":
            with careers.editing(act, fighter):
                fighter.status = Status.ACTIVE
        else:
            depart(act, fighter, Status.RETIRED)
        act.notify(fighter.owner_id, joined(" ", (row.outcome, answers.get("note"))))


def _unshared(s: Session, typed: str, keeper: Fighter | None = None) -> str:
    """Return a tidy name that no other fighter has, short of having retired."""
    name = tidy(typed, "A fighter's name")
    taken = fighters.named(s.db, s.league.id, fold(name))
    if taken and taken is not keeper and taken.status is not Status.RETIRED:
        raise Refusal(f"{s.league.name} already has a fighter called {taken.name}. Choose another name.")
    return name


def free_name(s: Session, typed: str, keeper: Fighter | None = None) -> str:
    """Return a tidy name that is no other fighter's and, unless its `keeper` has it already, no team's."""
    name = _unshared(s, typed, keeper)
    if not (keeper and keeper.key == fold(name)) and (team := teams.called(s.db, s.league.id, name)):
        raise Refusal(f"{team} is a team's name in {s.league.name}. Choose another name.")
    return name


def admit(s: Session) -> None:
    """Refuse a player who may not make another fighter."""
    league = s.league
    if fighters.made_since(s.db, league.id, s.user_id, s.now - timedelta(days=1)) >= MOST_A_DAY:
        raise Refusal(f"One player can create up to {MOST_A_DAY} fighters a day. Try again tomorrow.")
    room.for_fighters(s)
    keeper_of(league).admit(s)


def built(league: League, answers: Answers) -> Build[Any]:
    """Add up a build, and refuse it unless it is legal."""
    build = league.game.builder.review(answers, league.rules)
    if build.sheet is None:
        raise Refusal(" ".join(build.problems))
    return build


def enrol(act: Action, name: str, sheet: Any, money: int, **columns: Any) -> Fighter:
    """Add a fighter with a sheet and starting money. `columns` are further fields of the row."""
    name = _unshared(act, name)  # a file may give a fighter a team's name
    fighter = Fighter(
        league_id=act.league.id,
        name=name,
        key=fold(name),
        sheet=sheet.model_dump_json(),
        kept_up_to=act.today,
        created_at=act.now,
        **columns,
    )
    standings.arrive(act.db, act.db.add(fighter), act.today)
    keeper_of(act.league).take_in(act, fighter)
    with careers.editing(act, fighter) as career:
        career.earn(money, STARTING_MONEY)
    return fighter


def enrol_own(act: Action, name: str, answers: Answers) -> Fighter:
    """Give the visitor a fighter of a build, held for the GM where the league reviews them."""
    build, held = built(act.league, answers), act.league.settings.review_fighters
    fighter = enrol(
        act,
        free_name(act, name),
        build.sheet,
        build.money,
        owner_id=act.user_id,
        owner_name=act.visit.user_name,
        status=Status.PENDING if held else Status.ACTIVE,
    )
    if held:
        petitions.file(act, NewFighter(), fighter=fighter)
    return fighter


def _create(act: Action, name: str, answers: Answers) -> Debut:
    league = act.league
    admit(act)
    fighter = enrol_own(act, name, answers)
    act.log(f"Created {fighter.name}.")
    if fighter.status is Status.ACTIVE:
        act.post(Arrival(text=f"A new {league.game.noun} enters {league.name}: {fighter.name}.", fighter_id=fighter.id))
    return Debut(league, fighter, shows.is_booking(act.db, league.id, act.user_id) is False)


@action
def from_template(act: Action, name: str, template: str, league_id: int | None = None) -> Debut:
    """Make a finished fighter."""
    league = act.enter(league_id) if league_id else act.league
    return _create(act, name, league.game.template(template, league.rules).answers)


@lookup
def door(s: Session, league_id: int) -> League:
    """Return the league, if the visitor may make a fighter in it."""
    s.enter(league_id)
    admit(s)
    return s.league


@lookup
def way_in(s: Session, league_id: int) -> tuple[str, str]:
    """Return the name and the label of the control with which the visitor gets a first fighter."""
    keeper = keeper_of(s.enter(league_id))
    if keeper.founding and not keeper.can_keep(s, s.user_id):
        return keeper.founding.control, keeper.founding.label
    admit(s)
    return "start-fighter", f"Create a {s.league.game.noun}"


def _topic(s: Session) -> str:
    return f"build:{s.league.id}"


def _draft(s: Session, league_id: int) -> dict[str, str]:
    s.enter(league_id)
    if draft := drafts.read(s, _topic(s)):
        return draft
    raise Refusal("That build is finished or has expired. Start another with /fighter create.")


def _answers(s: Session, draft: Answers) -> dict[str, str]:
    """Return the value of each field that the builder asks now, leaving out what earlier pages made moot."""
    pages = s.league.game.builder.pages(draft, s.league.rules)
    return {field.key: field.value for page in pages for field in page.fields}


def _bench(s: Session, draft: Answers) -> Workbench:
    builder, rules, answers = s.league.game.builder, s.league.rules, _answers(s, draft)
    build, game = builder.review(answers, rules), s.league.game
    bench = Workbench(s.league, draft[_NAME], builder.pages(answers, rules), build, errand=draft.get(_ERRAND, ""))
    bench = replace(bench, rebuild=bool(draft.get(_REBUILDING)))
    if build.sheet is None:
        return bench
    career = Career(bench.name, build.sheet, rules, s.today, s.league.currency, build.money)
    return replace(bench, condition=game.condition(career), sheet=game.describe(career))


def _keep(s: Session, draft: Answers) -> Workbench:
    drafts.write(s, _topic(s), draft)
    return _bench(s, draft)


@chore
def start_build(s: Session, name: str, league_id: int | None = None, errand: str = "") -> Workbench:
    """Open the builder, on the visitor's unfinished build if they have one."""
    if league_id:
        s.enter(league_id)
    admit(s)
    return _keep(s, drafts.read(s, _topic(s)) | {_NAME: free_name(s, name), _REBUILDING: "", _ERRAND: errand})


def _rebuildable(s: Session, fighter_id: int) -> Fighter:
    fighter = s.record(Fighter, fighter_id)
    if fighter.owner_id != s.user_id or not fighter.may_rebuild or fighter.gone:
        raise Refusal(f"You have no free rebuild of {fighter.name}.")
    return fighter


@chore
def start_rebuild(s: Session, fighter_id: int) -> Workbench:
    """Open the builder for a fighter's one free rebuild."""
    fighter = _rebuildable(s, fighter_id)
    return _keep(s, {_NAME: fighter.name, _REBUILDING: str(fighter.id)})


@lookup
def workbench(s: Session, league_id: int) -> Workbench:
    """Show the visitor's build."""
    return _bench(s, _draft(s, league_id))


@chore
def fill_page(s: Session, league_id: int, page: int, typed: Answers) -> Workbench:
    """Enter one page of answers. A build may be over budget until it is confirmed."""
    draft = _draft(s, league_id)
    fields = [field for each in _bench(s, draft).pages[page : page + 1] for field in each.fields]
    entered, follow = forms.read(fields, typed), s.league.game.builder.follow
    return _keep(s, {**draft, **(follow(draft, entered) if follow else entered)})


@chore
def start_from(s: Session, league_id: int, template: str | None) -> Workbench:
    """Replace the answers with a template's or, with none, with a random legal build."""
    draft = _draft(s, league_id)
    game = s.league.game
    dice = Dice(s.visit.office.secret())
    answers = game.template(template, s.league.rules).answers if template else game.builder.random(s.league.rules, dice)
    return _keep(s, {**answers, **{key: draft.get(key, "") for key in (_NAME, _REBUILDING, _ERRAND)}})


@action
def confirm(act: Action, league_id: int) -> Debut:
    """Make the fighter that the builder shows."""
    draft = _draft(act, league_id)
    drafts.write(act, _topic(act), {})
    if not draft[_REBUILDING]:
        return _create(act, draft[_NAME], _answers(act, draft))
    fighter, build = _rebuildable(act, int(draft[_REBUILDING])), built(act.league, _answers(act, draft))
    with careers.editing(act, fighter) as career:
        carried = act.league.game.builder.carry_over
        career.sheet = carried(career.sheet, build.sheet) if carried else build.sheet
        fighter.may_rebuild = False
    act.log(f"Rebuilt {fighter.name}.")
    return Debut(act.league, fighter, rebuilt=True)
