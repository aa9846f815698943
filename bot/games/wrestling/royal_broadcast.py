"""A battle royal, told by its eliminations: a few to a passage, then the last four, then the last two."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import ceil

from bot.engine.dice import Dice
from bot.engine.figures import clock
from bot.engine.names import listed
from bot.engine.story import Line, Passage, Tone
from bot.games.wrestling import calls, ceremony, interference
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, one, the
from bot.games.wrestling.cards import Chart
from bot.games.wrestling.sheet import WrestlingBout

A_PASSAGE = 4  # eliminations
NAMED = 8  # the score lists those who are left, once they are this few
TALLIES = {3: "three", 5: "five", 7: "seven", 10: "ten"}  # eliminations at which the announcers take notice
LAST_SPELL = 5  # exchanges between the last two that are summed up


def _fall(exchange: ev.Exchange) -> ev.Fall | None:
    return next(iter(exchange.all(ev.Fall)), None)


def _is_out(exchange: ev.Exchange) -> bool:
    return any(fall.lost for fall in exchange.all(ev.Fall))


class RoyalBroadcast:
    """Cuts a battle royal into passages, and keeps count."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        self.bout = bout
        self.booth = Booth(bout, dice)
        self.left = list(range(len(bout.entrants)))
        self.thrown: Counter[int] = Counter()
        self.last_thrower: int | None = None

    def tell(self, events: Sequence[ev.Event]) -> list[Passage]:
        """Return the entrances, the thinning of the field, and the finish."""
        booth, (opening, action) = self.booth, ev.exchanges(events)
        ceremony.introduce(booth)
        passages: list[Passage] = [booth.passage()]
        ceremony.ring_bell(booth, opening)
        ends = [turn + 1 for turn, exchange in enumerate(action) if _is_out(exchange)][: len(self.left) - 2]
        early = ends[: max(len(self.left) - 4, 0)]
        count = ceil(len(early) / A_PASSAGE)
        cuts = sorted({0, *(early[len(early) * n // count - 1] for n in range(1, count + 1)), *ends[-1:]})
        for start, stop in pairwise(cuts):
            if len(self.left) == 4 and start:
                booth.say("royal.four", tone=Tone.LOUD, members=self.names(self.left))
            self.thin_out(action[start:stop])
            if stop == cuts[-1]:
                interference.foretell(booth, action)
            booth.react(["royal.banter"], booth.dice.pick(self.left))
            passages.append([*booth.passage(), self.score(stop)])
        self.finish(action[cuts[-1] :])
        return [*passages, booth.passage()]

    def names(self, seats: Sequence[int]) -> str:
        """List some wrestlers."""
        return listed(self.bout.entrants[seat].name for seat in seats)

    def score(self, turns: int) -> Line:
        """Say how many are left."""
        who = f": {self.names(self.left)}" if 2 < len(self.left) <= NAMED else ""
        return Line(f"{clock(turns * self.booth.rules.seconds)} · {len(self.left)} left{who}", Tone.SMALL)

    def thin_out(self, action: Sequence[ev.Exchange]) -> None:
        """Tell every elimination, and the narrowest escape of someone who lasts through them."""
        self.last_thrower = None
        going = {fall.seat for exchange in action for fall in exchange.all(ev.Fall) if fall.lost}
        escapes = [(fall, each) for each in action if (fall := _fall(each)) and fall.seat not in going]
        narrowest = min(escapes, key=lambda pair: sum(pair[0].faces) - pair[0].target, default=(None, None))[1]
        for exchange in action:
            if (fall := _fall(exchange)) and fall.lost:
                self.eliminate(exchange, fall)
                self.remark_on(fall)
            elif fall and exchange is narrowest:
                self.escape(exchange, fall)

    def escape(self, exchange: ev.Exchange, fall: ev.Fall) -> None:
        """Tell how someone stayed in."""
        self.booth.pause()
        self.last_thrower = None
        if fall.peril == "finisher" and isinstance(exchange.opener, ev.Attack):
            move = exchange.opener.move(self.bout)
            deck = "royal.survives-hold" if move.hold else "royal.survives"
            self.booth.say(deck, fall.by, fall.seat, finisher=the(move))
        else:
            self.booth.say("royal.hangs-on", fall.by, fall.seat)

    def eliminate(self, exchange: ev.Exchange, fall: ev.Fall) -> None:
        """Tell how someone went out."""
        booth, opener, seats = self.booth, exchange.opener, (fall.by, fall.seat)
        sheet = self.bout.entrants[fall.by].sheet
        move = opener.move(self.bout) if isinstance(opener, ev.Attack) else None
        booth.pause()
        if fall.by == self.last_thrower and len(self.left) > 2:
            booth.say("royal.again", fall.by)
        if isinstance(opener, ev.Weapon):
            booth.say("royal.weapon", *seats)
        elif move and move.chart is Chart.DEATHJUMP:
            booth.say("royal.dive" if fall.by == opener.seat else "royal.top", *seats)
        elif fall.by != opener.seat:
            booth.say("royal.counter", *seats)
        elif move and move.finisher is not None:
            booth.say("royal.hold" if move.hold else "royal.finisher", *seats, finisher=the(move))
        elif move and not move.chart and not move.hold and booth.dice.chance(60):
            booth.say("royal.move", *seats, move=one(move))
        else:
            in_style = not sheet.printed and not self.thrown[fall.by] and booth.dice.chance(50)
            booth.say(["royal.thrown", f"toss.{sheet.style}"][in_style], *seats)
        if not self.thrown:
            booth.say("royal.first", *seats)
        self.left.remove(fall.seat)
        self.thrown[fall.by] += 1
        self.last_thrower = fall.by

    def remark_on(self, fall: ev.Fall) -> None:
        """Let an announcer speak of an elimination that matters."""
        thrower, thrown = self.bout.entrants[fall.by], self.bout.entrants[fall.seat]
        if self.bout.title and self.bout.title.holder == thrown.side:
            self.booth.remark("royal.champion-out", fall.by, fall.seat)
        elif self.thrown[fall.by] in TALLIES:
            self.booth.react(["royal.tally"], fall.by, count=TALLIES[self.thrown[fall.by]])
        elif thrown.sheet.push_level - thrower.sheet.push_level > 2:
            self.booth.react(["royal.upset"], fall.by, fall.seat)

    def finish(self, action: Sequence[ev.Exchange]) -> None:
        """Tell the fight of the last two, and the result."""
        booth = self.booth
        if len(self.left) == 2:
            booth.say("royal.two", *self.left, tone=Tone.LOUD)
            plain = takewhile(lambda each: isinstance(each.opener, ev.Attack) and not _fall(each), action[:-1])
            if spell := list(plain)[:LAST_SPELL]:
                calls.sum_up(booth, spell, action[len(spell)].leader)
        escapes = [each for each in action if _fall(each) and not _is_out(each)][-2:]
        for exchange in action:
            opener, fall = exchange.opener, _fall(exchange)
            if fall and fall.lost:
                self.eliminate(exchange, fall)
            elif fall and any(exchange is each for each in escapes):
                self.escape(exchange, fall)
            elif isinstance(opener, ev.RunIn | ev.Spot):
                interference.call(booth, opener)
        result = action[-1].all(ev.Result)[0]
        if not result.drawn:
            booth.say("royal.last", result.seat, tone=Tone.LOUD)
        ceremony.sign_off(booth, result)
        if (most := max(self.thrown.values(), default=0)) > 1:
            leaders = [seat for seat, count in self.thrown.items() if count == most]
            booth.say("royal.most", tone=Tone.SMALL, members=self.names(leaders), count=most)
