"""A season's opening, its table, its end, and the hall of fame."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.engine.display import paged
from bot.engine.forms import Pick
from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.crowd import annals, seasons
from bot.league.crowd.annals import TITLES, Fame, SeasonView
from bot.league.crowd.seasons import USUAL_WEEKS, SeasonFinale, SeasonOpens
from bot.league.fighters.roster import ROWS
from bot.store.seasons import Honour, Laurel, Season
from bot.ui import picks
from bot.ui.delivery.mail import painted, renders
from bot.ui.kit.controls import PRIMARY, confirmation, control, pager, require_current, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape
from bot.ui.results import show_match
from bot.ui.sharing import shared_from, show_everyone

MARKS = {
    Honour.CHAMPION: "👑",
    Honour.FIGHT: "⚔️",
    Honour.UPSET: "⚡",
    Honour.STREAK: "🔥",
    Honour.NEWCOMER: "🌱",
    Honour.TIPSTER: "🎯",
}
PODIUM = 3
BESIDE_A_NAME = 14  # characters
FOR_WATCHERS = "Anyone can press **Pick** on a card, and play for the best tipster's award."
IN_A_CAMPAIGN = "The week's fights take no picks, but a challenge does: press **Pick** for the best tipster's award."


def place_line(place: int, line: Laurel) -> str:
    """Write one place of a season's table."""
    return dotted(f"`{place:>2}` {bold(line.holder)}", counted(line.points, "point"), escape(line.detail))


def place_lines(places: Iterable[tuple[int, Laurel]]) -> list[str]:
    """Write some places of a table. Details that would wrap on a phone go under the names."""
    places = list(places)
    if all(len(line.detail) <= BESIDE_A_NAME for _, line in places):
        return [place_line(*each) for each in places]
    bare = (place_line(place, line.model_copy(update={"detail": ""})) for place, line in places)
    return [
        f"{head}\n\u2003\u2003{escape(line.detail)}" if line.detail else head
        for head, (_, line) in zip(bare, places, strict=True)
    ]


def _award_line(award: Laurel) -> str:
    return f"{MARKS[award.kind]} {TITLES[award.kind]}: {bold(annals.holder(award))}\n{aside(award.detail)}"


def _outcome(view: SeasonView) -> str:
    if not view.season.ended_at:
        return ""
    return f"👑 {bold(view.champion.holder)} is the champion." if view.champion else "It ended with no champion."


def _replays(view: SeasonView) -> list[Widget]:
    fights = (each.match_id for each in view.awards if each.kind is Honour.FIGHT)
    return [show_match(each).button(TITLES[Honour.FIGHT]) for each in fights if each]


async def season_page(who: Visit, view: SeasonView, page: int = 0) -> Post:
    """Show a page of a season's table. The first has how it was won, or else who won the last."""
    season, league_id = view.season, view.league.id
    page, count, shown = paged(list(enumerate(view.table, 1)), page, ROWS)
    lines = place_lines(shown) or ["No result counted." if season.ended_at else "No result has counted yet."]
    body = "\n".join([*filter(None, (annals.dates(season), view.time_left, _outcome(view))), "", *lines])
    panel = Panel(f"🏁 {escape(view.league.name)}: {escape(season.name)}", body, Tint.GOLD)
    others = [(each, name) for each, name in view.past[::-1] if each.id != season.id]
    if not page:
        panel.field("Awards", "\n".join(map(_award_line, view.awards)))
        panel.field("Past seasons", "\n".join(_past_line(*each) for each in others[:PODIUM]))
        panel.picture(await painted(who, view.poster, "season.png"))
    panel.footer(dotted(view.rules, f"Page {page + 1} of {count}" if count > 1 else ""))
    entries = [Pick(str(each.id), f"{each.number}. {each.name}") for each, _ in others]
    return panel.post(
        *pager(lambda n: show_season(season.id, n), page, more=page + 1 < count),
        *_replays(view),
        None if season.ended_at else picks.show_table(league_id, False, 0).button("Picks"),
        show_fame(league_id, 0).button("Hall of fame") if view.past else None,
        share_season(season.id, page).button("Share") if view.table else None,
        show_season(0, 0).select("Open a past season", entries) if entries else None,
    )


@control("season")
async def show_season(interaction: Interaction, season_id: int, page: int) -> None:
    """Turn a page of a season: the one in the id, or else the one picked from a list."""
    who = visit(interaction)
    await reply(
        interaction, await season_page(who, await annals.view_of(who, season_id or int(selected(interaction))), page)
    )


@control("share-season")
async def share_season(interaction: Interaction, season_id: int, page: int) -> None:
    """Share a page of a season. It is drawn again, since its picture belongs to the private message."""
    shared_from(interaction)
    who = visit(interaction)
    post = await season_page(who, await annals.view_of(who, season_id), page)
    await show_everyone(interaction, replace(post, widgets=()), who.office.now())


def _past_line(season: Season, champion: str) -> str:
    return dotted(f"`{season.number}` {escape(season.name)}", f"👑 {bold(champion)}" if champion else "No champion")


def _fame_page(fame: Fame, page: int) -> Post:
    page, count, shown = paged(fame.past, page, ROWS)
    body = "\n".join(_past_line(*each) for each in shown) or "No season has ended yet."
    lines = (
        dotted(
            bold(name),
            *(f"{MARKS[kind]} {TITLES[kind]}" + (f" ×{n}" if n > 1 else "") for kind, n in Counter(kinds).items()),
        )
        for name, kinds in fame.honoured[:ROWS]
    )
    panel = Panel(f"🏛️ {escape(fame.league.name)}: hall of fame", body, Tint.GOLD).field(
        "Most honoured", "\n".join(lines)
    )
    entries = [Pick(str(each.id), f"{each.number}. {each.name}") for each, _ in shown]
    return panel.post(
        *pager(lambda n: show_fame(fame.league.id, n), page, more=page + 1 < count),
        show_season(0, 0).select("Open a past season", entries) if entries else None,
    )


@control("fame")
async def show_fame(interaction: Interaction, league_id: int, page: int) -> None:
    """Turn a page of the hall of fame."""
    await reply(interaction, _fame_page(await annals.hall_of_fame(visit(interaction), league_id), page))


@renders(SeasonOpens)
async def opening(who: Visit, notice: SeasonOpens) -> Post:
    """Tell the league that a season has begun, and how it is won."""
    view = await annals.view_of(who, notice.season_id)
    season, button = view.season, show_season(notice.season_id, 0).button("Table")
    if season.ended_at:
        return Panel(f"🏁 {escape(season.name)}", f"{annals.dates(season)}. It is over.", Tint.QUIET).post(button)
    fresh = "The table starts afresh, and careers go on. " if season.number > 1 else ""
    watchers = IN_A_CAMPAIGN if view.league.game.campaign else FOR_WATCHERS
    body = f"{annals.dates(season)}\n{fresh}{escape(view.rules)}\n\n{watchers}"
    return Panel(f"🏁 {escape(season.name)} begins", body, Tint.GOLD).post(button)


@renders(SeasonFinale)
async def finale(who: Visit, notice: SeasonFinale) -> Post:
    """Crown a season's champion, with its awards and its picture."""
    view = await annals.view_of(who, notice.season_id)
    name = escape(view.season.name)
    title = f"👑 {escape(view.champion.holder)} wins {name}" if view.champion else f"🏁 {name} ends with no champion"
    podium = "\n".join(place_lines(enumerate(view.table[:PODIUM], 1)))
    panel = Panel(title, podium, Tint.GOLD).field("Awards", "\n".join(map(_award_line, view.awards)))
    return panel.picture(await painted(who, view.poster, "season.png")).post(
        show_season(view.season.id, 0).button("Final table"),
        *_replays(view),
        show_fame(view.league.id, 0).button("Hall of fame"),
    )


def offer(league_id: int, weeks: int | None = USUAL_WEEKS) -> Widget:
    """Return the button that starts a season."""
    return start(league_id, weeks or 0).button(f"Start a {weeks}-week season" if weeks else "Start a season", PRIMARY)


@control("season-start")
async def start(interaction: Interaction, league_id: int, weeks: int) -> None:
    """Start the next season."""
    await reply(interaction, await seasons.start(visit(interaction), "", weeks or None, league_id))


def ending(season: Season, champion: str) -> Post:
    """Ask before a season is ended."""
    crown = f"{bold(champion)} becomes its champion" if champion else "It has no champion"
    consequences = f"{crown}, and any awards are posted. Careers go on. No season follows until you start one."
    return confirmation(f"End {season.name}?", consequences, confirm_end(season.id))


@control("season-end")
async def confirm_end(interaction: Interaction, season_id: int) -> None:
    """End a season."""
    who = visit(interaction)
    season, champion = await seasons.ending(who, season_id)
    require_current(interaction, ending(season, champion))
    await reply(interaction, say(await seasons.end(who, season_id), offer(season.league_id, season.weeks)))
