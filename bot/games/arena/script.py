"""The topics that the arena has words for."""

from bot.engine.lines import Script
from bot.games.arena.fight import TYPES
from bot.games.arena.roster import TEMPLATES

PHRASES = ("arena/entrances.toml", "arena/action.toml", "arena/blows.toml", "arena/endings.toml", "arena/melee.toml")
FAN_FACTOR, INTERVIEW = "Fan-Factor", "Interview"
TERMS = (FAN_FACTOR, INTERVIEW, *(kind.label for kind in TYPES), *(template.name for template in TEMPLATES))


def _always(topic: str) -> tuple[str, ...]:
    """Name who is in a topic: two fighters in a fight, one in the news, and nobody in a mere name."""
    group = topic.partition(".")[0]
    if group in ("part", "move"):
        return ()
    return ("a", "weapon") if group in ("entrance", "about") else ("a",) if group == "news" else ("a", "b", "weapon")


SCRIPT = Script(
    (*PHRASES, "arena/lore.toml", "arena/news.toml", "arena/fouls.toml"),
    _always,
    voices={"referee": "the referee"},
    terms=TERMS,
)
