"""The bot: it loads the cogs, keeps Discord's list of commands current, and keeps time."""

import asyncio
import gc
import hashlib
import json
import logging
import pkgutil
import signal
import ssl
import sys
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.league import delivery
from bot.league.core import timers
from bot.league.core.background import Pump
from bot.league.core.context import Office, Visit
from bot.league.core.scheduler import Scheduler
from bot.league.core.worker import Worker
from bot.store.database import Damaged, Database
from bot.ui import application
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.failures import LONGEST_SLEEP
from bot.ui.delivery.pace import PacedConnector, sweep_seldom
from bot.ui.kit import funnel
from bot.ui.kit.options import DESCRIPTIONS
from bot.ui.kit.text import clip
from bot.ui.screens import load_screens
from bot.ui.ticker import Ticker

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=30)
GAP = 0.2  # seconds. Every commit asks for a look at each timer and at the outbox, and a busy bot need not oblige
GRACE = 4  # seconds for replies, and as many for posts, to get out when the bot is stopped
_TOKEN_REVOKED = 4004
_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, "
    "and put the new token in .env."
)
_UNTRUSTED = (
    "Python cannot verify Discord's certificate ({}). On macOS it has no root certificates until you run "
    "Install Certificates.command, in its folder under Applications. Elsewhere, check the system's date and its "
    "ca-certificates package."
)


class Undercard(commands.AutoShardedBot):
    """Needs no privileged intent, and caches no members or messages."""

    tree: funnel.Tree

    def __init__(self, office: Office) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_SLEEP,
            tree_cls=funnel.Tree,
        )
        self.office, office.has_audience = office, True
        self.scheduler, self.courier = Scheduler(office), Courier(self, office)
        self._system = Visit(office)
        self._rounds = Pump[None](self._make_rounds)
        self._last_beat, self._in_touch_at = office.now(), time.time()
        self._ticker = Ticker(self._keep_time)
        sweep_seldom(self.http)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Hand presses to the tree. As a listener it would cost every command and autocomplete a task too."""
        if event_name == "interaction" and args[0].type in funnel.PRESSES:
            self._schedule_event(self.tree.on_interaction, "on_interaction", *args)
        super().dispatch(event_name, *args, **kwargs)

    async def load_cogs(self) -> None:
        """Load every screen and cog, and describe the options that mean the same everywhere."""
        load_screens()
        for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
            await self.load_extension(module.name)
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                given = {each.name: each.description for each in command.parameters}
                described = {name: DESCRIPTIONS[name] if text == "…" else text for name, text in given.items()}
                app_commands.describe(**described)(command)

    async def login(self, token: str) -> None:
        self.http.connector = PacedConnector()
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        await self._sync_commands()
        await self._wake_up()
        self.office.listeners[:] = [self.nudge]
        self.office.check_clock = self._check_clock
        self._ticker.start()
        log.info("Invite the bot with %s", application.invite(self.application_id or 0))
        for fault in application.faults(self.application) if self.application else ():
            log.warning("In the Developer Portal: %s", fault)

    async def _sync_commands(self) -> None:
        """Send the commands only when they differ from those last sent, or Discord has lost some."""
        application_id = self.application_id or 0
        ours: Any = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([application_id, ours], sort_keys=True).encode()).hexdigest()
        unchanged = digest == await delivery.recall(self._system, "commands")
        if not unchanged or len(await self.http.get_global_commands(application_id)) != len(ours):
            await self.http.bulk_upsert_global_commands(application_id, ours)
            await delivery.remember(self._system, "commands", digest)
            log.info("Synced %d commands", len(ours))

    async def _wake_up(self) -> None:
        gap = await timers.wake_up(self._system)
        if gap < -timers.BRIEF_STOP:
            log.warning("The clock has gone back by %s, so deadlines have come back by as much", -gap)
        elif gap > timers.LONG_STOP:
            log.warning(
                "Out of reach for %s, so deadlines have moved by as much and calendars have stood still. "
                "If the clock is wrong, put it right within a day, and all will come back",
                gap,
            )
        elif gap > timers.BRIEF_STOP:
            log.info("Out of reach for %s, so deadlines have moved by as much", gap)
        self._last_beat, self._in_touch_at = self.office.now(), time.time()

    def _out_of_touch(self, span: timedelta) -> bool:
        return abs(time.time() - self._in_touch_at) > span.total_seconds()

    async def _check_clock(self) -> None:
        """Let no action see a leap of the clock before the next round would."""
        if self._out_of_touch(timers.BRIEF_STOP if self._online else timers.LONG_STOP):
            await self._wake_up()

    @property
    def _online(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def nudge(self) -> None:
        """Fire the timers and send the posts that are due."""
        self._rounds.nudge(None)

    async def _make_rounds(self, _: None) -> None:
        """After a spell offline, asleep or with a full disk, no timer fires until the deadlines have moved."""
        self.courier.nudge()
        if self._out_of_touch(timers.BRIEF_STOP):
            if not self._online:
                return
            await self._wake_up()
        self.scheduler.nudge()
        if self.office.now() - self._last_beat >= HEARTBEAT and self._online:
            await timers.heartbeat(self._system)
            self._last_beat, self._in_touch_at = self.office.now(), time.time()

    async def _keep_time(self) -> None:
        if self._online:
            self.nudge()

    async def on_ready(self) -> None:
        """Tell the operator that all is well."""
        log.info("Ready, on %s", counted(len(self.guilds), "server"))

    async def close(self) -> None:
        """Take no more interactions, and finish what is in hand."""
        self._ticker.cancel()
        for shard in self.shards.values():
            await shard.disconnect()
        await self.tree.finish(GRACE)
        await self.stop_work(GRACE)
        await super().close()

    async def stop_work(self, grace: float = 0) -> None:
        """Fire no more timers, and give the posts that are on their way `grace` seconds to arrive."""
        await self._rounds.close()
        await self.scheduler.close()
        await self.courier.close(grace)


async def _set_aside_the_cache(_shard_id: int) -> None:
    """Spare the collector every channel and role, which stalls it for half a second at a few thousand guilds."""
    gc.unfreeze()  # a new session replaces the last one's cache
    gc.collect()
    gc.freeze()


async def serve(token: str, path: Path) -> None:
    """Run the bot until it is told to stop."""
    for handler in logging.getLogger().handlers:
        handler.addFilter(funnel.without_inputs)
    gc.set_threshold(20_000)  # most of what an interaction makes is gone before a collection need look at it
    sys.setswitchinterval(0.0003)  # SQLite lets go of the GIL at every row, and would wait up to 5 ms to get it back
    worker = Worker()
    try:
        async with (
            Database(path) as database,
            Undercard(Office(database, worker, discord.utils.utcnow, gap=GAP)) as bot,
        ):
            log.info("Leagues are kept in %s", path)
            bot.add_listener(_set_aside_the_cache, "on_shard_ready")
            running = asyncio.create_task(bot.start(token))
            database.on_damage = running.cancel
            with suppress(NotImplementedError):  # Windows has no such handlers, and Ctrl+C cancels this task anyway
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
            with suppress(asyncio.CancelledError, Damaged):
                await running
        if database.damage:
            raise Refusal(database.damage)
    except discord.LoginFailure:
        raise Refusal(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise Refusal(_BAD_TOKEN if error.code == _TOKEN_REVOKED else f"Discord hung up: {error}.") from None
    except discord.RateLimited as error:
        raise Refusal(f"Discord has limited this bot. Start it again in {error.retry_after:.0f} seconds.") from None
    except ssl.CertificateError as error:
        raise Refusal(_UNTRUSTED.format(getattr(error, "certificate_error", error))) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound, discord.HTTPException) as error:
        cause = clip(" ".join(str(error).split()), 200) or "it timed out"
        raise Refusal(f"Discord cannot be reached ({cause}). Check the connection, then try again.") from None
    finally:
        worker.close()
