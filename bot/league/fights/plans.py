"""How a GM books a match to go: its winner, its finish and who runs in. All of it is secret until the bell."""

from bot.engine.errors import Refusal
from bot.engine.fights import FightType, Finish, Intruder, Outcome, Plan
from bot.engine.names import counted, find, fold, listed
from bot.league.core.session import Session
from bot.league.fighters import finding, stables
from bot.league.fights.match_types import Sides
from bot.league.fights.matches import AnyBout, Card
from bot.store import fighters
from bot.store.fighters import Fighter

USUAL_LIMIT = 15  # minutes, for a finish that needs a time limit and was given none
_SPELLINGS = {"pin": "pinfall", "dq": "disqualification", "draw": "time limit", "tap": "submission"}


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


def read_finish(s: Session, kind: FightType, typed: str, *, won: bool) -> Finish | None:
    """Find a finish that a type can have, and that suits a match which is booked to be `won`."""
    if not typed:
        return None
    if not (known := {each.name: each for other in s.league.game.fights.types for each in other.finishes}):
        raise Refusal(f"A fight in {s.league.game.title} takes no booked finish. Leave it out.")
    spellings = _SPELLINGS | {_letters(name): name for name in known}
    finish = find(spellings.get(_letters(typed), typed), known, "finish")
    if finish not in kind.finishes:
        others = f"Choose {listed((each.name for each in kind.finishes), 'or')}, or leave" if kind.finishes else "Leave"
        raise Refusal(f"A {kind.label} match cannot end by {finish.name}. {others} out the finish.")
    if finish.drawn and won:
        raise Refusal(f"A match that ends by {finish.name} has no winner. Leave out the winner or the finish.")
    return finish


def read_run_in(s: Session, kind: FightType, typed: str, sides: Sides) -> Fighter | None:
    """Find who runs in: a fighter, or the first of a stable who is not in the match."""
    if not typed:
        return None
    if not kind.worked:
        raise Refusal(f"Nobody can run in on a fight in {s.league.game.title}. Leave out run_in.")
    stable = [] if fighters.named(s.db, s.league.id, fold(typed)) else stables.members(s, typed)
    named = stable or [finding.fighter(s, typed)]
    if not (outside := [each for each in named if all(each not in side for side in sides)]):
        who = f"All of {stable[0].stable} are" if stable else f"{named[0].name} is"
        raise Refusal(f"{who} in the match, and cannot also run in. Name someone else.")
    return finding.in_play(outside[0])


def _are_friends(one: Fighter, other: Fighter) -> bool:
    tied = other.id in (one.partner_id, one.manager_id) or other.manager_id == one.id
    return tied or (bool(one.stable) and fold(one.stable) == fold(other.stable))


def _intruder(card: Card) -> Intruder | None:
    """Describe who runs in, unless they have left the league since."""
    fighter = card.s.db.find(Fighter, card.match.run_in_id)
    if not fighter or fighter.league_id != card.match.league_id or fighter.status is not fighters.Status.ACTIVE:
        return None
    friends = [side for side, members in enumerate(card.sides) if any(_are_friends(fighter, m) for m in members)]
    return Intruder(fighter.name, fighter.pronouns, friends[0] if len(friends) == 1 else None)


def at_the_bell(card: Card) -> Plan | None:
    """Return the plan of a match that must be steered. A winner alone, of two, is left to other runs of the dice."""
    match, intruder = card.match, _intruder(card)
    crowded = match.booked_winner is not None and len(card.sides) > 2
    steered = card.kind.worked and (match.booked_finish or intruder or crowded)
    return Plan(match.booked_winner, match.booked_finish, intruder) if steered else None


def as_booked(bout: AnyBout, winner: int, outcome: Outcome) -> bool:
    """Say whether a side has won as a GM means it: a challenger, in a way that takes the title."""
    challenging = bout.title is not None and bout.title.holder != winner
    return outcome.winner == winner and (outcome.takes_title or not challenging or bool(bout.plan))


def parts(*, winner: bool, finish: bool, run_in: bool) -> str:
    """List what was booked, without saying how: "winner and finish"."""
    return listed(name for name, booked in (("winner", winner), ("finish", finish), ("run-in", run_in)) if booked)


def disclosed(card: Card, rerolls: int) -> list[str]:
    """Say all that was booked in a match whose bell has rung."""
    match, plan, found = card.match, card.bout.plan, []
    if match.booked_winner is not None:
        how = "" if plan else f" {rerolls} other runs of the dice were set aside to get there."
        found.append(f"The GM booked {card.side_names[match.booked_winner]} to win.{how}")
    if match.booked_finish:
        found.append(f"The GM booked the finish: {match.booked_finish}.")
    if plan and plan.run_in:
        found.append(f"The GM booked {plan.run_in.name} to run in.")
    elif match.run_in_id:
        found.append("The GM booked a run-in, by a fighter who had left by the bell.")
    if plan:
        found.append("Rolls that would have ended it any other way were rolled again, and the finish was scripted.")
    return found


def caution(card: Card) -> str:
    """Tell the GM who has just booked a match, after a space, what they may not have meant."""
    finish = next((each for each in card.kind.finishes if each.name == card.match.booked_finish), None)
    if finish and card.title and not finish.takes_title:
        return f" {card.title.name} cannot change hands by {finish.name}."
    return f" It runs for {counted(card.match.minutes or 0, 'minute')}." if finish and finish.timed else ""
