"""What moves a campaign on with nobody asking, and what stops it after an undo."""

from datetime import timedelta
from functools import partial

from bot.engine.errors import Refusal
from bot.engine.forms import Answers
from bot.games.schools.campaign.week import Ending, resolve
from bot.games.schools.campaign.world import Estate, Fixture, World
from bot.league.campaign import fights, founding, weeks
from bot.league.campaign.realm import Realm, matches_of, snapshot
from bot.league.core import petitions
from bot.league.core.context import Visit
from bot.league.core.feature import Duty
from bot.league.core.petitions import Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.core.usecase import commit, perform
from bot.store import campaign, journal, leagues, schools
from bot.store.actions import Entry, Weight
from bot.store.campaign import Chronicle, EstateRow, Week, WeekPhase
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match
from bot.store.petitions import PetitionRow
from bot.store.rows import Db
from bot.store.schools import School

HOURS_HELD = 72
TIME_AFTER_A_HOLD = timedelta(hours=24)


def _tick(act: Action, week: Week) -> None:
    """Do the next thing that needs no rules run."""
    if week.phase is WeekPhase.MUSTER:
        act.log("The campaign began.", Weight.TIMER)
        weeks.open_week(act, week)
    elif week.phase is WeekPhase.OPEN and act.now < week.deadline:
        act.log(f"Reminded the schools of week {week.number}.", Weight.UPKEEP)
        weeks.remind(act, week)
    elif week.phase is WeekPhase.OPEN:
        act.log(f"Closed week {week.number}.", Weight.RESULT)
        weeks.close_week(act, week)
    elif match := fights.unwatched(act, week):
        fights.fight_unwatched(act, week, match)
    else:
        act.log(f"The fights of week {week.number} ran out of time, and finish on standing orders.", Weight.TIMER)
        fights.hurry(act, week)


def _awaits_rules(s: Session, week: Week) -> bool:
    return week.phase is WeekPhase.CLOSED and not fights.unfinished(s, week)


def _frozen(s: Session, week_id: int) -> tuple[World | None, int]:
    """Return a week's world if it awaits the rules, results still to be told included, and its league's last action."""
    week = s.record(Week, week_id)
    return snapshot(s, week).world if _awaits_rules(s, week) else None, campaign.latest_action(s.db, week.league_id)


def apply(act: Action, week: Week, realm: Realm, result: list[Fixture] | Ending) -> None:
    """Stage the fights that the rules ask for, or end the week."""
    if isinstance(result, Ending):
        act.log(f"Week {week.number} ended.", Weight.TIMER)
        weeks.end_week(act, week, realm, result)
    else:
        fights.stage(act, week, realm.world, result)


async def fire(visit: Visit, week_id: int) -> None:
    """Move a week on, running its rules in the worker."""
    frozen, latest = await visit.office.database.read(lambda db: _frozen(Session(db, visit), week_id), urgent=False)
    result = await visit.office.worker.run(resolve, frozen) if frozen else None

    def work(db: Db) -> None:
        s = Session(db, visit)
        if not campaign.is_due(db, week_id, s.now):
            return
        week = s.record(Week, week_id)
        if not _awaits_rules(s, week):
            perform(db, visit, lambda act: _tick(act, act.record(Week, week_id)))
        elif result and campaign.latest_action(db, week.league_id) == latest:
            perform(db, visit, lambda act: apply(act, act.record(Week, week_id), Realm(act, world=frozen), result))
        # If a GM changed anything while the worker ran, the week is still due and is simply worked out again.
        elif result and (realm := snapshot(s, week)).world == frozen:
            perform(db, visit, lambda act: apply(act, act.record(Week, week_id), realm, result))

    await commit(visit, work)


def follow_the_calendar(act: Action) -> None:
    """Bring a week's deadline nearer by the days that a GM skipped, or put it back if that is undone."""
    week, offset = campaign.current(act.db, act.league.id), act.league.row.day_offset
    if week and offset != week.day_offset:
        # Resuming also lowers the offset, but has moved the deadline already.
        undoing = act.entry.weight is Weight.FINAL
        skipped = timedelta(offset - week.day_offset if undoing else max(offset - week.day_offset, 0))
        week.deadline, week.due_at, week.day_offset = (
            week.deadline - skipped,
            week.due_at and week.due_at - skipped,
            offset,
        )
        act.db.save(week)


def unhold(act: Action, week: Week) -> None:
    """Let a held week go on, with at least a day to run."""
    for row in petitions.waiting(act, WeekHeld):
        petitions.close(act, row, f"Week {week.number} goes on.")
    if week.held:
        week.held = False
        weeks.set_deadline(act, week, max(week.deadline, act.league_time + TIME_AFTER_A_HOLD))


def _move_deadline(act: Action, week_id: int, ahead: timedelta) -> None:
    week = act.record(Week, week_id)
    act.log(f"Week {week.number} waits for {'a player who is back' if ahead else 'nobody else'}.", Weight.UPKEEP)
    weeks.set_deadline(act, week, act.league_time + ahead)


def follow_an_absence(s: Session) -> None:
    """Close each week that waited only for a player who has gone away. Give a day to one who is back in a pause."""
    system = Visit(s.visit.office)
    for row in leagues.of_player(s.db, s.user_id):
        week, school = campaign.current(s.db, row.id), schools.owned(s.db, row.id, s.user_id)
        if not (week and school and week.phase is WeekPhase.OPEN) or week.held:
            continue
        realm = Realm(Session(s.db, system), row.id)
        if not any(each.key == school.id and not realm.is_ready(each) for each in realm.awaited()):
            continue
        if weeks.all_ready(realm):
            perform(s.db, system, partial(_move_deadline, week_id=week.id, ahead=timedelta()))
        elif row.paused_at and week.deadline <= row.paused_at and school in weeks.laggards(realm):
            perform(s.db, system, partial(_move_deadline, week_id=week.id, ahead=TIME_AFTER_A_HOLD))


def stop_waiting(act: Action, school_id: int) -> None:
    """Close a week that waited only for a school which has no gladiator left, or whose founding was undone."""
    week = campaign.current(act.db, act.league.id)
    running = week and week.phase is WeekPhase.OPEN and week.deadline > act.league_time
    if running and all(each.status is not Status.ACTIVE for each in schools.members(act.db, school_id)):
        weeks.close_if_ready(act, Realm(act))


class WeekHeld(Petition):
    """A week that an undo brought back."""

    posted = False

    def question(self, s: Session, _row: PetitionRow) -> Question:
        week = campaign.current(s.db, s.league.id)
        text = f"Week {week.number if week else 1} was undone and is paused, with new dice."
        if week and week.phase is WeekPhase.CLOSED:
            text = f"Part of week {week.number} was undone. Its orders stay closed, and it is paused, with new dice."
        advice = "Mend what was wrong first. Resuming changes no order or bid."
        return Question(text, (Verdict("approve", "Resume"),), advice)

    def outcome(self, _s: Session, _row: PetitionRow, _verdict: str) -> str:
        return "The campaign goes on."

    def apply(self, act: Action, _row: PetitionRow, _verdict: str, _answers: Answers) -> None:
        if week := campaign.current(act.db, act.league.id):
            unhold(act, week)
            weeks.close_if_ready(act, Realm(act))


def hold(act: Action, _row_id: int) -> None:
    """Pause the league's week on the desk, with dice that nobody has seen."""
    if week := campaign.current(act.db, act.league.id):
        week.held, week.seed = True, act.visit.office.secret()
        act.db.save(week)
        if not petitions.waiting(act, WeekHeld):
            petitions.file(act, WeekHeld(), hours=HOURS_HELD)


def hold_if_due(act: Action, week_id: int) -> None:
    """Hold a week that an undo brought back, if it would close or end at once."""
    week = act.db.find(Week, week_id)
    if week and (week.held or week.phase is WeekPhase.CLOSED or week.deadline <= act.league_time):
        hold(act, week_id)
    elif not week and schools.in_league(act.db, act.league.id):
        founding.first_week(act)  # the first founding made it, and later schools still need one


def closing_behind(s: Session, entry: Entry) -> Entry | None:
    """Return the closing of a week that has ended, if an action was one of that week's fights or hurried them."""
    chain = journal.dependants(s.db, entry.id)
    for chronicle_id in sorted(journal.touched(s.db, chain, Chronicle.table)):
        closing = journal.about(s.db, Chronicle.table, chronicle_id)[0]
        week = s.db.get(Week, s.db.get(Chronicle, chronicle_id).week_id)
        fought = journal.touched(s.db, [entry.id], Match.table) & {match.id for match in matches_of(s, week)}
        if closing < entry.id and (fought or week.id in journal.touched(s.db, [entry.id], Week.table)):
            return s.db.get(Entry, closing)
    return None


def warn_school(act: Action, school_id: int) -> None:
    """Tell a player, since an undo takes later orders and bids with it and its preview may not say so."""
    school = act.db.find(School, school_id)
    if school and not school.closed:
        act.notify(school.owner_id, f"A GM undid something that touched {school.name}. Check /orders and your bids.")


def _fit_back_in(act: Action, row: School) -> None:
    """Refuse an undo that gives a school a player or a hex that is another's by now, and drop a raid that cannot be.

    What a school gave up is taken without touching it, so the journal links neither action to the other.
    """
    estates = {each.school_id: each for each in campaign.every(act.db, EstateRow, act.league.id)}
    others = {key: Estate.model_validate_json(each.holdings) for key, each in estates.items()}
    own = others.pop(row.id)
    for other in (each for each in schools.in_league(act.db, act.league.id) if each.id != row.id):
        if row.owner_id and other.owner_id == row.owner_id:
            raise Refusal(
                f"That cannot be undone: one player would run both {row.name} and {other.name}. "
                "First transfer or remove the one that they run now."
            )
        if shared := own.camps.keys() & others[other.id].camps.keys():
            raise Refusal(
                f"That cannot be undone: {row.name} and {other.name} would both have a camp at {min(shared)}. "
                "First undo the pitching of the camp that is there now."
            )
    week, taken = campaign.current(act.db, act.league.id), {each.raid.at for each in others.values() if each.raid}
    if (raid := own.raid) and week and (raid.week < week.number or raid.at in taken):
        own.raid = None
        estates[row.id].holdings = own.model_dump_json(exclude_defaults=True)
        act.db.save(estates[row.id])
        why = "its week is over" if raid.week < week.number else "another school has declared one there since"
        act.notify(row.owner_id, f"The raid of {row.name} on {raid.at} stays off, as {why}.")


def follow_an_undo(act: Action, school_id: int) -> None:
    """See to a school that an undo has changed or removed."""
    if (school := act.db.find(School, school_id)) and not school.closed:
        _fit_back_in(act, school)
    warn_school(act, school_id)
    stop_waiting(act, school_id)


def require_their_school(act: Action, fighter_id: int) -> None:
    """Refuse an undo that brings a gladiator back to a school which has since closed or changed hands without them."""
    fighter = act.db.find(Fighter, fighter_id) if act.league.game.campaign else None
    school = act.db.find(School, fighter.school_id) if fighter and not fighter.gone else None
    if fighter and school and (school.closed or school.owner_id != fighter.owner_id):
        since = "closed" if school.closed else "changed hands"
        raise Refusal(f"That cannot be undone: {school.name} has {since} since {fighter.name} left. Undo that first.")


def orders_due(s: Session) -> list[Duty]:
    """List the orders that the visitor has yet to give."""
    week = campaign.current(s.db, s.league.id)
    late = weeks.laggards(Realm(s)) if week and week.phase is WeekPhase.OPEN else []
    mine = [school for school in late if school.owner_id == s.user_id]
    due_at = week.deadline if week and not week.held else None
    return [Duty(f"/orders for {school.name}, week {week.number}", due_at) for school in mine if week]
