"""Challenge and Stats in a member's menu, a newcomer's shortest way to a fight, and what a result leads on to."""

from collections.abc import Iterator

from bot.engine.careers import Counter
from bot.engine.forms import Answers, Page
from bot.league.fights import challenges
from bot.league.fights.records import MatchView
from bot.league.players import rivals, shop
from bot.ui.kit.controls import control, form
from bot.ui.kit.posts import Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.sheets import sheet
from bot.ui.stalls import stall


@control("member-stats")
async def show_stats(interaction: Interaction, user_id: int) -> None:
    """Show a member's fighter."""
    await reply(interaction, sheet(await rivals.sheet_of(visit(interaction), user_id)))


@control("member-challenge")
async def challenge_member(interaction: Interaction, user_id: int) -> None:
    """Challenge a member, in whichever league is meant."""
    await challenge.run(interaction, await rivals.league_of(visit(interaction)), user_id)


async def _ask_corners(interaction: Interaction, league_id: int, user_id: int) -> Page:
    return await rivals.challenge_form(visit(interaction), league_id, user_id)


@form("member-corners", _ask_corners)
async def challenge(interaction: Interaction, answers: Answers, league_id: int, user_id: int) -> None:
    """Challenge a member, once it is clear who fights."""
    await reply(interaction, await rivals.challenge(visit(interaction), league_id, user_id, answers))


@control("first-fight")
async def first_fight(interaction: Interaction, league_id: int) -> None:
    """Take on the house, by way of the form that makes a fighter."""
    who = visit(interaction)
    await reply(interaction, await challenges.fight_now(who, await rivals.first_fighter(who, league_id)), new=True)


@control("rematch")
async def rematch(interaction: Interaction, match_id: int) -> None:
    """Ask for the same match again."""
    await reply(interaction, await rivals.rematch(visit(interaction), match_id), new=True)


@control("shop-after")
async def go_shopping(interaction: Interaction, match_id: int) -> None:
    """Open the shop for whoever pressed, from a match's result."""
    who = visit(interaction)
    await reply(
        interaction, stall(await shop.browse(who, await rivals.own_fighter(who, match_id), Counter.SHOP)), new=True
    )


def next_things(view: MatchView) -> Iterator[Widget]:
    """Yield what a result leads on to."""
    league, match = view.league, view.match
    if not match.seems_played:
        return
    if Counter.SHOP in league.game.stalls and league.currency:
        yield go_shopping(match.id).button("Shop")
    rows = [corner.fighter for corner in view.corners]
    has_a_player = any(row.owner_id for row in rows)
    may_meet = league.settings.challenges != "off" and has_a_player and not any(row.gone for row in rows)
    if may_meet and rivals.repeatable(match, view.kind, (c.seat for c in view.corners)):
        yield rematch(match.id).button("Rematch")
