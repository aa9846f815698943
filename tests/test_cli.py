import json
import sys

import pytest

from bot import cli
from bot.league.core.catalogue import GAMES
from tests.support.workbooks import Book


@pytest.fixture
def undercard(monkeypatch, capsys, tmp_path):
    """Run the command in an empty folder. Return what it printed, or the message with which it failed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("UNDERCARD_DATABASE", "league.db")

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["undercard", *words])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return f"failed: {stopped.value.code}" if stopped.value.code else capsys.readouterr().out

    return run


@pytest.mark.parametrize("game", GAMES)
def test_two_templates_give_a_story_or_odds_that_a_seed_repeats(undercard, game):
    a, b = undercard("templates", game).splitlines()[:2]
    story = undercard("simulate", game, a.upper(), b, "--seed", "7")
    assert story.count(a) > 2
    assert story == undercard("simulate", game, a, b, "--seed", "7")
    results = json.loads(undercard("simulate", game, a, b, "--bouts", "6", "--json"))
    assert sum(results["wins"]) + results["draws"] == sum(results["endings"].values()) == results["bouts"] == 6
    assert results["mean_turns"] > 1


@pytest.mark.parametrize(
    ("game", "kind"), [(key, kind.key) for key, game in GAMES.items() for kind in game.fights.types if kind.offered]
)
def test_a_template_can_meet_itself_in_every_type(undercard, game, kind):
    name = GAMES[game].builder.templates[0].name
    assert f"{name} II" in undercard("simulate", game, name, name, "--type", kind, "--bouts", "2")


def test_a_sheet_is_read_from_a_file_as_windows_saves_it(undercard, tmp_path):
    (tmp_path / "giant.toml").write_bytes('name = "Ørn"\r\nstrength = 20\r\ntactics = 20\r\n'.encode("utf-8-sig"))
    (tmp_path / "plain.toml").write_text('name = "Plain"')
    results = json.loads(
        undercard("simulate", "arena", "giant.toml", "plain.toml", "--bouts", "50", "--json", "--seed", "1")
    )
    assert results["names"] == ["Ørn", "Plain"]
    assert results["wins"][0] > 40


def test_a_setting_changes_the_fights(undercard):
    words = ("simulate", "duel", "Brawler", "Brawler", "--bouts", "2", "--json", "--set", "round_cap=5")
    assert json.loads(undercard(*words))["mean_turns"] <= 10


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["run"], "DISCORD_TOKEN is missing"),
        (["check"], "There is no database at league.db"),
        (["templates", "chess"], "Choose from"),
        (["simulate", "arena", "Nobody", "Bruiser"], "undercard templates arena"),
        (["simulate", "arena", "gone.toml", "Bruiser"], "gone.toml"),
        (["simulate", "arena", "Bruiser", "Bruiser", "--set", "death"], "KEY=VALUE"),
        (["simulate", "arena", "Bruiser", "Bruiser", "--set", "heal_days=0"], "It takes 1 to 7"),
    ],
)
def test_a_mistake_fails_with_the_next_step(undercard, words, advice):
    message = undercard(*words)
    assert message.startswith("failed: ")
    assert advice in message


def test_a_world_is_written_edited_checked_and_fought_in(undercard, tmp_path):
    assert "Wrote duel-world.xlsx" in undercard("world", "duel")
    assert undercard("world", "duel", "duel-world.xlsx") == "Nothing changes.\n"
    file = tmp_path / "duel-world.xlsx"
    book = Book(file.read_bytes()).add("Species", name="Fox", reflexes="yes").add("House", name="Rey", species="fox")
    file.write_bytes(book.content)
    assert "File exists" in undercard("world", "duel")
    assert undercard("world", "duel", file.name, "--no-trials") == "Species: Added Fox\nHouse: Added Rey\n"
    assert "Rey" in undercard("simulate", "duel", "Rey", "Burdock", "--world", file.name, "--set", "round_cap=5")
    file.write_bytes(book.change("House", "Rey", age="old").content)
    assert undercard("world", "duel", file.name).startswith("failed: House, row ")


def test_a_name_that_ends_in_a_stop_gets_no_second_one(undercard, tmp_path):
    (tmp_path / "firm.toml").write_text('name = "Acme Inc."')
    (tmp_path / "son.toml").write_text('name = "Junior!"')
    story = undercard("simulate", "arena", "firm.toml", "son.toml", "--seed", "8")
    assert "Inc." in story
    assert "Inc.." not in story
    assert "Junior!." not in story
