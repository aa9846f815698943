"""What a result does to a career: pay, push, experience and injuries. The money is after Ringmaster."""

from collections.abc import Sequence

from bot.engine.dice import Dice
from bot.engine.fights import Belt, Outcome, Stage
from bot.engine.names import counted
from bot.games.wrestling import push
from bot.games.wrestling.events import Event, Fall
from bot.games.wrestling.settings import buys_experience
from bot.games.wrestling.sheet import MOST_INJURIES, WrestlingBout, WrestlingCareer
from bot.games.wrestling.stipulations import RISKY_TYPES, STIPULATIONS

WAGES = {None: 1000, Belt.TAG: 1500, Belt.LESSER: 1500, Belt.WORLD: 2000}
TAG_WAGE = 75  # percent
BASE_PURSE = 500
STAGE_PURSE = {None: 0, Stage.HOUSE: 0, Stage.TV: 500, Stage.PPV: 1000}
TITLE_PURSE = {Belt.TAG: 500, Belt.LESSER: 500, Belt.WORLD: 1000}
RISK_PURSE = 1000
ELIMINATION_PUSH = 5  # hundredths
CLEAN_DRAWS = ("time limit", "double count-out", "")  # the last is a written draw


def purse(bout: WrestlingBout) -> int:
    """Return the whole purse of a match."""
    title = TITLE_PURSE[bout.title.belt] if bout.title else 0
    return BASE_PURSE + STAGE_PURSE[bout.stage] + title + (RISK_PURSE if bout.type in RISKY_TYPES else 0)


def challenges_left(career: WrestlingCareer) -> int | None:
    """Return how many more challenges count this week, or None where they all do."""
    limit = career.settings.weekly_challenges
    return max(limit - career.sheet.week.challenges, 0) if limit else None


def over_the_limit(career: WrestlingCareer, _rematches: int = 0) -> str:
    """Say that another challenge this week would earn nothing, if it would."""
    limit = counted(career.settings.weekly_challenges, "challenge")
    rewards = "pay, push or experience" if career.settings.money else "push or experience"
    return f"no {rewards}: already had {limit} this week" if challenges_left(career) == 0 else ""


def settle(
    bout: WrestlingBout, careers: Sequence[WrestlingCareer], events: Sequence[Event], outcome: Outcome, dice: Dice
) -> None:
    """Apply a result to each wrestler for whom the match counts."""
    falls = [event for event in events if isinstance(event, Fall)]
    for seat, career in enumerate(careers):
        if events:
            career.sheet.stratagem = None
        if bout.exhibition or (not events and not bout.written and outcome.winner is None):
            continue
        if not bout.booked and (cut := over_the_limit(career)):
            career.note(cut)
            continue
        side = bout.entrants[seat].side
        won = outcome.winner == side
        week = career.sheet.week
        week.matches += 1
        week.wins += won
        week.challenges += not bout.booked
        if outcome.contest:
            with push.reported(career):
                _move_push(bout, career, falls, outcome, seat)
        if won or outcome.ending != "forfeit":
            _pay(career, _wage(bout, seat), _share(bout, outcome, side))
            _learn(career, won=won)
        if events:
            _risk_injury(career, bout, sum(fall.seat == seat and fall.peril == "finisher" for fall in falls), dice)


def _move_push(
    bout: WrestlingBout, career: WrestlingCareer, falls: Sequence[Fall], outcome: Outcome, seat: int
) -> None:
    """Move the winner and whoever came last. Those in between lose nothing, or a crowd would sink the whole roster."""
    side, places = bout.entrants[seat].side, outcome.places(bout.sides)
    won = outcome.winner == side
    if won or (outcome.lost(side) and places[side] == max(places)):
        beaten = bout.foes(side) if won else bout.seats(side)
        ahead = [each for first in _unbeaten(bout, outcome) for each in bout.seats(first)]
        gap = _mean_level(bout, beaten) - _mean_level(bout, ahead)
        if STIPULATIONS[bout.type].kind.uneven:  # the larger side stands a level higher
            gap += (len(beaten) > len(ahead)) - (len(beaten) < len(ahead))
        if not (won and gap <= 0 and bout.repeats_a_house_win(side)):
            push.apply_result(career.sheet, won=won, gap=gap)
    if bout.type == "battle-royal":
        thrown = sum(fall.lost and fall.by == seat for fall in falls)
        push.add_points(career.sheet, ELIMINATION_PUSH * thrown)


def _unbeaten(bout: WrestlingBout, outcome: Outcome) -> list[int]:
    return [side for side in bout.sides if not outcome.lost(side)]


def _mean_level(bout: WrestlingBout, seats: Sequence[int]) -> int:
    levels = [bout.entrants[seat].sheet.push_level for seat in seats]
    return sum(levels) // len(levels)


def _wage(bout: WrestlingBout, seat: int) -> int:
    # The belt as it was at the bell: winning a title does not raise that night's wage.
    entrant = bout.entrants[seat]
    percent = {1: 100, 2: TAG_WAGE}.get(len(bout.seats(entrant.side)), bout.settings.trio_wage)
    return WAGES[entrant.belt] * percent // 100


def _share(bout: WrestlingBout, outcome: Outcome, side: int) -> int:
    if outcome.contest and not outcome.lost(side) and (outcome.winner is not None or outcome.ending in CLEAN_DRAWS):
        return purse(bout) // len(_unbeaten(bout, outcome)) // len(bout.seats(side))
    return 0


def _pay(career: WrestlingCareer, wage: int, share: int) -> None:
    earn(career, wage, "wage")
    earn(career, share, "purse")
    if career.manager or career.sheet.house_manager_until:
        career.pay_manager((wage + share) * career.settings.manager_cut // 100, "manager's cut")


def earn(career: WrestlingCareer, amount: int, cause: str, memo: str = "") -> None:
    """Pay a wrestler, and count it for the week's statement."""
    career.earn(amount, cause, memo)
    career.sheet.week.earned += amount if career.currency else 0


def _learn(career: WrestlingCareer, *, won: bool) -> None:
    if not buys_experience(career.settings):
        career.sheet.experience += 1 + won
        career.note(f"+{1 + won} experience")


def _risk_injury(career: WrestlingCareer, bout: WrestlingBout, finishers: int, dice: Dice) -> None:
    settings, sheet = career.settings, career.sheet
    chance = finishers * settings.finisher_injury + (settings.risky_injury if bout.type in RISKY_TYPES else 0)
    if dice.chance(chance):
        sheet.injuries = min(sheet.injuries + dice.roll(3), MOST_INJURIES)
        career.note(f"injured, with {counted(sheet.injuries, 'injury', 'injuries')} to heal")
