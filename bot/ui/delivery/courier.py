"""Delivery of the outbox: in order within a lane, with no lane waiting for one that is blocked."""

import asyncio
import logging
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import ParamSpec, TypeVar

import discord

from bot.engine.errors import Refusal
from bot.league import delivery
from bot.league.core.background import Pump
from bot.league.core.context import Office, Visit
from bot.league.core.on_screen import Receipt
from bot.league.core.usecase import UseCase
from bot.league.delivery import Parcel
from bot.store.database import Damaged, DiskFull
from bot.store.outbox import NO_THREAD, Place, Placement, thread_key
from bot.ui.delivery.failures import (
    THREAD_ARCHIVED,
    THREAD_LOCKED,
    insist,
    objection,
    passing,
    problem,
    stand_in,
    wait_asked,
)
from bot.ui.delivery.herald import Herald
from bot.ui.delivery.mail import RENDERERS, Manner, Revision
from bot.ui.delivery.reviser import Reviser, edit
from bot.ui.kit.funnel import report
from bot.ui.kit.posts import Post
from bot.ui.kit.text import clip, defuse

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

MOST_LANES = 40  # at a time, so that a backlog neither fills the memory nor crowds out the commands
MOST_PER_LEAGUE = 5  # so that one slow channel cannot take them all
_WORTH_A_LOOK = 10  # free lanes. With fewer, those in hand have most of a second's requests to make
_THREAD_EXISTS = 160004
_DAY = timedelta(days=1)  # a wait that seems longer is the work of a clock that was set back


@dataclass(frozen=True, slots=True)
class _Outcome:
    """What came of a letter: a card's new place, what it put on screen, and the message that it took away."""

    where: Placement | None = None
    receipt: Receipt | None = None
    removed: int | None = None


def _receipt(parcel: Parcel, post: Post, channel_id: int, message_ids: list[int], *, card: bool = False) -> Receipt:
    return Receipt(channel_id, message_ids, post.digest, parcel.as_of, card, parcel.veiled, drawn_at=parcel.taken_at)


class Courier:
    """A failure retries the post and never what caused it. A stable nonce keeps a retry from posting twice."""

    def __init__(self, client: discord.Client, office: Office) -> None:
        self._client, self._visit = client, Visit(office)
        self._watch = Pump[None](self._nudge_lanes, office.gap)
        self._lanes = Pump(self._drain)
        self._reviser = Reviser(client, self._visit)
        self._herald = Herald(client, self._visit)
        self.presses = self._reviser.presses
        self._leagues: dict[str, int] = {}
        self._no_threads_until: dict[int, datetime] = {}  # by channel
        self._closing = False

    def nudge(self) -> None:
        """Look for letters that are due, in the background."""
        self._watch.nudge(None)

    async def run_due(self) -> None:
        """Send all that is due and revise all that is stale, one at a time, and return when that is done."""
        while lanes := await delivery.lanes_due(self._visit, (), 1):
            await self._send_lane(*lanes)
        await self._reviser.run_due()

    async def close(self, grace: float = 0) -> None:
        """Stop, giving the posts that are on their way `grace` seconds to arrive. The rest stay in the outbox."""
        self._closing = True
        await self._watch.close()
        await self._reviser.close()
        await self._herald.close()
        await self._lanes.close(grace)

    async def _nudge_lanes(self, _: None) -> None:
        self._reviser.nudge()
        self._herald.nudge()
        if len(self._lanes.busy) > MOST_LANES - _WORTH_A_LOOK:
            return
        full = [league_id for league_id, lanes in self._shares().items() if lanes >= MOST_PER_LEAGUE]
        due = await delivery.lanes_due(self._visit, full, MOST_LANES)
        shares = self._shares()
        for lane, league_id in due.items():
            if shares[league_id] >= MOST_PER_LEAGUE:
                self.nudge()  # to look past this league
            elif lane not in self._lanes.busy and len(self._lanes.busy) < MOST_LANES:
                self._leagues[lane] = league_id
                shares[league_id] += 1
                self._lanes.nudge(lane)

    def _shares(self) -> Counter[int]:
        """Count each league's lanes in hand."""
        self._leagues = {lane: self._leagues[lane] for lane in self._lanes.busy}
        return Counter(self._leagues.values())

    async def _drain(self, lane: str) -> None:
        await self._send_lane(lane)
        self.nudge()

    async def _send_lane(self, lane: str) -> None:
        async with self._reviser.lock(lane):
            while not self._closing and (parcel := await self._next_parcel(lane)):
                letter = parcel.letter
                if parcel.held_until:
                    await self._record(delivery.hold, letter.id, parcel.held_until)
                    return
                try:
                    done = await self._deliver(parcel)
                except DiskFull:
                    raise
                except Exception as error:
                    why = problem(error)
                    log.warning("Post %d of league %d was not delivered. %s", letter.id, letter.league_id, why)
                    refused, wait = not passing(error), wait_asked(error)
                    await self._record(delivery.failed, letter.id, why, refused=refused, at_least=wait)
                    if letter.place is Place.DM:
                        continue  # it has left this lane, or is no longer due
                    return
                try:
                    more = await self._record(delivery.delivered, letter, done.where, done.receipt, done.removed)
                except Damaged:
                    raise
                except Exception as error:  # the post cannot be kept true, but must not be sent again
                    report(error, "recording a post")
                    more = await self._record(delivery.delivered, letter, done.where, None, done.removed)
                if not more:
                    return

    async def _next_parcel(self, lane: str) -> Parcel | None:
        try:
            return await delivery.next_parcel(self._visit, lane)
        except DiskFull:
            raise
        except Exception as error:
            report(error, "addressing a post")
            return await delivery.next_parcel(self._visit, lane, bare=True)

    async def _record(self, note: UseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Write down what Discord did, however long the disk is full. Forgetting it would mean posting again."""
        while True:
            try:
                return await note(self._visit, *args, **kwargs)
            except Damaged:
                raise
            except DiskFull:
                await asyncio.sleep(1)

    async def _deliver(self, parcel: Parcel) -> _Outcome:
        try:
            notice = parcel.notice
            if parcel.late:
                await self._record(delivery.make_up_time, parcel.letter)
            there = (parcel.thread or parcel).channel_id
            teller = replace(self._visit, channel_id=there, showing=parcel.league.id, telling=parcel.letter.action_id)
            rendered = await RENDERERS[type(notice)](teller, notice)
        except DiskFull:
            raise
        except Refusal:
            return _Outcome()
        except Exception as error:
            await self._stand_in(parcel, error)
            return _Outcome()
        if isinstance(rendered, Revision):
            return await self._supersede(parcel, rendered)
        if parcel.letter.place is Place.DM:
            await self._whisper(parcel, rendered)
            return _Outcome()
        receipt = await self._post(parcel, rendered)
        if notice.pinned:
            await self._pin(receipt)
        return _Outcome(receipt=replace(receipt, notice=notice))

    async def _pin(self, sent: Receipt) -> None:
        """Try once. The permission is optional and a channel's pins can be full, and neither may hold up the post."""
        try:
            await self._client.get_partial_messageable(sent.channel_id).get_partial_message(sent.message_ids[-1]).pin()
        except Exception as error:
            if not (passing(error) or isinstance(error, discord.HTTPException)):
                report(error, "pinning a post")

    async def _stand_in(self, parcel: Parcel, error: Exception) -> None:
        """Post a note in place of what cannot be drawn. It calls the players whom that would have called."""
        reference = report(error, "drawing a post")
        if parcel.letter.place is not Place.DM:
            called = await delivery.called(self._visit, parcel.letter)
            await self._post(parcel, stand_in(called))
            cause = f"A post was replaced by a note, since something went wrong on my side ({type(error).__name__})."
            await self._record(delivery.cut_short, parcel.letter, cause, reference)

    async def _supersede(self, parcel: Parcel, revision: Revision) -> _Outcome:
        post, key, removed = revision.post, revision.key, None
        earlier = parcel.earlier[key] if key in parcel.earlier else await delivery.placement(self._visit, key)
        if earlier and earlier.message_id and await self._revise(earlier, revision):
            if post and revision.manner is not Manner.REPLACE:
                return _Outcome(receipt=_receipt(parcel, post, earlier.channel_id, [earlier.message_id], card=True))
            removed = earlier.message_id
        if not post or revision.manner is Manner.EDIT_ONLY:
            return _Outcome(removed=removed)
        sent = replace(await self._post(parcel, post), card=True)
        where = Placement(
            league_id=parcel.league.id, key=revision.key, channel_id=sent.channel_id, message_id=sent.message_ids[-1]
        )
        return _Outcome(where, sent, removed)

    async def _revise(self, earlier: Placement, revision: Revision) -> bool:
        """Edit or delete an earlier message. Return whether Discord did so; if not, it is left to the reviser."""
        message = self._client.get_partial_messageable(earlier.channel_id).get_partial_message(earlier.message_id or 0)
        try:
            async with self.presses.lock(earlier.message_id or 0):
                pressed = self.presses.take(earlier.message_id or 0)
                if not revision.post or revision.manner is Manner.REPLACE:
                    await (edit(message, revision.stub) if revision.stub else message.delete())
                elif not pressed or pressed != revision.post.digest:
                    await edit(message, revision.post.split()[-1])
        except discord.HTTPException as error:
            if passing(error):
                raise
            return False
        return True

    async def _whisper(self, parcel: Parcel, post: Post) -> None:
        try:
            channel = await self._client.create_dm(discord.Object(parcel.letter.user_id or 0))
            await self._send(channel.id, parcel, post)
        except discord.HTTPException as error:
            if passing(error):  # closed DMs stop nothing: the notice waits in /me
                raise

    async def _post(self, parcel: Parcel, post: Post) -> Receipt:
        """Send to the match's thread if there is or should be one, or to a chosen channel, and else to the league's."""
        thread = parcel.thread
        if thread and thread.message_id != NO_THREAD:
            if sent := await self._try_sending(thread.channel_id, parcel, post):
                return sent
            await self._record(delivery.thread_lost, parcel.letter.match_id or 0)
            parcel = await self._next_parcel(parcel.letter.lane) or parcel
        if parcel.thread_name:
            thread_id = await self._open_thread(parcel)
            sent = await self._try_sending(thread_id, parcel, post) if thread_id else None
            where = Placement(
                league_id=parcel.league.id,
                key=thread_key(parcel.letter.match_id or 0),
                channel_id=thread_id or parcel.channel_id,
                message_id=None if sent else NO_THREAD,
            )
            await self._record(delivery.placed, where)
            if sent:
                return sent
        home = parcel.league.row.channel_id
        if parcel.channel_id != home:
            if sent := await self._try_sending(parcel.channel_id, parcel, post):
                return sent
            if not parcel.letter.channel_id:
                await self._record(delivery.channel_lost, parcel.league.id, parcel.letter.place)
        return await self._send(home, parcel, post)

    async def _try_sending(self, channel_id: int, parcel: Parcel, post: Post) -> Receipt | None:
        try:
            return await self._send(channel_id, parcel, post)
        except discord.HTTPException as error:
            if (error.status in (403, 404) and not objection(error)) or error.code in (THREAD_ARCHIVED, THREAD_LOCKED):
                return None
            raise

    async def _open_thread(self, parcel: Parcel) -> int | None:
        """Open a thread on the match's card, which gives it an id that a retry can find, or else on its own."""
        now = self._visit.office.now()
        self._no_threads_until = {key: end for key, end in self._no_threads_until.items() if now < end <= now + _DAY}
        if parcel.channel_id in self._no_threads_until:
            return None
        card = parcel.card if parcel.card and parcel.card.channel_id == parcel.channel_id else None
        try:
            guild = self._client.get_guild(parcel.league.row.guild_id)  # the client itself would search every guild
            known = guild.get_channel(parcel.channel_id) if guild else None
            channel = known or await self._client.fetch_channel(parcel.channel_id)
            if not isinstance(channel, discord.TextChannel):
                return None
            thread = await channel.create_thread(
                name=clip(defuse(parcel.thread_name), 100),
                message=discord.Object(card.message_id or 0) if card else None,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080 if parcel.league.game.turns else 60,
            )
        except discord.RateLimited as error:  # the fight is told in the channel, rather than minutes late
            self._no_threads_until[parcel.channel_id] = now + wait_asked(error)
            return None
        except discord.HTTPException as error:
            if passing(error):
                raise
            return card.message_id if card and error.code == _THREAD_EXISTS else None
        return thread.id

    async def _send(self, channel_id: int, parcel: Parcel, post: Post) -> Receipt:
        channel = self._client.get_partial_messageable(channel_id)

        async def send(number: int, part: Post) -> discord.Message:
            arguments = part.arguments()
            if part.reply_to and part.reply_to[0] == channel_id:
                answered = channel.get_partial_message(part.reply_to[1])
                arguments["reference"] = answered.to_reference(fail_if_not_exists=False)
            return await channel.send(**arguments, nonce=f"{parcel.nonce}-{number}")

        sent = [await insist(part, partial(send, number)) for number, part in enumerate(post.split())]
        if parcel.letter.place is not Place.DM and (loss := next((loss for _, loss in sent if loss), "")):
            await self._record(delivery.cut_short, parcel.letter, loss)
        return _receipt(parcel, post, channel_id, [message.id for message, _ in sent])
