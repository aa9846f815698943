import pytest

from bot.engine.fights import Entrant, Kind
from bot.games.arena.events import Card, Verdict
from bot.games.arena.fight import nerve_limit
from bot.games.arena.game import GAME
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import bout, fights, of_kind
from tests.support.dice import Scripted

AXE = Gladiator(strength=18, weapon="Battle axe", willpower=5)
FRAIL = Gladiator(wounds_lost=11, willpower=18)
BELL = (20, 1)
CUT = (1, 86, 5, 16, 2, 100)  # seconds, a good attack, a weak parry and no slip: 2 Wounds from a club


def test_there_are_eight_types():
    keys = ["normal", "first-blood", "blood", "no-surrender", "timed", "tag", "xtreme-tag", "free-for-all"]
    assert [kind.key for kind in GAME.fights.types] == keys


def test_the_willpower_limit_falls_by_three_with_each_wound():
    assert [nerve_limit(10, wounds) for wounds in (10, 7, 1)] == [22, 13, -5]


def test_a_hurt_gladiator_who_fails_the_willpower_test_surrenders():
    step = GAME.fights.begin(bout(), Scripted(*BELL, *CUT, *CUT, *CUT, 19, *CUT, 14))
    assert [(nerve.die, nerve.limit) for nerve in of_kind(step, "nerve")] == [(19, 19), (14, 13)]
    assert (step.outcome.winner, step.outcome.ending, step.outcome.length) == (0, "surrender", "0:20")


def test_the_dice_list_shows_every_face():
    match = bout(kind="first-blood")
    assert GAME.fights.rolls(match, GAME.fights.begin(match, Scripted(*BELL, *CUT)).events) == [
        "0:00 Vex bids for the initiative (d20 20 against 1, won with Tactics)",
        "0:05 Vex attacks (d100 86 good, d6 5, score 11); Hob parries (d100 16 weak, d6 2, score 4); slip d100 100; "
        "hit: Hob loses 2 Wounds, 3 Fatigue",
    ]


def test_a_fumble_on_the_last_point_of_fatigue_is_a_collapse():
    step = GAME.fights.begin(bout(Gladiator(fatigue_lost=29), Gladiator()), Scripted(*BELL, 1, 1, 1))
    assert (step.outcome.winner, step.outcome.ending) == (1, "exhaustion")


def test_first_blood_ends_with_the_first_wound():
    for step in fights(bout(kind="first-blood")):
        assert [bool(event.wounds) for event in of_kind(step, "exchange")].count(True) == 1
        assert step.outcome.ending == "first blood"


def test_in_a_blood_fight_nobody_yields_before_five_wounds_on_both_sides_together():
    hurt = Gladiator(wounds_lost=5, willpower=5)
    step = GAME.fights.begin(bout(hurt, hurt, kind="blood"), Scripted(*BELL, *CUT, *CUT, 1, 1, 1, *CUT, 20))
    assert [nerve.seat for nerve in of_kind(step, "nerve")] == [0]
    assert step.outcome.winner == 1


@pytest.mark.parametrize("kind", ["no-surrender", "xtreme-tag"])
def test_where_there_is_no_surrender_even_cowards_fight_until_they_drop(kind):
    match = bout(*[AXE] * (4 if "tag" in kind else 2), kind=kind)
    assert {step.outcome.ending for step in fights(match)} <= {"knock-out", "grave wounds", "exhaustion"}


@pytest.mark.parametrize(("minutes", "length"), [(None, "3:00"), (1, "1:00")])
def test_a_timed_fight_goes_to_the_jury(minutes, length):
    judged = [step for step in fights(bout(kind="timed", minutes=minutes)) if of_kind(step, "verdict")]
    assert {(step.outcome.ending, step.outcome.length) for step in judged} == {("jury decision", length)}


def test_the_jury_scores_wounds_fatigue_and_good_moves():
    fumble = (6, 1, 1)
    step = GAME.fights.begin(bout(kind="timed", minutes=1), Scripted(*BELL, *CUT, *fumble * 5, 6))
    assert step.events[-1].cards == (Card(2, 3, 1), Card(0, 0, 0))
    assert (step.events[-1].cards[0].points, step.outcome.winner) == (11, 0)


def test_level_cards_are_a_draw():
    assert Verdict(60, (Card(1, 1, 0), Card(0, 2, 1))).winner is None


def test_a_tag_fight_ends_at_the_first_fall_and_only_tagged_partners_fight():
    steps = fights(bout(kind="tag"))
    assert {tag.contest.won for step in steps for tag in of_kind(step, "tag")} == {True, False}
    for step in steps:
        assert len(of_kind(step, "fall")) == 1
        fighting = {0, 2}
        for event in step.events:
            if event.kind == "tag" and event.contest.won:
                fighting ^= {event.seat, event.partner}
            elif event.kind == "exchange":
                assert {event.attacker, event.defender} == fighting


def test_a_partner_regains_fatigue_at_the_pole_but_never_more_than_they_came_with():
    match = bout(*[Gladiator(fatigue_lost=4)] * 4, kind="xtreme-tag")
    gains = []
    for step in fights(match):
        replay = Replay(match)
        for event in step.events:
            if event.kind == "entry":
                assert event.left.fatigue <= 26
                gains.append(event.left.fatigue - replay.left[event.seat].fatigue)
            replay.see(event)
    assert min(gains) == 0 < max(gains)


def test_xtreme_tag_needs_both_of_a_team_down():
    for step in fights(bout(kind="xtreme-tag")):
        assert {fall.seat for fall in of_kind(step, "fall")} >= ({2, 3}, {0, 1})[step.outcome.winner]


@pytest.mark.parametrize(
    ("kind", "exhibition", "spared"),
    [(Kind.PLAYER, False, False), (Kind.HOUSE, False, True), (Kind.BEAST, False, True), (Kind.PLAYER, True, True)],
)
def test_the_house_beasts_and_exhibitions_leave_at_least_one_wound(kind, exhibition, spared):
    match = bout(FRAIL, Entrant("Hob", 1, AXE, kind=kind), kind="no-surrender", exhibition=exhibition)
    assert (min(Replay(match, step.events).left[0].wounds for step in fights(match)) == 1) is spared


def test_the_chart_follows_the_worse_of_wounds_and_fatigue():
    match = bout(Gladiator(fatigue_lost=15), Gladiator(), kind="first-blood")
    chart = GAME.fights.picture(match, GAME.fights.begin(match, Scripted(*BELL, *CUT)).events)
    assert [track.points for track in chart.tracks] == [((0, 0.5), (5, 0.5)), ((0, 1), (5, 13 / 15))]
    assert [(mark.track, mark.at, mark.label) for mark in chart.marks] == [(1, 5, "First blood")]
    assert chart.alt == "Condition through the fight: Vex from 50% to 50%; Hob from 100% to 87%."
