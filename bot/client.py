"""The bot: it loads the cogs, keeps Discord's list of commands current, and keeps time."""

import asyncio
import hashlib
import json
import logging
import pkgutil
import signal
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands, tasks

import cogs
from bot.engine.errors import Refusal
from bot.league import postroom, timers
from bot.league.office import Office, Visit
from bot.league.timers import Scheduler
from bot.league.worker import Worker
from bot.store.database import Database
from bot.ui import funnel, news  # noqa: F401 (news declares renderers that no cog needs)
from bot.ui.courier import Courier
from bot.ui.options import DESCRIPTIONS, PERMISSIONS

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(seconds=30)


class Undercard(commands.AutoShardedBot):
    """Needs no privileged intent, and caches no members or messages."""

    def __init__(self, office: Office) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            max_messages=None,
            tree_cls=funnel.Tree,
        )
        self.office = office
        self.scheduler, self.courier = Scheduler(office), Courier(self, office)
        self._system = Visit(office)
        self._last_beat, self._was_online = office.now(), False
        self.add_listener(funnel.on_interaction)

    async def load_cogs(self) -> None:
        """Load every cog, and describe the options that mean the same everywhere."""
        for module in pkgutil.iter_modules(cogs.__path__, "cogs."):
            await self.load_extension(module.name)
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                given = {each.name: each.description for each in command.parameters}
                described = {name: DESCRIPTIONS[name] if text == "…" else text for name, text in given.items()}
                app_commands.describe(**described)(command)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        await self._sync_commands()
        await self._wake_up()
        self.office.listeners[:] = [self.nudge]
        self._keep_time.start()
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        log.info("Invite the bot with %s", discord.utils.oauth_url(self.application_id or 0, permissions=permissions))

    async def _sync_commands(self) -> None:
        """Send the commands only when they differ from those last sent, or Discord has lost some."""
        application_id = self.application_id or 0
        ours: Any = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([application_id, ours], sort_keys=True).encode()).hexdigest()
        unchanged = digest == await postroom.recall(self._system, "commands")
        if not unchanged or len(await self.http.get_global_commands(application_id)) != len(ours):
            await self.http.bulk_upsert_global_commands(application_id, ours)
            await postroom.remember(self._system, "commands", digest)
            log.info("Synced %d commands", len(ours))

    async def _wake_up(self) -> None:
        self._last_beat = self.office.now()
        if (gap := await timers.wake_up(self._system)) > timers.BRIEF_STOP:
            log.info("Out of reach for %s, so deadlines have moved by as much", gap)

    def nudge(self) -> None:
        """Fire the timers and send the posts that are due."""
        self.scheduler.nudge()
        self.courier.nudge()

    @tasks.loop(seconds=1)
    async def _keep_time(self) -> None:
        """Poll while connected. Time spent out of Discord's reach counts as downtime."""
        online = self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())
        try:
            if online and not self._was_online:
                await self._wake_up()
            self._was_online = online
            if online:
                self.nudge()
            if online and self.office.now() - self._last_beat >= HEARTBEAT:
                self._last_beat = self.office.now()
                await timers.heartbeat(self._system)
        except Exception:
            log.exception("The heartbeat could not be saved")

    async def stand_down(self) -> None:
        """Stop the timers and the delivery of posts."""
        self._keep_time.cancel()
        await self.scheduler.close()
        await self.courier.close()

    async def close(self) -> None:
        await self.stand_down()
        await super().close()


async def serve(token: str, path: Path) -> None:
    """Run the bot until it is told to stop."""
    worker = Worker()
    try:
        async with Database(path) as database, Undercard(Office(database, worker, discord.utils.utcnow)) as bot:
            log.info("Leagues are kept in %s", path)
            running = asyncio.create_task(bot.start(token))
            with suppress(NotImplementedError):  # Windows has no such handlers, and Ctrl+C cancels this task anyway
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
            with suppress(asyncio.CancelledError):
                await running
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused DISCORD_TOKEN. In the Developer Portal, open Bot, press Reset Token, "
            "and put the new token in .env."
        ) from None
    except (aiohttp.ClientConnectionError, discord.GatewayNotFound, discord.DiscordServerError) as error:
        raise Refusal(f"Discord cannot be reached ({error}). Check the connection, then try again.") from None
    finally:
        worker.close()
