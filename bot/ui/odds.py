"""The odds of a match."""

from bot.engine.names import counted
from bot.league.fights.matches import headline
from bot.league.fights.odds import Odds
from bot.ui.kit.posts import Panel, Post
from bot.ui.kit.text import aside, bar, bold, dotted, escape, worded
from bot.ui.sharing import share

BAR = 10
MOST_ENDINGS = 5
MOST_BARS = 8


def _percent(share: float) -> str:
    """Round a share, without calling anything certain or impossible on the strength of a sample."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def _chance(odds: Odds, side: int | None) -> str:
    share, name = odds.tally.share(side), "No winner" if side is None else odds.bout.side_name(side)
    margin = f" ± {odds.tally.margin(side):.1%}" if 0.01 <= share <= 0.99 else ""
    return f"{bold(name)}\n{bar(share, 1, BAR)} **{_percent(share)}**{margin}"


def _chances(odds: Odds) -> str:
    """List two sides as they were named, and more by their chances, the long shots in small print."""
    tally, sides = odds.tally, list(odds.bout.sides)
    if len(sides) > 2:
        sides.sort(key=lambda side: -tally.wins[side])
    barred: list[int | None] = [*sides[:MOST_BARS], *([None] if tally.wins[None] else [])]
    rest = ", ".join(f"{odds.bout.side_name(side)} {_percent(tally.share(side))}" for side in sides[MOST_BARS:])
    return "\n".join([*(_chance(odds, side) for side in barred), *([aside(rest)] if rest else [])])


def _how(odds: Odds, winner: int | None, ending: str) -> str:
    return escape(f"{'No winner,' if winner is None else odds.bout.side_name(winner)} by {ending}")


def _head_to_head(odds: Odds) -> str:
    record, (one, other) = odds.bout.history.record, (odds.bout.entrants[odds.bout.seats(n)[0]].name for n in (0, 1))
    if not record.fights:
        return escape(f"{one} and {other} have never met.")
    draws = f", with {counted(record.draws, 'draw')}" if record.draws else ""
    last = odds.bout.history.last_winner
    latest = "The last had no winner." if last is None else f"{(one, other)[last]} won the last."
    return worded(f"{one} {record.wins}, {other} {record.losses}{draws}. {latest}")


def _foregone(odds: Odds) -> str:
    lines = [
        f"If {bold(odds.bout.side_name(side))} moves first: {_how(odds, each.winner, each.ending)} in {each.length}."
        for side, each in enumerate(odds.foregone)
    ]
    opening = "This game has no dice, so it has no odds: after the toss, your choices decide it. On default moves:"
    teams = (
        ["The toss also sets the order within a team, which can change this."] if len(odds.bout.entrants) > 2 else []
    )
    return "\n".join([opening, *(f"- {line}" for line in lines), *teams])


def odds_card(odds: Odds) -> Post:
    """Show the chances with their margin, the likely endings and the past meetings."""
    tally, names = odds.tally, [odds.bout.side_name(side) for side in odds.bout.sides]
    title = f"🔮 {escape(headline(names))}"
    body = _foregone(odds) if odds.foregone else _chances(odds)
    panel = Panel(title, "\n".join([body, *map(aside, odds.hindrances)]))
    likeliest = [(ending, count / tally.bouts) for ending, count in odds.endings.most_common(MOST_ENDINGS)]
    panel.field(
        "Likely endings", "\n".join(f"**{_percent(share)}** {_how(odds, *ending)}" for ending, share in likeliest)
    )
    panel.field("Head to head", _head_to_head(odds) if len(names) == 2 else "")
    sampled = f"{counted(tally.bouts, 'bout')}, 95% margin" if tally.bouts else ""
    defaults = "Default orders" if tally.bouts and odds.league.game.turns else ""
    panel.footer(dotted(odds.kind.label, sampled, defaults, "From today's public sheets"))
    return panel.post(share().button("Share"))
