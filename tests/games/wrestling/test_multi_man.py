from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Intruder, Outcome, Plan
from bot.games.wrestling import events as ev
from bot.games.wrestling import payday
from bot.games.wrestling.game import GAME
from bot.games.wrestling.match import Match
from bot.games.wrestling.melee import BattleRoyal, Ladder, Melee
from bot.ui.pictures.painters import paint
from tests.games.wrestling.fields import SHAPES, any_field, field
from tests.games.wrestling.ring import built, card, career, ledger, roll
from tests.support.dice import Scripted


def told(bout, seed=0):
    step = GAME.fights.begin(bout, Dice(seed))
    passages = GAME.fights.tell(bout, [step.events], Dice(seed, "words"))[0]
    return step, passages, " ".join(line.text for passage in passages for line in passage)


def test_a_rival_who_breaks_up_a_fall_takes_the_place_of_whoever_was_pinned():
    match = Melee(field("triple-threat", [1] * 3, card(guard="Pin", reversals="late")), Scripted())
    roll(match, 1, 1, 1, 1, 3)
    roll(match)
    assert (match.result, match.attacker.seat, match.defender.seat, match.level) == (None, 2, 0, 2)
    assert [worker.seat for worker in match.waiting] == [1]


def test_whoever_takes_the_fall_is_last_and_the_rest_are_level():
    match = Melee(field("four-way", [1] * 4, card(guard="Pin", reversals="late")), Scripted())
    roll(match, 1, 1, 1, 1, 4)
    assert match.outcome().placings == (1, 4, 2, 2)


def test_a_climber_who_is_stopped_loses_their_cage_rating_and_one_who_is_not_wins():
    match = Ladder(field("ladder", [1, 1], card(guard="Pin", reversals="late")), Scripted())
    roll(match, 1, 1, 6, 6)
    assert (match.attacker.corner.stamina, match.defender.corner.stamina) == (18, 18)
    roll(match, 1, 1, 1, 1)
    assert match.result.ending == "climbing the ladder"


def test_a_whip_into_barbed_wire_costs_cage_and_draws_blood():
    match = Match(field("barbed-wire", [1, 1], card("into the ropes")), Scripted())
    thrown = roll(match, 1, 1)
    assert (thrown.corner.stamina, thrown.bloodied) == (16, True)


@pytest.mark.parametrize(("faces", "out"), [((3, 3, 1, 1), [1]), ((3, 4), [])])
def test_a_throw_out_of_a_crowded_ring_is_a_roll_at_pin_plus_four(faces, out):
    match = BattleRoyal(field("battle-royal", [1] * 3, card("out of the ring")), Scripted())
    roll(match, 1, *faces)
    assert match.out == out


def test_thirty_are_placed_one_to_thirty_and_every_elimination_is_told_in_about_a_dozen_posts():
    bout = field("battle-royal", [1] * 30)
    bout = replace(bout, entrants=tuple(replace(e, name=f"W{n:02}") for n, e in enumerate(bout.entrants)))
    step, passages, _ = told(bout)
    action = " ".join(line.text for passage in passages[1:] for line in passage)
    assert sorted(step.outcome.placings) == list(range(1, 31))
    assert len(passages) == 10
    assert all(entrant.name in action for entrant in bout.entrants)
    chart = GAME.fights.picture(bout, step.events)
    assert (chart.stays[0].name, sum(stay.scalps for stay in chart.stays)) == (f"W{step.outcome.winner:02}", 29)
    assert paint(chart).startswith(b"\x89PNG")


def test_four_a_side_is_charted_as_two_lines():
    bout = field("tag", [4, 4])
    chart = GAME.fights.picture(bout, told(bout)[0].events)
    assert [track.name for track in chart.tracks] == ["Wrestler 0's team", "Wrestler 4's team"]


@pytest.mark.parametrize(("kind", "untrue"), [("barbed-wire", "top rope"), ("ladder", "One! Two!")])
def test_a_story_leaves_out_what_its_type_does_not_have(kind, untrue):
    assert all(untrue not in told(any_field(kind, Dice(seed)), seed)[2] for seed in range(10))


def settled(bout, outcome, events=()):
    careers = [career(built(push_points=100)) for _ in bout.entrants]
    GAME.settle(bout, careers, events, outcome, Dice(1))
    return [each.sheet.push_points for each in careers], careers


def test_only_the_winner_and_whoever_took_the_fall_move_in_push():
    points, careers = settled(field("triple-threat", [1] * 3), Outcome(2, "pinfall", 40, placings=(3, 2, 1)))
    assert points == [50, 100, 150]
    assert [ledger(each) for each in careers] == [[("wage", 1000)]] * 2 + [[("wage", 1000), ("purse", 500)]]


def test_each_elimination_is_worth_a_twentieth_of_a_point():
    falls = [ev.Fall(0, 1, "pin", (1, 1), 6, (), True), ev.Fall(1, 2, "pin", (1, 1), 3, (), True)]
    points, _ = settled(field("battle-royal", [1] * 3), Outcome(2, "elimination", 9, placings=(3, 2, 1)), falls)
    assert points == [50, 105, 155]


@pytest.mark.parametrize(("winner", "points"), [(0, [0, 0, 0]), (1, [70, 130, 130])])
def test_the_larger_side_of_a_handicap_match_stands_a_level_higher(winner, points):
    assert settled(field("handicap", [1, 2]), Outcome(winner, "pinfall", 40))[0] == points


def test_risky_types_add_a_thousand_to_the_purse():
    risky = [kind for kind, shapes in SHAPES.items() if payday.purse(field(kind, shapes[0])) == 1500]
    assert risky == ["cage", "no-dq", "ladder", "barbed-wire", "tag-cage"]


@pytest.mark.parametrize("kind", GAME.fights.types, ids=lambda kind: kind.key)
def test_any_wrestlers_reach_any_finish_that_was_booked(kind):
    for finish in (None, *kind.finishes):
        for seed, (minutes, run_in) in enumerate(
            [(None, None), (1, Intruder("Mad Dog")), (30, Intruder("Mad Dog", friend=0))]
        ):
            plan = Plan(None if finish and finish.drawn else 1, finish.name if finish else "", run_in)
            limit = kind.minutes and (minutes or (10 if finish and finish.timed else None))
            step, _, words = told(any_field(kind.key, Dice(finish, seed), plan=plan, minutes=limit), seed)
            assert step.outcome.winner == plan.winner
            assert step.outcome.ending == finish.name if finish else step.outcome.takes_title
            assert ("Mad Dog" in words) == bool(run_in)
            assert not limit or step.outcome.turns * 18 <= limit * 60 + 18


@pytest.mark.parametrize(
    ("winner", "finish", "won", "how"),
    [(None, "", 0, "blindside"), (1, "", 1, "backfire"), (None, "disqualification", 1, "caught")],
)
def test_an_intruder_means_to_help_a_friend(winner, finish, won, how):
    step, _, _ = told(field("singles", [1, 1], plan=Plan(winner, finish, Intruder("Mad Dog", friend=0))))
    assert (step.outcome.winner, [e.how for e in step.events if isinstance(e, ev.RunIn)]) == (won, [how])
