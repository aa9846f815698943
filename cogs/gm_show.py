"""/gm show: planning a card and airing it."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.league.core import timetable
from bot.league.shows import airing, cards, fight_night, filling, planning, series, words
from bot.store.shows import Part, Repeat
from bot.ui import shows
from bot.ui.kit.controls import confirmation, hold
from bot.ui.kit.options import Suggested, group_of
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.shows import ShowName

WHICH = "Which show, if there are several"
WHEN = "In the league's zone, such as Friday 8pm"
REPEATS = [app_commands.Choice(name=each, value=each) for each in (*map(str, Repeat), series.NEVER)]

WaitingMatch = Transform[str, Suggested(lambda i, typed: cards.match_numbers(visit(i), typed))]
RecentRoleplay = Transform[str, Suggested(lambda i, typed: cards.roleplay_numbers(visit(i), typed))]
OnTheCard = Transform[str, Suggested(lambda i, typed: cards.segment_numbers(visit(i), i.namespace.show or "", typed))]


class Show(app_commands.Group, name="show", description="Plan and air shows"):
    """New matches come from /gm book, with its show option."""

    @app_commands.command()
    @app_commands.choices(
        kind=[app_commands.Choice(name=stage.value, value=stage.value) for stage in Stage], repeat=REPEATS
    )
    @app_commands.describe(
        name="What it is called", kind="Who sees it; house if left out", when=WHEN, repeat="How often"
    )
    async def create(
        self, interaction: Interaction, name: str, kind: str = Stage.HOUSE.value, when: str = "", repeat: str = ""
    ) -> None:
        """Plan a show."""
        who = visit(interaction)
        moment = await timetable.read_time(who, when) if when else None
        await reply(interaction, shows.edited(await planning.create(who, name, kind, moment, repeat)))

    @app_commands.command()
    @app_commands.choices(part=[app_commands.Choice(name=part.value, value=part.value) for part in Part])
    @app_commands.describe(
        show=WHICH,
        match="A match that waits",
        roleplay="A post, or its fighter",
        position="Its place; last if left out",
        text="A segment in your own words",
        part="Keep the text first or last",
    )
    async def add(
        self,
        interaction: Interaction,
        show: ShowName = "",
        match: WaitingMatch = "",
        roleplay: RecentRoleplay = "",
        position: int | None = None,
        text: str = "",
        part: str = "",
    ) -> None:
        """Put a match, a roleplay or your own words on a card."""
        who = visit(interaction)
        if not (text or part):
            await reply(interaction, shows.edited(await planning.add(who, show, match, roleplay, position)))
        elif match or roleplay:
            raise Refusal("Add one thing at a time: a match, a roleplay or text. Only text takes a part.")
        else:
            await reply(interaction, shows.edited(await words.add(who, show, text, position, part)))

    @app_commands.command()
    @app_commands.describe(segment="Its place on the card, or a fighter", show=WHICH)
    async def remove(self, interaction: Interaction, segment: OnTheCard, show: ShowName = "") -> None:
        """Take something off a card."""
        found, booked = await planning.removal(visit(interaction), show, segment)
        if booked:
            proceed = shows.confirm_removal(found.id, booked.id)
            consequence = f"Match #{booked.id} was booked for this show, and will be called off."
            await reply(interaction, confirmation(f"Take it off {found.name}?", consequence, proceed))
        else:
            await reply(interaction, shows.edited(await planning.remove(visit(interaction), show, segment)))

    @app_commands.command()
    @app_commands.describe(show=WHICH, matches="How many to add; 4 if left out")
    async def fill(self, interaction: Interaction, show: ShowName = "", matches: int = filling.USUAL_MATCHES) -> None:
        """Add call-outs, rematches and whoever is due a turn."""
        await reply(interaction, shows.edited(await filling.fill(visit(interaction), show, matches)))

    @app_commands.command()
    @app_commands.choices(repeat=REPEATS)
    @app_commands.describe(when=WHEN, show=WHICH, repeat="How often")
    async def schedule(self, interaction: Interaction, when: str = "", show: ShowName = "", repeat: str = "") -> None:
        """Set when a show airs."""
        who = visit(interaction)
        moment = await timetable.read_time(who, when) if when else None
        await reply(interaction, shows.edited(await planning.schedule(who, show, moment, repeat)))

    @app_commands.command()
    @app_commands.describe(when="Start it at this time, such as Sunday 7pm")
    async def night(self, interaction: Interaction, when: str = "") -> None:
        """Start or stop fight night, a weekly show that books itself."""
        who = visit(interaction)
        if when:
            await fight_night.start(who, None, await timetable.read_time(who, when))
        await reply(interaction, shows.night_controls(await fight_night.controls(who)))

    @app_commands.command()
    @app_commands.describe(show=WHICH)
    async def air(self, interaction: Interaction, show: ShowName = "") -> None:
        """Air a show now."""
        await reply(interaction, await airing.air(visit(interaction), show))

    @app_commands.command()
    @app_commands.describe(show=WHICH)
    async def cancel(self, interaction: Interaction, show: ShowName = "", reason: str = "") -> None:
        """Call a show off."""
        found, consequences = await planning.cancellation(visit(interaction), show)
        await reply(interaction, shows.cancellation(found, consequences, await hold(interaction, reason=reason)))


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Show())
