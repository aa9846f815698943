"""A duel in words: the effect of each post, and the posts of house fighters.

A player has just described the move in their own way, so an effect names no limb, weapon or wound.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.engine import angles, own_words
from bot.engine.dice import Dice
from bot.engine.familiar import familiar
from bot.engine.fights import Kind
from bot.engine.names import counted, listed
from bot.engine.story import Line, Narrator, Passage, Person, Tone, phrasebook
from bot.games.duel import bonuses
from bot.games.duel import events as ev
from bot.games.duel.script import PHRASES as PHRASES
from bot.games.duel.script import SCRIPT
from bot.games.duel.sheet import DuelBout, kin_of
from bot.games.duel.state import DODGE_COST, Action, Blow
from bot.games.duel.voice import house_post

BOOK = phrasebook(*PHRASES)


def tell(bout: DuelBout, steps: Sequence[Sequence[ev.Event]], dice: Dice) -> list[list[Passage]]:
    """Word each step as one passage."""
    teller = _Teller(bout, SCRIPT.narrator(bout.settings, dice, bout.edition))
    return [[teller.passage(events)] for events in steps]


class _Teller:
    def __init__(self, bout: DuelBout, narrator: Narrator) -> None:
        self.bout = bout
        self.narrator = narrator
        self.say = narrator.say
        self.present: list[int] = []
        self.people = [entrant.person for entrant in bout.entrants]

    def passage(self, events: Sequence[ev.Event]) -> Passage:
        first, lines = events[0], []
        if isinstance(first, ev.Tossed):
            return self._opening(first, events[1:])
        if isinstance(first, ev.Moved) and self.bout.entrants[first.seat].kind is Kind.HOUSE:
            lines.append(Line(house_post(self.bout, first, events, self.narrator), Tone.PROSE))
        told = [line for event in events if (line := self._effect(event) or self._change(event))]
        told.sort(key=lambda line: line.tone is Tone.SMALL)
        for tone, run in groupby(told, key=lambda line: line.tone):
            lines.append(Line(" ".join(line.text for line in run), tone))
        for end in (event for event in events if isinstance(event, ev.Ended)):
            winners = [seat for seat in sorted(self.present) if self.bout.entrants[seat].side == end.winner]
            lines += own_words.victory(self.bout, winners)
        return lines

    def _opening(self, toss: ev.Tossed, events: Sequence[ev.Event]) -> Passage:
        self.present = list(toss.order)
        first, second = (self._who(seat) for seat in toss.order[:2])
        sides = [[seat for seat in sorted(toss.order) if self.bout.entrants[seat].side == s] for s in self.bout.sides]
        names = [self._names(seats) for seats in sides]
        if len(toss.order) == 2:
            meeting = self.say("open.single", a=self._who(0), b=self._who(1))
        elif len(sides) == 2:
            meeting = self.say("open.team", one=names[0], other=names[1])
        else:
            meeting = self.say("open.melee", all=listed(names))
        scenic = self.bout.settings.scenery
        lines = [Line(f"{self.say('open.scene')} {meeting}" if scenic else f"{' vs '.join(names)}.")]
        lines += [Line(own) for seat in sorted(toss.order) if (own := own_words.entrance(self.bout.entrants[seat]))]
        self.people = familiar(self.bout, guess=False)
        if self.bout.title:
            lines.append(Line(self.say("open.title", title=self.bout.title.name), Tone.LOUD))
        lines += self._remembered()
        lines.append(Line(self.say("open.toss", a=first, b=second)))
        if len(toss.order) > 2:
            lines.append(Line(f"Order of posts: {', '.join(self._who(s).name for s in toss.order)}.", Tone.SMALL))
        lines += [self._bonuses(event) for event in events if isinstance(event, ev.SizedUp)]
        if not self.bout.settings.bonuses:
            lines.append(Line("Bonuses are off in this league.", Tone.SMALL))
        elif len(toss.order) > 2:
            lines.append(Line("Bonuses stack: each foe who attacks a fighter adds to theirs.", Tone.SMALL))
        elif not events:
            lines.append(Line("Neither has a bonus against the other.", Tone.SMALL))
        return lines

    def _remembered(self) -> list[Line]:
        """Word what is true of this duel alone. Allies who join later are left out, so that the words stay."""
        bout = replace(self.bout, entrants=self.bout.entrants[: len(self.present)])
        point = angles.before(bout, self.narrator.dice, self.narrator.book)
        found = [*angles.of_the_title(bout), *([point] if point else [])]
        words = [self.say(each.deck, a=self._who(each.a), b=self._who(each.b), **each.facts) for each in found]
        return [Line(" ".join(words), Tone.ASIDE)] if words else []

    def _effect(self, event: ev.Event) -> Line | None:
        """Word what a move did."""
        match event:
            case ev.Struck(blow, pulled, finishing):
                thrown = self._blow("strike.pulled" if pulled else f"strike.{blow.strike}", blow)
                return Line(f"{thrown} {self._blow('strike.finishing', blow)}" if finishing else thrown)
            case ev.Dodged(blow, reflexes):
                key = "reflexes" if reflexes else "attack" if blow.strike is Action.ATTACK else "heavy"
                return Line(self._blow(f"dodge.{key}", blow, cost=counted(DODGE_COST[blow.strike], "Dodge")))
            case ev.Landed():
                return self._landed(event)
            case ev.Breathed(seat, action, change, stamina, full):
                key = f"breathe.{action}" if change else f"breathe.{action}_at_full"
                return Line(self.say(key, a=self._who(seat), n=change, left=f"{stamina} of {full}"))
            case ev.Rallied(seat):
                return Line(self.say("free.second_wind", a=self._who(seat)))
            case ev.Transformed(seat, form):
                key = f"free.{form}" if kin_of(self.bout, seat).forms else "shift.spent"
                return Line(self.say(key, a=self._who(seat), form=form))
            case ev.Called(seat, howl):
                return Line(self.say("help.howl" if howl else "help.call", a=self._who(seat)))
            case ev.Tired(seat, attacks):
                return Line(self.say("tired.attacks" if attacks else "tired.dodges", a=self._who(seat)), Tone.ASIDE)
        return None

    def _change(self, event: ev.Event) -> Line | None:
        """Word what changed around the moves."""
        match event:
            case ev.SizedUp():
                return self._bonuses(event)
            case ev.Answered(seat, caller):
                self.present.append(seat)
                return Line(
                    self.say("help.answered", a=self.bout.entrants[seat].person, b=self._who(caller)), Tone.LOUD
                )
            case ev.Arrived(seat):
                return Line(self.say("help.arrived", a=self._who(seat)), Tone.LOUD)
            case ev.Adjusted(seat, gauge, value, full):
                return Line(f"{self._who(seat)}'s {gauge} is now {value} of {full}.")
            case ev.Left(seat, how):
                self.present.remove(seat)
                return Line(self.say(f"out.{how}", a=self._who(seat)), Tone.LOUD)
            case ev.Ended():
                return Line(self._ending(event), Tone.LOUD)
        return None

    def _landed(self, hit: ev.Landed) -> Line:
        heavy = 2 * hit.blow.damage >= hit.full
        key = "last" if not hit.stamina else "brink" if hit.stamina == 1 else "heavy" if heavy else "light"
        text = self._blow(f"hit.{key}", hit.blow, left=f"{hit.stamina} of {hit.full}")
        if hit.crushed:
            text += " " + self._blow("hit.crushed", hit.blow, cost=counted(hit.crushed, "Dodge"))
        return Line(text)

    def _ending(self, end: ev.Ended) -> str:
        winners = [seat for seat in sorted(self.present) if self.bout.entrants[seat].side == end.winner]
        if not end.shares:
            key = "end.alone" if len(winners) == 1 else "end.together"
            return self.say(key, a=self._who(winners[0]), all=self._names(winners))
        best, second = sorted(end.shares, reverse=True)[:2]
        key = "end.draw" if end.winner is None else "end.cap"
        return self.say(key, all=self._names(winners), best=best, second=second)

    def _bonuses(self, sized: ev.SizedUp) -> Line:
        has = listed(bonuses.worded(sized.bonuses)) or "no bonus left"
        return Line(f"Against {self._who(sized.foe)}, {self._who(sized.seat)} has {has}.", Tone.SMALL)

    def _blow(self, key: str, blow: Blow, **facts: str) -> str:
        attacker, target = self._who(blow.attacker), self._who(blow.target)
        return self.say(key, a=attacker, b=target, n=blow.damage, blow=blow.strike, **facts)

    def _who(self, seat: int) -> Person:
        return self.people[seat]

    def _names(self, seats: Sequence[int]) -> str:
        return listed(self.bout.entrants[seat].name for seat in seats)
