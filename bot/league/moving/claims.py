"""Asking the GM for a fighter who has no player."""

from bot.engine.errors import Refusal
from bot.engine.forms import Answers
from bot.engine.names import counted
from bot.league.core import petitions
from bot.league.core.feature import keeper_of
from bot.league.core.petitions import Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding
from bot.league.gm.adjusting import Player, hand_over
from bot.league.suggestions import Suggestions, plain
from bot.store import fighters, privacy
from bot.store.fighters import Fighter
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined, member, say

HOURS = 7 * 24


def _require_room(s: Session, user_id: int, fighter: Fighter, asked_for: int = 0) -> None:
    """Refuse a claim that could not be granted."""
    league, keeper = s.league, keeper_of(s.league)
    if finding.in_play(fighter).of_the_house:
        raise Refusal(f"{fighter.name} belongs to the house. See /roster.")
    if keeper.banner(s, fighter):
        raise Refusal(f"{fighter.name} belongs to a {keeper.noun}. See /roster.")
    if fighter.owner_id:
        raise Refusal(f"{fighter.name} has a player already. A GM can change that with /gm adjust.")
    limit, setting = keeper.limit(s, user_id)
    if len(fighters.owned(s.db, league.id, user_id)) + asked_for >= limit:
        raise Refusal(
            f"A player can have {counted(limit, 'fighter')} in {league.name}, claims included. "
            f"A GM can raise {setting}."
        )


class Claim(Petition):
    """A player's claim. Silence turns it down, since a fighter's record and money go with them."""

    default = "reject"

    def question(self, s: Session, row: PetitionRow) -> Question:
        player = member(row.user_id, privacy.latest_name(s.db, row.league_id, row.user_id))
        return Question(say("{} asks to play {}.", player, s.db.get(Fighter, row.fighter_id).name))

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        name = s.db.get(Fighter, row.fighter_id).name
        return f"The claim to {name} is {'granted' if verdict == 'approve' else 'turned down'}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        if verdict != "approve" or not row.user_id:
            act.notify(row.user_id, joined(" ", (row.outcome, answers.get("note"))))
            return
        fighter = act.db.get(Fighter, row.fighter_id)
        _require_room(act, row.user_id, fighter)
        hand_over(act, fighter, Player(row.user_id, privacy.latest_name(act.db, row.league_id, row.user_id)))
        keeper_of(act.league).take_in(act, fighter)
        for rival in petitions.waiting(act, Claim):
            if rival.fighter_id == fighter.id:
                petitions.close(act, rival, f"{fighter.name} has gone to another player.")
                act.notify(rival.user_id, rival.outcome)


@action
def claim(act: Action, name: str) -> str:
    """Put a claim on the GM's desk. Return what was done."""
    act.require_guild("claim a fighter")
    fighter = finding.fighter(act, name)
    mine = [row.fighter_id for row in petitions.waiting(act, Claim) if row.user_id == act.user_id]
    if fighter.id in mine:
        raise Refusal(f"You have asked for {fighter.name} already. /me will show the GM's answer.")
    _require_room(act, act.user_id, fighter, len(mine))
    act.log(f"Asked to play {fighter.name}.")
    act.db.save(act.entry)  # the question takes the player's name from the log
    petitions.file(act, Claim(), hours=HOURS, fighter=fighter)
    return f"You have asked the GM for {fighter.name}. /me will show the answer."


@lookup
def claimable(s: Session, typed: str) -> Suggestions:
    """Offer the fighters who belong to nobody."""
    rows = fighters.roster(s.db, s.league.id)
    return plain(typed, (row.name for row in rows if row.unclaimed))
