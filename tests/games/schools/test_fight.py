import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Choice
from bot.engine.game import Silence, TurnPolicy
from bot.engine.hexes import distance
from bot.engine.simulation import outcome_of, tally
from bot.games.schools.events import Paused
from bot.games.schools.game import GAME
from bot.games.schools.muster import muster
from bot.games.schools.settings import SchoolSettings
from tests.games.schools.ring import bout_of, events_of, random_sheets, sheet
from tests.support.dice import Scripted

TURNS = GAME.turns
QUICK, SLOW = sheet("Longsword", dexterity=13), sheet("Longsword")
TWO_MISSES = (1, 1, 4, 6, 6, 4, 6, 6)


def opened(bout):
    return GAME.fights.begin(bout, Scripted())


def values(prompt):
    return [field.value for field in prompt.moves[0].fields]


def test_the_policy_follows_the_settings():
    assert TURNS.policy(SchoolSettings()) == TurnPolicy(12, Silence.STANDING, live=True, total_hours=48)
    assert not TURNS.policy(SchoolSettings(fight_orders="standing")).live


@pytest.mark.parametrize("gap", [1, 2, 7, 20])
def test_the_sides_start_the_set_distance_apart(gap):
    a, *others = muster(bout_of(*[SLOW] * 8, sides=[0] * 4 + [1] * 4, start_distance=gap)).fighters
    assert min(distance(a.at, other.at) for other in others if other.side) == gap


def test_nobody_starts_a_free_for_all_within_reach():
    places = [fighter.at for fighter in muster(bout_of(*[SLOW] * 24, kind="free-for-all")).fighters]
    assert min(distance(a, b) for n, a in enumerate(places) for b in places[:n]) == 2


def test_opening_orders_start_from_the_standing_ones():
    step = opened(bout_of(sheet("Mace", disposition="defensive", fallback="yield"), SLOW))
    prompt = step.prompts[0]
    assert (step.state.turn, prompt.sealed, prompt.default) == (0, True, Choice("carry-on"))
    assert [move.label for move in prompt.moves] == ["Give orders", "Carry on"]
    assert values(prompt) == ["defensive", "nearest", "judgement", "yield"]


def test_orders_last_until_changed_and_the_fight_pauses_every_two_turns():
    bout = bout_of(QUICK, SLOW, start_distance=1)
    given = {0: Choice("orders", {"disposition": "aggressive", "target": "1", "wish": "close", "fallback": "rage"})}
    step = TURNS.advance(bout, opened(bout).state, given, Scripted(*TWO_MISSES * 2))
    step = TURNS.advance(bout, step.state, {0: Choice("carry-on")}, Scripted(*TWO_MISSES * 2))
    assert step.state.turn == 4
    assert values(step.prompts[0]) == ["aggressive", "1", "close", "rage"]


def test_a_heavy_wound_pauses_the_fight_at_once():
    bout = bout_of(QUICK, SLOW, start_distance=1)
    step = TURNS.advance(bout, opened(bout).state, {}, Scripted(1, 1, 3, 3, 3, 4, 4, 2))
    assert (step.state.turn, len(step.prompts)) == (1, 2)


def test_a_named_target_stays_on_a_full_list_and_is_forgotten_once_out():
    bout = bout_of(*[SLOW] * 24, kind="free-for-all")
    melee = opened(bout).state
    melee.fighters[0].orders = melee.fighters[0].orders._replace(target="12")
    assert TURNS.withdraw(bout, melee, 5, Dice()).prompts[0].moves[0].fields[1].shown == "Corvin"
    assert values(TURNS.withdraw(bout, melee, 12, Dice()).prompts[0])[1] == "nearest"


def test_nothing_public_depends_on_orders_that_have_not_shown():
    def public(disposition, fallback):
        bout = bout_of(
            sheet("Longsword", dexterity=14, disposition=disposition, fallback=fallback), SLOW, start_distance=1
        )
        first = opened(bout)
        step = TURNS.advance(bout, first.state, {}, Scripted(*TWO_MISSES * 2))
        story = GAME.fights.tell(bout, [first.events, step.events], Dice())
        seen = TURNS.board(bout, step.state), TURNS.scene(bout, step.state), GAME.fights.rolls(bout, step.events)
        return story, seen, step.prompts[0].text

    assert public("standard", "fight-on") == public("aggressive", "yield")


def test_the_rolls_show_what_was_needed_once_the_fight_is_over():
    bout = bout_of(QUICK, SLOW, start_distance=1)
    step = TURNS.advance(bout, opened(bout).state, {}, Scripted(1, 1, 3, 3, 3, 6, 6, 2))
    assert GAME.fights.rolls(bout, step.events) == [
        "Turn 1: Ilse Thornback won the initiative",
        "Varro, blow at Ilse Thornback: 3+3+3 = 9 against 13, hit; damage dice 6+6 = 12 make 12, 12 through",
    ]


@pytest.mark.parametrize(
    ("kind", "dealt", "winner", "ending"),
    [("duel", 4, 1, "decision"), ("duel", 3, None, "decision"), ("clash", 4, None, "nightfall")],
)
def test_turn_forty_is_the_last(kind, dealt, winner, ending):
    bout = bout_of(QUICK, SLOW, start_distance=1, kind=kind)
    melee = opened(bout).state
    melee.turn, melee.fighters[0].dealt, melee.fighters[1].dealt = 39, 3, dealt
    outcome = TURNS.advance(bout, melee, {}, Scripted(*TWO_MISSES)).outcome
    assert (outcome.winner, outcome.ending, outcome.length) == (winner, ending, "40 turns")


def test_yielding_ends_a_duel_before_any_blow():
    outcome = outcome_of(GAME, bout_of(sheet(wish="yield"), SLOW, start_distance=1), "seed")
    assert (outcome.winner, outcome.ending) == (1, "surrender")


def test_a_gm_who_sets_strength_to_nothing_ends_the_duel():
    bout = bout_of(QUICK, SLOW)
    melee = TURNS.set_gauge(bout, opened(bout).state, 0, "Strength", 3, Dice()).state
    assert TURNS.board(bout, melee)[0].rows[0].now == 3
    assert TURNS.set_gauge(bout, melee, 0, "Strength", 0, Dice()).outcome.winner == 1


def test_the_result_picture_shows_the_last_pause_in_school_colours():
    bout = bout_of(*random_sheets(4, 0), kind="teams", sides=[0, 0, 1, 1], banners=True)
    events = events_of(bout)
    picture, last = GAME.fights.picture(bout, events), events[-2]
    assert isinstance(last, Paused)
    assert [figure.at for figure in picture.figures] == [seen.at for seen in last.fighters]
    assert [figure.colour for figure in picture.figures] == ["#d8342c", "#d8342c", "#2f6fde", "#2f6fde"]
    assert "knocked out" in picture.alt


@pytest.mark.parametrize(
    ("foe", "low", "high"),
    [
        (sheet("Shortsword", strength=11, dexterity=13, shield="Small shield"), 0.42, 0.55),
        (sheet("2H Sword", strength=14, dexterity=10), 0.60, 0.74),
    ],
)
def test_win_rates_are_near_those_of_other_simulators(foe, low, high):
    bout = bout_of(sheet("Longsword", shield="Small shield"), foe, start_distance=1)
    assert low < tally(GAME, bout, "outside", range(1000)).share(0) < high
