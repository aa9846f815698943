"""The topics that the duel has words for."""

from collections.abc import Iterator

from bot.engine.lines import Script, Topic
from bot.engine.names import fold
from bot.engine.story import phrasebook
from bot.engine.world import World
from bot.games.duel.species import TABLE, Kin

PHRASES = ("duel/effects.toml", "duel/voices.toml")
_VOICED = phrasebook(PHRASES[1])


def voice_of(kin: Kin) -> str:
    """Name the group of topics in which house fighters of a species write their posts."""
    return kin.key if kin.key in TABLE.ours else f"species-{fold(kin.key)}"


def _of_species(world: World) -> Iterator[Topic]:
    subjects = dict.fromkeys(key.partition(".")[2] for key in _VOICED)
    for kin in TABLE.rows(world).values():
        yield from (Topic(f"{voice_of(kin)}.{subject}", ("a", "b")) for subject in subjects)


SCRIPT = Script((*PHRASES, "duel/lore.toml"), lambda topic: ("a", "b") if topic in _VOICED else (), _of_species)
