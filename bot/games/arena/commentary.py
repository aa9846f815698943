"""Telling a fight, beat by beat."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean, mean

from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.engine.figures import clock
from bot.engine.names import counted
from bot.engine.story import Line, Passage, Tone
from bot.games.arena import ceremony, foul_commentary
from bot.games.arena.beats import HEAVY, LULL, Beat, acts, beats
from bot.games.arena.events import Bell, Entry, Event, Exchange, Fall, Foul, Nerve, Refused, Tag, Verdict
from bot.games.arena.exchange import WINDED
from bot.games.arena.fight import BLOOD, minutes
from bot.games.arena.melee import FREE_FOR_ALL
from bot.games.arena.melee_commentary import MeleeCommentator
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import ArenaBout
from bot.games.arena.voice import Voice, in_words, times
from bot.games.arena.weaponskill import Grade

FAR_BEHIND = 0.25  # of full condition
HARD_TEST = 14  # a Willpower limit from which passing is worth a mention
PASSAGE_LIMIT = 1500  # characters
PARAGRAPH = 150  # characters, after which the next beat starts a new one
SPENT = 2  # Fatigue
LONG_LULL = 8  # misses
MOMENT = 20  # seconds within which one hit follows on from another


def _fitted(passage: Passage) -> list[Passage]:
    """Halve a passage that long names have made too big for one post."""
    if len(passage) == 1 or sum(len(line.text) for line in passage) <= PASSAGE_LIMIT:
        return [passage]
    half = len(passage) // 2
    return _fitted(passage[:half]) + _fitted(passage[half:])


class Commentator:
    """Follows one fight, and remembers what has been said."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self.voice = Voice(bout, dice)
        self.replay = Replay(bout)
        self.mood = self.replay.mood
        self.blood = 0
        self.opener: Event | None = None  # always told, since the bell has said who attacks
        self.last_hit: Exchange | None = None
        self.trailed: set[int] = set()  # sides that have been far behind
        self.refused = False  # a surrender was

    def story(self, events: Sequence[Event]) -> list[Passage]:
        """Tell the entrances, the acts, the finish, the aftermath and any inquiry."""
        everything, events = events, foul_commentary.on_the_sand(events)
        bell, end = events[0], events[-1]
        assert isinstance(bell, Bell)
        *body, finish = beats(events)
        middle = acts(body)
        self.opener = events[1]
        first = ceremony.billing(self.voice) + ceremony.entrance(self.voice, 0)
        second = ceremony.entrance(self.voice, 1) + ceremony.rivalry(self.voice)
        second += foul_commentary.doses(self.voice, everything)
        passages: list[Passage] = [first, second] if len(middle) == 1 else [first + second]

        self.voice.get_familiar()
        opening = [self._bell(bell)]
        for act in middle:
            lines = self._act(opening, act)
            passages.append([*lines, *self._aside(act[-1].last), self._score(act)] if act else lines)
            opening = []

        last = self._paragraphs(self._beat(finish, final=True))
        if isinstance(end, Verdict):
            last += self._verdict(end, finish.last)
        ruled = self.bout.awarded
        passages += [last, self._aftermath(end, finish.last) if ruled is None else ceremony.ruling(self.voice, ruled)]
        return passages + foul_commentary.inquiries(self.voice, everything)

    def _act(self, opening: list[Line], act: Sequence[Beat]) -> list[Line]:
        """Tell some beats, with a new paragraph after each that does harm, or that fills one."""
        paragraphs, lines = [], list(opening)
        for beat in act:
            lines += self._beat(beat)
            if beat.last.landed or sum(len(line.text) for line in lines) > PARAGRAPH:
                paragraphs += self._paragraphs(lines)
                lines = []
        return paragraphs + self._paragraphs(lines)

    def _paragraphs(self, lines: Iterable[Line]) -> list[Line]:
        runs = groupby(lines, lambda line: line.tone)
        return [Line(self.voice.flowing([line.text for line in run]), tone) for tone, run in runs]

    def _side(self, seat: int) -> int:
        return self.bout.entrants[seat].side

    def _bell(self, bell: Bell) -> Line:
        a, b = (bell.seat, bell.opponent) if bell.contest.won else (bell.opponent, bell.seat)
        return Line(self.voice.say(self.voice.suited("bell", a), a, b))

    def _beat(self, beat: Beat, *, final: bool = False) -> Iterator[Line]:
        for event in (*beat.exchanges, *beat.sequel):
            self.replay.see(event)
        if beat.last.result in ("special", "counter"):
            yield from self._special(beat.last)
        elif beat.last.landed:
            yield from map(Line, self._hits(beat))
        elif not beat.fall or beat.fall.ending != "exhaustion":
            yield from map(
                Line, self._misses(beat, needed=final or bool(beat.sequel) or beat.exchanges[0] is self.opener)
            )
        if beat.last.landed:
            self.last_hit = beat.last
        if not final and not beat.fall and not beat.dull:
            yield from self._state_of_play(beat)
        self.blood += beat.wounds
        yield from self._sequel(beat, final=final)

    def _special(self, exchange: Exchange) -> Iterator[Line]:
        a, b = (exchange.attacker, exchange.defender) if exchange.landed else (exchange.defender, exchange.attacker)
        sheet, voice = self.bout.entrants[a].sheet, self.voice
        move = sheet.offensive_move if exchange.landed else sheet.defensive_move
        decks = (
            voice.suited(exchange.result, a)
            if self.voice.first_time(exchange.result, a)
            else f"{exchange.result}.again"
        )
        effect = (
            "counter.effect" if not exchange.landed else "special.bloody" if exchange.wounds else "special.stunning"
        )
        words = voice.say(decks, a, b, move=move.upper().rstrip(".!") or move)
        yield Line(f"{words} {voice.say(effect, a, b, part=voice.part(b))}", Tone.LOUD)

    def _lead_in(self, hit: Exchange) -> Iterator[str]:
        a, b = hit.attacker, hit.defender
        just_hit = self.last_hit.attacker if self.last_hit and hit.at - self.last_hit.at <= MOMENT else None
        if hit.attack.grade == Grade.BRILLIANT and hit.wounds:
            deck = "brilliant"
        elif just_hit == b:
            deck = "answer"
        elif hit.parry and hit.parry.grade == Grade.FUMBLE:
            deck = "opening"
        elif just_hit == a:
            deck = "more"
        else:
            return
        if self.dice.chance(55):
            yield self.voice.say(f"lead.{deck}", a, b)

    def _hits(self, beat: Beat) -> Iterator[str]:
        hit, voice = beat.last, self.voice
        a, b = hit.attacker, hit.defender
        if len(beat.exchanges) > 1:
            decks = voice.suited("flurry", a) if beat.wounds else ["flurry.bloodless"]
            hits = len(beat.exchanges)
            yield voice.say(decks, a, b, count=in_words(hits), times=times(hits), part=voice.part(b))
            return
        family = voice.kits[a][0].family
        if beat.fall and beat.fall.ending == "knock-out":
            decks = [f"{family}.knockout"]
        elif hit.wounds:
            weight = "heavy" if hit.wounds >= HEAVY or hit.defender_left.wounds <= 0 else "light"
            decks = [f"{family}.{weight}", f"blow.{weight}"]
        else:
            armoured = voice.is_armoured(b)
            decks = [f"{family}.bruise", "blow.bruise", *(["blow.armour"] if armoured else [])]
        yield from self._lead_in(hit)
        yield voice.say(decks, a, b, part=voice.part(b))

    def _misses(self, beat: Beat, *, needed: bool) -> Iterator[str]:
        voice, misses = self.voice, beat.exchanges
        if len(misses) >= LULL:
            a, b = beat.last.attacker, beat.last.defender
            skill = fmean(action.grade for miss in misses for action in (miss.attack, miss.parry) if action)
            if all(miss.attacker == a for miss in misses):
                decks = ["lull.siege"]
            elif len(misses) >= LONG_LULL:
                decks = ["lull.long"]
            elif skill < 1.3:
                decks = ["lull.scrappy"]
            else:
                steel = not (voice.is_beast(a) or voice.is_beast(b))
                decks = ["lull.skilled"] if skill >= 2 else ["lull.even", *(["lull.steel"] if steel else [])]
            yield voice.say(decks, a, b, count=in_words(len(misses)))
        elif miss := beat.highlight:
            a, b = miss.attacker, miss.defender
            yield voice.say(voice.suited(miss.result, a if miss.result == "fumble" else b), a, b)
        elif needed:
            yield voice.say("parried.plain", beat.last.attacker, beat.last.defender)

    def _state_of_play(self, beat: Beat) -> Iterator[Line]:
        a, b = beat.last.attacker, beat.last.defender
        if beat.wounds and not self.blood:
            yield Line(self.voice.say("state.first_blood", a, b))
        if self.bout.type == "blood" and self.blood < BLOOD <= self.blood + beat.wounds:
            yield Line(self.voice.say("state.enough_blood", a, b))
        shares = [[self.replay.health(seat) for seat in self.bout.seats(side)] for side in self.bout.sides]
        health = [mean(each) if each[1:] else each[0] for each in shares]  # an exact mean is slow
        behind = [max(health[foe] for foe in self.bout.foe_sides(side)) - health[side] for side in self.bout.sides]
        self.trailed |= {side for side, gap in enumerate(behind) if gap >= FAR_BEHIND}
        side = self._side(a)
        level = beat.last.landed and side in self.trailed and behind[side] <= 0
        if level and self.voice.first_time("comeback", side):
            deck = "state.comeback" if len(self.bout.entrants) == 2 else "state.team_comeback"
            yield Line(self.voice.say(deck, a, b, team=self.bout.side_name(side)), Tone.LOUD)
        elif not beat.sequel:
            yield from self._distress(b, a)

    def _distress(self, seat: int, other: int) -> Iterator[Line]:
        left = self.replay.left[seat]
        signs = {
            "spent": left.fatigue <= SPENT,
            "bloodied": 2 * left.wounds <= self.bout.entrants[seat].sheet.wounds,
            "winded": SPENT < left.fatigue <= WINDED,
        }
        if sign := next((sign for sign, shown in signs.items() if shown and self.voice.first_time(sign, seat)), None):
            yield Line(self.voice.say(self.voice.suited(sign, seat), seat, other))

    def _sequel(self, beat: Beat, *, final: bool) -> Iterator[Line]:
        voice = self.voice
        nerves = [event for event in beat.sequel if isinstance(event, Nerve)]
        if nerves and nerves[-1].limit <= HARD_TEST and not beat.fall:
            seat = nerves[-1].seat
            decks = voice.suited("nerve", seat) if self.voice.first_time("nerve", seat) else "nerve.again"
            yield Line(voice.say(decks, seat, beat.last.attacker))
        for event in beat.sequel:
            if isinstance(event, Tag):
                deck = "tag.made" if event.contest.won else "tag.blocked"
                if not event.contest.won and not self.voice.first_time("blocked", event.seat):
                    deck = "tag.blocked_again"
                partner = voice.people[event.partner]
                yield Line(voice.say(deck, event.seat, event.opponent, partner=partner))
            elif isinstance(event, Foul | Refused):
                self.refused = isinstance(event, Refused)
                yield foul_commentary.foul(voice, event)
            elif isinstance(event, Fall):
                yield Line(self._fall(event), Tone.LOUD)
            elif isinstance(event, Entry) and beat.fall and not final:
                yield Line(voice.say("tag.alone", event.seat, beat.fall.by))

    def _fall(self, fall: Fall) -> str:
        topic = fall.ending.replace(" ", "_").replace("-", "")
        if fall.ending == "grave wounds":
            mortal = self.bout.entrants[fall.seat].kind is Kind.PLAYER and self.bout.settings.death != "off"
            dying = mortal and self.replay.left[fall.seat].wounds < 0
            return self.voice.say(f"{topic}.{'dying' if dying else 'maimed'}", fall.seat, fall.by)
        if self.refused:
            return self.voice.say("refusal.beaten", fall.seat, fall.by)
        return self.voice.say(self.voice.suited(topic, fall.seat), fall.seat, fall.by)

    def _aside(self, exchange: Exchange) -> Iterator[Line]:
        a, b = exchange.attacker, exchange.defender
        before, self.mood = self.mood, self.replay.mood
        remaining = 60 * minutes(self.bout) - exchange.at
        if remaining <= 60 < 60 * minutes(self.bout) and self.voice.first_time("clock"):
            yield Line(self.voice.say("state.clock", a, b, seconds=counted(remaining, "second")), Tone.ASIDE)
        elif self.mood != before and (self.mood - before) * self.mood > 0:
            yield Line(self.voice.say(f"crowd.{self.mood.name.lower()}", a, b), Tone.ASIDE)
        elif before < 0 <= self.mood:
            yield Line(self.voice.say("crowd.waking", a, b), Tone.ASIDE)
        elif len(self.bout.entrants) == 2 and abs(lead := self.replay.health(a) - self.replay.health(b)) >= FAR_BEHIND:
            a, b = (a, b) if lead > 0 else (b, a)
            if self.voice.first_time("ahead", a):
                yield Line(self.voice.say("crowd.ahead", a, b), Tone.ASIDE)

    def _score(self, act: Sequence[Beat]) -> Line:
        """Give the gauges of those who fought in an act. A partner at the pole has nothing new to show."""
        seats = {seat for beat in act for seat in (beat.last.attacker, beat.last.defender)}
        scores = [
            f"{entrant.name}: Wounds {max(left.wounds, 0)}/{entrant.sheet.wounds}, "
            f"Fatigue {left.fatigue}/{entrant.sheet.fatigue}"
            for seat, (entrant, left) in enumerate(zip(self.bout.entrants, self.replay.left, strict=True))
            if seat in seats
        ]
        return Line(" · ".join([clock(act[-1].last.at), *scores]), Tone.SMALL)

    def _verdict(self, verdict: Verdict, last: Exchange) -> list[Line]:
        cards = [
            Line(
                f"{self.bout.side_name(side)}: {counted(card.points, 'point')}, for {counted(card.wounds, 'Wound')}, "
                f"{card.fatigue} Fatigue and {counted(card.good_moves, 'good move')}"
            )
            for side, card in enumerate(verdict.cards)
        ]
        deck = "jury.tied" if verdict.winner is None else "jury.decided"
        words = self.voice.say(deck, last.attacker, last.defender, team=self.bout.side_name(verdict.winner or 0))
        time = self.voice.say("jury.time", last.attacker, last.defender)
        announced = [Line(words, Tone.LOUD)] if self.bout.awarded is None else []
        return [Line(time, Tone.LOUD), *cards, *announced]

    def _aftermath(self, end: Event, last: Exchange) -> Passage:
        standing = last.attacker if last.victim == last.defender else last.defender
        winner = end.winner if isinstance(end, Verdict) else self._side(standing)
        a, b = sorted((last.attacker, last.defender), key=lambda seat: self._side(seat) != winner)
        return ceremony.aftermath(
            self.voice, self.replay, a, b, drawn=winner is None, comeback=winner in self.trailed, cruel=self.refused
        )


def tell(bout: ArenaBout, steps: Sequence[Sequence[Event]], dice: Dice) -> list[list[Passage]]:
    """Word each step. The whole fight is one step; a result that the league made has no events and no story."""
    teller = MeleeCommentator if bout.type == FREE_FOR_ALL.key else Commentator
    stories = (teller(bout, dice).story(events) if events else [] for events in steps)
    return [[part for passage in story for part in _fitted(passage)] for story in stories]
