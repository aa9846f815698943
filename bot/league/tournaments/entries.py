"""Making a tournament, signing up for it, starting it and leaving it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.engine import forms
from bot.engine.brackets import Format
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Belt, FightType
from bot.engine.forms import Answers, NumberField, Page, Pick, PickField
from bot.engine.names import counted, find, fold, listed, tidy
from bot.league.core import timetable
from bot.league.core.feature import keeper_of
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, forewarning, lookup
from bot.league.fighters import finding, roster, titles
from bot.league.fights import match_types, matches
from bot.league.tournaments import field, rounds
from bot.league.tournaments.draw import Draw, Party, SignUpCard, named
from bot.store import fighters, outbox, tournaments
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Match
from bot.store.tournaments import Contestant, Decision, Progress, Seeding, Tournament

MOST_AT_ONCE = 5
MOST_PRIZE = 1_000_000
USUAL_REST, MOST_REST = 3, 28
SIGN_UP = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Plan:
    """A tournament as it was typed."""

    name: str
    format: str = Format.KNOCK_OUT
    type: str = ""
    prize: int = 0
    title: str = ""
    rest_days: int | None = None
    seeding: str = Seeding.RANKINGS
    entrants: str = ""
    when: datetime | None = None


def _show_field(act: Action, row: Tournament) -> None:
    act.post(SignUpCard(tournament_id=row.id), lane=row.lane)


def _type(s: Session, plan: Plan) -> tuple[FightType, bool]:
    """Return the type of its fights, and whether they are between pairs: that follows from the type or the title."""
    for_tag_title = bool(plan.title) and titles.named(s, plan.title).belt is Belt.TAG
    kind = match_types.fight_type(s, plan.type, (2, 2) if for_tag_title else (1, 1))
    size = max(kind.per_side[0], 2 if for_tag_title else 1)
    if size > min(kind.per_side[1], 2) or kind.sides[0] > 2 or kind.most < 2 * size or kind.uneven:
        shape = "two against two" if for_tag_title else "one against one or two against two"
        raise Refusal(f"This tournament is fought {shape}, which a {kind.label} fight is not. Choose another type.")
    return kind, size == 2


def _stakes(s: Session, plan: Plan, *, teams: bool) -> int | None:
    """Check the prize, and return the id of the title that goes to the winner."""
    NumberField("prize", "The prize", 0, MOST_PRIZE).read(str(plan.prize))
    if plan.prize and not (keeper_of(s.league).own_money and s.league.currency):
        raise Refusal(f"Fighters in {s.league.name} have no money of their own. Leave out the prize, or offer a title.")
    if not plan.title:
        return None
    title = titles.named(s, plan.title)
    if (title.belt is Belt.TAG) != teams or titles.holders(s, title):
        kind = "tag" if teams else "singles"
        raise Refusal(f"This tournament can only be for a vacant {kind} title. See /titles, and /gm title vacate.")
    return title.id


@action
def create(act: Action, plan: Plan) -> str:
    """Open a tournament for sign-up. It starts by itself when that closes."""
    act.require_gm()
    name, going = tidy(plan.name, "A tournament's name"), tournaments.unfinished(act.db, act.league.id)
    if any(fold(each.name) == fold(name) for each in going):
        raise Refusal(f"A tournament called {name} is still open or running. Choose another name.")
    if len(going) >= MOST_AT_ONCE:
        raise Refusal(f"A league can hold up to {MOST_AT_ONCE} tournaments at a time. Finish or cancel one first.")
    kind, teams = _type(act, plan)
    rest_days = (USUAL_REST if act.league.game.calendar else 0) if plan.rest_days is None else plan.rest_days
    NumberField("rest_days", "The days of rest", 0, MOST_REST).read(str(rest_days))
    closing = plan.when or act.league_time + SIGN_UP
    row = Tournament(
        league_id=act.league.id,
        name=name,
        format=find(plan.format, {each.value: each for each in Format}, "format"),
        seeding=find(plan.seeding, {each.value: each for each in Seeding}, "seeding"),
        type=kind.key,
        teams=teams,
        prize=plan.prize,
        title_id=_stakes(act, plan, teams=teams),
        rest_days=rest_days,
        due_at=closing,
    )
    field.enter_named(act, act.db.add(row), plan.entrants)
    _show_field(act, row)
    summary = f"Opened {name}, a {row.format}. It starts on {timetable.spelled(act, closing)}."
    return act.rule(summary, about=Draw(act, row).fighters, posted=False)


def _signing_up(s: Session, tournament_id: int) -> tuple[Draw, list[Fighter]]:
    """Return a tournament that is open, and the visitor's fighters who are in it."""
    draw = Draw(s, s.record(Tournament, tournament_id))
    if draw.row.status is not Progress.SIGN_UP:
        raise Refusal(f"Sign-up has closed: {draw.row.name} is {draw.row.status}.")
    return draw, [each for party in draw.entered for each in party.members if each.owner_id == s.user_id]


def _entry_form(s: Session, tournament_id: int) -> tuple[Tournament, PickField]:
    draw, entered = _signing_up(s, tournament_id)
    if entered:
        raise Refusal(f"{entered[0].name} is already in {draw.row.name}, and a player enters one fighter.")
    picks = tuple(Pick(str(row.id), row.name) for row in fighters.owned(s.db, s.league.id, s.user_id))
    if not picks:
        raise finding.NeedsFighter("You need a fighter first. Try /fighter create.", s.league.id)
    return draw.row, PickField("fighter", "Who enters?", picks, picks[0].value)


@lookup
def entry_choices(s: Session, tournament_id: int) -> Page:
    """Ask which fighter enters, if the visitor has several."""
    choice = _entry_form(s, tournament_id)[1]
    return Page("Sign up", (choice,) if choice.picks[1:] else ())


@action
def sign_up(act: Action, tournament_id: int, typed: Answers) -> str:
    """Enter one of the visitor's fighters, with their regular partner if it is for teams."""
    row, choice = _entry_form(act, tournament_id)
    party = field.party_of(act, row, [act.db.get(Fighter, int(forms.read([choice], typed)[choice.key]))])
    field.enter(act, row, party)
    _show_field(act, row)
    _tell_partners(act, party, f"{party.does('is', 'are')} in {row.name}. Its card has a Leave button.")
    act.log(f"Entered {party.name} in {row.name}.")
    return f"{party.does('is', 'are')} in {row.name}."


def _tell_partners(act: Action, party: Party, text: str) -> None:
    for owner_id in {each.owner_id for each in party.members} - {act.user_id}:
        act.notify(owner_id, text)


def _strike_off(act: Action, draw: Draw, leaving: list[Fighter]) -> list[Party]:
    """Take fighters out of a field that has not been seeded, with their partners. Return who left."""
    both = zip(draw.field, draw.parties, strict=True)
    out = [(entry, party) for entry, party in both if any(each in leaving for each in party.members)]
    for entry, party in out:
        act.db.remove(entry)
        act.touch(*party.members)
    _show_field(act, draw.row)
    return [party for _, party in out]


@action
def leave(act: Action, tournament_id: int) -> str:
    """Take the visitor's fighters out again, before the start."""
    draw, entered = _signing_up(act, tournament_id)
    if not entered:
        raise Refusal(f"You have no fighter in {draw.row.name}. Press Sign up to enter one.")
    left = _strike_off(act, draw, entered)
    summary = f"{listed(party.name for party in left)} left {draw.row.name}."
    for party in left:
        _tell_partners(act, party, f"{party.name} left {draw.row.name}.")
    act.log(summary)
    return summary


def _close_sign_up(act: Action, row: Tournament) -> Draw:
    draw = Draw(act, row)
    _strike_off(act, draw, [fighter for fighter in draw.fighters if fighter.gone])
    row.due_at = None
    return Draw(act, row)


def _begin(act: Action, draw: Draw) -> None:
    """Seed the field and draw the first round. By the rankings, the house comes last."""
    if draw.row.seeding is Seeding.RANDOM:
        draw.field = Dice(act.visit.office.secret()).shuffled(draw.field)
    else:
        places = {fighter.id: place for place, (fighter, _) in enumerate(roster.standings(act))}
        draw.field.sort(key=lambda entry: sum(places.get(each, len(places)) for each in entry.fighter_ids))
    for seed, entry in enumerate(draw.field, 1):
        entry.seed = seed
    draw.row.status = Progress.RUNNING
    act.db.save(*draw.field)
    rounds.carry_on(act, draw)


@action
def start(act: Action, ref: str, entrants: str = "") -> str:
    """Close the sign-up now, with any further entrants."""
    row = named(act, ref).row
    act.require_running()
    if row.status is Progress.RUNNING:
        raise Refusal(f"{row.name} has already started. /week shows what is next.")
    field.enter_named(act, row, entrants)
    draw = _close_sign_up(act, row)
    if len(draw.field) < 2:
        raise Refusal(f"{row.name} needs two {draw.noun}s and has {len(draw.field)}. Wait for more, or name entrants.")
    summary = f"Started {row.name} with {counted(len(draw.field), draw.noun)}."
    act.rule(summary, about=draw.fighters, posted=False)
    _begin(act, draw)
    return summary


def sign_up_closes(act: Action, row: Tournament) -> None:
    """Start a tournament at its time, unless too few have entered."""
    draw = _close_sign_up(act, row)
    if len(draw.field) >= 2:
        act.log(f"{row.name} began with {counted(len(draw.field), draw.noun)}.", Weight.TIMER)
        _begin(act, draw)
        return
    row.status, summary = Progress.CANCELLED, f"{row.name} is cancelled, since fewer than two {draw.noun}s signed up."
    act.db.save(row)
    act.log(summary, Weight.TIMER)
    act.post(Announcement(text=summary), lane=row.lane)


def _leaver(s: Session, ref: str | int, typed: str | int) -> tuple[Draw, Contestant, Fighter]:
    draw = named(s, ref)
    fighter = finding.fighter(s, typed)
    entry = next((each for each in draw.field if fighter.id in each.fighter_ids), None)
    if not entry or entry.withdrawn or draw.eliminated_in(entry.seed):
        raise Refusal(f"{fighter.name} is {'already out of' if entry else 'not in'} {draw.row.name}.")
    return draw, entry, fighter


@forewarning
def withdrawal(s: Session, ref: str, typed: str) -> tuple[Tournament, Fighter]:
    """Return the tournament, and the fighter who would leave it."""
    draw, _, fighter = _leaver(s, ref, typed)
    return draw.row, fighter


@action
def withdraw(act: Action, tournament_id: int, fighter_id: int, reason: str = "") -> str:
    """Take a fighter or their pair out. Their results stand, their next opponents walk over, and they win no prize."""
    draw, entry, _ = _leaver(act, tournament_id, fighter_id)
    party = draw.parties[draw.field.index(entry)]
    summary = act.rule(f"Withdrew {party.name} from {draw.row.name}.", reason, about=party.members)
    _take_out(act, draw, entry)
    return summary


def _take_out(act: Action, draw: Draw, entry: Contestant) -> None:
    party = draw.parties[draw.field.index(entry)]
    if draw.row.status is Progress.SIGN_UP:
        _strike_off(act, draw, list(party.members))
        return
    entry.withdrawn = True
    act.db.save(entry)
    act.touch(*party.members)
    for pairing in draw.round(draw.current):
        match = act.db.find(Match, pairing.match_id)
        if entry.seed in pairing.seeds and not pairing.decision and not (match and match.over):
            if match:
                matches.cancel(act, match, f"{party.does('was', 'were')} withdrawn.")
            rounds.walk_over(act, draw, pairing, [seed for seed in pairing.seeds if seed != entry.seed])


def keep_out(act: Action, fighter: Fighter) -> None:
    """End the entries of a fighter who is coming back, which their retirement had only left to lapse."""
    for draw in (Draw(act, row) for row in tournaments.unfinished(act.db, act.league.id)):
        entry = next((each for each in draw.field if fighter.id in each.fighter_ids), None)
        if entry and not (entry.withdrawn or draw.eliminated_in(entry.seed)):
            _take_out(act, draw, entry)


@forewarning
def cancellation(s: Session, ref: str) -> Tournament:
    """Return the tournament that would be cancelled."""
    return named(s, ref).row


@action
def cancel(act: Action, tournament_id: int, reason: str = "") -> str:
    """End a tournament with no winner. What has been fought stands."""
    draw = named(act, tournament_id)
    summary = act.rule(f"Cancelled the tournament {draw.row.name}.", reason, about=draw.fighters)
    for pairing in (each for each in draw.pairings if not each.decision):
        pairing.decision, pairing.next_at = Decision.VOID, None
        act.db.save(pairing)
        if (match := act.db.find(Match, pairing.match_id)) and not match.over:
            matches.cancel(act, match, f"{draw.row.name} was cancelled.")
    draw.row.status, draw.row.due_at = Progress.CANCELLED, None
    act.db.save(draw.row)
    _show_field(act, draw.row)
    return summary


def hold_tournament(act: Action, tournament_id: int) -> None:
    """Reopen a sign-up that an undo brought back, and correct its card."""
    row = act.db.find(Tournament, tournament_id)
    if row and row.due_at and row.due_at <= act.now:
        row.due_at = act.now + SIGN_UP
        act.db.save(row)
    lane = tournaments.lane_of(tournament_id)
    if (row and row.status is Progress.SIGN_UP) or outbox.placement(act.db, lane):  # a restored one may have no card
        act.post(SignUpCard(tournament_id=tournament_id), lane=lane)


def correct_fields(act: Action, _contestant_id: int) -> None:
    """Bring the sign-up cards up to date after an undo."""
    for row in tournaments.unfinished(act.db, act.league.id):
        if row.status is Progress.SIGN_UP and not outbox.first(act.db, row.lane):
            _show_field(act, row)
