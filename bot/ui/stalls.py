"""One view for the shop, the training ground and the armoury, and the statement that pays for them."""

from bot.engine.careers import Counter
from bot.engine.forms import Answers, Page, Pick
from bot.league.players import shop, wallet
from bot.league.players.shop import StallView, Ware
from bot.league.players.wallet import Statement
from bot.store.fighters import Fighter
from bot.ui.kit.controls import PRIMARY, SECONDARY, SUCCESS, control, form, pager, selected
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape

BEST_SHELF = -1  # the first with something that can be bought
_TITLES = {Counter.TRAIN: "Training", Counter.SHOP: "Shop", Counter.EQUIP: "Gear"}
_VERBS = {Counter.TRAIN: "Train", Counter.SHOP: "Buy", Counter.EQUIP: "Equip"}


def _ware_lines(ware: Ware) -> str:
    head = dotted(f"{'🔒 ' * bool(ware.closed)}{bold(ware.label)}", escape(ware.price))
    return "\n".join(filter(None, (head, escape(ware.detail), aside(ware.closed)))) + "\n"


def stall(view: StallView, shelf: int = BEST_SHELF, chosen: str = "", beside: str = "") -> Post:
    """Show one shelf, with a button for the offer that is chosen.

    Shelves come and go, so one is known by the key of an offer on it, and by its place only if that offer has gone.
    """
    fighter, counter = view.fighter, view.counter
    groups = list(dict.fromkeys(ware.group for ware in view.wares))
    if shelf == BEST_SHELF:
        shelf = next((groups.index(ware.group) for ware in view.wares if not (ware.closed or ware.refund)), 0)
    shelf_of = {ware.key: groups.index(ware.group) for ware in view.wares}
    shelf = shelf_of.get(chosen or beside, min(shelf, max(len(groups) - 1, 0)))
    wares = [ware for ware in view.wares if ware.group == groups[shelf]]
    ware = next((each for each in wares if each.key == chosen), None)
    lines = [
        *(f"✅ {escape(change)}" for change in view.changes),
        dotted(view.balance and bold(view.balance), escape(view.summary)),
    ]
    lines += (
        ["", f"### {escape(groups[shelf])}", *map(_ware_lines, [ware] if ware else wares)]
        if wares
        else ["There is nothing here for now."]
    )
    panel = Panel(
        f"{_TITLES[counter]}: {escape(fighter.name)}", "\n".join(lines).replace("\n\n###", "\n###"), Tint.GOLD
    )
    picks = [Pick(each.key, each.label, each.closed or dotted(each.price, each.detail)) for each in wares]
    deal = None
    if ware:
        label = dotted("Sell" if ware.refund and counter is Counter.SHOP else _VERBS[counter], ware.price)
        deal = take(fighter.id, fighter.last_action, counter, shelf, ware.key).button(
            label, SUCCESS, disabled=bool(ware.closed)
        )
    shelves = [
        browse(fighter.id, counter, number, next(key for key, at in shelf_of.items() if at == number)).button(
            group, PRIMARY if number == shelf else SECONDARY
        )
        for number, group in enumerate(groups[:15])
    ]
    chooser = choose(fighter.id, counter, shelf).select("Choose one", picks, chosen) if picks else None
    return panel.post(chooser, deal, *shelves * (len(groups) > 1 or bool(ware)))


@control("browse")
async def browse(interaction: Interaction, fighter_id: int, counter: Counter, shelf: int, beside: str = "") -> None:
    """Open a counter, or turn to another of its shelves."""
    await reply(interaction, stall(await shop.browse(visit(interaction), fighter_id, counter), shelf, beside=beside))


@control("choose")
async def choose(interaction: Interaction, fighter_id: int, counter: Counter, shelf: int) -> None:
    """Look at one offer."""
    view = await shop.browse(visit(interaction), fighter_id, counter)
    await reply(interaction, stall(view, shelf, selected(interaction)))


async def _ask_offer(
    interaction: Interaction, fighter_id: int, _seen: int, counter: Counter, _shelf: int, key: str, /
) -> Page:
    return await shop.offer_form(visit(interaction), fighter_id, counter, key)


@form("take", _ask_offer)
async def take(
    interaction: Interaction, answers: Answers, fighter_id: int, seen: int, counter: Counter, shelf: int, key: str
) -> None:
    """Take an offer."""
    await reply(
        interaction,
        stall(await shop.take(visit(interaction), fighter_id, seen, counter, key, answers), shelf, beside=key),
    )


def statement(view: Statement) -> Post:
    """Show a balance and a page of the lines behind it."""
    money, account = view.currency, view.account
    lines = [
        dotted(
            f"`{line.day:%d %b}` **{'+' * (line.amount > 0)}{money(line.amount)}** {escape(line.cause)}",
            escape(line.memo),
        )
        for line in view.lines
    ]
    held = [f"A further {money(view.held)} is held for your open bids."] if view.held else []
    body = "\n".join([f"### {money(account.balance)}", *held, *(lines or ["No money has moved yet."])])
    panel = Panel(f"Wallet: {escape(account.name)}", body, Tint.GOLD).footer(
        f"Page {view.page + 1} of {view.pages}, newest first"
    )
    fighter_id = account.id if isinstance(account, Fighter) else 0
    return panel.post(
        *pager(lambda n: turn_statement(view.league.id, fighter_id, n), view.page, more=view.page + 1 < view.pages)
    )


@control("statement")
async def turn_statement(interaction: Interaction, league_id: int, fighter_id: int, page: int) -> None:
    """Turn a page of a statement."""
    await reply(interaction, statement(await wallet.statement(visit(interaction), fighter_id or None, page, league_id)))
