import re
from pathlib import Path

from bot.games.arena.days import RANDOM_EVENTS
from bot.games.arena.game import GAME
from bot.games.arena.gear import FOR_SALE
from bot.games.arena.sheet import Gladiator

PAGE = (Path(__file__).parents[3] / "docs/rules/arena.md").read_text(encoding="utf-8")


def section(title):
    return PAGE.split(f"\n## {title}")[1].split("\n## ")[0]


def test_the_gear_tables_are_what_the_shop_sells():
    sold = [(i.name, f"{i.price:,}", i.summary) for items in FOR_SALE.values() for i in items.values() if i.summary]
    assert re.findall(r"\| (.+) \| ([\d,]+) \| (.+) \|", section("Gear")) == sold


def test_the_random_events_have_their_real_chances():
    chances = [event.chance for event in RANDOM_EVENTS]
    assert list(map(int, re.findall(r"\| (\d+)% \|", section("Random events")))) == [*chances, 100 - sum(chances)]


def test_every_template_and_opponent_is_listed():
    names = [each.name for each in (*GAME.builder.templates, *GAME.builder.house)]
    assert re.findall(r"(?m)^\| (.+?) \|.*% \|$", section("Templates")) == names


def test_the_example_sheet_shows_the_defaults():
    assert GAME.builder.read_sheet(PAGE.split("```toml")[1].split("```")[0]) == ("Vex", Gladiator())
