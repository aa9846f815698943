"""Fitting a league into the one file that Discord carries, and saying exactly what that leaves out."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.names import counted
from bot.league.moving import archive
from bot.league.moving.archive import Archive
from bot.store.actions import Weight
from bot.store.transfer import Tables


def _without_portraits(tables: Tables) -> tuple[Tables, list[str]]:
    gone = tables["portraits"]
    return tables | {"portraits": []}, [f"{counted(len(gone), 'portrait')}."] if gone else []


def _without_upkeep(tables: Tables) -> tuple[Tables, list[str]]:
    kept = [row for row in tables["actions"] if row["weight"] != Weight.UPKEEP]
    gone = len(tables["actions"]) - len(kept)
    said = f"{counted(gone, 'line')} of the log about upkeep and reminders. Their money is in the ledger."
    return tables | {"actions": kept}, [said] if gone else []


def _without_stories(tables: Tables, quarters: int) -> tuple[Tables, list[str]]:
    """Drop the steps of the oldest finished matches, by whole days."""
    days = {row["id"]: str(row["ended_on"]) for row in tables["matches"] if row["ended_on"] and row["step"] is not None}
    if not days:
        return tables, []
    last = sorted(days.values())[(len(days) - 1) * quarters // 4]
    gone = {match_id for match_id, day in days.items() if day <= last}
    posts = sum(bool(row["prose"]) for row in tables["steps"] if row["match_id"] in gone)
    said = f"The story and dice of every match that ended by {last}: {len(gone):,} in all"
    said += f", with {counted(posts, 'post')}." if posts else "."
    kept = [row for row in tables["steps"] if row["match_id"] not in gone]
    return tables | {"steps": kept}, [f"{said} Their results stay."]


def _ever_leaner(tables: Tables) -> Iterator[tuple[Tables, list[str]]]:
    left_out: list[str] = []
    yield tables, left_out
    for without in (_without_portraits, _without_upkeep):
        tables, gone = without(tables)
        if gone:
            yield tables, (left_out := left_out + gone)
    for quarters in (1, 2, 3, 4):
        lean, gone = _without_stories(tables, quarters)
        if gone:
            yield lean, left_out + gone


def fitted(whole: Archive) -> tuple[bytes | None, list[str], bool]:
    """Return the fullest file that fits, a sentence for each thing left out, and whether it has the portraits."""
    for tables, left_out in _ever_leaner(whole.tables):
        if content := archive.pack(replace(whole, tables=tables)):
            return content, left_out, tables["portraits"] == whole.tables["portraits"]
    return None, [], False
