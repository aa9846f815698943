"""The main rows of the balance table, on seeded fights."""

from itertools import combinations_with_replacement
from statistics import median

import pytest

from bot.games.arena.sheet import Style
from tests.bench.arena_balance import EDGES, PLAIN, TEMPLATES, against_templates, sample, template_pairs, wins


@pytest.mark.parametrize("styles", list(combinations_with_replacement(Style, 2)))
def test_no_style_or_seat_has_an_edge(styles):
    first, second = (PLAIN.model_copy(update={"style": style}) for style in styles)
    assert 0.47 <= wins(first, second, 2000) <= 0.53


@pytest.mark.parametrize("edge", EDGES)
def test_a_few_points_in_anything_help_but_do_not_decide(edge):
    assert 0.54 <= wins(PLAIN.model_copy(update=EDGES[edge]), PLAIN, 1500) <= 0.70


@pytest.mark.parametrize("name", TEMPLATES)
def test_no_template_is_a_trap_or_a_must(name):
    assert 0.40 <= against_templates(TEMPLATES[name], 450) <= 0.60


def test_high_willpower_wins_more_and_is_maimed_more():
    timid, stubborn = (sample(template_pairs(willpower=willpower), 720) for willpower in (5, 15))
    assert stubborn.won > timid.won
    assert stubborn.injured > timid.injured


def test_normal_fights_are_short_seldom_grave_and_healed_in_days():
    seen = sample(template_pairs(), 2000)
    assert 120 <= median(seen.seconds) <= 240
    assert seen.share(seen.grave) <= 0.02
    assert 0.2 <= seen.share(seen.special) <= 0.5
    assert 2 <= median(seen.days) <= 4
