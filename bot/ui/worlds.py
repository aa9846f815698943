"""/league world: the workbook, and the preview of one that comes back."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.engine.names import counted, listed
from bot.engine.world import World
from bot.league.core.confined import Overrun
from bot.league.core.league import League
from bot.league.core.worker import EXPORT_SECONDS, Heavy
from bot.league.gm import fairness, worlds
from bot.league.gm.fairness import Report, Verdict
from bot.league.moving import cells, grid, world_book, world_file, world_intake
from bot.league.moving.world_file import Reading
from bot.league.moving.world_intake import Proposal
from bot.ui.kit.controls import SUCCESS, cancel, control, held, hold
from bot.ui.kit.options import read_upload
from bot.ui.kit.posts import Panel, Post, Tint, Upload
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, clip, escape, punctuated, worded
from bot.ui.uploads import fault_list, fetch_again

READING_SECONDS = 5  # of processor time, for the largest world
_ROOM = 600  # characters of one list, so that the preview is one message
_METHOD = "Opponents meet each template. Anything else is given to each template, against a twin without it."


async def workbook(interaction: Interaction) -> Post:
    """Hand over the league's world."""
    who = visit(interaction)
    league, world = await world_intake.standing(who)
    write = Heavy(world_book.write, league.row.guild_id, EXPORT_SECONDS)
    file = Upload(f"{league.game.key}-world.xlsx", await who.office.worker.run(write, league.game.key, world))
    advice = (
        "Add, change, rename or delete rows, and send the file back with `/league world`. "
        "You see what would change, and whether it is fair, before anything does."
    )
    panel = Panel(f"The world of {escape(league.name)}", advice, Tint.GM)
    for table in league.game.tables:
        panel.field(f"{table.name} ({len(table.offered(world)):,})", escape(table.about))
    panel.footer("The first sheet explains every column. On a phone, try /gm house and /league set.")
    return replace(panel.post(), uploads=[file])


async def _read(interaction: Interaction, league: League, world: World, content: bytes, filename: str) -> Reading:
    read = Heavy(world_file.read, league.row.guild_id, READING_SECONDS)
    unit = cells.unit_of(league.game, league.rules)
    return await visit(interaction).office.worker.run(read, league.game.key, world, content, filename, unit)


async def _tried(interaction: Interaction, league: League, reading: Reading) -> Report | None:
    """Return nothing if the trials were stopped, which must not keep a GM from their world."""
    judge = Heavy(fairness.judge, league.row.guild_id, fairness.SECONDS + READING_SECONDS)
    try:
        return await visit(interaction).office.worker.run(
            judge, league.game.key, league.rules, reading.before, reading.world, fairness.MOST_BOUTS
        )
    except Overrun:
        return None


def _verdict(verdict: Verdict) -> str:
    mark, warning = ("⚠️ ", f" {verdict.warning}.") if verdict.warning else ("", "")
    line = f"{mark}{bold(verdict.score.name)} {escape(verdict.result)}.{warning}"
    return f"{line}\n{aside(verdict.comparison)}" if verdict.peers else line


def _first(lines: Sequence[str], room: int) -> tuple[str, bool]:
    """Return the lines that fit, and whether that is all of them."""
    count = max((n for n in range(1, len(lines[:40]) + 1) if sum(map(len, lines[:n])) + n <= room), default=1)
    more = [aside(f"And {len(lines) - count:,} more, in preview.txt.")] if lines[count:] else []
    return "\n".join([*lines[:count], *more]), not more


def _preview(league: League, found: Proposal, report: Report | None, ticket: str) -> Post:
    notes = list(found.notes)
    if not report:
        notes.append("The trial fights took too long, so nothing was tried.")
    elif report.untried:
        notes.append(f"There was no time to try {listed(report.untried)}.")
    verdicts = report.verdicts if report else ()
    plain = {**found.changes, "Is it fair?": list(map(str, verdicts)), "Notes": notes}
    panel, whole = Panel(f"Change the world of {escape(league.name)}?", tint=Tint.GM), True
    for title, lines in plain.items():
        if title == "Is it fair?":
            text, fits = _first(list(map(_verdict, verdicts)), _ROOM + _ROOM // 2)
        else:
            text, fits = _first([f"- {worded(clip(line, _ROOM // 2))}" for line in lines], _ROOM)
            fits = fits and all(len(line) <= _ROOM // 2 for line in lines)
        panel.field(title, text)
        whole = whole and fits
    everything = "\n\n".join("\n".join([title, *lines]) for title, lines in plain.items() if lines)
    panel.footer(f"{_METHOD if verdicts else ''} Past matches stay as they were.".strip())
    post = panel.post(confirm(league.id, ticket).button("Confirm", SUCCESS), cancel().button("Cancel"))
    return replace(post, uploads=[] if whole else [Upload("preview.txt", punctuated(everything).encode())])


async def preview(interaction: Interaction, file: discord.Attachment) -> Post:
    """Show what a workbook would do. Confirm fetches the file again, so that no copy of it is kept."""
    who = visit(interaction)
    league, world = await world_intake.standing(who)
    reading = await _read(interaction, league, world, await read_upload(file, grid.MOST_BYTES), file.filename)
    found = await world_intake.preview(who, league.id, reading)
    if found.faults:
        return fault_list(f"{counted(len(found.faults), 'fault')} in that world", found.faults, "Nothing has changed.")
    if not found.changes:
        return Post(worded(" ".join(["That is the world as it stands, so nothing has changed.", *found.notes])))
    report = await _tried(interaction, league, reading)
    return _preview(league, found, report, await hold(interaction, url=file.url, name=file.filename, seen=world.digest))


@control("world")
async def confirm(interaction: Interaction, league_id: int, ticket: str) -> None:
    """Put the world that was previewed in force."""
    who, kept = visit(interaction), await held(interaction, ticket)
    league, world = await world_intake.standing(who, league_id)
    content = await fetch_again(interaction, ticket, "/league world")
    reading = await _read(interaction, league, world, content, kept["name"])
    changes = await worlds.replace(who, reading.draft, kept["seen"], league_id=league_id)
    await reply(interaction, f"Changed {worlds.summary(changes)} in {league.name}. /gm undo takes it back.")
