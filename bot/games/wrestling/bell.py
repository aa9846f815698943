"""Which rules a bout is wrestled under."""

from bot.engine.dice import Dice
from bot.engine.fights import Plan, Step
from bot.games.wrestling.events import Event
from bot.games.wrestling.match import Match
from bot.games.wrestling.melee import BattleRoyal, Ladder, Melee
from bot.games.wrestling.sheet import WrestlingBout
from bot.games.wrestling.stipulations import STIPULATIONS
from bot.games.wrestling.worked import Worked

_RULES = {"triple-threat": Melee, "four-way": Melee, "ladder": Ladder, "battle-royal": BattleRoyal}


def _match(bout: WrestlingBout, dice: Dice) -> Match:
    return _RULES.get(bout.type, Match)(bout, dice)


def _winner(bout: WrestlingBout, plan: Plan, dice: Dice) -> int | None:
    """Where the booking leaves it open, the intruder's friend profits, or else an honest match decides."""
    if any(finish.drawn and finish.name == plan.finish for finish in STIPULATIONS[bout.type].kind.finishes):
        return None
    if plan.winner is not None:
        return plan.winner
    if plan.run_in and (friend := plan.run_in.friend) is not None:
        return bout.foe_sides(friend)[0] if plan.finish == "disqualification" else friend
    honest = _match(bout, dice).play().winner
    return dice.pick(bout.sides) if honest is None else honest


def begin(bout: WrestlingBout, dice: Dice) -> Step[None, Event]:
    """Resolve a whole match in one step."""
    match = _match(bout, dice)
    outcome = Worked(match, bout.plan, _winner(bout, bout.plan, dice)).play() if bout.plan else match.play()
    return Step(None, match.events, outcome=outcome)
