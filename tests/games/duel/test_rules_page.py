from pathlib import Path

from bot.games.duel.builder import BREEDS
from bot.games.duel.game import GAME

PAGE = (Path(__file__).parents[3] / "docs/rules/duel.md").read_text(encoding="utf-8")


def test_the_page_lists_every_size():
    for breed in BREEDS.values():
        spans = [f"{span.low}–{span.high} ({span.usual})" for span in breed.sizes.values()]
        for height, weight in zip(spans[::2], spans[1::2], strict=True):
            assert f"| {height} | {weight} |" in PAGE


def test_the_page_lists_every_build():
    builds = {each.name: GAME.builder.review(each.answers, GAME.settings()).sheet for each in GAME.builder.templates}
    builds |= {f"{each.name} (house)": each.sheet for each in GAME.builder.house}
    for name, sheet in builds.items():
        nature = sheet.species.capitalize() + ", alpha" * sheet.alpha
        abilities = ", ".join(ability.label for ability in sheet.abilities)
        cells = (name, nature, sheet.age, sheet.attack, sheet.damage, sheet.dodge, sheet.stamina, abilities)
        assert " | ".join(map(str, cells)) in PAGE


def test_the_pages_example_sheet_can_be_read():
    name, sheet = GAME.builder.read_sheet(PAGE.split("```toml")[1].split("```")[0])
    assert (name, sheet.species, sheet.weight) == ("Ash", "hyena", 120)
