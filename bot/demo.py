"""`undercard demo`: the real cogs on a temporary database, in simcord's imitation of Discord."""

import asyncio
import itertools
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import discord
import simcord

from bot import demo_campaign, demo_clock, demo_crowd
from bot.client import Undercard
from bot.engine.content import Content, load
from bot.engine.dice import fingerprint
from bot.engine.errors import Refusal
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office, Visit
from bot.league.core.league import LeagueSettings
from bot.league.core.notices import Announcement, Welcome
from bot.league.core.scheduler import Scheduler
from bot.league.core.session import Action
from bot.league.core.usecase import action
from bot.league.core.worker import Worker
from bot.league.crowd import seasons
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.gm import calendar, settings, setup, titles
from bot.league.gm.settings import Directory
from bot.league.players import creation, editing
from bot.store import leagues, outbox
from bot.store.actions import Weight
from bot.store.database import Database

OWN_STAGING = {"schools": demo_campaign.stock}  # games that a script of fighters and fights cannot stage
PEOPLE = ("Red", "Blue", "GM")
SETTLE_SECONDS = 30


class Extra(Content):
    """One of the fighters that the demo starts with."""

    name: str
    player: str
    pronouns: str
    story: str


class Script(Content):
    """A demo league: its cast, its title, and what to try in it."""

    league: str
    title: str = ""
    fighters: tuple[Extra, ...] = ()
    opener: str = ""  # the type of a match among all of them, which the demo opens on
    tips: list[str]


@dataclass(frozen=True, slots=True)
class Stage:
    """A running demo."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    people: dict[str, simcord.MemberActor]


@action
def _raise_curtain(act: Action) -> None:
    """Drop the posts of the league's made-up past."""
    outbox.discard_league(act.db, act.league.id)
    act.log("Opened the demo.", Weight.FINAL)
    act.post(Welcome(league_id=act.league.id))
    demo_campaign.recap(act)


@action
def _give_tips(act: Action, tips: list[str]) -> None:
    act.log("Listed things to try.", Weight.FINAL)
    leagues.put_setting(act.db, act.league.id, "pacing", LeagueSettings().pacing)
    act.post(Announcement(title="Things to try", text="\n".join(f"• {tip}" for tip in tips)))


async def _stock(visits: dict[str, Visit], game: str, script: Script) -> None:
    """Give the league fighters, a past and a champion, through the same use cases that commands call."""
    gm, names = visits["GM"], [extra.name for extra in script.fighters]
    for extra, template in zip(script.fighters, GAMES[game].builder.templates, strict=False):
        who = visits[extra.player]
        made = await creation.from_template(who, extra.name, template.name)
        await editing.edit(who, made.fighter.id, editing.PROFILE, {"pronouns": extra.pronouns, "story": extra.story})
    await seasons.start(gm)
    for one, other in () if GAMES[game].turns else zip(names, names[1:] + names[:1], strict=True):
        await booking.book(gm, Booking(one, other))
        await demo_crowd.fans_pick(visits)
        await Scheduler(gm.office).run_due()
        await calendar.advance(gm, 7)
    await titles.create(gm, script.title, "world")
    await titles.award(gm, script.title, names[1])


async def _first_scene(env: simcord.Env, visits: dict[str, Visit], script: Script) -> None:
    """Fill the channel with what has just happened, and then with what there is to press."""
    gm, names = visits["GM"], [extra.name for extra in script.fighters]
    await demo_crowd.turn_the_season(gm)
    await env.advance_time(1)  # each lane is sent apart, so this keeps the posts in order
    if script.opener:
        await booking.book(gm, Booking(names[0], names[1], script.opener, others=", ".join(names[2:])))
        await demo_crowd.fans_pick(visits)
        await Scheduler(gm.office).run_due()
        await env.advance_time(1)
    await demo_crowd.put_up_a_card(visits, names)
    await demo_crowd.open_a_rumble(visits)
    await env.advance_time(1)


@asynccontextmanager
async def staged(game: str, world: str = "") -> AsyncIterator[Stage]:
    """Start the bot in a stocked league."""
    script, worker = load("demo.toml", dict[str, Script])[world or game], Worker()
    with tempfile.TemporaryDirectory(prefix="undercard-") as folder:
        async with Database(Path(folder) / "demo.db") as database:
            bot = Undercard(Office(database, worker, discord.utils.utcnow))
            try:
                async with simcord.run(bot, shard_count=1, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
                    try:
                        yield await _set_stage(env, bot, game, world, script)
                    finally:
                        await bot.stop_work()  # simcord ends only the work that it started, and not the host's
            finally:
                worker.close()


async def _set_stage(env: simcord.Env, bot: Undercard, game: str, world: str, script: Script) -> Stage:
    env.backend.bot_user.name = "Undercard"
    del bot.tree.on_error  # simcord's wrapper takes a refusal for a crash, and its page then doubts the command
    guild = env.create_guild("Undercard demo")
    channel = guild.create_text_channel(game)
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    people = {name: guild.add_member(env.create_user(name), roles=[role] if name == "GM" else []) for name in PEOPLE}
    fans = {name: guild.add_member(env.create_user(name)) for name in demo_crowd.FANS}
    bot.office.clock = env.now
    serial = itertools.count()  # so that the made-up past is the same every time
    backstage = replace(
        bot.office, listeners=[], has_audience=False, secret=lambda: fingerprint(str(next(serial)))[:32]
    )
    visits = {
        name: Visit(backstage, who.id, name, guild_id=guild.id, channel_id=channel.id, manages_guild=name == "GM")
        for name, who in (people | fans).items()
    }
    await setup.create(visits["GM"], script.league, game, world=world)
    # The page shows one channel, and opens on stories that have been told already.
    for key, value in (("threads", "off"), ("pacing", "0"), ("rumble_cooldown", "0")):
        await settings.change(visits["GM"], key, value, Directory())
    await (OWN_STAGING[game](visits) if game in OWN_STAGING else _stock(visits, game, script))
    await Scheduler(backstage).run_due()
    await demo_clock.catch_up(env, visits["GM"])
    await _raise_curtain(visits["GM"])
    if game not in OWN_STAGING:
        await _first_scene(env, visits, script)
    await _give_tips(visits["GM"], script.tips)
    await env.advance_time(1)
    return Stage(env, channel, people)


async def host(game: str, port: int, announce: Callable[[str], None], *, browser: bool, world: str = "") -> None:
    """Serve the demo on this machine until it is closed."""
    async with staged(game, world) as stage:
        try:
            async with stage.env.preview(
                stage.channel, viewers=list(stage.people.values()), layout="channel", port=port or None
            ) as page:
                announce(f"The demo is at {page.url}\nPress Ctrl+C to end it. Nothing is kept.")
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                clock = asyncio.create_task(demo_clock.keep_time(stage.env, cast("Undercard", stage.env.bot), page))
                try:
                    await page.wait_closed()
                finally:
                    clock.cancel()
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The demo could not start: {error}") from None
