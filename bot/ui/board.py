"""The board of standings and champions."""

from bot.engine.names import counted, listed
from bot.league.core.context import Visit
from bot.league.crowd import annals
from bot.league.gm import board
from bot.league.gm.board import Board, Champion
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.kit.posts import Panel, Tint
from bot.ui.kit.text import aside, bold, dotted, escape
from bot.ui.seasons import PODIUM, place_lines, show_season
from bot.ui.sheets import rank_line, show_rankings, show_titles

PLACES = 10
TITLES = 8  # with those, it always fits the one message that can be edited


def _champion_line(champion: Champion) -> str:
    if not (reign := champion.reign):
        return f"{escape(champion.title.name)}: vacant"
    holders = f"🏆 {escape(champion.title.name)}: {bold(listed(each.name for each in champion.holders))}"
    defences = counted(reign.defences, "defence") if reign.defences else ""
    return f"{holders}\n{aside(dotted(f'Since {reign.began_on.day} {reign.began_on:%b %Y}', defences))}"


def _with_the_rest(lines: list[str], total: int) -> str:
    return "\n".join([*lines, *([f"and {total - len(lines)} more"] if total > len(lines) else [])])


@renders(Board)
async def the_board(who: Visit, notice: Board) -> Revision:
    """Show the champions, and the top of the season's table and of the rankings."""
    view = await board.view(who, notice.league_id)
    league, champions = view.league, sorted(view.champions, key=lambda each: not each.reign)
    belts = _with_the_rest([_champion_line(each) for each in champions[:TITLES]], len(champions))
    places = _with_the_rest([rank_line(each) for each in view.ranks[:PLACES]], len(view.ranks))
    season = view.season
    table = (await annals.view_of(who, season.id)).table if season else ()
    podium = "\n".join(place_lines(enumerate(table[:PODIUM], 1)))
    post = (
        Panel(f"{escape(league.name)}: the board", tint=Tint.GOLD)
        .field("Champions", belts)
        .field(f"🏁 {escape(season.name)}" if season else "", podium)
        .field("Rankings", places or "Nobody is ranked yet. Start with /fighter create.")
        .footer("This board keeps itself current.")
        .post(
            show_rankings(league.id, 0).button("Rankings"),
            show_season(season.id, 0).button("Season") if season else None,
            show_titles(league.id, 0).button("Titles") if champions else None,
        )
    )
    return Revision(f"board:{league.id}", post, Manner.REPLACE)
