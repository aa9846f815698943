from datetime import date

import pytest

from bot.engine.careers import Career, Fate
from bot.engine.dice import Dice
from bot.engine.fights import Outcome
from bot.games.schools.events import Armed, Attacked, Exit, Fumbled, Injured, Left, TurnBegan
from bot.games.schools.game import GAME
from bot.games.schools.muster import muster
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.summary import summarise
from tests.games.schools.ring import bout_of, sheet

SWORD = sheet("Longsword", "Dagger")


def hit(seat, target, wound, style="blow", weapon="Longsword"):
    return Attacked(seat, target, weapon, style, "", 12, (3, 3, 3), "hit", (1,), wound, wound)


def career(fighter, settings=None):
    return Career("Varro", fighter.model_copy(deep=True), settings or SchoolSettings(), date(2027, 1, 4))


def settled(events, kind="arena", **settings):
    bout = bout_of(SWORD, SWORD, kind=kind, **settings)
    careers = [career(SWORD, bout.settings) for _ in range(2)]
    GAME.settle(bout, careers, events, Outcome(0, "knock-out", 1), Dice())
    return careers


BEHEADED = [Fumbled(1, "Longsword", broke=True), hit(0, 1, 9), Injured(1, 0, 6, "head"), Left(1, Exit.KILLED, 0)]


@pytest.mark.parametrize("kind", ["duel", "teams", "free-for-all"])
def test_a_practice_bout_does_no_harm_and_pays_nothing(kind):
    _, loser = settled(BEHEADED, kind)
    assert (loser.sheet, loser.fate, loser.payments) == (SWORD, Fate.ALIVE, [])


@pytest.mark.parametrize(
    ("death", "fate", "weeks"), [("on", Fate.DEAD, 0), ("ask", Fate.IN_DOUBT, 0), ("off", Fate.ALIVE, 4)]
)
def test_the_death_setting(death, fate, weeks):
    _, loser = settled(BEHEADED, death=death)
    assert (loser.fate, loser.sheet.weeks_out) == (fate, weeks)


def test_wounds_limbs_and_weeks_out_last():
    events = [
        hit(1, 0, 8),
        Injured(0, 1, 3, "crushed", 3),
        hit(0, 1, 9),
        Injured(1, 0, 4, "leg"),
        Left(1, Exit.MAIMED, 0),
    ]
    winner, loser = settled(events)
    assert (winner.sheet.wounds, winner.sheet.weeks_out, loser.sheet.legs_lost) == (8, 3, 1)
    assert loser.notes == ["8 damage dealt, 9 taken", "lost a leg"]
    assert GAME.bar(winner, []) == "Varro is recovering from an injury, and can fight again in 3 weeks."
    assert GAME.bar(loser, []) == ""


def test_a_borrowed_weapon_that_breaks_is_its_owners_loss():
    borrower, owner = settled([Armed(0, "Longsword", source=1), Fumbled(0, "Longsword", broke=True)])
    assert (borrower.sheet.weapons, owner.sheet.weapons) == (["Longsword", "Dagger"], ["Dagger"])


@pytest.mark.parametrize(("kind", "left"), [("arena", 7), ("duel", 12)])
def test_wounds_carry_into_campaign_fights_only(kind, left):
    assert muster(bout_of(sheet(wounds=5), SWORD, kind=kind)).fighters[0].left == left


def test_one_arm_holds_no_shield_or_two_handed_weapon_and_one_leg_halves_movement():
    maimed = sheet("2H Spear", "Mace", shield="Small shield", arms_lost=1, legs_lost=1)
    fighter = muster(bout_of(maimed, SWORD)).fighters[0]
    assert (fighter.weapon, fighter.spares, fighter.shield, fighter.movement) == ("Mace", [], "", 5)


def test_losing_both_arms_ends_a_fighting_life():
    assert GAME.bar(career(sheet(arms_lost=2)), []) == "Varro is too badly maimed to fight again."


def test_a_summary_ranks_by_turn_of_elimination_and_then_damage():
    events = [
        *(TurnBegan(1, []), Left(0, Exit.YIELDED), Left(5, Exit.YIELDED), hit(2, 3, 4, "throw", "Dagger")),
        *(TurnBegan(2, []), hit(3, 1, 20), Left(1, Exit.KNOCKED_OUT, 3), hit(4, 2, 12), Left(2, Exit.KNOCKED_OUT, 4)),
        *(TurnBegan(3, []), Left(3, Exit.YIELDED)),
    ]
    summary = summarise(bout_of(*[SWORD] * 6, kind="arena"), events)
    assert summary.eliminated == [0, 5, 1, 2, 3]
    assert summary.places() == [[4], [3], [2], [1], [0, 5]]
    assert [each.dealt for each in summary.fighters] == [0, 0, 4, 12, 12, 0]
    assert [each.taken for each in summary.fighters] == [0, 12, 12, 4, 0, 0]
    assert [each.seat for each in summary.fighters if each.yielded_unhurt] == [0, 5]
    assert (summary.fighters[2].thrown, summary.fighters[3].felled) == (["Dagger"], [1])


def test_standing_orders_are_edited_and_stay_off_the_public_sheet():
    edited = career(SWORD)
    before = GAME.describe(edited), GAME.condition(edited)
    GAME.editor.apply(edited, {"disposition": "berzerker", "fallback": "yield"})
    assert edited.notes == ["Disposition: Berzerker", "When hurt: Yield"]
    assert (GAME.describe(edited), GAME.condition(edited)) == before
