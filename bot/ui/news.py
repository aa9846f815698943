"""The league's own voice: announcements, rulings, memorials and DMs."""

from bot.league.campaign.countdown import Countdown, LotOffer
from bot.league.core.context import Visit
from bot.league.core.notices import Announcement, Direct, Memorial, Ruling
from bot.league.fighters import roster
from bot.ui.delivery.mail import renders
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.text import bold, bullets, escape, mentions, prose, stamp, worded


@renders(LotOffer)
@renders(Countdown)
@renders(Announcement)
async def announcement(_: Visit, notice: Announcement) -> Post:
    """Post news: as a card if it has a title, or else as a line."""
    body = worded(notice.text) + (f" Until {stamp(notice.until, 'f')}." if notice.until else "")
    if notice.title:
        return Panel(escape(notice.title), body).post(pings=notice.pings)
    return Post(f"{mentions(notice.pings)} {body}".strip(), pings=notice.pings)


@renders(Ruling)
async def ruling(_: Visit, notice: Ruling) -> Post:
    """Post what a GM did, with the reason."""
    lines = [
        worded(notice.text),
        bullets(notice.details),
        f"**Reason:** {escape(notice.reason)}" if notice.reason else "",
    ]
    by = f"Ruling by {notice.gm}" + (", who has a fighter in this" if notice.interested else "")
    return Panel("", "\n".join(filter(None, lines)), Tint.GM).footer(by).post()


@renders(Memorial)
async def memorial(who: Visit, notice: Memorial) -> Post:
    """Remember a fighter who has died."""
    likeness = await roster.likeness_of(who, notice.fighter_id)
    fighter = likeness.fighter
    panel = Panel(f"🕯️ In memory of {escape(fighter.name)}", worded(notice.text), Tint.QUIET).field(
        "", prose(fighter.story)
    )
    return panel.portrait(fighter.name, likeness.portrait).post()


@renders(Direct)
async def direct(_: Visit, notice: Direct) -> Post:
    """Pass on a private notice."""
    return Post(f"{bold(notice.league)}\n{worded(notice.text)}\n-# Turn these off in /me.")
