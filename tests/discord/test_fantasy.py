"""The second world has nothing modern in it."""

import re

import pytest

from bot import simulator
from bot.demo import staged
from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.world import SHIPPED
from bot.league.core.catalogue import GAMES
from bot.ui import guides
from bot.world_files import settings_in
from tests.support.server import Person, Seen

ARENA = GAMES["arena"]
OTHERS = GAMES.keys() - {"arena"}
MODERN = re.compile(
    r"\b(?:televis|camera|lens|talk show|documentar|slow motion|replay|reporter|the press\b|viewers"
    r"|spotlight|floodlight|autograph|traffic|crossword|ambulance|sponsor|merchandise|insurer|wholesaler|foam|lunch box"
    r"|wind-up|commissioner|bookmaker|betting slip|programme|pencil|refund|cleaners|paper dart|doctor|the bar\b|inc\."
    r"|bad boys|good guys|newbie|referee|promoter|pay day|the clock runs|on the card|a tin\b"
    r"|xtreme|tag\b|fan-factor|interview|showboat|bruiser)",
    re.IGNORECASE,
)


def modern(text):
    return sorted({found.lower() for found in MODERN.findall(text)})


def every_word(settings):
    lines = [line for deck in ARENA.script.book(settings.world).values() for line in deck]
    rows = [row for table in revision.drafted(ARENA.tables, settings.world).values() for row in table]
    cells = [str(value) for row in rows for column, value in row.items() if column not in ("key", "topic", "faction")]
    cells += [f"{kind.label} {kind.note}" for kind in ARENA.types(settings.world)]
    return re.sub(r"\{\w+\}", "", "\n".join([*lines, *cells, *map(repr, ARENA.templates(settings))]))


def test_no_line_row_or_template_is_modern_though_the_usual_ones_are():
    assert {"televis", "camera", "xtreme", "interview", "showboat"} <= set(modern(every_word(ARENA.settings())))
    assert modern(every_word(settings_in(ARENA, "fantasy"))) == []


def test_no_story_is_modern_or_names_what_was_replaced():
    settings = settings_in(ARENA, "fantasy")
    names = [each.name for each in (*ARENA.builder.templates, *ARENA.house(settings.world))]
    stories = []
    for number in range(66):
        pair, kind = (
            (names[number % 9], names[number % len(names)]),
            ARENA.fights.types[number % len(ARENA.fights.types)],
        )
        stories.append(simulator.story(ARENA, simulator.bout_from(ARENA, pair, kind, settings), str(number)))
    told = " ".join(" ".join(stories).split())
    assert modern(told) == []
    assert [
        each for each in ("The Brazen Head: ", "The Raven: ", "he marshal", "Young Dragon") if each not in told
    ] == []
    assert not any(each.name in told for each in ARENA.builder.house)


def test_every_template_keeps_its_gear():
    for template in ARENA.builder.templates:
        assert ARENA.template(template.name, settings_in(ARENA, "fantasy")).answers.items() >= template.answers.items()


async def test_no_screen_of_the_demo_is_modern(no_errors):
    async with staged("arena", "fantasy") as stage:
        red, gm = (Person(stage.people[name], stage.channel) for name in ("Red", "GM"))
        commands = ("stats", "shop", "wallet", "roster", "rankings", "week", "me", "fighter train", "fighter equip")
        seen = [await red.slash(command) for command in commands]
        seen += [await red.slash("help", topic=topic.value) for topic in guides.topics() if topic.value not in OTHERS]
        seen += [await red.slash("challenge", opponent="Cellar Imp"), await red.slash("fighter create", name="Fen")]
        seen += [await gm.slash("gm house"), await gm.slash("gm advance", days=28)]
        await stage.env.advance_time(5)
        text = "\n".join(f"{each.text} {each.controls}" for each in [*seen, *map(Seen, stage.channel.history())])
    assert modern(text) == []
    assert "crowns" in text
    assert re.findall(r".{0,40}\d gold\b", text) == []


async def test_types_and_templates_go_by_the_world_s_names_and_answer_to_both(server):
    await server.gm.slash("league create", name="Wyrm", game="arena", world="fantasy")
    await server.red.slash("fighter create", name="Fen", template="swashbuckler")
    await server.blue.slash("fighter create", name="Moss", template="Showboat")
    offered = [
        *await server.red.suggest("fighter create", "template", ""),
        *await server.red.suggest("challenge", "type", ""),
    ]
    assert {"Swashbuckler", "xtreme-tag"} <= set(offered)
    assert "Renown" in await server.red.slash("stats", fighter="Moss")
    for typed in ("xtreme-tag", "Xtreme Tag", "sworn pairs"):
        assert "Sworn Pairs" in await server.gm.slash("gm book", side_a="Fen", side_b="Moss", type=typed)
    await server.red.slash("challenge", opponent="Moss", type="timed")
    assert "Sandglass" in Seen(server.channel.history()[-1])
    assert "asked Fen for a tale" in await server.red.slash("roleplay", kind="interview")


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        (["{referee}"], "no commas, brackets or braces"),
        (["m" * 31], "up to 30 characters"),
        (["Peacock", "Dandy"], "takes one name"),
        (["pilgrim"], "already means name.pilgrim"),
    ],
)
def test_a_new_name_is_one_short_name_that_means_nothing_else(names, fault):
    rows = [{"topic": "name.showboat", "line": name} for name in names]
    with pytest.raises(Refusal, match=fault):
        revision.revised(ARENA.tables, SHIPPED, {"Lines": rows})


async def test_league_create_offers_it_for_the_arena_alone(server):
    assert "is a world for arena" in await server.gm.slash("league create", name="Wyrm", game="duel", world="fantasy")
    await server.gm.slash("league create", name="Wyrm", game="arena", world="fantasy")
    assert "slew the Dark Lord" in await server.red.slash("stats", fighter="Dame Orrery Vane")
    assert await server.red.suggest("stats", "fighter", "Turnip Tam") == []
