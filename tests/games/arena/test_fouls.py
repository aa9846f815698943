import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.careers import Career, Fate
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Bout, Entrant, Kind
from bot.engine.story import Narrator, Pronouns, phrasebook
from bot.games.arena.events import Inquiry
from bot.games.arena.fouls import CREEDS
from bot.games.arena.game import GAME, GOLD
from bot.games.arena.replay import Replay
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Faction, Gladiator
from tests.bench.arena_fouls import edge
from tests.games.arena.support import WEDNESDAY, bout, career, fights, of_kind

ON = Rules(fouls=True, death="on")
EVERYTHING = {"draught": "bulls_blood", "trick": "sand", "no_quarter": True}
BRUTE = {"strength": 18, "weapon": "Battle axe", "weaponskill": (5, 5, 20, 60, 10), "fatigue": 60}
TIMID = Gladiator(willpower=5, fatigue=60)
CLEAN = {"draught": "none", "trick": "none", "quarter": "accept", "span": "once"}


def cheat(foe=None, rules=ON, kind="normal", **sheet):
    return bout(Gladiator(**sheet), foe or Gladiator(), rules=rules, kind=kind)


def settled(match, step, *, caught=False, balance=100):
    """Settle a fight as if the stewards had rolled 1 or 100."""
    events = [replace(e, die=1 if caught else 100) if isinstance(e, Inquiry) else e for e in step.events]
    careers = [Career(e.name, e.sheet.model_copy(), match.settings, WEDNESDAY, GOLD, balance) for e in match.entrants]
    GAME.settle(match, careers, events, step.outcome, Dice(1))
    return careers


def a_win(match, kind="bell"):
    steps = (GAME.fights.begin(match, Dice(number)) for number in range(200))
    return next(step for step in steps if step.outcome.winner == 0 and of_kind(step, kind))


@pytest.mark.parametrize("kind", ["normal", "blood", "timed"])
def test_the_dice_are_the_same_with_the_setting_off_or_with_nobody_cheating(kind):
    usual = fights(bout(kind=kind), 10)
    assert fights(cheat(rules=Rules(), kind=kind, **EVERYTHING), 10) == usual
    assert fights(cheat(kind=kind), 10) == usual
    assert fights(cheat(kind=kind, faction="good_inc", **EVERYTHING), 10) == usual
    assert fights(cheat(kind=kind, **EVERYTHING), 10) != usual


def test_a_drug_fights_as_the_attributes_that_it_raises():
    for drugged, natural in zip(fights(cheat(draught="bulls_blood"), 10), fights(cheat(strength=15), 10), strict=True):
        assert [event.kind for event in (drugged.events[0], drugged.events[-1])] == ["dose", "inquiry"]
        assert drugged.events[1:-1] == natural.events


@pytest.mark.parametrize("plan", [{"draught": "hares_foot"}, {"trick": "sand"}, {"trick": "low_blow"}])
def test_cheating_wins_fights(plan):
    assert edge(plan, 720) > 0.55


def test_a_foul_answers_the_first_hit_once_and_takes_the_initiative():
    for step in (step for step in fights(cheat(trick="low_blow"), 20) if of_kind(step, "foul")):
        [foul], exchanges = of_kind(step, "foul"), of_kind(step, "exchange")
        hit = next(each for each in exchanges if each.landed and each.defender == 0)
        assert (foul.at, foul.left.fatigue) == (hit.at, max(hit.attacker_left.fatigue - 3, 1))
        assert exchanges[exchanges.index(hit) + 1].attacker == 0


def test_sand_takes_two_off_two_exchanges():
    step = a_win(cheat(Gladiator(fatigue=60), trick="sand", fatigue=60), "foul")
    later = [each for each in of_kind(step, "exchange") if each.at > of_kind(step, "foul")[0].at][:5]
    actions = [each.attack if each.attacker == 1 else each.parry for each in later]
    bonuses = [action and action.score - 2 * action.grade - action.die for action in actions]
    assert (set(bonuses[:2]) - {None}, set(bonuses[2:]) - {None}) == ({-2}, {0})


@pytest.mark.parametrize(
    ("sheet", "foe", "limit"),
    [
        ({"draught": "poppy_milk"}, "newbies", 20),
        ({"draught": "poppy_milk", "trick": "sand", "suspicion": 3}, "newbies", 55),
        ({"draught": "poppy_milk"}, "good_inc", 35),
        ({"trick": "sand", "faction": "bad_boys"}, "newbies", 15),
        ({"draught": "poppy_milk", "faction": "loners"}, "newbies", 15),
        ({"trick": "sand", "faction": "true_evil"}, "newbies", 25),
        ({"draught": "poppy_milk", "trick": "sand", "suspicion": 10}, "good_inc", 95),
    ],
)
def test_the_chance_of_being_caught(sheet, foe, limit):
    step = a_win(cheat(Gladiator(faction=foe), **sheet), "foul" if "trick" in sheet else "dose")
    assert [each.limit for each in of_kind(step, "inquiry")] == [limit]


def test_a_foul_that_is_never_made_is_never_tried():
    match = cheat(no_quarter=True, kind="no-surrender")
    assert not any(of_kind(step, "inquiry") for step in fights(match, 10))
    assert settled(match, a_win(match))[0].sheet.suspicion == 0


@pytest.mark.parametrize(
    ("kind", "death", "details", "kills"),
    [
        ("blood", "on", {}, True),
        ("blood", "ask", {}, True),
        ("blood", "off", {}, False),
        ("blood", "on", {"booked": True}, False),
        ("blood", "on", {"exhibition": True}, False),
        ("normal", "on", {}, False),
        ("timed", "on", {}, False),
    ],
)
def test_a_refusal_kills_only_in_a_blood_challenge_where_the_league_has_death(kind, death, details, kills):
    match = replace(cheat(TIMID, Rules(fouls=True, death=death), kind, no_quarter=True, **BRUTE), **details)
    refused = [(step, each) for step in fights(match, 30) for each in of_kind(step, "refused")]
    step, worst = min(refused, key=lambda pair: pair[1].left.wounds)
    assert worst.left.wounds < 0 if kills else worst.left.wounds == 1
    assert step.outcome.ending == ("grave wounds" if kills else "surrender")
    fates = {"on": Fate.DEAD, "ask": Fate.IN_DOUBT}
    assert settled(match, step)[1].fate is (fates[death] if kills else Fate.ALIVE)
    assert GAME.fights.felled_by(step.events, 1) == 0
    warned = GAME.schemes.warning(match.settings, GAME.fight_type(kind))
    assert bool(warned) == (kind == "blood" and death != "off")


def test_nobody_fouls_a_beast_and_the_house_fights_clean():
    plotter = Gladiator(**EVERYTHING)
    match = bout(plotter, Entrant("Wolf", 1, plotter, kind=Kind.BEAST), rules=ON)
    done = {
        (e.kind, e.seat) for step in fights(match, 20) for e in step.events if e.kind in ("dose", "foul", "refused")
    }
    assert done == {("dose", 0)}


def test_one_who_goes_free_pays_the_apothecary_and_falls_under_suspicion():
    match = cheat(draught="bulls_blood")
    vex = settled(match, a_win(match))[0]
    assert [(each.cause, each.amount) for each in vex.payments] == [("purse", 60), ("apothecary", -20)]
    assert (vex.suspension, vex.sheet.suspicion, vex.sheet.experience, vex.sheet.draught) == (0, 2, 24, None)


@pytest.mark.parametrize(
    ("faction", "days", "balance"), [("bad_boys", 10, 80), ("newbies", 5, 80), ("neutrals", 10, 150)]
)
def test_one_who_is_caught_is_suspended_earns_nothing_and_loses_in_the_ratio(faction, days, balance):
    match = cheat(draught="bulls_blood", habit=True, faction=faction)
    vex = settled(match, a_win(match), caught=True)[0]
    assert (vex.suspension, vex.balance, vex.sheet.experience, vex.sheet.draught) == (days, balance, 0, None)
    assert (sum(vex.sheet.results.victories), sum(vex.sheet.results.losses)) == (0, 1)


@pytest.mark.parametrize(
    ("faction", "suspect", "clean", "drugged", "pitiless"),
    [
        ("newbies", 0, 0, -1, -5),
        ("good_guys", 0, 0, -4, -12),
        ("good_guys", 1, 2, 2, -12),
        ("bad_boys", 0, 0, 2, -4),
        ("neutrals", 0, 0, 0, -6),
        ("loners", 0, 0, -1, -3),
        ("good_inc", 0, 1, 1, 1),
        ("true_evil", 0, -1, 3, 8),
    ],
)
def test_each_factions_fans_judge_a_win_in_their_own_way(faction, suspect, clean, drugged, pitiless):
    def judged(kind, **plan):
        foe = TIMID.model_copy(update={"suspicion": suspect})
        match = cheat(foe, faction=faction, fans=30, **BRUTE, **plan)
        step = a_win(match, "bell" if faction == "good_inc" else kind)
        bare = replace(step, events=[e for e in step.events if e.kind not in ("dose", "refused", "inquiry")])
        return settled(match, step)[0].sheet.fans - settled(replace(match, settings=Rules()), bare)[0].sheet.fans

    found = judged("bell"), judged("dose", draught="poppy_milk"), judged("refused", no_quarter=True)
    assert found == (clean, drugged, pitiless)


@pytest.mark.parametrize(
    ("faction", "details", "left"), [("newbies", {}, 3), ("loners", {}, 2), ("loners", {"exhibition": True}, 4)]
)
def test_a_clean_fight_that_counts_allays_suspicion(faction, details, left):
    match = replace(cheat(faction=faction, suspicion=4), **details)
    assert settled(match, a_win(match))[0].sheet.suspicion == left


def test_a_habit_keeps_the_drug_and_the_foul_while_they_can_be_paid_for_but_never_the_refusal():
    match = cheat(habit=True, **EVERYTHING)
    kept, broke = (settled(match, a_win(match), balance=balance)[0].sheet for balance in (100, -30))
    assert (kept.draught, kept.trick, kept.no_quarter) == ("bulls_blood", "sand", False)
    assert (broke.draught, broke.trick, broke.habit) == (None, None, False)


def test_a_drug_must_be_affordable_and_zealots_are_offered_nothing():
    with pytest.raises(Refusal, match="That costs 20 gold"):
        GAME.schemes.seal(career(ON), CLEAN | {"draught": "poppy_milk"})
    with pytest.raises(Refusal, match=r"Nobody in Good Inc\. would dream of it"):
        GAME.schemes.fields(career(ON, faction="good_inc"))


def test_a_rumble_takes_no_plan_with_it():
    assert Gladiator(habit=True, **EVERYTHING).rested() == Gladiator()


def test_every_note_of_the_form_fits_discord():
    assert max(len(creed.motto) for creed in CREEDS.values()) <= 100
    fields = GAME.schemes.fields(career(ON))
    assert max(len(each.note) for field in fields for each in (field, *field.picks)) <= 100


def rogues(dice):
    kind = dice.pick(GAME.fights.types)
    size = dice.pick([3, 8]) if kind.free_for_all else kind.most
    entrants = []
    for seat in range(size):
        sheet = Gladiator(
            draught=dice.pick([None, "bulls_blood", "hares_foot", "poppy_milk"]),
            trick=dice.pick([None, "sand", "low_blow"]),
            no_quarter=dice.chance(60),
            faction=dice.pick(list(Faction)),
            wounds_lost=dice.pick([0, 9]),
            willpower=dice.pick([5, 18]),
            weapon="Short sword",
        )
        side = seat if kind.free_for_all else 2 * seat // size
        entrants.append(Entrant(f"Rogue{seat}", side, sheet, dice.pick(list(Pronouns))))
    return Bout(kind.key, tuple(entrants), ON)


def test_every_line_is_reachable_and_the_story_and_the_dice_tell_all_that_was_done(monkeypatch):
    book, heard, say = phrasebook("arena/fouls.toml"), Counter(), Narrator.say

    def listen(narrator, keys, **facts):
        for key in {keys} & book.keys() if isinstance(keys, str) else book.keys() & keys:
            heard[key] += 1
            assert not any(re.search(r"  | ['.,]", phrase.format(**facts)) for phrase in book[key])
        return say(narrator, keys, **facts)

    monkeypatch.setattr(Narrator, "say", listen)
    for seed in range(300):
        match, before = rogues(Dice("rogues", seed)), heard.copy()
        step = GAME.fights.begin(match, Dice(seed))
        assert GAME.stored_events.validate_json(GAME.stored_events.dump_json(step.events)) == step.events
        GAME.fights.tell(match, [step.events], Dice(seed))
        GAME.fights.picture(match, step.events)
        said, inquiries = heard - before, of_kind(step, "inquiry")
        assert said["foul.sand"] + said["foul.low_blow"] == len(of_kind(step, "foul"))
        assert said["refusal.offered"] == len(of_kind(step, "refused"))
        assert bool(said["caught.sentence"] + said["caught.many"] + said["caught.absent"]) == any(
            each.caught for each in inquiries
        )
        assert sum("faces the stewards" in line for line in GAME.fights.rolls(match, step.events)) == len(inquiries)
        for refusal in of_kind(step, "refused"):
            assert Replay(match, step.events).left[refusal.victim] == refusal.left
    assert set(heard) == set(book)
