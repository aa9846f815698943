"""The free rebuild of a fighter whose game an upgrade has rebalanced. A migration says who is owed one."""

from bot.league.core.session import Action
from bot.league.core.timers import on_listed
from bot.store import fighters
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.people import Note


def _grant(act: Action, fighter: Fighter) -> None:
    fighter.rebuild_due = False
    fighter.may_rebuild = not fighter.gone and not fighter.of_the_house
    if fighter.may_rebuild and fighter.owner_id:
        text = (
            f"The numbers of {act.league.name}'s game have been rebalanced, and {fighter.name} may be weaker for it. "
            f"You have one free rebuild, with no deadline: press Rebuild {fighter.name} in /me. "
            "Record, money and titles stay, and what went on training can be spent again."
        )
        # In /me alone: an upgrade sends nothing unasked.
        act.db.add(
            Note(league_id=act.league.id, action_id=act.entry.id, user_id=fighter.owner_id, text=text, at=act.now)
        )
    act.touch(fighter)
    act.log(f"{fighter.name} was built before the game was rebalanced.", Weight.UPKEEP)


TIMER = on_listed("rebuilds", Fighter, lambda db, _now: fighters.owed_a_rebuild(db), _grant)
