from dataclasses import fields
from math import inf

import pytest

from bot.engine.fights import Choice
from bot.games.duel import legal, moves, rounds, tactics
from bot.games.duel.state import FREE, Duel, Fighter
from tests.games.duel.ring import Ring, beast


def test_the_default_dodges_a_blow_that_would_subdue():
    assert Ring(beast(damage=6), beast()).play("attack").prompt.default == Choice("dodge")


def test_the_default_takes_a_hit_for_a_counter_that_cannot_be_dodged():
    ring = Ring(beast(dodge=1, stamina=4), beast(damage=2)).play("attack")
    assert ring.prompt.default == Choice("counter", {"force": "full"})


def test_the_default_does_not_spend_a_last_attack_that_would_end_in_collapse():
    assert Ring(beast(attack=1, stamina=1), beast()).prompt.default.move == "recover"


def test_the_default_finds_its_second_wind_rather_than_fall():
    ring = Ring(beast(attack=1, abilities=["second_wind"]), beast(damage=6)).play("attack attack")
    assert ring.prompt.default.move == "second_wind"


def test_the_default_takes_the_form_that_finishes_a_resting_foe():
    wolf = beast(species="wolf", weight=90, dire_weight=90, upright_weight=170)
    ring = Ring(beast(attack=1, stamina=5), wolf).play("attack")
    while not ring.outcome:
        ring.play(ring.prompt.default.move, **ring.prompt.default.answers)
    assert (ring.outcome.winner, ring.duel.round, ring.duel.fighters[1].form) == (1, 2, "upright")


def test_the_default_picks_the_foe_it_can_finish():
    ring = Ring(beast(damage=2), beast(), beast(stamina=2)).set(2, "Dodge", 0)
    assert ring.prompt.default == Choice("attack", {"target": "2", "force": "full"})


def test_the_default_neither_flees_nor_calls_when_all_is_lost():
    ring = Ring(beast(attack=1, species="wolf"), beast(damage=9), bonuses=False).play("attack attack")
    assert {"flee", "howl"} < set(ring.moves)
    assert ring.prompt.default == Choice("rest")


def test_a_copy_has_every_field_and_shares_no_fighter():
    fighter = Fighter(*range(len(fields(Fighter))))
    duel = Duel([fighter], *range(1, len(fields(Duel))))
    twin = duel.copy()
    assert twin == duel
    assert twin.fighters[0] is not fighter


@pytest.mark.parametrize("species", ["wolf", "hyena", "cat"])
def test_pruning_chooses_what_trying_everything_would(species):
    ring = Ring(beast(species=species, abilities=["feint", "second_wind"]), beast(abilities=["quick_recovery"]))
    bout, duel = ring.bout, ring.duel

    def value(before, play, posts):
        after = before.copy()
        moves.make(bout, after, play, [])
        posts -= play.action not in FREE
        if not posts or rounds.over(bout, after):
            return tactics._Search(bout, duel.mover.side).value(
                before.copy(), play, posts + (play.action not in FREE), -inf, inf
            )
        best = max if after.mover.side == duel.mover.side else min
        return best(value(after, reply, posts) for reply in tactics._worth_trying(bout, after))

    while not rounds.over(bout, duel) and duel.posts < 12:
        plays = tactics._worth_trying(bout, duel) + legal.transformations(bout, duel)
        play = max(plays, key=lambda each: tactics._taste(duel, each) + value(duel, each, 3))
        assert tactics.best_play(bout, duel, 3) == play
        moves.make(bout, duel, play, [])
