"""/help and the list of settings."""

from functools import cache

from bot.engine.content import Content, load
from bot.engine.forms import Pick
from bot.engine.names import find
from bot.league.core import values
from bot.league.core.catalogue import GAMES
from bot.league.core.league import League
from bot.league.core.values import Slot
from bot.league.gm import setup
from bot.ui.kit.controls import control, selected
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, dotted, escape


class Topic(Content):
    """A page of help, in Markdown."""

    title: str
    text: str


@cache
def _topics() -> dict[str, Topic]:
    return load("help.toml", dict[str, Topic])


def topics() -> list[Pick]:
    """List the pages of help, and then each game's rules."""
    pages = [Pick(key, topic.title) for key, topic in _topics().items()]
    return pages + [Pick(key, f"Rules: {game.title}", game.blurb) for key, game in GAMES.items()]


def help_page(typed: str, league: League | None) -> Post:
    """Show a topic. "rules" means those of the league at hand."""
    named = {pick.label: pick.value for pick in topics()} | {pick.value: pick.value for pick in topics()}
    key = find(typed or "start", named | ({"rules": league.game.key} if league else {}), "help topic")
    if game := GAMES.get(key):
        guide = game.guide_in(league.rules) if league and league.game is game and game.guide_in else game.guide
        panel = Panel(f"Rules: {game.title}", escape(game.blurb)).sections(guide)
        own = game.types(league.world) if league and league.game is game else game.fights.types
        names = (f"`{t.key}`" if t in game.fights.types else f"{escape(t.label)}:" for t in own)
        lines = (f"{name} {escape(t.note)}" for name, t in zip(names, own, strict=True) if t.offered)
        panel.field("Types of fight", "\n".join(lines))
    else:
        panel = Panel(_topics()[key].title, _topics()[key].text.strip())
    here = f"{league.name} plays {league.game.title}." if league else ""
    return panel.footer(here).post(turn_help().select("Another topic", topics(), key))


@control("help")
async def turn_help(interaction: Interaction) -> None:
    """Turn to another topic."""
    await reply(interaction, help_page(selected(interaction), await setup.league_here(visit(interaction))))


def _setting(slot: Slot) -> str:
    mention = {"channel": "<#{}>", "role": "<@&{}>"}.get(slot.key.rpartition("_")[2])
    value = mention.format(slot.value) if mention and slot.value else f"**{escape(values.shown(slot.value))}**"
    limits = "" if isinstance(slot.value, bool) else slot.range
    return f"`{slot.key}` {value}\n{aside(dotted(slot.info.description or '', limits))}"


def settings_list(league: League) -> Post:
    """Show every setting with its value, meaning and range."""
    common = Panel(f"{escape(league.name)}: settings", "\n".join(map(_setting, values.slots(league.settings))), Tint.GM)
    own = Panel(league.game.title, "\n".join(map(_setting, values.slots(league.rules))), Tint.GM)
    own.footer("Change one with /league set. The value “default” puts it back.")
    return Post(embeds=[*common.embeds, *own.embeds])
