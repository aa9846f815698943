"""Delivery of the outbox: in order within a lane, with no lane waiting for one that is blocked."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from typing import ParamSpec

import aiohttp
import discord

from bot.engine.errors import Refusal
from bot.league import delivery
from bot.league.core.background import Pump
from bot.league.core.context import Office, Visit
from bot.league.core.usecase import UseCase
from bot.league.delivery import Parcel
from bot.store.database import DiskFull
from bot.store.outbox import NO_THREAD, Place, Placement, thread_key
from bot.ui.delivery.mail import RENDERERS, Manner, Revision
from bot.ui.kit.funnel import report
from bot.ui.kit.posts import Post
from bot.ui.kit.text import clip, defuse

P = ParamSpec("P")

log = logging.getLogger(__name__)

MOST_LANES = 40  # at a time, so that a backlog neither fills the memory nor crowds out the commands
MOST_PER_LEAGUE = 5  # so that one slow channel cannot take them all
_THREAD_EXISTS = 160004
_THREAD_SHUT = (50083, 160005)


def _passing(error: Exception) -> bool:
    """Say whether trying again could help without anyone's mending anything."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


def _problem(error: Exception) -> str:
    if isinstance(error, discord.Forbidden):
        return "I may not post there: I need View Channel, Send Messages, Embed Links and Attach Files."
    if isinstance(error, discord.NotFound):
        return "The channel is gone."
    if _passing(error):
        return "Discord is not answering."
    return f"Something went wrong on my side, under the reference {report(error, 'delivering a post')}."


class Courier:
    """A failure retries the post and never what caused it. A stable nonce keeps a retry from posting twice."""

    def __init__(self, client: discord.Client, office: Office) -> None:
        self._client, self._visit = client, Visit(office)
        self._watch = Pump[None](self._nudge_lanes)
        self._lanes = Pump(self._drain)
        self._leagues: dict[str, int] = {}
        self._closing = False

    def nudge(self) -> None:
        """Look for letters that are due, in the background."""
        self._watch.nudge(None)

    async def close(self, grace: float = 0) -> None:
        """Stop, giving the posts that are on their way `grace` seconds to arrive. The rest stay in the outbox."""
        self._closing = True
        await self._watch.close()
        await self._lanes.close(grace)

    async def _nudge_lanes(self, _: None) -> None:
        if len(self._lanes.busy) >= MOST_LANES:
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
        while not self._closing and (parcel := await delivery.next_parcel(self._visit, lane)):
            letter = parcel.letter
            try:
                where = await self._deliver(parcel)
            except Exception as error:
                problem = _problem(error)
                log.warning("Post %d of league %d was not delivered. %s", letter.id, letter.league_id, problem)
                await self._record(delivery.failed, letter.id, problem, refused=not _passing(error))
                break
            await self._record(delivery.delivered, letter, where)
        self.nudge()

    async def _record(self, note: UseCase[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Write down what Discord did, however long the disk is full. Forgetting it would mean posting again."""
        while True:
            with suppress(DiskFull):
                return await note(self._visit, *args, **kwargs)
            await asyncio.sleep(1)

    async def _deliver(self, parcel: Parcel) -> Placement | None:
        notice = parcel.notice
        try:
            rendered = await RENDERERS[type(notice)](self._visit, notice)
        except Refusal:
            return None
        if isinstance(rendered, Post):
            await (self._whisper(parcel, rendered) if parcel.letter.place is Place.DM else self._post(parcel, rendered))
            return None
        earlier = await delivery.placement(self._visit, rendered.key)
        if earlier and await self._revise(earlier, rendered):
            return None
        if not rendered.post or rendered.manner is Manner.EDIT_ONLY:
            return None
        sent = await self._post(parcel, rendered.post)
        return Placement(league_id=parcel.league.id, key=rendered.key, channel_id=sent.channel.id, message_id=sent.id)

    async def _revise(self, earlier: Placement, revision: Revision) -> bool:
        """Edit or delete an earlier message. Return whether that was all there was to do."""
        message = self._client.get_partial_messageable(earlier.channel_id).get_partial_message(earlier.message_id or 0)
        try:
            if revision.post and revision.manner is not Manner.REPLACE:
                await message.edit(**revision.post.split()[-1].arguments(editing=True))
                return True
            await (message.edit(**revision.stub.arguments(editing=True)) if revision.stub else message.delete())
        except discord.HTTPException as error:
            if _passing(error):
                raise
        return False

    async def _whisper(self, parcel: Parcel, post: Post) -> None:
        with suppress(discord.HTTPException):  # closed DMs stop nothing: the notice waits in /me
            channel = await self._client.create_dm(discord.Object(parcel.letter.user_id or 0))
            await self._send(channel.id, parcel, post)

    async def _post(self, parcel: Parcel, post: Post) -> discord.Message:
        """Send to the match's thread if there is or should be one, or to a chosen channel, and else to the league's."""
        thread = parcel.thread
        if thread and thread.message_id != NO_THREAD:
            if sent := await self._try_sending(thread.channel_id, parcel, post):
                return sent
            await self._record(delivery.thread_lost, parcel.letter.match_id or 0)
            parcel = await delivery.next_parcel(self._visit, parcel.letter.lane) or parcel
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
            await self._record(delivery.channel_lost, parcel.league.id, parcel.letter.place)
        return await self._send(home, parcel, post)

    async def _try_sending(self, channel_id: int, parcel: Parcel, post: Post) -> discord.Message | None:
        try:
            return await self._send(channel_id, parcel, post)
        except discord.HTTPException as error:
            if error.status in (403, 404) or error.code in _THREAD_SHUT:
                return None
            raise

    async def _open_thread(self, parcel: Parcel) -> int | None:
        """Open a thread on the match's card, which gives it an id that a retry can find, or else on its own."""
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
        except discord.HTTPException as error:
            if _passing(error):
                raise
            return card.message_id if card and error.code == _THREAD_EXISTS else None
        return thread.id

    async def _send(self, channel_id: int, parcel: Parcel, post: Post) -> discord.Message:
        channel = self._client.get_partial_messageable(channel_id)
        sent = [
            await channel.send(**part.arguments(), nonce=f"{parcel.nonce}-{n}") for n, part in enumerate(post.split())
        ]
        message: discord.Message = sent[-1]
        return message
