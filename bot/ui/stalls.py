"""One view for the shop, the training ground and the armoury, and the statement that pays for them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.engine.careers import Counter
from bot.engine.forms import Answers, Page, Pick
from bot.league.players import shop, wallet
from bot.league.players.shop import StallView, Ware
from bot.league.players.wallet import Statement
from bot.store.fighters import Fighter
from bot.ui.kit import phone
from bot.ui.kit.controls import PRIMARY, SECONDARY, SUCCESS, control, form, pager, require_current, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape, worded

BEST_SHELF = -1  # the first with something that can be bought
_FRAME = 90  # pixels of the shelf's heading and the list
_TITLES = {Counter.TRAIN: "Training", Counter.SHOP: "Shop", Counter.EQUIP: "Gear"}
_VERBS = {Counter.TRAIN: "Train", Counter.SHOP: "Buy", Counter.EQUIP: "Equip"}


def _ware_lines(ware: Ware, *, in_full: bool = False) -> str:
    head = dotted(f"{'🔒 ' if ware.closed else ''}{bold(ware.label)}", escape(ware.price))
    body = (worded(ware.brief),) if ware.brief and not in_full else (worded(ware.detail), aside(ware.closed))
    return "\n".join(filter(None, (head, *body)))


def _listing(wares: Sequence[Ware], *, in_full: bool = False) -> str:
    """List offers, and under them the meaning of their terms. A reason that closes them all is given once."""
    if wares[1:] and (reason := wares[0].closed) and all(each.closed == reason and not each.brief for each in wares):
        lines = (f"🔒 {_ware_lines(replace(ware, closed=''))}" for ware in wares)
        return "\n".join([aside(reason), *lines])
    glossary = " ".join(dict.fromkeys(meaning for ware in wares for meaning in ware.glossary))
    return "\n\n".join(filter(None, ("\n".join(_ware_lines(ware, in_full=in_full) for ware in wares), aside(glossary))))


def _pages(wares: Sequence[Ware], room: int) -> list[list[Ware]]:
    """Cut a shelf into pages that each take no more than `room` pixels of a phone."""
    pages: list[list[Ware]] = [[]]
    height = cache(phone.text_height)  # each try repeats most lines of the last
    for ware in wares:
        if pages[-1] and sum(map(height, _listing([*pages[-1], ware]).split("\n"))) > room:
            pages.append([])
        pages[-1].append(ware)
    return pages


def _deal(view: StallView, shelf: int, ware: Ware) -> Widget:
    fighter, counter = view.fighter, view.counter
    label = dotted("Sell" if ware.refund and counter is Counter.SHOP else _VERBS[counter], ware.price)
    bound = take(fighter.id, fighter.last_action, counter, shelf, ware.key)
    return bound.button(label, SUCCESS, disabled=bool(ware.closed))


def stall(view: StallView, shelf: int = BEST_SHELF, chosen: str = "", beside: str = "") -> Post:
    """Show one page of one shelf, or the offer that is chosen, with its button.

    Shelves and pages come and go, so one is known by the key of an offer on it, and by its place only if that has gone.
    """
    fighter, counter = view.fighter, view.counter
    title = f"{_TITLES[counter]}: {escape(fighter.name)}"
    head = [f"✅ {worded(change)}" for change in view.changes]
    head.append(dotted(view.balance and bold(view.balance), worded(view.summary)))
    if not view.wares:
        return Panel(title, "\n".join([*head, "There is nothing here for now."]), Tint.GOLD).post()
    if shelf == BEST_SHELF:
        shelf, beside = 0, beside or next((ware.key for ware in view.wares if not (ware.closed or ware.refund)), "")
    groups = list(dict.fromkeys(ware.group for ware in view.wares))
    shelf_of = {ware.key: groups.index(ware.group) for ware in view.wares}
    shelf = shelf_of.get(chosen or beside, min(shelf, len(groups) - 1))
    wares = [ware for ware in view.wares if ware.group == groups[shelf]]
    picks = [Pick(each.key, each.label, each.closed or dotted(each.price, each.detail)) for each in wares]
    chooser = choose(fighter.id, counter, shelf).select("Choose one", picks, chosen)
    shelves = [
        browse(fighter.id, counter, number, next(key for key, at in shelf_of.items() if at == number)).button(
            group, PRIMARY if number == shelf else SECONDARY
        )
        for number, group in enumerate(groups[:15])
    ]
    if ware := next((each for each in wares if each.key == chosen), None):
        body = "\n".join([*head, f"### {escape(ware.group)}", _listing([ware], in_full=True)])
        return Panel(title, body, Tint.GOLD).post(chooser, _deal(view, shelf, ware), *shelves)
    labels = [*(groups[:15] if groups[1:] else ()), "Previous", "Next"]
    pages = _pages(wares, phone.ROOM - phone.text_height("\n".join(head)) - phone.buttons_height(labels) - _FRAME)
    at = next((number for number, page in enumerate(pages) if any(each.key == beside for each in page)), 0)
    heading = dotted(escape(groups[shelf]), f"{at + 1} of {len(pages)}" if pages[1:] else "")
    return Panel(title, "\n".join([*head, f"### {heading}", _listing(pages[at])]), Tint.GOLD).post(
        chooser,
        *pager(
            lambda n: turn_page(fighter.id, counter, shelf, pages[n % len(pages)][0].key), at, more=at + 1 < len(pages)
        ),
        *(shelves if groups[1:] else ()),
    )


@control("browse")
async def browse(interaction: Interaction, fighter_id: int, counter: Counter, shelf: int, beside: str = "") -> None:
    """Open a counter, or turn to another of its shelves."""
    await reply(interaction, stall(await shop.browse(visit(interaction), fighter_id, counter), shelf, beside=beside))


@control("shelf-page")
async def turn_page(interaction: Interaction, fighter_id: int, counter: Counter, shelf: int, beside: str) -> None:
    """Turn to the page of an offer. A message cannot have this and a shelf's button under one id."""
    await browse.run(interaction, fighter_id, counter, shelf, beside)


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
    """Take an offer on the terms shown, which a change of world or of a setting alters without touching the fighter."""
    who = visit(interaction)
    view = await shop.browse(who, fighter_id, counter)
    if view.fighter.last_action == seen:  # otherwise `shop.take` says what has changed
        require_current(interaction, stall(view, shelf, key), f"Run {shop.COMMANDS[counter]} again.")
    await reply(interaction, stall(await shop.take(who, fighter_id, seen, counter, key, answers), shelf, beside=key))


def statement(view: Statement) -> Post:
    """Show a balance and a page of the lines behind it."""
    money, account = view.currency, view.account
    lines = [
        dotted(
            f"`{line.day:%d %b}` **{'+' if line.amount > 0 else ''}{money(line.amount)}** {escape(line.cause)}",
            worded(line.memo),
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
