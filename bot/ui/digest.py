"""The weekly digest."""

import re
from datetime import timedelta
from itertools import starmap

from discord.utils import remove_markdown

from bot.engine.names import counted
from bot.league import digest
from bot.league.core.context import Visit
from bot.league.digest import WeeklyDigest
from bot.league.fighters.roster import Rank
from bot.store.fighters import Fighter
from bot.ui import picks, seasons
from bot.ui.delivery.mail import renders
from bot.ui.kit.posts import Panel, Post
from bot.ui.kit.text import aside, bold, bullets, clip, dotted, escape, stamp

QUOTE_LIMIT = 200
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


def _mover(rank: Rank) -> str:
    return f"{'▲' if rank.moved > 0 else '▼'}{abs(rank.moved)} {bold(rank.fighter.name)}, now No. {rank.place}"


def _streak(fighter: Fighter) -> str:
    return f"{bold(fighter.name)} has {'won' if fighter.streak > 0 else 'lost'} {abs(fighter.streak)} in a row."


def _quote(name: str, prose: str) -> str:
    """Quote the start of a post. Its Markdown goes, since a cut could leave it open."""
    words = " ".join(remove_markdown(_SPOILER.sub("…", prose)).split())
    return f"> {escape(clip(words, QUOTE_LIMIT))}\n— {bold(name)}"


@renders(WeeklyDigest)
async def weekly_digest(who: Visit, notice: WeeklyDigest) -> Post:
    """Tell the league its week."""
    week, last = await digest.compose(who, notice), notice.until - timedelta(1)
    dates = f"{notice.since.day} {notice.since:%B} to {last.day} {last:%B %Y}"
    leader = f"{bold(week.leader.fighter.name)} tops the rankings." if week.leader else ""
    opening = dotted(dates, counted(week.fights, "fight") if week.fights else "")
    others = week.fights - len(week.results)
    panel = Panel(f"📰 The week in {escape(week.league.name)}", f"{opening}\n{leader}".strip())
    panel.field("🏆 Honours", bullets(week.honours))
    more = "\n" + aside(f"And {others} more in /match list.") if others else ""
    panel.field("⚔️ Results", bullets(week.results) + more)
    panel.field("⚡ Upsets", bullets(week.upsets))
    panel.field("📈 Movers", "\n".join(map(_mover, week.movers)))
    panel.field("🔥 Streaks", "\n".join(map(_streak, week.streaks)))
    panel.field(f"🏁 {escape(week.season)}", "\n".join(starmap(seasons.place_line, enumerate(week.season_leaders, 1))))
    panel.field("🎯 Best picks of the week", "\n".join(starmap(picks.tipster_line, enumerate(week.tipsters, 1))))
    panel.field("🎙️ In their own words", "\n".join(_quote(*each) for each in week.quotes))
    panel.field("📅 Coming up", "\n".join(dotted(escape(text), stamp(at) if at else "") for text, at in week.coming))
    return panel.post()
