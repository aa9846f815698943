"""What the end of a fight does to its fighters, their records and a title."""

from datetime import date, datetime
from itertools import takewhile

from bot.engine.dice import Dice
from bot.engine.fights import Kind, Outcome
from bot.league.core.notices import MatchCard, ResultCard, TurnCall, settled_at_the_bell
from bot.league.core.session import Action, Session
from bot.league.fighters import careers, titles
from bot.league.fighters.careers import AnyCareer
from bot.league.fights import matches
from bot.league.fights.departures import meet_fate
from bot.league.fights.fight import Fight
from bot.league.fights.first_fights import DebutResult
from bot.league.fights.matches import bill
from bot.store import actions, picks
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Match, Origin, Phase, Result, form, next_nth, place_in_time
from bot.store.outbox import Place
from bot.store.sentences import say

LONGEST_STREAK = 500


def verdict(match: Match) -> str:
    """Say who won a finished match and how, in one sentence."""
    billed = bill(match.bout or "")
    names = billed.side_names
    length = f" in {match.length}" if match.length else ""
    how = f" by {match.ending}{length}" if match.ending else length
    if match.winner is None:
        return f"{billed.headline} ends with no winner{',' if how else ''}{how}."
    beaten = [name for side, name in enumerate(names) if side != match.winner]
    winners = sum(each.side == match.winner for each in billed.entrants)
    losers = beaten[0] if len(beaten) == 1 else f"{len(billed.entrants) - winners} others"
    verb = "beats" if winners == 1 else "beat"
    return f"{names[match.winner]} {verb} {losers}{how}."


def result_of(outcome: Outcome, side: int) -> Result:
    """Return what an outcome is for one side."""
    return Result.LOSS if outcome.lost(side) else Result.DRAW if outcome.winner is None else Result.WIN


def streak_of(s: Session, fighter: Fighter) -> int:
    """Count a fighter's streak afresh, as a result that is not their latest requires."""
    latest = form(s.db, fighter.id, LONGEST_STREAK)[::-1] or [Result.DRAW]
    return len(list(takewhile(latest[0].__eq__, latest))) * {Result.WIN: 1, Result.LOSS: -1}.get(latest[0], 0)


def _add_to_record(fighter: Fighter, result: Result) -> None:
    if result is Result.WIN:
        fighter.wins, fighter.streak = fighter.wins + 1, max(fighter.streak, 0) + 1
    elif result is Result.LOSS:
        fighter.losses, fighter.streak = fighter.losses + 1, min(fighter.streak, 0) - 1
    else:
        fighter.draws, fighter.streak = fighter.draws + 1, 0


def _has_a_secret(fight: Fight, career: AnyCareer) -> bool:
    return any(getattr(career.sheet, name) for name in fight.game.bought_in_secret)


def _instant(act: Action, day: date) -> datetime:
    return act.now if day == act.today else place_in_time(act.db, act.league.id, day, act.league.moment_of(day))


def _announce(act: Action, fight: Fight) -> None:
    match, game = fight.match, fight.game
    if game.turns and match.origin is Origin.PLAYED:
        act.post(TurnCall(match_id=match.id, step_id=0, interrupts=not act.by_a_player), Place.THREAD, match)
    settings = act.league.settings
    in_place = match.debut and match.origin is Origin.PLAYED and settings.threads and not settings.results_channel
    pause = min(settings.pacing, 2)  # the story has just told the result, which lookups hide until this card is up
    act.post(ResultCard(match_id=match.id), Place.THREAD if in_place else Place.RESULTS, match, pause=pause)
    if in_place:
        act.post(DebutResult(match_id=match.id), Place.CHANNEL, match)
    elif (match.began_at or match.origin is Origin.PLAYED) and not settled_at_the_bell(game, match):
        act.post(MatchCard(match_id=match.id, told=True), Place.CHANNEL, match)


def _settle(act: Action, fight: Fight, outcome: Outcome, day: date) -> list[AnyCareer]:
    """Apply a result to its fighters and its title. Return their careers."""
    match, game, bout = fight.match, fight.game, fight.bout
    loaded = [careers.load(act, fighter) for fighter in fight.fighters]
    scores = [game.standing(career).score for career in loaded]
    plotting = [_has_a_secret(fight, career) for career in loaded]
    game.settle(bout, loaded, fight.events(), outcome, Dice(match.seed, "settle"))
    places = outcome.places(bout.sides)
    for seat, fighter, career, score in zip(fight.seats, fight.fighters, loaded, scores, strict=True):
        seat.choice, seat.place = None, places[seat.side]
        if match.counted:
            seat.result, seat.score_before = result_of(outcome, seat.side), score
        if fighter.of_the_house:
            continue
        if seat.result:
            _add_to_record(fighter, seat.result)
        last_fought, fighter.fights, fighter.last_fought = fighter.last_fought, fighter.fights + 1, day
        if day < act.today:
            act.db.save(seat)
            fighter.last_fought, fighter.streak = max(day, last_fought or day), streak_of(act, fighter)
        seat.changes = "\n".join(careers.changes(career))
        seat.trainable = bool(game.trainable and game.trainable(career))
        careers.save(act, fighter, career, match)
    for fighter, career, plotted in zip(fight.fighters, loaded, plotting, strict=True):
        if plotted and not _has_a_secret(fight, career):
            actions.unseal(act.db, fighter.id)
    if fight.title and match.counted:
        match.remark = titles.contest(
            act,
            fight.title,
            fight.sides,
            outcome.winner if outcome.takes_title else None,
            day,
            below_a_draw=[side for side in bout.sides if outcome.winner is None and outcome.lost(side)],
            names=fight.names,
        )
    return loaded


def finish(act: Action, fight: Fight, outcome: Outcome, day: date | None = None) -> None:
    """End a match, today or on an earlier day, settle it, and post the result behind the story."""
    match, bout, day = fight.match, fight.bout, day or act.today
    match.status, match.paused, match.due_at = Phase.DONE, False, None
    match.ended_at, match.ended_on = _instant(act, day), day
    match.ended_nth = next_nth(act.db, match)
    match.winner, match.ending, match.length = outcome.winner, outcome.ending, outcome.length
    beasts = any(entrant.kind is Kind.BEAST for entrant in bout.entrants)
    match.counted = outcome.contest and not bout.exhibition and not beasts
    act.db.save(match)
    act.log(say("{} (match #{match})", verdict(match), match=match.id), Weight.RESULT)
    matches.close_questions(act, match, "The fight is over.")
    if fight.game.turns:  # in which a member can come in after the bell, as an ally or a fighter's new player
        picks.drop(act.db, match.id, fight.owner_ids)
    _announce(act, fight)

    if match.rumble:
        for seat in fight.seats:
            seat.place = outcome.places(bout.sides)[seat.side]
    loaded = [] if match.rumble else _settle(act, fight, outcome, day)
    fight.save(act)
    for owner_id in fight.owner_ids:
        act.ping(owner_id, say("{} See /match view {match}.", verdict(match), match=match.id), after=match)
    for fighter, career in zip(fight.fighters, loaded, strict=False):
        if not fighter.of_the_house:
            meet_fate(act, fighter, career.fate, match)
