from functools import cache

import pytest

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.world import SHIPPED
from bot.league.core import presets
from bot.league.core.catalogue import GAMES
from bot.league.moving import world_book, world_file
from tests.support.workbooks import Book

ARENA = GAMES["arena"]


@cache
def shipped(game="arena"):
    return world_book.write(game, SHIPPED)


def outcome(content, filename="", world=SHIPPED):
    found = world_file.read("arena", world, content, filename)
    return found.faults or world_file.described(ARENA.tables, world, found.world)


@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.tables])
def test_a_workbook_has_its_games_sheets_explained_and_unchanged_changes_nothing(game):
    book, tables = Book(shipped(game)), GAMES[game].tables
    assert book.book.sheetnames == ["Guide", *(table.name for table in tables), "Topics"]
    assert all(len(cell.comment.text) > 10 for table in tables for cell in book.book[table.name][1])
    for content in (shipped(game), book.content):
        found = world_file.read(game, SHIPPED, content)
        assert (found.faults, found.ignored, found.world) == ([], [], SHIPPED)


def test_the_fantasy_world_comes_back_as_it_went():
    world = presets.named(ARENA, "fantasy").world
    assert outcome(world_book.write("arena", world), world=world) == {}


def test_rows_are_added_changed_renamed_and_withdrawn():
    book = Book(shipped())
    book.copy("Gear", "Longsword", name="Sunblade", price="1,200 gold", piercing="Y")
    book.change("Gear", "Mace", name="Holy mace", damage=8).delete("Gear", "Trident")
    book.change("Beasts", "Grey Wolf", name="Fox").change("Beasts", "Cave Bear", withdrawn="x")
    book.add("House", name="Goblin King", pronouns="He/Him", weapon="sunblade", faction="True Evil", shield="none")
    book.add("Lines", topic="Bell Any", line="{a} howls.", use="Replace")
    assert outcome(book.content) == {
        "Gear": ["Withdrawn Trident", "Added Sunblade", "Renamed Mace to Holy mace: damage 7 → 8"],
        "Beasts": ["Withdrawn Cave Bear", "Renamed Grey Wolf to Fox"],
        "House": ["Added Goblin King"],
        "Lines": ["bell.any: 1 line added, with none of ours"],
    }


def test_every_fault_is_given_with_its_sheet_and_row():
    book = Book(shipped())
    book.change("Gear", "Dagger", damage=99, piercing="perhaps").change("Gear", "Mace", price="=A1*2")
    book.change("House", "Turnip Tam", weapon="Longswrod").add("Lines", topic="bell.any", line="{a.__class__}")
    assert [fault[:66] for fault in outcome(book.content)] == [
        "Gear, row 3: Damage “99”. It must be from 0 to 30.",
        "Gear, row 3: Piercing “perhaps”. Write yes or no.",
        "Gear, row 6: Price “(a formula with no saved result)”. A formula g",
        "House, row 2: Weapon: There is no row of Gear called “Longswrod”. ",
        "Lines, row 2: “{a.__class__}” is not a placeholder. It may use {a}",
    ]


@pytest.mark.parametrize("text", ["=1+1", "@Red", "-", "007", "none", "_x0041_", "a\r\n\r\nb \x0b", "(a date)"])
def test_text_stays_text_and_comes_back_the_same(text):
    draft = revision.drafted(ARENA.tables, SHIPPED)
    draft["House"][0] |= {"story": text, "offensive_move": text}
    world = revision.revised(ARENA.tables, SHIPPED, draft)
    content = world_book.write("arena", world)
    assert Book(content).cell("House", "Turnip Tam", "story").data_type == "s"
    assert outcome(content, world=world) == {}


def test_a_sheet_or_a_column_that_is_missing_stays_as_it_is():
    book = Book(shipped())
    del book.book["Beasts"]
    book.change("Gear", "Mace", name="Holy mace").book["Gear"].delete_cols(3, 3)
    book.book["Gear"].insert_rows(1, 2)
    book.book["House"].title = "Our lot"
    book.book.create_sheet("Ideas")["A1"] = "A dragon?"
    assert outcome(book.content) == {"Gear": ["Renamed Mace to Holy mace"]}
    assert world_file.read("arena", SHIPPED, book.content).ignored == ["the sheet Ideas"]


def test_one_sheet_can_come_as_csv_and_is_known_by_its_headings_or_its_name():
    assert outcome(b"Topic;Line\r\nbell.any;Ding, says {a}.\r\n") == {"Lines": ["bell.any: 1 line added"]}
    fox = b"Name,Tactics\nFox,18\n"
    assert outcome(fox, "arena-world - Beasts (2).csv")["Beasts"][-1] == "Added Fox"
    with pytest.raises(Refusal, match="could be Beasts or House"):
        outcome(fox, "new.csv")
    with pytest.raises(Refusal, match="no sheet of Gear, Beasts, House, Events or Lines"):
        outcome(b"Dear diary")


def test_a_new_name_that_leaves_the_old_noun_in_the_stories_is_pointed_out():
    book = Book(shipped()).change("Gear", "Rapier", name="Foil").change("Gear", "Trident", name="Fork", noun="fork")
    assert outcome(book.content)["Gear"][0] == "Renamed Rapier to Foil (stories say “rapier” until you change its Noun)"
    assert "stories say" not in outcome(book.content)["Gear"][1]
