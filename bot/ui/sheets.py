"""A fighter's sheet, the roster, the rankings and the titles."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.display import paged
from bot.engine.fights import Kind
from bot.engine.names import counted
from bot.league.core.league import League
from bot.league.fighters import roster
from bot.league.fighters.roster import ROWS, Listing, Rank, RosterPage, SheetView
from bot.league.gm import titles
from bot.league.gm.titles import Spell, TitleView
from bot.store.fighters import Status
from bot.ui.kit.controls import control, pager
from bot.ui.kit.posts import Panel, Post, Tint, Upload
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, clip, dotted, escape, form_line, prose, worded
from bot.ui.sharing import share, shared_from, show_everyone

TITLES = 4
REIGNS = 6
CARD_SECTIONS = 2
CARD_STORY = 300
_GROUPS = {Kind.PLAYER: "Players' fighters", Kind.HOUSE: "The house", Kind.BEAST: "Beasts"}


def _heading(view: SheetView) -> Panel:
    fighter = view.who.fighter
    if fighter.bygone:
        known = dotted(f"Record **{fighter.record}**", form_line(view.form))
        return Panel(escape(fighter.name), f"{known}\nKnown only from the league's history.", Tint.QUIET)
    nobody = "" if fighter.school_id else "No player" if fighter.gone else "No player yet"  # a school is among the ties
    player = f"Played by {escape(fighter.player)}" if fighter.owner_id else fighter.player or nobody
    lines = [
        dotted(
            {Kind.PLAYER: player, Kind.HOUSE: "House fighter", Kind.BEAST: "Beast"}[fighter.kind],
            fighter.pronouns.label,
        ),
        ""
        if fighter.of_the_house
        else dotted(f"Record **{fighter.record}**", form_line(view.form), view.balance and bold(view.balance)),
        *(f"🏆 {bold(title)}" for title in view.titles),
        *map(worded, view.ties),
        f"⚠️ {worded(view.out)}" if view.out else "",
    ]
    return Panel(escape(fighter.name), "\n".join(filter(None, lines)), Tint.GOLD if view.titles else Tint.PLAIN)


def sheet(view: SheetView) -> Post:
    """Show all that is public about a fighter."""
    fighter, panel = view.who.fighter, _heading(view)
    if not fighter.bygone:
        panel.sections(view.sections).field("Story", prose(fighter.story)).portrait(fighter.name, view.who.portrait)
    others = (show_sheet(other.id).button(other.name) for other in view.others[:20])
    return panel.footer(view.league.name).post(*others, share_sheet(fighter.id).button("Share"))


def fighter_card(view: SheetView) -> Post:
    """Show a fighter off: the top of their sheet, above their portrait."""
    fighter, portrait, panel = view.who.fighter, view.who.portrait, _heading(view)
    if not fighter.bygone:
        panel.sections(view.sections[:CARD_SECTIONS]).field("Story", prose(clip(fighter.story, CARD_STORY)))
    panel.picture(Upload("portrait.png", portrait, f"Portrait of {fighter.name}") if portrait else None)
    return panel.footer(view.league.name).post()


@control("share-sheet")
async def share_sheet(interaction: Interaction, fighter_id: int) -> None:
    """Share a fighter's card."""
    shared_from(interaction)
    who = visit(interaction)
    await show_everyone(interaction, fighter_card(await roster.sheet(who, fighter_id)), who.office.now())


@control("sheet")
async def show_sheet(interaction: Interaction, fighter_id: int) -> None:
    """Open a fighter's sheet."""
    await reply(interaction, sheet(await roster.sheet(visit(interaction), fighter_id)), new=True)


def _group(listing: Listing) -> str:
    if listing.fighter.status is Status.DEAD:
        return "The fallen"
    return _GROUPS[listing.fighter.kind]


def _roster_line(listing: Listing) -> str:
    fighter = listing.fighter
    if fighter.of_the_house:
        return dotted(bold(fighter.name), escape(listing.condition))
    owner = escape(fighter.player or listing.group) or "no player"
    barred = listing.suspension and f"🚫 {listing.suspension}"
    lines = (dotted(bold(fighter.name), str(fighter.record), owner), aside(listing.condition), barred)
    return "\n".join(filter(None, lines))


def _page_note(page: int, count: int) -> str:
    return f"Page {page + 1} of {count}" if count > 1 else ""


def roster_page(view: RosterPage) -> Post:
    """Show a page of the roster."""
    advice = "" if view.has_players else "No player has a fighter yet. Be the first, with /fighter create."
    panel = Panel(f"{escape(view.league.name)}: roster", advice)
    for group, listings in groupby(view.listings, _group):
        panel.field(group, "\n".join(map(_roster_line, listings)))
    return panel.footer(_page_note(view.page, view.pages)).post(
        *pager(lambda n: show_roster(view.league.id, n), view.page, more=view.page + 1 < view.pages)
    )


@control("roster")
async def show_roster(interaction: Interaction, league_id: int, page: int) -> None:
    """Turn a page of the roster."""
    await reply(interaction, roster_page(await roster.roster(visit(interaction), league_id, page)))


def rank_line(rank: Rank) -> str:
    """Write one place of the rankings, with its figures under the name, where a phone has room for them."""
    moved = f"{'▲' if rank.moved > 0 else '▼'}{abs(rank.moved)}" if rank.moved else ""
    name = f"`{rank.place:>2}` {bold(rank.fighter.name)}{' 🏆' if rank.champion else ''}"
    figures = dotted(escape(rank.standing.text), str(rank.fighter.record), form_line(rank.form))
    return f"{dotted(name, moved)}\n\u2003\u2003{figures}"  # Discord would strip plain spaces


def rankings_page(league: League, ranks: Sequence[Rank], page: int = 0) -> Post:
    """Show a page of the rankings."""
    page, count, shown = paged(ranks, page, ROWS)
    body = "\n".join(map(rank_line, shown)) or "Nobody is ranked yet. Start with /fighter create."
    panel = Panel(f"{escape(league.name)}: rankings", body, Tint.GOLD)
    panel.footer(
        dotted(
            "Form is the last five results. Arrows are places moved in seven days. "
            f"After {league.settings.idle_days} days without a fight, a fighter drops out until their next.",
            _page_note(page, count),
        )
    )
    turning = pager(lambda n: show_rankings(league.id, n), page, more=page + 1 < count)
    return panel.post(*turning, share().button("Share") if ranks else None)


@control("rankings")
async def show_rankings(interaction: Interaction, league_id: int, page: int) -> None:
    """Turn a page of the rankings."""
    await reply(interaction, rankings_page(*await roster.rankings(visit(interaction), league_id), page))


def _spell_line(spell: Spell) -> str:
    reign = spell.reign
    since = f"{'awarded' if reign.awarded else 'won'} {reign.began_on:%d %b %Y}"
    return dotted(bold(spell.names), since, counted(spell.days, "day"), counted(reign.defences, "defence"))


def _title_lines(view: TitleView, most: int | None) -> str:
    current = [spell for spell in view.lineage if not spell.reign.ended_on]
    past = view.lineage[len(current) :]
    lines = [f"🏆 {_spell_line(current[0])}" if current else "Vacant"]
    lines += [f"⚠️ Idle for {view.days_idle} days"] if view.days_idle else []
    lines += [f"First contender: {bold(view.contender)}"] if view.contender else []
    return "\n".join(lines + [f"- {_spell_line(spell)}" for spell in past[:most]])


def titles_page(league: League, views: Sequence[TitleView], page: int = 0) -> Post:
    """Show a page of titles, each with its latest reigns."""
    page, count, shown = paged(views, page, TITLES)
    panel = Panel(
        f"{escape(league.name)}: titles",
        "" if views else "There are no titles yet. A GM can make one with /gm title create.",
        Tint.GOLD,
    )
    for view in shown:
        rank = ", ".join(filter(None, (view.title.belt, escape(view.title.division))))
        panel.field(f"{escape(view.title.name)} ({rank})", _title_lines(view, REIGNS))
    long = [view.title for view in shown if len(view.lineage) > REIGNS]
    lineages = [show_lineage(league.id, title.id).button(f"All of {title.name}") for title in long]
    return panel.footer(_page_note(page, count)).post(
        *pager(lambda n: show_titles(league.id, n), page, more=page + 1 < count),
        *lineages,
        share().button("Share") if views else None,
    )


@control("titles")
async def show_titles(interaction: Interaction, league_id: int, page: int) -> None:
    """Turn a page of the titles."""
    await reply(interaction, titles_page(*await titles.cabinet(visit(interaction), league_id), page))


@control("lineage")
async def show_lineage(interaction: Interaction, league_id: int, title_id: int) -> None:
    """Show every reign of one title."""
    _, views = await titles.cabinet(visit(interaction), league_id)
    lineage = "\n".join(_title_lines(view, None) for view in views if view.title.id == title_id)
    await reply(interaction, Panel("Lineage", lineage or "That title is gone.", Tint.GOLD).post(), new=True)
