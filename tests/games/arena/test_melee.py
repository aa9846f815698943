import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Belt, Entrant, Kind, Outcome, Stake
from bot.engine.story import Narrator, Pronouns, phrasebook
from bot.games.arena import melee
from bot.games.arena.game import GAME
from bot.games.arena.sheet import Gladiator
from tests.bench.arena_balance import TEMPLATES
from tests.bench.arena_melee import chi_squared, field, wins_by_seat
from tests.games.arena.support import career, fights, of_kind

SHEETS = list(TEMPLATES.values())


def crowd(size, **details):
    return replace(field(SHEETS[seat % 9] for seat in range(size)), **details)


def story(bout, step, seed=0):
    return GAME.fights.tell(bout, [step.events], Dice("words", seed))[0]


@pytest.mark.parametrize("size", [3, 8, 30])
def test_all_but_the_winner_fall_once_and_are_placed_by_when(size):
    for step in fights(crowd(size), 5):
        fallen = [fall.seat for fall in of_kind(step, "fall")]
        assert [step.outcome.placings[seat] for seat in (*fallen, step.outcome.winner)] == list(range(size, 0, -1))
        assert [event.at for event in step.events] == sorted(event.at for event in step.events)
        out = set()
        for event in step.events:
            out |= {event.seat} if event.kind == "fall" else set()
            assert event.kind != "exchange" or not out & {event.attacker, event.defender}


def test_no_seat_is_favoured_among_three_equals():
    assert chi_squared(wins_by_seat(3, 600)) < 9.2


def test_nobody_is_left_out_by_the_lots_twice_running():
    for step in fights(crowd(3), 10):
        pairs = [{clash.seat, clash.opponent} for clash in of_kind(step, "clash")][:-1]
        assert all(one != other for one, other in pairwise(pairs))


def test_putting_someone_out_gives_back_up_to_five_wounds_and_fifteen_fatigue():
    gains = set()
    for step in fights(crowd(9), 5):
        for entry in of_kind(step, "entry"):
            blow = next(
                e for e in of_kind(step, "exchange") if e.at == entry.at and entry.seat in (e.attacker, e.defender)
            )
            before = blow.attacker_left if blow.attacker == entry.seat else blow.defender_left
            gains.add((entry.left.wounds - before.wounds, entry.left.fatigue - before.fatigue))
            assert entry.left.fatigue <= SHEETS[entry.seat].fatigue
    assert tuple(map(max, zip(*gains, strict=True))) == (5, 15)


def test_those_who_are_left_when_time_runs_out_draw(monkeypatch):
    monkeypatch.setattr(melee, "LIMIT", 120)
    bout = crowd(9)
    step = fights(bout, 1)[0]
    assert (step.outcome.winner, step.outcome.ending, step.outcome.length) == (None, "time limit", "2:00")
    assert step.outcome.placings.count(1) == 9 - len(of_kind(step, "fall"))
    assert "share the honours" in story(bout, step)[-1][0].text


def test_rewards_go_by_place_and_only_the_first_and_last_move_their_ratio():
    bout, careers = replace(field([Gladiator()] * 4), written=True), [career() for _ in range(4)]
    GAME.settle(bout, careers, [], Outcome(0, "surrender", 1, placings=(1, 2, 3, 4)), Dice(1))
    assert [(each.sheet.experience, each.balance) for each in careers] == [(24, 60), (20, 50), (16, 40), (12, 30)]
    assert [each.sheet.results.ratio for each in careers] == [2, 1, 1, 0.5]


def test_thirty_are_told_in_a_dozen_posts_with_every_elimination_in_its_place():
    bout = crowd(30)
    for seed, step in enumerate(fights(bout, 5)):
        passages = story(bout, step, seed)
        assert len(passages) == 12
        told = [(line.text, re.search(r"\((\d+)\w\w\)$", line.text)) for passage in passages for line in passage]
        outs = [(text, int(found[1])) for text, found in told if found]
        assert [place for _, place in outs] == list(range(30, 2, -1))
        for (text, _), fall in zip(outs, of_kind(step, "fall"), strict=False):
            assert {int(seat) for seat in re.findall(r"No\. (\d+)", text)} == {fall.seat, fall.by}


def test_the_picture_gives_the_places_and_the_eliminations():
    bout = crowd(12)
    step = fights(bout, 1)[0]
    stays = GAME.fights.picture(bout, step.events).stays
    assert [stay.place for stay in stays] == list(range(1, 13))
    assert (stays[0].name, stays[0].share, sum(stay.scalps for stay in stays)) == (f"No. {step.outcome.winner}", 1, 11)


def any_field(dice):
    def anyone(seat):
        name, beast = f"No{seat}".ljust(dice.pick([0, 40]), "x"), dice.pick([e for e in GAME.builder.house if e.beast])
        if dice.chance(20):
            tired = beast.sheet.model_copy(update={"fatigue_lost": 20 * (seat % 2)})
            return Entrant(name, seat, tired, Pronouns.IT, Kind.BEAST)
        changes = {"willpower": dice.pick([5, 18]), "experience": dice.pick([0, 400]), "wounds_lost": dice.pick([0, 8])}
        return Entrant(name, seat, dice.pick(SHEETS).model_copy(update=changes), dice.pick(list(Pronouns)))

    rumble = dice.chance(40)
    title = None if rumble else dice.pick([None, Stake("Iron Crown", Belt.WORLD, dice.pick([None, 0, 2]))])
    entrants = tuple(map(anyone, range(dice.pick([3, 3, 4, 5, 5, 6, 9, 30]))))
    return crowd(3, entrants=entrants, rumble=rumble, exhibition=rumble, title=title)


def test_every_phrase_is_reachable_and_formats_with_the_facts_that_it_gets(monkeypatch):
    book, dealt, say = phrasebook("arena/melee.toml"), Counter(), Narrator.say

    def say_and_try_the_rest(narrator, keys, **facts):
        for key in book.keys() & ([keys] if isinstance(keys, str) else keys):
            dealt[key] += 1
            for phrase in book[key] if dealt[key] <= 3 else ():
                assert not re.search(r"  | ['.,]", phrase.format(**facts))
        return say(narrator, keys, **facts)

    monkeypatch.setattr(Narrator, "say", say_and_try_the_rest)
    for seed in range(150):
        bout = any_field(dice := Dice("any", seed))
        for passage in story(bout, GAME.fights.begin(bout, dice), seed):
            assert 0 < sum(len(line.text) for line in passage) <= 1500
            assert not any(re.search(r"[{}\[\]|]", line.text) for line in passage)
    assert set(book) - set(dealt) == {"melee.horn", "melee.draw"}
