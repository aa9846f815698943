"""The GM's confirmations, the log and undo."""

from bot.engine.names import counted, listed
from bot.league.gm import log, moderation, setup, titles, undo
from bot.league.gm.log import Filter, LogPage
from bot.league.gm.setup import Deletion
from bot.league.gm.undo import Undoing
from bot.store.actions import Entry
from bot.store.titles import Title
from bot.ui.kit.controls import confirmation, control, held, pager, require_current
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bullets, clip, dotted, escape, stamp, worded

PREVIEWED = 100


def _entry(entry: Entry) -> str:
    summary = worded(clip(entry.summary, 300))
    about = dotted(
        escape(entry.user_name) or "The league",
        stamp(entry.at),
        f"Reason: {escape(entry.reason)}" if entry.reason else "",
        f"undone by #{entry.undone_by}" if entry.undone_by else "",
    )
    return f"`#{entry.id}` {f'~~{summary}~~' if entry.undone_by else summary}\n*{about}*"


def log_page(found: LogPage, wanted: Filter, ticket: str, page: int = 0) -> Post:
    """Show a page of the log. `ticket` holds the filter's text."""
    body = "\n".join(map(_entry, found.entries)) or "No action fits that."
    panel = Panel(f"{escape(found.league.name)}: the log", body, Tint.GM).footer(
        "Take one back with /gm undo and its number."
    )
    return panel.post(
        *pager(lambda n: turn_log(found.league.id, wanted.kind, wanted.user_id, ticket, n), page, more=found.more)
    )


@control("log")
async def turn_log(interaction: Interaction, league_id: int, kind: str, user_id: int, ticket: str, page: int) -> None:
    """Turn a page of the log."""
    wanted = Filter(kind, user_id, (await held(interaction, ticket)).get("text", ""))
    await reply(
        interaction, log_page(await log.page(visit(interaction), wanted, page, league_id), wanted, ticket, page)
    )


def _aftermath(undoing: Undoing) -> str:
    matches = listed(f"#{match_id}" for match_id in undoing.paused)
    return f"Match {matches} will wait on /gm desk, paused, with a new seed." if matches else ""


def undo_preview(undoing: Undoing, ticket: str) -> Post:
    """Show all that an undo would take back. `ticket` holds the reason."""
    later = undoing.dependants
    lines = [
        f"{_entry(undoing.target)}\n",
        f"### With it, {counted(len(later), 'later action')}"
        if later
        else "Nothing that was done later depends on it.",
        *(f"`#{entry.id}` {worded(clip(entry.summary, 150))}" for entry in later[:PREVIEWED]),
        f"and {len(later) - PREVIEWED} more" if later[PREVIEWED:] else "",
    ]
    notes = [
        f"{counted(undoing.upkeep, 'round')} of upkeep will be run again." if undoing.upkeep else "",
        undoing.warning,
        _aftermath(undoing),
        "*An undo cannot itself be undone.*",
    ]
    body = "\n\n".join("\n".join(filter(None, part)) for part in (lines, notes))
    return confirmation("Undo this?", body, confirm_undo(undoing.target.id, undoing.digest, ticket))


async def _reason(interaction: Interaction, ticket: str) -> str:
    return (await held(interaction, ticket)).get("reason", "")


@control("undo")
async def confirm_undo(interaction: Interaction, action_id: int, digest: str, ticket: str) -> None:
    """Undo what the preview showed."""
    done = await undo.undo(visit(interaction), action_id, digest, await _reason(interaction, ticket))
    await reply(interaction, f"Action #{action_id} is undone. {_aftermath(done)}".strip())


def ending(match_id: int, consequence: str, ticket: str) -> Post:
    """Ask before a fight is ended by ruling."""
    return confirmation("End the fight?", worded(consequence), confirm_end(match_id, ticket))


@control("end")
async def confirm_end(interaction: Interaction, match_id: int, ticket: str) -> None:
    """End a fight by ruling."""
    words = await held(interaction, ticket)
    winner = words.get("winner", "")
    require_current(interaction, ending(*await moderation.ending(visit(interaction), match_id, winner), ticket))
    await reply(interaction, await moderation.end(visit(interaction), match_id, winner, words.get("reason", "")))


def voiding(match_id: int, consequence: str, ticket: str) -> Post:
    """Ask before a match is called off."""
    return confirmation("Void the match?", worded(consequence), confirm_void(match_id, ticket))


@control("void")
async def confirm_void(interaction: Interaction, match_id: int, ticket: str) -> None:
    """Call a match off."""
    require_current(interaction, voiding(*await moderation.voiding(visit(interaction), match_id), ticket))
    await reply(interaction, await moderation.void(visit(interaction), match_id, await _reason(interaction, ticket)))


def vacancy(title: Title, holders: str, ticket: str) -> Post:
    """Ask before a title is vacated."""
    consequence = worded(f"The reign of {holders} will end.")
    return confirmation(f"Vacate {title.name}?", consequence, confirm_vacate(title.id, ticket))


@control("vacate")
async def confirm_vacate(interaction: Interaction, title_id: int, ticket: str) -> None:
    """Vacate a title."""
    require_current(interaction, vacancy(*await titles.vacancy(visit(interaction), title_id), ticket))
    await reply(interaction, await titles.vacate(visit(interaction), title_id, await _reason(interaction, ticket)))


def deletion(found: Deletion) -> Post:
    """Ask before a league is erased."""
    lost = f"{counted(found.fighters, 'fighter')}, {counted(found.matches, 'match', 'matches')} and the log"
    left = "Its welcome and open cards are taken down. Its stories and results stay in the channels."
    final = "This cannot be undone. /league export saves a copy first."
    consequences = bullets([f"{lost} will be erased.", left, final])
    return confirmation(f"Delete {found.league.name}?", consequences, confirm_deletion(found.league.id))


@control("delete-league")
async def confirm_deletion(interaction: Interaction, league_id: int) -> None:
    """Erase a league."""
    require_current(interaction, deletion(await setup.deletion(visit(interaction), league_id)))
    await reply(interaction, f"{await setup.delete(visit(interaction), league_id)} has been deleted.")
