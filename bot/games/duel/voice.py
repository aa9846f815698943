"""A house fighter's own post: how they are faring, what they do and, now and then, what they say."""

from collections.abc import Sequence

from bot.engine.familiar import familiar
from bot.engine.names import fold
from bot.engine.story import Narrator
from bot.games.duel.events import Breathed, Event, Landed, Left, Moved, Transformed
from bot.games.duel.script import voice_of
from bot.games.duel.sheet import DuelBout, Species, kin_of
from bot.games.duel.state import FREE, MULTIPLIER, RESTS, Action, Exit

SPEAKS = 50  # percent of posts


def house_post(bout: DuelBout, move: Moved, events: Sequence[Event], narrator: Narrator) -> str:
    """Write one paragraph for the events of a step."""
    entrant, people = bout.entrants[move.seat], familiar(bout, guess=False)
    voices = ("any", voice_of(kin_of(bout, move.seat)), f"house-{fold(entrant.name)}")
    hits = [event for event in events if isinstance(event, Landed)]
    fate = next((event.how for event in events if isinstance(event, Left)), None)

    def say(topic: str, foe: int = move.foe) -> str:
        decks = [deck for voice in voices if (deck := f"{voice}.{topic}") in narrator.book]
        # An ability that a league has given to another species is told as its first owner tells it.
        decks = decks or [deck for species in Species if (deck := f"{species}.{topic}") in narrator.book]
        return narrator.say(decks, a=people[move.seat], b=people[foe])

    deed = _deed(move, events)
    if move.action in FREE:
        return say(deed)
    if fate is Exit.SUBDUED:
        return f"{say('subdued', hits[-1].blow.attacker)} {say('yields', hits[-1].blow.attacker)}"
    stamina = hits[-1].stamina if hits else move.stamina
    failing = 2 * stamina <= move.full and stamina < move.full
    if hits:
        mood = say("hurt" if failing else "stung", hits[-1].blow.attacker)
    else:
        mood = say("worn" if failing else "winded" if move.action in RESTS else "fresh")
    if fate:
        return f"{mood} {say(fate)}" + (f" {say('yields')}" if fate is Exit.COLLAPSED else "")
    sentences = [say(deed), mood] if hits and move.action is Action.DODGE else [mood, say(deed)]
    if narrator.dice.chance(SPEAKS):
        sentences.append(say("defies" if failing else "taunts" if move.action in MULTIPLIER else "remarks"))
    return " ".join(sentences)


def _deed(move: Moved, events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, Transformed):
            return event.form
        if isinstance(event, Breathed) and event.action is Action.RECOVER and not event.change:
            return "wait"
    return Action.REST if move.action in RESTS else move.action
