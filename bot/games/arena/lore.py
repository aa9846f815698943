"""What the stands remember: the last meeting, the old wound, the new sword and the title's past."""

from bot.engine import angles
from bot.engine.angles import Angle
from bot.games.arena.gear import racks
from bot.games.arena.voice import Voice

DECKS = frozenset(f"lore.{topic}" for topic in ("changed", "layoff", "stablemates", "stable", "rematch"))
RECALLED = 50  # percent of rivalries in which the last meeting is spoken of, and not the series


def _say(voice: Voice, angle: Angle) -> str:
    return voice.say(angle.deck, angle.a, angle.b, **angle.facts)


def talking_point(voice: Voice) -> str:
    """Word something that is true of this fight alone, or nothing."""
    bout = voice.bout
    if not (angle := angles.before(bout, voice.dice, DECKS)):
        return ""
    if angle.topic == "changed":
        old = racks(bout.settings.world)["weapon"].get(str(angle.facts["old"]))
        if not old or old.called == voice.kits[angle.a][0].called:
            return ""
        return voice.say(angle.deck, angle.a, angle.b, old=old.called)
    if angle.facts.get("ending") == "grave wounds":
        return voice.say("lore.old-wound", angle.a, angle.b, **angle.facts)
    passed_over = angle.topic in ("rematch", "stable") and bout.history.record.fights > 1
    return "" if passed_over and not voice.dice.chance(RECALLED) else _say(voice, angle)


def of_the_title(voice: Voice) -> list[str]:
    """Word how the reign stands, and who has held the title before."""
    return [_say(voice, angle) for angle in angles.of_the_title(voice.bout)]


def of_the_fallen_reign(voice: Voice, side: int) -> list[str]:
    """Word the reign that a side has ended, if it has."""
    angle = angles.reign_ended(voice.bout, side)
    return [_say(voice, angle)] if angle else []
