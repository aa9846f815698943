"""Matches in which it is everyone for themselves. Two wrestle at a time, on the same cards and Stamina."""

from bot.engine.dice import Dice
from bot.engine.fights import placed
from bot.games.wrestling import events as ev
from bot.games.wrestling.cards import Chart
from bot.games.wrestling.corners import Worker
from bot.games.wrestling.match import Match
from bot.games.wrestling.sheet import Stratagem, WrestlingBout

SPELL = 4  # exchanges that a pair is left alone
CUT_IN = 2  # on one die, for each exchange after that
CUT_INS: tuple[ev.Entry, ...] = ("steal", "steal", "jump", "jump", "jump", "wipe-out")
CROWDED, LAST_TWO = 4, 1  # added to the target of a roll to stay in a battle royal
ON_A_ROLL = 2  # on one die: whoever threw someone out goes straight for another


class Melee(Match):
    """The first fall wins. Those who are not wrestling wait their turn to cut in, or to break up a fall."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        super().__init__(bout, dice)
        self.waiting = self.workers[2:]  # whoever has waited longest is first
        self.spell = 0  # exchanges since the pair last changed
        self.rescued_by: Worker | None = None

    def ring_bell(self) -> None:
        """Draw lots for the order, so that no place in the booking is better, then spring what was plotted."""
        order = self.dice.shuffled(self.workers)
        self.attacker, self.defender, *self.waiting = order
        pools = tuple(worker.corner.pool for worker in self.workers) if self.stamina_rules else None
        self.events.append(ev.Bell(self.attacker.seat, self.defender.seat, (), pools))
        for plotter in reversed(order):
            plot, others = plotter.sheet.stratagem, [worker for worker in order if worker is not plotter]
            if plot is Stratagem.REFEREE_DOUBLE:
                self.events.append(ev.Plot(plotter.seat, others[0].seat, plot))
                for victim in others:
                    victim.pin += 1
            elif plot is Stratagem.AMBUSH:
                victim = self.dice.pick(others)
                self.events.append(ev.Plot(plotter.seat, victim.seat, plot))
                self.wear(victim, 0, tokens=1)
                self.pair(plotter, victim, 3)

    def pair(self, attacker: Worker, defender: Worker, level: int) -> None:
        """Make these the two who are wrestling."""
        queue = [*self.waiting, self.defender, self.attacker]
        self.waiting = [worker for worker in queue if worker not in (attacker, defender)]
        self.attacker, self.defender, self.level, self.spell, self.rescued_by = attacker, defender, level, 0, None

    def exchange(self) -> None:
        """Let a third wrestler in, or else play on."""
        self.spell += 1
        if self.rescued_by:
            self.cut_in(self.rescued_by, "rescue")
        elif self.waiting and self.spell > SPELL and self.dice.roll() <= CUT_IN:
            self.cut_in(self.waiting[0], self.dice.pick(CUT_INS))
        else:
            super().exchange()

    def cut_in(self, worker: Worker, entry: ev.Entry) -> None:
        """Spend an exchange on a wrestler's taking the place of one of the pair."""
        self.turns += 1
        target, ousted = (self.defender, self.attacker) if entry == "steal" else (self.attacker, self.defender)
        self.events.append(ev.CutIn(worker.seat, target.seat, ousted.seat, entry, self.attacker.seat))
        if entry == "wipe-out":
            self.wear(target, 0, tokens=1)
            self.wear(ousted, 0, tokens=1)
        self.pair(worker, target, {"steal": self.level, "wipe-out": 3}.get(entry, 2))

    def rescuer(self, _worker: Worker) -> Worker | None:
        """Return the first in the queue who has not yet tried to break up a fall."""
        return next((worker for worker in self.waiting if worker.corner.breakups), None)

    def break_up(self, worker: Worker, rescuer: Worker) -> ev.Rescue:
        """Try to break up a fall. A rival who does so stays to fight."""
        rescue = super().break_up(worker, rescuer)
        self.rescued_by = rescuer if rescue.made else None
        return rescue

    def placings(self, result: ev.Result) -> tuple[int, ...]:
        """Put the winner first, whoever took the fall last, and the rest level between them."""
        if result.drawn:
            return ()
        return placed([(worker.seat == result.seat, worker.seat != result.target) for worker in self.leaders])


class Ladder(Melee):
    """Nobody is pinned. Where a pin roll would be made, the attacker climbs, and it is the roll to stop them."""

    def cover(
        self, peril: ev.Peril, bonus: int = 0, extra: int = 0, tokens: int = 0, ending: ev.Ending = "pinfall"
    ) -> None:
        """Climb. Whoever is stopped comes down the hard way."""
        super().cover(peril, bonus, extra, tokens, ending)
        if not self.result:
            self.wear(self.attacker, self.attacker.card.cage)

    def end(self, ending: ev.Ending, winner: Worker, *, drawn: bool = False) -> None:
        """Call for the bell. There is one way to win."""
        super().end(ending if drawn else "climbing the ladder", winner, drawn=drawn)


class BattleRoyal(Melee):
    """Pairs form by lot. Each pin roll is a roll to stay in the ring, and the last one in it wins."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        super().__init__(bout, dice)
        self.out: list[int] = []  # seats, in the order that they went

    def exchange(self) -> None:
        """Play on, with a new pair if this one has had its spell."""
        if self.waiting and self.spell >= SPELL:
            self.draw([self.attacker, self.defender, *self.waiting])
        self.spell += 1
        Match.exchange(self)

    def draw(self, left: list[Worker], attacker: Worker | None = None) -> None:
        """Pair two of those who are left."""
        self.attacker = attacker or self.dice.pick(left)
        self.waiting = [worker for worker in left if worker is not self.attacker]
        self.defender = self.waiting.pop(self.dice.roll(len(self.waiting)) - 1)
        self.level, self.spell = 2 if self.waiting else 1, 0

    def rescuer(self, _worker: Worker) -> None:
        """Return nobody, since every elimination suits everyone else."""

    def throw(self, chart: Chart) -> None:
        """Make a throw out of the ring a roll to stay in it."""
        if chart is Chart.RING:
            self.cover("pin")
        else:
            super().throw(chart)

    def cover(
        self, peril: ev.Peril, bonus: int = 0, extra: int = 0, tokens: int = 0, ending: ev.Ending = "pinfall"
    ) -> None:
        """Heave the defender at the top rope, which is harder against better Power."""
        thrower, thrown = self.attacker, self.defender
        bonus += (CROWDED if self.waiting else LAST_TWO) - (not thrower.card.matches(thrown.card, "power"))
        super().cover(peril, bonus, extra, tokens, ending)

    def end(self, ending: ev.Ending, winner: Worker, *, drawn: bool = False) -> None:
        """Put the loser of a fall out, and call for the bell only if nobody else is left."""
        self.out.append(self.rival(winner).seat)
        if self.waiting:
            self.draw([winner, *self.waiting], winner if self.dice.roll() <= ON_A_ROLL else None)
        else:
            super().end(ending if drawn else "elimination", winner, drawn=drawn)

    def placings(self, _result: ev.Result) -> tuple[int, ...]:
        """Place everyone by how long they lasted."""
        order = {seat: number for number, seat in enumerate(self.out)}
        return placed([order.get(worker.seat, len(order)) for worker in self.leaders])
