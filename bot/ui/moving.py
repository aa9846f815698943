"""Previews of an import or a restore, and the files of an export."""

from dataclasses import replace

import discord

from bot.engine.dice import fingerprint
from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.league.core.league import League
from bot.league.core.worker import EXPORT_SECONDS, Heavy
from bot.league.gm.adjusting import Player
from bot.league.moving import archive, grid, intake, restore, roster_file, spreadsheets, vetting
from bot.league.moving.export import Export
from bot.league.moving.intake import Intake, Members
from bot.league.moving.restore import Arrival
from bot.league.moving.roster_file import Roster
from bot.ui.kit.controls import SUCCESS, cancel, confirmation, control, held, hold
from bot.ui.kit.options import missing_permissions, read_upload
from bot.ui.kit.posts import Panel, Post, Tint, Upload
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.roles import attachable
from bot.ui.kit.text import bold, bullets, escape, stamp, worded
from bot.ui.uploads import SHOWN as SHOWN
from bot.ui.uploads import fault_list, fetch_again, listing

MOST_USERNAMES = 50  # each is one request, of the 120 a minute that a shard may make


async def blank_roster(interaction: Interaction) -> Post:
    """Offer a roster to fill in."""
    who = visit(interaction)
    league = await intake.destination(who)
    content = await who.office.worker.run(spreadsheets.workbook, spreadsheets.blank_roster(league))
    advice = (
        "Fill in a row for each fighter, and send the file with `/league import`. Only **Name** is required; "
        "the sheet Columns explains the rest. Past reigns and matches go into the sheets Titles and Results. "
        "You see a preview before anything changes.\n\n"
        f"Your own CSV or XLSX file works too, with up to {grid.MOST_ROWS} rows. "
        f"To restore a whole league, send its `{archive.SUFFIX}` file instead."
    )
    return _with(Panel("A blank roster", advice, Tint.GM).post(), Upload(f"{league.game.key}-roster.xlsx", content))


def _with(post: Post, *uploads: Upload) -> Post:
    return replace(post, uploads=uploads)


async def _members(guild: discord.Guild, roster: Roster) -> Members:
    """Look owners up by id or by username. A nickname would not do, since anyone can take one."""
    owners = list(dict.fromkeys(recruit.owner for recruit in roster.recruits if not roster.faults))
    ids, names = [each for each in owners if isinstance(each, int)], [each for each in owners if isinstance(each, str)]
    if names[MOST_USERNAMES:]:
        raise Refusal(f"A file can name up to {MOST_USERNAMES} owners by username. Use user ids, or split the file.")
    found: dict[int | str, discord.Member] = {}
    try:
        for start in range(0, len(ids), 100):
            batch = await guild.query_members(user_ids=ids[start : start + 100], limit=100, cache=False)
            found |= {member.id: member for member in batch}
        for name in names:
            alike = await guild.query_members(name, limit=100, cache=False)
            found.update((name, member) for member in alike if member.name.lower() == name.lower())
    except TimeoutError:
        raise Refusal("Discord would not look the owners up just now. Try again in a minute.") from None
    return {key: Player(member.id, member.display_name) for key, member in found.items() if not member.bot}


async def _read_roster(interaction: Interaction, league: League, content: bytes) -> tuple[Roster, Members]:
    read = Heavy(roster_file.read, league.row.guild_id)
    roster = await visit(interaction).office.worker.run(read, league.game.key, league.rules, content)
    return roster, await _members(interaction.guild, roster) if interaction.guild else {}


def _roster_preview(found: Intake, roster: Roster, ticket: str) -> Post:
    if found.faults:
        title = f"{counted(len(found.faults), 'fault')} in that {'file' if roster.past else 'roster'}"
        return fault_list(title, found.faults, "Nothing was imported.")
    if not found.gains:
        return Post(intake.nothing_new(roster))
    body, files = listing(
        "preview.txt",
        [f"- {bold(name)}: {worded(summary)}" for name, summary in found.added],
        [f"{name}: {summary}" for name, summary in found.added],
    )
    if found.reigns or found.results:
        about = "The history feeds lineages, records and head-to-heads, and moves no money. history.txt has all of it."
        body = f"{body}\n\n{about}".strip()
        files.append(Upload("history.txt", "\n".join(roster.past.lines()).encode()))
    notes, more = listing("notes.txt", [f"- {worded(note)}" for note in found.notes], found.notes)
    title = f"Add {found.gains} to {escape(found.league.name)}?"
    proceed = confirm_roster(found.league.id, ticket).button("Confirm", SUCCESS)
    return _with(
        Panel(title, body, Tint.GM).field("Notes", notes).post(proceed, cancel().button("Cancel")), *files, *more
    )


def _restore_preview(found: Arrival, ticket: str) -> Post:
    size = f"{counted(found.fighters, 'fighter')} and {counted(found.matches, 'finished match', 'finished matches')}"
    lines = [
        f"It takes the place of the empty league {found.replaces.name}." if found.replaces else "It will live here.",
        "Its calendar and deadlines go on from the moment of the export.",
        "Matches get new numbers. Sealed orders, bids, and the booked or written results of coming matches are not in "
        "the file.",
        "Players keep their fighters. Set gm_role and any extra channels again with /league set.",
    ]
    about = f"{escape(found.game)}, with {size}, as of {stamp(found.exported_at, 'f')}."
    return confirmation(f"Restore {found.name}?", f"{about}\n{bullets(lines)}", confirm_restore(ticket))


def _footing(league: League) -> str:
    """Digest what a roster's builds and their money depend on: the world, and the game's settings."""
    return fingerprint(league.world.digest + league.rules.model_dump_json())


async def import_preview(interaction: Interaction, file: discord.Attachment) -> Post:
    """Show what a roster or an export would do. Confirm fetches the file again, so that no copy of it is kept."""
    who, content = visit(interaction), await read_upload(file, archive.MOST_BYTES)
    if archive.is_archive(file.filename, content):
        await restore.admit(who)
        vetted = await who.office.worker.run(Heavy(vetting.outline, who.guild_id, EXPORT_SECONDS), content)
        arrival = await restore.preview(who, vetted, missing_permissions(interaction))
        return _restore_preview(arrival, await hold(interaction, url=file.url, seal=vetting.seal(content)))
    league = await intake.destination(who)
    roster, members = await _read_roster(interaction, league, content)
    found = await intake.preview(who, league.id, roster, members)
    ticket = await hold(interaction, url=file.url, seen=_footing(league)) if found.gains else ""
    return _roster_preview(found, roster, ticket)


@control("import-roster")
async def confirm_roster(interaction: Interaction, league_id: int, ticket: str) -> None:
    """Import the roster that was previewed."""
    who = visit(interaction)
    league = await intake.destination(who, league_id)
    if (seen := (await held(interaction, ticket)).get("seen")) and seen != _footing(league):
        raise Refusal(
            "The world or a setting has changed since that preview, so nothing was done. Send the file again."
        )
    done = await intake.take_in(
        who,
        league_id,
        *await _read_roster(interaction, league, await fetch_again(interaction, ticket, "/league import")),
    )
    where = "/titles and /match list show them" if done.reigns or done.results else "/roster lists them"
    await reply(interaction, f"Added {done.gains} to {league.name}. {where}, and /gm undo takes it back.")


@control("import-league")
async def confirm_restore(interaction: Interaction, ticket: str) -> None:
    """Restore the league that was previewed."""
    who = visit(interaction)
    await restore.admit(who)
    opened = Heavy(vetting.opened, who.guild_id, EXPORT_SECONDS)
    passed = (await held(interaction, ticket)).get("seal", "")
    vetted = await who.office.worker.run(opened, await fetch_again(interaction, ticket, "/league import"), passed)
    league = await restore.restore(who, vetted, missing_permissions(interaction), attachable(interaction))
    paused = " It was paused when it was exported, so it waits for /league resume." if league.row.paused_at else ""
    await reply(interaction, f"{league.name} is restored.{paused}")


def exported(made: Export) -> list[Post]:
    """Hand the files over: together, unless they are then past Discord's limit for one message."""
    holds = "league, but for what follows" if made.left_out else "whole league"
    lines = [
        "The workbook has the roster, matches, titles and ledger." if made.workbook else "The workbook is too large.",
        f"The {archive.SUFFIX} file is the {holds}. /league import restores it on any server."
        if made.complete
        else "The whole league is too large for Discord to carry. Whoever runs me can keep it with undercard backup.",
        *(f"Left out: {line[0].lower()}{line[1:]}" for line in made.left_out),
        "They hold players' ids, names and posts, so keep them private. Seeds, open orders and bids are left out.",
    ]
    files = {f"{made.stem}.xlsx": made.workbook, made.stem + archive.SUFFIX: made.complete}
    uploads = [Upload(name, content) for name, content in files.items() if content]
    post = Panel(f"{escape(made.league.name)}: export", bullets(filter(None, lines)), Tint.GM).post()
    if sum(len(each.content) for each in uploads) <= archive.MOST_BYTES:
        return [_with(post, *uploads)]
    return [_with(post, uploads[0]), Post(uploads=uploads[1:])]
