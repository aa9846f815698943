"""Bringing a roster's fighters into a league: all of them or none, and none twice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot.engine.careers import STARTING_MONEY
from bot.engine.errors import Refusal
from bot.engine.fights import Belt
from bot.engine.names import counted, fold, listed
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.room import for_fighters
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup, rehearsal
from bot.league.fighters import careers, divisions, titles
from bot.league.gm.adjusting import Player
from bot.league.gm.titles import MOST_TITLES
from bot.league.moving import past_intake, past_names, roster_file
from bot.league.moving.roster_file import Recruit, Roster
from bot.league.players import creation, teams
from bot.store import fighters
from bot.store import titles as stored_titles
from bot.store.fighters import Fighter, Status
from bot.store.sentences import member, say
from bot.store.titles import Title

Members = Mapping[int | str, Player]
"""The members of the guild whom a file's owners name, by what it says."""


@dataclass(slots=True)
class Intake:
    """What a file does. With `faults` it does nothing. Each of `added` is a name and a summary."""

    league: League
    faults: Sequence[str] = ()
    added: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    reigns: int = 0
    results: int = 0

    @property
    def gains(self) -> str:
        """What it adds, in words, which are none if it changes nothing."""
        counts = {"fighter": len(self.added), "reign": self.reigns, "result": self.results}
        return listed(counted(count, noun) for noun, count in counts.items() if count)


@lookup
def destination(s: Session, league_id: int | None = None) -> League:
    """Return the league that a GM would import into."""
    league = s.enter(league_id) if league_id else s.league
    s.require_gm()
    return league


def _conflicts(s: Session, roster: Roster, fresh: Sequence[Recruit]) -> Iterator[tuple[int, str]]:
    """List where the new rows clash with the league as it is."""
    taken = {fold(fighter.team) for fighter in fighters.roster(s.db, s.league.id)}
    for team, members in roster.grouped(lambda recruit: [recruit.team]):
        new = [each for each in members if each in fresh]
        if new and fold(team) in taken:
            yield new[0].row, f"The league already has a team called {team}. Choose another name."
        elif new and new != members:
            yield new[0].row, f"The other half of {team} is in the league already. Leave it to /fighter team."
    known = {title.key: title for title in stored_titles.in_league(s.db, s.league.id)}
    room = MOST_TITLES - len(known)
    for name, holders in roster.grouped(lambda recruit: recruit.titles):
        new, title = [each for each in holders if each in fresh], known.get(fold(name))
        if new and new != holders:
            yield new[0].row, f"The other holder of {name} is in the league already. Use /gm title award."
        elif new and title and (held := titles.holders(s, title)):
            yield new[0].row, f"{title.name} is held by {listed(each.name for each in held)}. Vacate it first."
        elif new and title and len(new) != 1 + (title.belt is Belt.TAG):
            yield new[0].row, f"{title.name} is held by {'two fighters' if title.belt is Belt.TAG else 'one fighter'}."
        elif new and not title and (room := room - 1) < 0:
            yield new[0].row, f"A league can have up to {MOST_TITLES} titles, and {name} would be one more."


def _revive(act: Action, fighter: Fighter, recruit: Recruit, **columns: Any) -> Fighter:
    """Put on the roster someone whom only the league's history had named. Their results so far are in their record."""
    totals = {key: max(columns[key], getattr(fighter, key)) for key in roster_file.RESULTS}
    for key, value in (columns | totals).items():
        setattr(fighter, key, value)
    fighter.name, fighter.sheet, fighter.bygone = recruit.name, recruit.sheet.model_dump_json(), False
    fighter.kept_up_to, fighter.created_at = act.today, act.now
    keeper_of(act.league).take_in(act, fighter)
    with careers.editing(act, fighter) as career:
        career.earn(recruit.money, STARTING_MONEY)
    return fighter


def _enrol(act: Action, recruit: Recruit, members: Members, intake: Intake) -> Fighter:
    league, player = act.league, members.get(recruit.owner or 0)
    keeper = keeper_of(league)
    if recruit.owner and not player:
        intake.notes.append(f"Row {recruit.row}: I found no member “{recruit.owner}”. They can use /fighter claim.")
    elif player and not keeper.can_keep(act, player.id):
        lack = say("{} has no {} yet", member(player.id, player.name), keeper.noun)
        intake.notes.append(f"Row {recruit.row}: {lack}, so must found one and then claim.")
        player = None
    add = partial(creation.enrol, act, recruit.name, recruit.sheet, recruit.money)
    if bygone := fighters.named(act.db, league.id, fold(recruit.name)):
        add = partial(_revive, act, bygone, recruit)
    return add(
        status=recruit.status,
        stable=recruit.stable,
        divisions=",".join({fold(name): divisions.read(act, name) for name in recruit.divisions}.values()),
        owner_id=player and player.id,
        owner_name=player.name if player else "",
        wins=recruit.record.wins,
        losses=recruit.record.losses,
        draws=recruit.record.draws,
        pronouns=recruit.pronouns,
        story=recruit.story,
        author_id=(player.id if player else act.user_id) if recruit.story else None,
        may_rebuild=recruit.may_rebuild,
    )


def _crown(act: Action, name: str, side: Sequence[Fighter], intake: Intake) -> None:
    known = stored_titles.in_league(act.db, act.league.id)
    title = next((each for each in known if each.key == fold(name)), None)
    if not title:
        top = "world" in fold(name) or all(each.belt is not Belt.WORLD for each in known)
        belt = Belt.TAG if side[1:] else Belt.WORLD if top else Belt.LESSER
        title = act.db.add(Title(league_id=act.league.id, name=name, key=fold(name), belt=belt))
        intake.notes.append(f"{name} is created as a {belt} title.")
    titles.crown(act, title, side, awarded=True)


def _any_sheet(league: League) -> Any:
    """Return a sheet for those of whom only a name is known."""
    builds = (league.game.builder.review(each.answers, league.rules) for each in league.game.templates(league.rules))
    if sheet := next((build.sheet for build in builds if build.sheet is not None), None):
        return sheet
    raise Refusal("No template is legal under this league's settings, and those who have long gone each need one.")


def _is_new(s: Session, recruit: Recruit, former: Mapping[str, int]) -> bool:
    key = fold(recruit.name)
    if not (known := fighters.named(s.db, s.league.id, key)) and key in former:
        return False
    return not known or (known.bygone and recruit.status is Status.ACTIVE)


def _take_in(act: Action, league_id: int, roster: Roster, members: Members) -> Intake:
    league = act.enter(league_id)
    act.require_gm()
    # Beside a history, a name means whom it does there. A roster on its own may give it to a newcomer.
    former = past_names.former_names(act) if roster.recruits and roster.past else {}
    fresh = [each for each in roster.recruits if _is_new(act, each, former)]
    faults = roster_file.by_row(roster.faults or list(_conflicts(act, roster, fresh)))
    intake = Intake(league, [*faults, *roster.past.faults])
    if roster.ignored:
        intake.notes.append(f"Not read: {listed(roster.ignored)}.")
    if intake.faults:
        return intake
    stables = {fold(row.stable): row.stable for row in fighters.roster(act.db, league_id)}
    for recruit in fresh:
        recruit.stable = stables.setdefault(fold(recruit.stable), recruit.stable)
    for_fighters(act, len(fresh))
    act.db.expect(50 * len(fresh))
    made = {recruit.row: _enrol(act, recruit, members, intake) for recruit in fresh}
    if known := [recruit.name for recruit in roster.recruits if recruit.row not in made]:
        intake.notes.insert(0, f"Already in the league, and left as they are: {listed(known)}.")
    for team, pair in roster.grouped(lambda recruit: [recruit.team] if recruit.row in made else []):
        teams.form(act, team, made[pair[0].row], made[pair[1].row])
    belts = roster.grouped(lambda recruit: recruit.titles if recruit.row in made else [])
    for name, holders in sorted(belts, key=lambda belt: "world" not in fold(belt[0])):
        _crown(act, name, [made[each.row] for each in holders], intake)
    about = list(made.values())
    if roster.past:
        taken = past_intake.take_in(act, roster.past, _any_sheet(league))
        intake.faults, intake.reigns, intake.results = taken.faults, taken.reigns, taken.results
        intake.notes += taken.notes
        about += [each for each in taken.about.values() if not each.bygone]
    for recruit in fresh:  # with the records that the results have left them
        fighter = made[recruit.row]
        summary = roster_file.summary(
            replace(recruit, record=fighter.record), league.game, league.rules, fighter.owner_name
        )
        intake.added.append((fighter.name, summary))
    if intake.gains and not intake.faults:
        advice = ["A fighter with no player can be asked for with /fighter claim."]
        unowned = any(not each.owner_id and not each.gone for each in made.values())
        act.rule(f"Imported {intake.gains}.", about=about, details=advice if unowned else [])
    return intake


def nothing_new(roster: Roster) -> str:
    """Say that a file adds nothing."""
    what = "Everything" if roster.past else "Every fighter"
    return f"{what} in that file is in the league already, so nothing has changed."


@rehearsal
def preview(act: Action, league_id: int, roster: Roster, members: Members) -> Intake:
    """Show what a file would do, by doing it and rolling it back."""
    return _take_in(act, league_id, roster, members)


@action
def take_in(act: Action, league_id: int, roster: Roster, members: Members) -> Intake:
    """Add a file's fighters, with their teams and titles, and its reigns and results."""
    intake = _take_in(act, league_id, roster, members)
    if intake.faults:
        raise Refusal(f"Nothing was imported. {intake.faults[0]} Send the file again to see every fault.")
    if not intake.gains:
        raise Refusal(nothing_new(roster))
    return intake
