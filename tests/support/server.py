"""The real bot in simcord: people who type and click, and what they see."""

import itertools
import re
from contextlib import asynccontextmanager
from datetime import timedelta

import discord
import simcord
from discord import app_commands

from bot.client import Undercard
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office
from bot.store import audit


def _controls(parts):
    for part in (each if isinstance(each, dict) else each.to_dict() for each in parts):
        inner = part.get("components") or ([part["component"]] if "component" in part else [])
        yield from _controls(inner) if inner else [part]


def commands_of(server):
    return [each for each in server.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


class Seen:
    """A message as its reader sees it."""

    def __init__(self, message):
        self.message = message
        self.private = message.flags.ephemeral
        self.files = message.attachments
        self.controls = [each for each in _controls(message.components) if not each.get("disabled")]
        self.buttons = [each["label"] for each in self.controls if each["type"] == 2]
        parts = [message.content]
        for embed in message.embeds:
            parts += [embed.author.name, embed.title, embed.description]
            parts += [text for field in embed.fields for text in (field.name, field.value)] + [embed.footer.text]
        self.text = "\n".join(filter(None, parts))

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"


class Form:
    """A modal that is open."""

    def __init__(self, person, result):
        self._person, self._result = person, result
        self.title = result.modal["title"]
        self.inputs = {each["custom_id"]: each for each in _controls(result.modal["components"])}

    async def submit(self, **answers):
        """Change some inputs, and leave the rest as they were shown."""
        assert answers.keys() <= self.inputs.keys(), list(self.inputs)
        shown = {
            key: [option["value"] for option in each["options"] if option.get("default")]
            if "options" in each
            else each.get("value")
            for key, each in self.inputs.items()
        }
        values = {key: value for key, value in (shown | answers).items() if value}
        return self._person.answer(await self._person.actor.submit_modal(self._result, values))


class Person:
    """A member of the guild or, with no channel, a user in their DMs. Each act returns a `Seen` or a `Form`."""

    def __init__(self, actor, channel):
        self.actor, self.id, self.channel, self._where = actor, actor.id, channel, [channel] if channel else []

    @property
    def dm(self):
        return Person(self.actor.user, None)

    def at(self, channel):
        return Person(self.actor, channel)

    def answer(self, result):
        assert result.acknowledged, "the interaction got no answer"
        if result.modal:
            return Form(self, result)
        return Seen([result.response, *result.followups][-1])

    async def slash(self, command, /, **options):
        return self.answer(await self.actor.slash(*self._where, command, **options))

    async def suggest(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(*self._where, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def click(self, seen, label):
        """Press the first button whose label starts with these words."""
        found = [each for each in seen.controls if re.match(rf"{re.escape(label)}(\W|$)", each.get("label", ""))]
        assert found, f"no {label} button on {seen}"
        return self.answer(await self.actor.click(seen.message, custom_id=found[0]["custom_id"]))

    async def select(self, seen, label):
        """Pick the first entry, of any list, whose label starts with these words."""
        entries = [(each, option) for each in seen.controls for option in each.get("options", ())]
        found = [(each, option) for each, option in entries if option["label"].startswith(label)]
        assert found, f"no {label} among {[option['label'] for _, option in entries]}"
        menu, option = found[0]
        return self.answer(await self.actor.select(seen.message, [option["value"]], custom_id=menu["custom_id"]))

    async def buy(self, command, offer, shelf=None):
        """Take an offer from /shop, /fighter train or /fighter equip."""
        stall = await self.slash(command)
        chosen = await self.select(await self.click(stall, shelf) if shelf else stall, offer)
        return await self.click(chosen, chosen.buttons[0])

    async def read_story(self, match_id):
        """Return the whole story of a match."""
        pages = [await self.click(await self.slash("match view", id=str(match_id)), "Story")]
        while "Next" in pages[-1].buttons:
            pages.append(await self.click(pages[-1], "Next"))
        return "\n".join(page.text for page in pages)

    async def menu(self, name, message):
        return self.answer(await self.actor.context_menu(*self._where, name, message))


class Env(simcord.Env):
    """Looks every 2 ms for the bot to have come to rest. At simcord's 50, a test spends most of its time asleep."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.002})


class Server:
    """One guild with one channel, a GM and three players."""

    def __init__(self, database, worker):
        self._skipped, serial = timedelta(), itertools.count()
        self.office = Office(database, worker, self.now, lambda: f"{next(serial):032x}")
        self.env = None
        self.env = Env(Undercard(self.office), shard_count=1, settle_timeout=30)

    def now(self):
        return (self.env.now() if self.env else discord.utils.utcnow()) + self._skipped

    def furnish(self):
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.member("gm", self.managers)
        self.red, self.blue, self.green = map(self.member, ("red", "blue", "green"))

    def member(self, name, *roles):
        return Person(self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    async def found(self, game, *, name="The Pit", cast=True, **settings):
        """Create a league with no pacing and, as its `cast`, red's Brakka and blue's Solène."""
        self.templates = [template.name for template in GAMES[game].builder.templates]
        await self.gm.slash("league create", name=name, game=game)
        self.campaign = GAMES[game].campaign
        await self.set(**{"pacing": 0} | settings)
        if cast:
            await self.enter(self.red, "Brakka", 0)
            await self.enter(self.blue, "Solène", 1)

    async def set(self, **settings):
        for key, value in settings.items():
            assert f"Set {key}" in await self.gm.slash("league set", key=key, value=str(value))

    async def enter(self, person, name, template=0):
        if self.campaign:
            await person.slash(
                "school found", name=f"School of {name}"[:40], colour=f"#{person.id * 2654435761 % 2**24:06x}"
            )
        made = await person.slash("fighter create", name=name, template=self.templates[template])
        assert "Personalise" in made.buttons, made
        return made

    async def fight(self, **options):
        """Have Brakka challenge Solène, who accepts."""
        await self.red.slash("challenge", opponent="Solène", **options)
        return await self.blue.click(self.posted("Accept"), "Accept")

    def turn(self):
        """Return the player who is called to move in a duel, and the call."""
        prompt = self.posted("Flee")
        return next(
            each for each in (self.red, self.blue, self.green) if str(each.id) in prompt.message.content
        ), prompt

    async def move(self, label, post="Snow flies."):
        mover, prompt = self.turn()
        return await (await mover.click(prompt, label)).submit(post=post)

    async def neighbour(self, game):
        """Return the GM of a league in another guild."""
        guild = self.env.create_guild("Elsewhere")
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        gm = Person(
            guild.add_member(self.env.create_user("neighbour"), roles=[role]), guild.create_text_channel("ring")
        )
        await gm.slash("league create", name="The Ring", game=game)
        return gm

    async def wait(self, **span):
        """Let time pass with the bot running."""
        self._skipped += timedelta(**span)
        await self.env.advance_time(1)

    async def restart(self, **downtime):
        self._skipped += timedelta(**downtime)
        await self.env.restart_bot(Undercard(self.office))
        await self.wait()

    def public(self, channel=None):
        """Return what everyone can see in a channel or, by default, in the league's channel and its threads."""
        places = [channel] if channel else [self.channel, *self.channel.threads]
        messages = sorted((message for place in places for message in place.history()), key=lambda each: each.id)
        return [Seen(m) for m in messages if not m.flags.ephemeral and m.type is not discord.MessageType.pins_add]

    def posted(self, wanted):
        """Return the latest public message with this button or these words."""
        found = [seen for seen in self.public() if wanted in seen.buttons] or [s for s in self.public() if wanted in s]
        assert found, f"nothing public has {wanted!r}: {self.public()[-3:]}"
        return found[-1]


@asynccontextmanager
async def running(database, worker):
    """Yield a server with the bot in it, and check the database and its ledger at the end."""
    async with database:
        server = Server(database, worker)
        # `simcord.run` must end in the task that began it, and a fixture's teardown has a task of its own.
        await server.env.start()
        try:
            server.furnish()
            await server.wait()
            yield server
        finally:
            await server.env.shutdown()
        assert await database.read(audit.faults) == []
