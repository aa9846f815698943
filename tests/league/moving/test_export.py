import io
import lzma
import re

import pytest
from openpyxl import load_workbook

from bot.engine.errors import Refusal
from bot.league.fighters import roster
from bot.league.fights import booking, challenges, records, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.verifying import Finding
from bot.league.gm import setup, titles, undo
from bot.league.moving import archive, export, restore, roster_file, vetting
from bot.league.players import editing
from bot.store import leagues, schema, transfer
from bot.store.privacy import USER_COLUMNS
from tests.league.moving.keepsakes import FOLDER
from tests.league.moving.movers import abroad, emigrate, everything, file_of, lines_of, move, portrait, rows_of


async def cast(hall, game, **settings):
    await hall.found(game, **settings)
    await hall.enter(hall.red, "Brakka", 0)
    await hall.enter(hall.blue, "Solène", 1)


async def season(hall, game="wrestling"):
    await cast(hall, game)
    await editing.set_portrait(hall.red, None, portrait())
    await titles.create(hall.gm, "The Laurel", "world")
    await hall.fight(hall.red, "Solène", hall.blue, title="The Laurel")
    await hall.enter(hall.green, "Undone")
    preview = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, preview.target.id, preview.digest)
    await hall.wait(days=15)
    await hall.fight(hall.blue, hall.game.builder.house[0].name)


async def as_seen_by(gm):
    """Return the standings, titles and stories, and the finding on each match."""
    ranks = [
        (r.fighter.name, r.fighter.record, r.fighter.balance, r.standing, r.form)
        for r in (await roster.rankings(gm))[1]
    ]
    lineages = [[(spell.names, spell.days) for spell in each.lineage] for each in (await titles.cabinet(gm))[1]]
    ids = [each.match.id for each in (await records.listing(gm, None, 0))[2]]
    stories = [await records.story(gm, each) for each in ids]
    return ranks, lineages, stories, [(await verifying.verify(gm, each)).finding for each in ids]


@pytest.mark.parametrize("game", ["arena", "wrestling"])
async def test_a_league_restored_a_year_later_has_equal_standings_and_matches_that_verify(hall, game):
    await season(hall, game)
    before, untouched = await as_seen_by(hall.gm), await everything(hall)
    made = await export.export(hall.gm)
    assert await everything(hall) == untouched
    await setup.delete(hall.gm, hall.league.id)
    await hall.wait(days=365)

    await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    await hall.wait()
    assert await as_seen_by(abroad(hall.gm)) == before
    assert before[-1] == [Finding.SAME] * 2
    assert (await roster.sheet(abroad(hall.red), None)).who.portrait == portrait()


async def test_the_log_comes_along_with_the_new_numbers_and_cannot_be_undone(hall):
    await season(hall)
    league = await emigrate(hall)
    lines = await hall.read(
        lambda s: s.db.column("SELECT summary FROM actions WHERE league_id = ? ORDER BY id", league.id)
    )
    assert set(re.findall(r"match #(\d+)", " ".join(lines))) == {"3", "4"}
    assert lines[-1] == "Restored The Pit from an export of 19 January 2027."
    with pytest.raises(Refusal, match="nothing to undo"):
        await undo.preview(abroad(hall.gm), None)


async def test_an_open_challenge_keeps_its_time_but_not_its_seed(hall):
    await cast(hall, "arena")
    await challenges.issue(hall.red, Challenge("Solène"))
    await hall.wait(hours=70)
    made, old = await export.export(hall.gm), await hall.match(1)
    text = lzma.decompress(made.complete).decode()
    assert f'"{old.seed}"' not in text
    assert f'"{hall.league.row.seed}"' not in text

    hall.clock.now = hall.clock.now.replace(month=3)
    league = await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    new = await hall.match(2)
    assert (new.due_at - hall.clock.now).total_seconds() == 2 * 3600
    assert not {new.seed, league.row.seed} & {"", old.seed, hall.league.row.seed}
    await challenges.accept(abroad(hall.blue), 2, {})
    await hall.wait()
    assert (await verifying.verify(abroad(hall.red), 2)).finding is Finding.SAME


async def test_a_booked_winner_and_secret_stamina_are_told_only_once_the_match_is_fought(hall):
    await cast(hall, "wrestling")
    await booking.book(hall.gm, Booking("Brakka", "Solène", stamina_a=37, secret=True, winner="Solène"))
    (row,) = rows_of((await export.export(hall.gm)).complete, "matches")
    assert (row["booked_winner"], row["stamina_a"]) == (None, None)
    assert [step["seed"] for step in rows_of((await export.export(hall.gm)).complete, "steps")] == [""]
    await hall.wait()
    (row,) = rows_of((await export.export(hall.gm)).complete, "matches")
    assert (row["booked_winner"], row["stamina_a"]) == (1, 37)


async def test_a_duel_goes_on_where_it_was_without_its_seed(hall):
    await cast(hall, "duel")
    match = await hall.fight(hall.red, "Solène", hall.blue)
    await move([hall.red, hall.blue], 1, "Snow falls.")
    assert f'"{match.seed}"' not in lzma.decompress((await export.export(hall.gm)).complete).decode()

    await emigrate(hall)
    assert "Snow falls." in [chapter.prose for chapter in (await records.story(abroad(hall.red), 2))[1]]
    while not (await hall.match(2)).over:
        await move([abroad(hall.red), abroad(hall.blue)], 2)
    assert (await verifying.verify(abroad(hall.red), 2)).finding is Finding.SAME


async def test_no_name_runs_as_a_formula_and_the_roster_sheet_can_be_imported(hall):
    await hall.found("arena")
    await hall.enter(hall.player(10**17, "=2+2"), '=HYPERLINK("x")')
    await hall.fight(hall.player(10**17), hall.game.builder.house[0].name)
    made = await export.export(hall.gm)
    cells = [cell for sheet in load_workbook(io.BytesIO(made.workbook)) for row in sheet.iter_rows() for cell in row]
    risky = [cell for cell in cells if str(cell.value).startswith("=")]
    assert {cell.parent.title for cell in risky} == {"Roster", "Matches", "Ledger"}
    assert {(cell.data_type, cell.quotePrefix) for cell in risky} == {("s", True)}
    (recruit,) = roster_file.read("arena", hall.league.rules, made.workbook).recruits
    assert (recruit.name, recruit.owner, recruit.record.fights) == ('=HYPERLINK("x")', 10**17, 1)


async def test_only_a_gm_exports_and_only_a_manager_restores_and_never_over_play(hall):
    await cast(hall, "arena")
    with pytest.raises(Refusal, match="Only a GM"):
        await export.export(hall.red)
    content = (await export.export(hall.gm)).complete
    for who, why in [(abroad(hall.red), "Manage Server"), (hall.gm, "never overwrites play")]:
        with pytest.raises(Refusal, match=why):
            await restore.restore(who, vetting.opened(content))


async def test_an_empty_league_gives_way_and_keeps_its_name_and_role(hall):
    await cast(hall, "arena", pacing=3)
    await hall.office.database.write(lambda db: leagues.put_setting(db, hall.league.id, "results_channel", 55))
    await setup.create(abroad(hall.gm), "New Pit", "duel", gm_role=77)
    league = await emigrate(hall)
    assert (league.name, league.game.key) == ("New Pit", "arena")
    assert (league.settings.pacing, league.settings.gm_role, league.settings.results_channel) == (3, 77, None)


async def test_portraits_are_left_out_when_the_file_would_be_too_large(hall, monkeypatch):
    await season(hall)
    monkeypatch.setattr(archive, "MOST_BYTES", len((await export.export(hall.gm)).complete) - 20)
    made = await export.export(hall.gm)
    assert not made.has_portraits
    await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    assert (await roster.sheet(abroad(hall.red), None)).who.fighter.portrait_id is None


DAMAGE = [
    ("fighters", {"balance": 10**6}, "its ledger adds up to"),
    ("fighters", {"sheet": '{"weight": 9000}'}, "row 1 of fighters"),
    ("fighters", {"wins": "many"}, "wrong type"),
    ("fighters", {"wins": 2**70}, "too large"),
    ("fighters", {"status": "immortal"}, "a row of fighters"),
    ("fighters", {"name": "Two\nlines"}, "one plain line"),
    ("fighters", {"due_at": 0}, "the house has no upkeep"),
    ("fighters", {"partner_id": 999}, "missing row of fighters"),
    ("fighters", {"x) VALUES (1); --": 1}, "wrong columns"),
    ("leagues", {"game": "chess"}, "game, settings or date"),
    ("leagues", {"day_offset": 10**6}, "game, settings or date"),
    ("leagues", {"day_offset": 5000}, "years behind"),
    ("matches", {"bout": "{}"}, "row 1 of matches"),
    ("matches", {"winner": 7}, "row 1 of matches"),
    ("steps", {"events": {"deflated": '[{"kind": "nonsense"}]'}}, "row 1 of matches"),
    ("steps", {"events": {"base64": "AAAA"}}, "is not a row"),
    ("ledger", {"holder": "leagues"}, "ledger"),
    ("actions", {"league_id": 2}, "another league"),
    ("portraits", {"image": {"base64": "AAAA"}}, "row 1 of portraits"),
]


async def test_each_kind_of_damage_is_refused_by_name(hall):
    await season(hall)
    content = (await export.export(hall.gm)).complete
    for table, change, cause in DAMAGE:
        lines = lines_of(content)
        next(line for line in lines[1:] if line[0] == table)[1].update(change)
        with pytest.raises(Refusal, match=f"damaged: .*{cause}"):
            vetting.opened(file_of(lines))
    header, *rows = lines_of(content)
    for broken, cause in [
        (content[:-30], "cut short"),
        (content[:200] + bytes(8) + content[208:], "cannot be unpacked"),
        (file_of([header | {"format": 999}, *rows]), "newer Undercard"),
        (file_of(rows), "not a league export"),
        (file_of([header]), "exactly one league"),
        (file_of([header, *rows, rows[-1]]), "UNIQUE"),
        (file_of([header, *rows, ["outbox", {"id": 1}]]), "unknown table"),
        (lzma.compress(bytes(5 * 2**20), preset=0), "4 MB a row"),
    ]:
        with pytest.raises(Refusal, match=cause):
            vetting.opened(broken)


async def test_an_older_export_passes_through_the_migrations_since(hall, monkeypatch):
    await season(hall)
    content, known = (await export.export(hall.gm)).complete, schema.migrations()
    later = "ALTER TABLE titles ADD COLUMN motto TEXT; UPDATE titles SET motto = 'For ' || name;"
    monkeypatch.setattr(schema, "migrations", lambda: known | {max(known) + 1: later})
    assert [row["motto"] for row in vetting.opened(content).tables["titles"]] == ["For The Laurel"]


async def test_every_table_that_is_exported_can_be_checked_and_renumbered(hall):
    """A new column that holds an id needs a foreign key, or a place in LOOSE_LINKS."""

    def unexplained(s):
        known = {*USER_COLUMNS, *transfer.LOOSE_LINKS, "guild_id", "channel_id", "role_id", "holder_id"}
        tables = {table: schema.tables(s.db)[table] for table in transfer.carried(s.db)}
        assert tables.keys() <= vetting.shapes().keys()
        return [
            (table, column)
            for table, columns in tables.items()
            for column in columns
            if column.endswith("_id") and column not in {*known, *transfer.foreign_keys(s.db, table)}
        ]

    assert await hall.read(unexplained) == []


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.undercard")), ids=lambda file: file.stem)
async def test_the_exports_of_every_release_are_still_restored(hall, file):
    await restore.restore(hall.gm, vetting.opened(file.read_bytes()))
    ranks, lineages, stories, _ = await as_seen_by(hall.gm)
    assert sorted(name for name, *_ in ranks) == ["Brakka", "Solène"]
    assert lineages == [[("Solène", 0)]]
    assert [headline for headline, chapters in stories if chapters] == ["Brakka vs Solène"]
