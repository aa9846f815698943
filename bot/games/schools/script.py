"""The topics that the schools' fights have words for."""

from bot.engine.lines import Script

SCRIPT = Script(("schools/phrases.toml", "schools/lore.toml"))
