"""Telling a fight. The words come from events alone, so they cannot give away an order."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine import own_words
from bot.engine.dice import Dice
from bot.engine.names import counted, listed
from bot.engine.story import Line, Narrator, Passage, Tone
from bot.games.schools import events as e
from bot.games.schools import lore
from bot.games.schools.beats import Beat, Beats, Weight
from bot.games.schools.ground import CLASH, DEFENDERS, RAID, RAIDERS, for_real, in_the_wild
from bot.games.schools.script import SCRIPT
from bot.games.schools.sheet import SchoolBout
from bot.games.schools.views import side_name, state_of

PASSAGE_LIMIT = 1400  # characters
BEATS_A_PARAGRAPH = 3
BEATS_A_TURN = 8  # beyond these, only the weightiest are told
FEW = 4  # fighters who can each be introduced


def tell(bout: SchoolBout, steps: Sequence[Sequence[e.Event]], dice: Dice) -> Sequence[Sequence[Passage]]:
    """Word each step as a passage, or several for a big melee."""
    teller = _Teller(bout, SCRIPT.narrator(bout.settings, dice, bout.edition))
    return [_passages(teller.step(events, first=not number)) for number, events in enumerate(steps)]


def _passages(lines: Sequence[Line]) -> list[Passage]:
    passages: list[list[Line]] = []
    room = 0
    for line in lines:
        if len(line.text) > room and (line.tone is not Tone.SMALL or not passages):
            passages.append([])
            room = PASSAGE_LIMIT
        passages[-1].append(line)
        room -= len(line.text)
    return list(passages)


class _Teller:
    def __init__(self, bout: SchoolBout, narrator: Narrator) -> None:
        self.bout = bout
        self.narrator, self.say = narrator, narrator.say
        self.beats = Beats(bout)
        self.fallen: set[int] = set()
        self.crowd = not in_the_wild(bout)

    def step(self, events: Sequence[e.Event], *, first: bool) -> list[Line]:
        lines = list(self._opening(events)) if first else []
        lines += lore.before(self.bout, self.narrator) if first and self.crowd else []
        self.fallen |= {event.seat for event in events if isinstance(event, e.Left)}
        turns: list[list[e.Event]] = [[]]
        for event in events:
            if isinstance(event, e.TurnBegan):
                turns.append([])
            turns[-1].append(event)
        if numbers := [str(event.number) for event in events if isinstance(event, e.TurnBegan)]:
            lines.append(Line(f"Turn{'s' if len(numbers) > 1 else ''} {listed(numbers)}", Tone.HEADING))
        told = [line for turn in turns for line in self._paragraphs(self.beats.of(turn))]
        if numbers and not told:
            told = [Line(self.say("lull.quiet"))]
        lines += told
        last = events[-1] if events else None
        if isinstance(last, e.Ended):
            lines.append(self._ending(last))
            lines += lore.after(self.bout, self.narrator, last.winner) if self.crowd and last.winner is not None else []
            winners = [] if last.winner is None else self.bout.seats(last.winner)
            lines += own_words.victory(self.bout, [seat for seat in winners if seat not in self.fallen])
        elif isinstance(last, e.Paused) and not first:
            if self.crowd and any(line.tone is Tone.LOUD for line in told):
                lines.append(Line(self.say("crowd.roar"), Tone.ASIDE))
            lines.append(Line(self._score(last), Tone.SMALL))
        return lines

    def _paragraphs(self, beats: list[Beat]) -> Iterator[Line]:
        weightiest = sorted(beats, key=lambda beat: -beat.weight)[:BEATS_A_TURN]
        kept = [beat for beat in beats if beat in weightiest or beat.weight is Weight.LOUD]
        for loud, group in groupby(kept, key=lambda beat: beat.weight is Weight.LOUD):
            sentences = [self._word(beat) for beat in group]
            size = 1 if loud else BEATS_A_PARAGRAPH
            for start in range(0, len(sentences), size):
                yield Line(" ".join(sentences[start : start + size]), Tone.LOUD if loud else Tone.PLAIN)

    def _word(self, beat: Beat) -> str:
        return " ".join(self.say(deck, **facts) for deck, facts in beat.parts)

    def _opening(self, events: Sequence[e.Event]) -> Iterator[Line]:
        bout = self.bout
        names = [side_name(bout, side) for side in bout.sides]
        if bout.type == RAID.key:
            yield Line(self.say("opening.raid", raiders=names[RAIDERS], defenders=names[DEFENDERS]))
        elif bout.type == CLASH.key:
            yield Line(self.say("opening.clash", sides=listed(names)))
        else:
            yield Line(self.say("opening.arena" if for_real(bout) else "opening.practice"))
        if len(bout.entrants) <= FEW:
            start = next(event for event in events if isinstance(event, e.Paused))
            yield Line(" ".join(self._entrance(seat, seen) for seat, seen in enumerate(start.fighters)))
        elif len(names) == len(bout.entrants):
            yield Line(self.say("opening.everyone", count=len(names), names=listed(names)))
        else:
            for side in bout.sides:
                members = listed(bout.entrants[seat].name for seat in bout.seats(side))
                yield Line(self.say("opening.side" if len(bout.seats(side)) > 1 else "opening.alone", names=members))

    def _entrance(self, seat: int, seen: e.Seen) -> str:
        entrant = self.bout.entrants[seat]
        if own := own_words.entrance(entrant):
            return own
        sheet, known = entrant.sheet, self.bout.settings.gear
        weapon, race, body = known.arms[seen.weapon], known.races[sheet.race], sheet.body(known)
        if race.natural:
            return self.say("entrance.beast", a=entrant.person, race=race.label.lower(), weapon=weapon.noun)
        shield = known.shields.get(sheet.shield) if weapon.hands == 1 and body.hands == 2 else None
        carried = [
            f"{'an' if item[0].lower() in 'aeiou' else 'a'} {item}"
            for item in (weapon.noun if seen.weapon else "", shield and (shield.noun or shield.label.lower()))
            if item
        ]
        armour = body.worn.noun or body.worn.label
        gear = listed(filter(None, [*carried, armour])) or "nothing but two fists"
        school = f" of {entrant.banner.name}" if entrant.banner else ""
        return self.say("entrance.fighter", a=entrant.person, school=school, gear=gear)

    def _score(self, now: e.Paused) -> str:
        bout = self.bout
        standing = [(entrant, seen) for entrant, seen in zip(bout.entrants, now.fighters, strict=True) if not seen.out]
        if len(standing) <= FEW:
            return " · ".join(
                f"{entrant.name} {seen.left}/{entrant.sheet.strength}"
                + (f", {state}" if (state := state_of(bout, seen)) else "")
                for entrant, seen in standing
            )
        if len(bout.sides) > FEW:
            return f"{counted(len(standing), 'fighter')} left"
        counts = [sum(entrant.side == side for entrant, _ in standing) for side in bout.sides]
        return " · ".join(f"{side_name(bout, side)}: {count} left" for side, count in enumerate(counts))

    def _ending(self, end: e.Ended) -> Line:
        bout = self.bout
        if end.winner is None:
            key = {"decision": "split", "nightfall": "dusk"}.get(end.ending, "nobody")
            return Line(self.say(f"ending.{key}"), Tone.LOUD)
        if bout.type == RAID.key:
            key = "nightfall" if end.ending == "nightfall" else "sacked" if end.winner == RAIDERS else "held"
        elif end.ending == "decision":
            key = "decision"
        else:
            key = "field" if bout.type == CLASH.key else "arena" if for_real(bout) else "practice"
        return Line(self.say(f"ending.{key}", winner=side_name(bout, end.winner)), Tone.LOUD)
