"""A free-for-all, told by its eliminations: a few to a passage, then the last four, then the last two."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from bot.engine import own_words
from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.engine.figures import clock
from bot.engine.story import Line, Passage, Tone
from bot.games.arena import ceremony, foul_commentary
from bot.games.arena.beats import HEAVY
from bot.games.arena.events import Event, Exchange, Fall, Foul, Horn, Nerve, Refused
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import ArenaBout
from bot.games.arena.voice import Voice, in_words

MOST_PASSAGES = 7  # before the last four
MOMENTS = 4  # in a passage: blows make up the number where eliminations do not
INTRODUCED = 4  # a larger field is listed, and only a few come in by themselves
NAMED = 8  # the score lists those who are left, once they are this few
HARD_TEST = 12  # a Willpower limit from which passing is worth a mention
TALLIES = (3, 5, 7)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _weight(exchange: Exchange) -> tuple[bool, int, int]:
    return exchange.result in ("special", "counter"), exchange.wounds, exchange.fatigue


class MeleeCommentator:
    """Follows one free-for-all, and keeps count."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout, self.dice = bout, dice
        self.voice = Voice(bout, dice)
        self.replay = Replay(bout)
        self.left = list(range(len(bout.entrants)))
        self.scalps: Counter[int] = Counter()
        self.harm: list[Counter[int]] = [Counter() for _ in self.left]  # the Wounds that each has had, by whom from

    def story(self, events: Sequence[Event]) -> list[Passage]:
        """Tell the entrances, the thinning of the field, the finish and the aftermath."""
        everything, events = events, foul_commentary.on_the_sand(events)
        passages: list[Passage] = [self._entrances() + foul_commentary.doses(self.voice, everything)]
        self.voice.get_familiar()
        falls = [index + 1 for index, event in enumerate(events) if isinstance(event, Fall)]
        early, late = falls[: max(len(self.left) - 4, 0)], falls[max(len(self.left) - 4, 0) : len(self.left) - 2]
        count = min(ceil(len(early) / 2), MOST_PASSAGES)
        cuts = [0, *(early[len(early) * n // count - 1] for n in range(1, count + 1)), *late, len(events)]
        for start, stop in pairwise(cuts):
            lines = [*self._heading(first=not start), *self._stretch(events[start:stop])]
            if isinstance(end := events[stop - 1], Fall) and len(self.left) > 1:
                lines += [*self._aside(), self._score(end.at)]
            passages.append(lines)
        return [*passages, self._aftermath(events[-1]), *foul_commentary.inquiries(self.voice, everything)]

    def _entrances(self) -> list[Line]:
        bout, voice = self.bout, self.voice
        if bout.rumble:
            words = voice.say("melee.rumble", 0, 1, count=in_words(len(self.left)))
            lines = [ceremony.said_by(bout.settings.announcer, words)]
        else:
            lines = ceremony.billing(voice)
        shown = self.left
        if len(self.left) > INTRODUCED:
            lines.append(Line(voice.say("melee.field", 0, 1, members=self.voice.names(self.left))))
            shown = sorted(self.dice.shuffled(self.left), key=lambda seat: not bout.entrants[seat].entrance)[:3]
        for seat in shown:
            if bout.rumble:  # where nothing is on the record, a debut or a streak is no news
                lines.append(Line(own_words.entrance(bout.entrants[seat]) or voice.say("entrance.any", seat, seat)))
            else:
                lines += ceremony.entrance(voice, bout.entrants[seat].side)
        return lines

    def _heading(self, *, first: bool) -> Iterator[Line]:
        deck = "bell" if first else {4: "four", 3: "three", 2: "two"}.get(len(self.left))
        if deck:
            words = self.voice.say(f"melee.{deck}", *self.left[:2], members=self.voice.names(self.left))
            yield Line(words, Tone.PLAIN if first else Tone.LOUD)

    def _stretch(self, events: Sequence[Event]) -> Iterator[Line]:
        """Tell every fall among some events, and the best of the blows that brought none."""
        falls = {(each.at, each.seat): each for each in events if isinstance(each, Fall)}
        nerves = {(each.at, each.seat): each for each in events if isinstance(each, Nerve)}
        blows = [
            each
            for each in events
            if isinstance(each, Exchange) and (each.landed or each.result == "counter")
            if (each.at, each.victim) not in falls
        ]
        refusals = {(each.at, each.victim): each for each in events if isinstance(each, Refused)}
        fouled = {(each.at, each.seat) for each in events if isinstance(each, Foul)}
        room = MOMENTS + (len(self.left) == 2) - len(falls)
        best = sorted(blows, key=_weight, reverse=True)[: max(room, 1)]
        for event in events:
            self.replay.see(event)
            if isinstance(event, Horn):
                yield Line(self.voice.say("melee.horn", *self.left[:2], members=self.voice.names(self.left)), Tone.LOUD)
            elif isinstance(event, Foul):
                yield foul_commentary.foul(self.voice, event)
            elif isinstance(event, Exchange):
                self.harm[event.defender][event.attacker] += event.wounds
                if fall := falls.get((event.at, event.victim)):
                    yield from self._elimination(event, fall, refusals.get((event.at, event.victim)))
                elif (event.at, event.victim) in fouled or any(event is each for each in best):
                    words = [self._blow(event), *self._holding_on(event, nerves.get((event.at, event.victim)))]
                    yield Line(self.voice.flowing(words))

    def _blow(self, exchange: Exchange, *, knockout: bool = False) -> str:
        voice = self.voice
        a, b = (exchange.attacker, exchange.defender) if exchange.landed else (exchange.defender, exchange.attacker)
        if exchange.result != "hit":
            sheet = self.bout.entrants[a].sheet
            move = sheet.offensive_move if exchange.landed else sheet.defensive_move
            return voice.say(f"melee.{exchange.result}", a, b, move=move.upper().rstrip(".!") or move)
        family = voice.kits[a][0].family
        if knockout:
            decks = [f"{family}.knockout", "melee.finisher"]
        elif exchange.wounds:
            weight = "heavy" if exchange.wounds >= HEAVY or exchange.defender_left.wounds <= 0 else "light"
            decks = [f"{family}.{weight}", f"blow.{weight}"]
        else:
            decks = [f"{family}.bruise", "blow.bruise"]
        return voice.say(decks, a, b, part=voice.part(b))

    def _holding_on(self, exchange: Exchange, nerve: Nerve | None) -> Iterator[str]:
        if nerve and nerve.limit <= HARD_TEST and self.voice.first_time("nerve", nerve.seat):
            yield self.voice.say("melee.holds", nerve.seat, exchange.attacker)

    def _elimination(self, exchange: Exchange, fall: Fall, refusal: Refused | None) -> Iterator[Line]:
        voice, place = self.voice, len(self.left)
        blow = [] if fall.ending == "exhaustion" else [self._blow(exchange, knockout=fall.ending == "knock-out")]
        if refusal:
            self.replay.see(refusal)
            yield from (Line(blow.pop()), foul_commentary.foul(voice, refusal))
        decks = ["refusal.beaten"] if refusal and fall.ending == "surrender" else self._way_out(fall)
        out = voice.say(decks, fall.seat, fall.by)
        self.left.remove(fall.seat)
        self.scalps[fall.by] += 1
        if place == 2:
            yield from map(Line, blow)
            yield Line(out, Tone.LOUD)
        else:
            yield Line(f"{voice.flowing([*blow, out])} ({_ordinal(place)})")
            if remark := self._remark(fall):
                yield ceremony.said_by(self.bout.settings.colour_announcer, remark)

    def _way_out(self, fall: Fall) -> list[str]:
        if fall.ending == "grave wounds":
            mortal = self.bout.entrants[fall.seat].kind is Kind.PLAYER and self.bout.settings.death != "off"
            return ["out.dying" if mortal and self.replay.left[fall.seat].wounds < 0 else "out.maimed"]
        if len(self.left) == 2:
            return self.voice.suited(fall.ending.replace("-", ""), fall.seat)
        deck = {"surrender": "yields", "knock-out": "drops"}.get(fall.ending, "spent")
        return [f"out.{deck}_beast" if self.voice.is_beast(fall.seat) else f"out.{deck}"]

    def _remark(self, fall: Fall) -> str:
        """Say why an elimination matters, if it does."""
        a, b, bout = fall.by, fall.seat, self.bout
        winner, loser, harm = bout.entrants[a], bout.entrants[b], self.harm[b]
        worker, wounds = next(iter(harm.most_common(1)), (a, 0))
        if bout.title and bout.title.holder == loser.side:
            return self.voice.say("melee.champion_out", a, b)
        if self.scalps.total() == 1 and len(bout.entrants) > INTRODUCED:
            return self.voice.say("melee.first", a, b)
        if self.scalps[a] in TALLIES:
            return self.voice.say("melee.tally", a, b, count=in_words(self.scalps[a]))
        if loser.sheet.level - winner.sheet.level >= ceremony.UPSET and self.voice.first_time(
            "upset", len(self.left) // 10
        ):
            return self.voice.say("melee.upset", a, b)
        stolen = worker != a and 2 * wounds > harm.total() and wounds >= 2 * HEAVY
        if stolen and self.voice.first_time("stolen", len(self.left) // 10):
            return self.voice.say("melee.stolen", a, b, c=self.voice.people[worker])
        return ""

    def _aside(self) -> Iterator[Line]:
        """Point out someone who is unmarked, or on their last legs."""
        if len(self.left) <= 2:
            return
        field, replay = self.dice.shuffled(self.left), self.replay
        late = 2 * len(self.left) <= len(self.bout.entrants)
        points = [("unmarked", seat) for seat in field if late and not self.harm[seat].total()]
        points += [("lurking", seat) for seat in field if late and len(field) <= NAMED and not self.scalps[seat]]
        points += [("failing", seat) for seat in field if replay.health(seat) <= 0.15]
        for topic, seat in points:
            if ("aside", seat) not in self.voice.said and self.voice.first_time(topic, len(self.left) // NAMED):
                self.voice.said.add(("aside", seat))
                yield ceremony.said_by(
                    self.bout.settings.colour_announcer, self.voice.say(f"melee.{topic}", seat, seat)
                )
                return

    def _score(self, at: int) -> Line:
        who = f": {self.voice.names(self.left)}" if INTRODUCED < len(self.left) <= NAMED else ""
        return Line(f"{clock(at)} · {len(self.left)} left{who}", Tone.SMALL)

    def _aftermath(self, end: Event) -> list[Line]:
        bout, voice = self.bout, self.voice
        if bout.awarded is not None:
            return ceremony.ruling(voice, bout.awarded)
        if not isinstance(end, Fall):
            return [Line(voice.say("melee.draw", *self.left[:2]))]
        a, b = end.by, end.seat
        manners = {
            "sombre": any(left.wounds <= 0 for left in self.replay.left),
            "beast": voice.is_beast(a),
            "unmarked": not self.harm[a].total(),
            "narrow": self.replay.health(a) <= 0.15,
            "thrifty": self.scalps[a] == 1 and len(bout.entrants) > INTRODUCED,
        }
        manner = next((each for each, true in manners.items() if true), "plain")
        lines = [Line(voice.say(f"last.{manner}", a, b, count=in_words(len(bout.entrants) - 1)), Tone.LOUD)]
        lines += own_words.victory(bout, [a])
        if bout.title and not bout.exhibition:
            lines.append(Line(ceremony.crowning(voice, bout.title, a, b), Tone.LOUD))
        if bout.rumble:
            lines.append(ceremony.said_by(bout.settings.colour_announcer, voice.say("last.rumble", a, b)))
        if (most := max(self.scalps.values())) > 1 and len(bout.entrants) > INTRODUCED:
            leaders = self.voice.names([seat for seat, count in self.scalps.items() if count == most])
            lines.append(Line(voice.say("last.most", a, b, members=leaders, count=most), Tone.SMALL))
        return lines
