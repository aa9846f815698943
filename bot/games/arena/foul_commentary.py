"""The words for drugs and fouls. The crowd sees all of it, and the stewards only what their die allows."""

from collections.abc import Iterator, Sequence

from bot.engine.story import Line, Passage, Tone
from bot.games.arena import fouls
from bot.games.arena.ceremony import said_by
from bot.games.arena.conduct import Conduct
from bot.games.arena.events import Dose, Event, Foul, Inquiry, Refused
from bot.games.arena.fouls import CREEDS, Offence
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import Faction
from bot.games.arena.voice import Voice, in_words

CLOSE_CALL = 10  # on the d100
MOST_TOLD = 3  # cheats in one fight who get sentences of their own
_GRAVEST_FIRST = (Offence.REFUSAL, Offence.FOUL, Offence.DRUG)


def on_the_sand(events: Sequence[Event]) -> list[Event]:
    """Return what happened between the bell and the end."""
    return [event for event in events if not isinstance(event, Dose | Inquiry)]


def _foe(voice: Voice, seat: int) -> int:
    return voice.bout.foes(voice.bout.entrants[seat].side)[0]


def _together(voice: Voice, deck: str, seats: Sequence[int]) -> Line:
    return Line(voice.say(deck, seats[0], _foe(voice, seats[0]), members=voice.names(seats)))


def doses(voice: Voice, events: Sequence[Event]) -> list[Line]:
    """Say who has come out of the tunnel the better for something."""
    taken = [event for event in events if isinstance(event, Dose)]
    if len(taken) > MOST_TOLD:
        return [_together(voice, "dose.many", [dose.seat for dose in taken])]
    return [Line(voice.say(f"dose.{dose.draught}", dose.seat, _foe(voice, dose.seat))) for dose in taken]


def foul(voice: Voice, event: Foul | Refused) -> Line:
    """Tell a foul, or a surrender that is not accepted."""
    a, b = event.seat, event.victim
    if isinstance(event, Foul):
        return Line(voice.say(f"foul.{event.trick}", a, b), Tone.LOUD)
    harm = "cruel" if event.wounds else "stopped"
    words = [voice.say("refusal.offered", a, b), voice.say(f"refusal.{harm}", a, b, part=voice.part(b))]
    return Line(" ".join(words), Tone.LOUD)


def _stands(voice: Voice, conduct: Conduct, seat: int) -> str:
    faction, done = voice.bout.entrants[seat].sheet.faction, conduct.offences[seat]
    if Offence.REFUSAL in done:
        deck = "worship" if CREEDS[faction].refusal_fans > 0 else "horror"
    else:
        deck = "justice" if conduct.is_justice(seat) else faction
    return voice.say(f"stands.{deck}", seat, _foe(voice, seat), faction=faction.called(voice.bout.settings))


def _hearing(voice: Voice, conduct: Conduct, inquiry: Inquiry) -> Iterator[Line]:
    bout, a, b = voice.bout, inquiry.seat, _foe(voice, inquiry.seat)
    done = conduct.offences[a]
    gravest = next(offence for offence in _GRAVEST_FIRST if offence in done)
    if not inquiry.caught:
        close = inquiry.die - inquiry.limit <= CLOSE_CALL
        yield Line(voice.say("cleared.narrowly" if close else f"cleared.{gravest}", a, b))
        return
    zealots = [foe for foe in bout.foes(bout.entrants[a].side) if bout.entrants[foe].sheet.faction is Faction.GOOD_INC]
    sheet = bout.entrants[a].sheet
    reported = inquiry.die > fouls.risk(sheet, done)
    found = voice.say("caught.reported", a, zealots[0]) if reported else voice.say(f"caught.{gravest}", a, b)
    sentence = voice.say("caught.sentence", a, b, count=in_words(fouls.days_banned(sheet, done)))
    yield Line(f"{found} {sentence}", Tone.LOUD)


def inquiries(voice: Voice, events: Sequence[Event]) -> list[Passage]:
    """Tell what the stewards found, and what the fans thought, in a passage of its own if anyone cheated."""
    held = [event for event in events if isinstance(event, Inquiry)]
    if not held:
        return []
    if len(held) > MOST_TOLD:
        groups = {
            "caught.many": [e.seat for e in held if e.caught],
            "cleared.many": [e.seat for e in held if not e.caught],
        }
        return [[_together(voice, deck, seats) for deck, seats in groups.items() if seats]]
    conduct, left, lines = Conduct(voice.bout, events), Replay(voice.bout, events).left, list[Line]()
    for inquiry in held:
        if left[inquiry.seat].wounds <= 0:  # in no state to be questioned
            deck = "caught.absent" if inquiry.caught else "cleared.absent"
            lines.append(Line(voice.say(deck, inquiry.seat, _foe(voice, inquiry.seat))))
            continue
        lines += _hearing(voice, conduct, inquiry)
        if not voice.bout.exhibition:
            lines.append(said_by(voice.bout.settings.colour_announcer, _stands(voice, conduct, inquiry.seat)))
    return [lines]
