"""Matches that the release fought are read, and told, as they were.

The words are kept whole, so that a failure shows the line that changed.
"""

import json
import zlib

import pytest

from bot.league.core.catalogue import GAMES
from bot.league.fights import records, verifying
from bot.league.fights.verifying import Finding
from tests.release.kept import MATCHES, MID_PLAY, QUESTIONS, narrowed, reopened, rows, select

RELEASED_GAMES = ("arena", "wrestling", "duel", "schools")
OF_GAME = "league_id IN (SELECT id FROM leagues WHERE game = ?)"


async def words(hall, match_id):
    """Return a stored match's story, a line each."""
    headline, chapters = await records.story(hall.red, match_id)
    told = [headline]
    for chapter in chapters:
        told += [f"{chapter.speaker}: {chapter.prose}", *(f"{line.tone}: {line.text}" for line in chapter.lines)]
    return told


def assert_reads_back(shape, stored):
    released = json.loads(stored)
    assert narrowed(json.loads(shape.dump_json(shape.validate_json(stored))), released) == released


@pytest.mark.parametrize("game", RELEASED_GAMES)
def test_every_released_kind_of_event_reads_to_the_same_values(game):
    assert_reads_back(GAMES[game].stored_events, json.dumps([row[game] for row in rows("events.jsonl") if game in row]))


@pytest.mark.parametrize("game", RELEASED_GAMES)
async def test_stored_bouts_events_and_states_read_to_the_same_values(tmp_path, game):
    async with reopened(tmp_path, MATCHES) as hall:
        bouts = await select(hall, f"SELECT bout FROM matches WHERE {OF_GAME}", game)
        steps = await select(hall, f"SELECT events, state FROM steps WHERE events NOT NULL AND {OF_GAME}", game)
    assert len(steps) >= len(bouts) >= 24
    for (bout,) in bouts:
        assert_reads_back(GAMES[game].stored_bout, bout)
    for events, state in steps:
        assert_reads_back(GAMES[game].stored_events, zlib.decompress(events))
        if state:
            assert_reads_back(GAMES[game].stored_state, zlib.decompress(state))


@pytest.mark.parametrize("game", RELEASED_GAMES)
@pytest.mark.parametrize("fixture", [MID_PLAY, QUESTIONS, MATCHES])
async def test_a_stored_match_is_told_in_the_same_words(tmp_path, fixture, game):
    stories = {row["match"]: row["story"] for row in rows("stories.jsonl.xz") if row["fixture"] == fixture}
    async with reopened(tmp_path, fixture) as hall:
        for (match_id,) in await select(hall, f"SELECT id FROM matches WHERE bout NOT NULL AND {OF_GAME}", game):
            assert await words(hall, match_id) == stories[match_id], f"match #{match_id}"


@pytest.mark.parametrize("game", RELEASED_GAMES)
async def test_a_stored_match_verifies_unless_its_rules_have_a_new_version(tmp_path, game):
    async with reopened(tmp_path, MATCHES) as hall:
        for match_id, rules in await select(hall, f"SELECT id, rules FROM matches WHERE {OF_GAME}", game):
            expected = Finding.SAME if rules == GAMES[game].fights.version else Finding.OLD_RULES
            assert (await verifying.verify(hall.red, match_id)).finding is expected, f"match #{match_id}"
            assert (await records.match_view(hall.red, match_id)).verdict
            await records.rolls(hall.red, match_id)
            await records.picture(hall.red, match_id)
