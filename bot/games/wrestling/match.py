"""A match from bell to bell, under the Stamina Rules of Stu Lowry and Scott Mathis."""

from bot.engine.dice import Dice
from bot.engine.fights import Outcome, Step
from bot.engine.figures import clock
from bot.games.wrestling import events as ev
from bot.games.wrestling import tactics
from bot.games.wrestling.cards import COLUMNS, Chart, Effect, Move
from bot.games.wrestling.charts import CHARTS, Row
from bot.games.wrestling.corners import Worker, enter, lose_stamina
from bot.games.wrestling.sheet import Stratagem, Trait, WrestlingBout
from bot.games.wrestling.stipulations import RISKY_TYPES, STIPULATIONS, TYPES  # noqa: F401 (released here)

CURFEW = 180  # minutes, for a match with no time limit
FATIGUE_POINT = 3  # the Stamina that stands in for "take a Fatigue point"
REGULAR_TAG, MAKESHIFT_TAG, SPECIALIST_TAG = 6, 4, 2
EVEN_CHANCE = 3  # on one die: a partner's break-up, a manager's distraction
SAVE_FATIGUE = 2
ADVANTAGE, SQUASH = 5, 10  # points more Stamina than the other side
TAKES_TITLE = ("pinfall", "submission", "climbing the ladder", "elimination")


class Match:
    """The wrestler in control attacks on `level`, one exchange after another, until there is a result."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self.rules = STIPULATIONS[bout.type]
        self.sides = tuple(enter(bout, side) for side in bout.sides)
        self.workers = [worker for side in self.sides for worker in side]
        self.leaders = [side[0] for side in self.sides]
        self.attacker, self.defender = self.sides[0][0], self.sides[1][0]
        self.level = 1
        self.tagged = False  # in this spell of control
        self.turns = 0
        self.events: list[ev.Event] = []
        self.result: ev.Result | None = None
        self.caged, self.lawless = self.rules.caged, self.rules.lawless
        self.limit = (bout.minutes or CURFEW) * 60
        self.last_turn = self.limit // self.rules.seconds
        self.spared: set[Worker] = set()  # those who must not lose yet
        self.doomed: Worker | None = None  # in a worked match, the one who now must
        # A promoter who sets a side's Stamina means it to count.
        self.stamina_rules = bout.settings.stamina_rules or any(bout.stamina)

    def play(self) -> Outcome:
        """Wrestle to a result."""
        self.ring_bell()
        self.spared = set(self.workers)
        while self.turns < min(self.rules.grace, self.last_turn):
            self.exchange()
        self.spared = set()
        while not self.result and self.turns < self.last_turn:
            self.exchange()
        return self.outcome()

    def outcome(self) -> Outcome:
        """Ring the final bell. With no result, time has run out."""
        result = self.result or ev.Result(self.attacker.seat, self.defender.seat, "time limit", True, self.limit)
        self.events.append(result)
        return Outcome(
            None if result.drawn else self.bout.entrants[result.seat].side,
            result.ending,
            self.turns,
            clock(result.seconds),
            contest=result.ending != "no contest",
            takes_title=result.drawn or result.ending in TAKES_TITLE,
            placings=self.placings(result),
        )

    def placings(self, _result: ev.Result, /) -> tuple[int, ...]:
        """Place the sides, where there are more than a winner and a loser."""
        return ()

    def ring_bell(self) -> None:
        """Roll off for control, then spring what was plotted."""
        while (faces := self.dice.faces(2))[0] == faces[1]:
            pass
        first, second = self.sides if faces[0] > faces[1] else self.sides[::-1]
        self.give(first[0], 1)
        pools = (self.sides[0][0].corner.pool, self.sides[1][0].corner.pool)
        self.events.append(ev.Bell(first[0].seat, second[0].seat, faces, pools if self.stamina_rules else None))
        if any(self.bout.stamina) and abs(pools[0] - pools[1]) >= ADVANTAGE:
            self.work(*(self.sides if pools[0] > pools[1] else self.sides[::-1]))
        for plotters, victims in ((second, first), (first, second)):
            plots = {worker.sheet.stratagem: worker.seat for worker in plotters}
            if Stratagem.REFEREE_DOUBLE in plots:
                self.events.append(ev.Plot(plots[Stratagem.REFEREE_DOUBLE], victims[0].seat, Stratagem.REFEREE_DOUBLE))
                for victim in victims:
                    victim.pin += 1
            if Stratagem.AMBUSH in plots:
                self.events.append(ev.Plot(plots[Stratagem.AMBUSH], victims[0].seat, Stratagem.AMBUSH))
                self.wear(victims[0], 0, tokens=1)
                self.give(plotters[0], 3)

    def work(self, favoured: list[Worker], underdogs: list[Worker]) -> None:
        """Favour the side that the promoter gave more Stamina, since Stamina alone sways a match too little."""
        squash = favoured[0].corner.pool - underdogs[0].corner.pool >= SQUASH
        self.events.append(ev.Edge(favoured[0].seat, underdogs[0].seat, squash))
        self.give(favoured[0], 3)
        if squash:
            for worker in favoured:
                worker.saves += 1
            for worker in underdogs:
                worker.reversals = worker.saves = 0

    def exchange(self) -> None:
        """Play one tag, dirty trick or roll on offense."""
        self.turns += 1
        attacker, defender = self.attacker, self.defender
        if attacker.partners and self.level > 1 and not self.tagged and tactics.tags_out(attacker):
            self.tagged = True
            self.attacker = attacker.tag_out()
            self.events.append(ev.Tag(attacker.seat, self.attacker.seat, defender.seat))
            if self.level == 3:
                self.throw(Chart.DOUBLE_TEAM)
        elif attacker.armed and self.level == 3 and defender.fatigue:
            attacker.armed = False
            self.events.append(ev.Weapon(attacker.seat, defender.seat))
            self.bloody(defender)
            self.wear(defender, 0, tokens=1)
            self.cover("pin")
        else:
            self.attack(attacker, defender)

    def attack(self, attacker: Worker, defender: Worker) -> None:
        """Roll on offense."""
        face = self.dice.roll()
        move, second = attacker.sheet.offense[self.level - 1][face - 1], False
        if move.other and tactics.prefers_second(move, move.other, attacker, defender, lawless=self.lawless):
            move, second = move.other, True
        event = ev.Attack(attacker.seat, defender.seat, self.level, face, second, "made")
        self.events.append(event)
        if move.team and not attacker.partners:
            event.attempt = "no partner"
        elif move.optional and tactics.shuns(move, attacker, defender, lawless=self.lawless):
            event.attempt = "declined"
            self.level = max(self.level - 1, 1)
        elif move.contest and not attacker.card.matches(defender.card, move.contest):
            event.attempt = "outmatched"
            self.give(defender, 2)
        elif move.foul and self.caught(attacker):
            self.end("disqualification", defender)
        elif move.chart in self.rules.throws:
            event.attempt = "cage"
            self.defend(3, defender.card.cage, move.spot, cuts=True)
        elif move.chart:
            self.wear(defender, 0, move.spot)
            self.throw(move.chart)
        elif move.finisher is not None:
            self.finish(move, move.finisher)
        else:
            self.defend(move.level, defender.card.cage if move.foul and self.lawless else 0, move.spot)

    def defend(self, level: int, extra: int = 0, tokens: int = 0, *, cuts: bool = False) -> None:
        """Roll on defense. The extras of the attack are lost whatever is rolled, unless a tag is made."""
        defender = self.defender
        face = self.dice.roll()
        guard = defender.card.defense[level - 1][face - 1]
        event = ev.Defense(defender.seat, level, face, guard.effect)
        self.events.append(event)
        cut, defender.fresh_cut = defender.card.cage if defender.fresh_cut else 0, False
        if guard.tag and defender.partners and self.hot_tag():
            return
        if guard.effect is Effect.COUNTER:
            self.wear(defender, extra + cut, tokens)
            self.give(defender, guard.level)
        elif defender.reversals > 0 and tactics.reverses(guard, defender):
            event.way_out = "reversal"
            defender.reversals -= 1
            self.wear(defender, extra + cut, tokens)
            self.give(defender, 1)
        elif guard.leave and not self.rules.walled and tactics.leaves(defender):
            event.way_out = "leave"
            self.wear(defender, extra + cut, tokens)
            self.throw(Chart.RING)
        elif guard.effect is Effect.PIN:
            self.cover("pin", extra=extra, tokens=tokens)
        else:
            self.wear(defender, guard.level + extra + cut, tokens)
            self.level = guard.level
            if cuts and (guard.effect is Effect.DOWN or self.rules.hazard == "wire"):
                self.bloody(defender)

    def hot_tag(self) -> bool:
        """Try for a defensive tag."""
        defender = self.defender
        need = REGULAR_TAG if defender.corner.regular else MAKESHIFT_TAG
        need += SPECIALIST_TAG if Trait.TAG_SPECIALIST in defender.sheet.traits else 0
        faces = self.dice.faces(2)
        made = sum(faces) <= need
        self.events.append(ev.HotTag(defender.seat, defender.partner.seat, faces, need, made))
        if made:
            self.defender = defender.tag_out()
            self.give(self.defender, 1)
            self.tagged = True
        return made

    def finish(self, move: Move, bonus: int) -> None:
        """Go for a finisher, which no Reversal stops."""
        attacker, defender = self.attacker, self.defender
        if move.span:
            bonus = self.dice.roll()
            made = move.span[0] <= bonus <= move.span[1]
            self.events.append(ev.Gamble(attacker.seat, bonus, made))
            if not made:
                self.give(defender, 3)
                return
        if defender.corner.distraction:
            defender.corner.distraction = False
            face = self.dice.roll()
            self.events.append(ev.Distraction(defender.seat, face, face <= EVEN_CHANCE))
            if face <= EVEN_CHANCE:
                self.wear(defender, defender.card.pin_outer, move.spot)
                return
        self.land(move, bonus)

    def land(self, finisher: Move, bonus: int) -> None:
        """Make the defender roll against a finisher."""
        bonus += self.attacker.card.finisher + (Trait.NAGGING_INJURIES in self.defender.sheet.traits)
        self.cover("finisher", bonus, tokens=finisher.spot, ending="submission" if finisher.hold else "pinfall")

    def cover(
        self, peril: ev.Peril, bonus: int = 0, extra: int = 0, tokens: int = 0, ending: ev.Ending = "pinfall"
    ) -> None:
        """Make the defender roll to stay in the match."""
        self.level = 3
        if self.falls(self.defender, peril, bonus, extra, tokens):
            self.end(ending, self.attacker)

    def falls(self, worker: Worker, peril: ev.Peril, bonus: int = 0, extra: int = 0, tokens: int = 0) -> bool:
        """Roll a pin, with any second chances. An escape is paid for afterwards."""
        target = self.winnable(worker, worker.pin + worker.fatigue + bonus)
        rescuer = None if peril == "count-out" or worker is self.doomed else self.rescuer(worker)
        faces = self.roll_against(worker, target, last=not rescuer and not worker.saves)
        lost, rescues = sum(faces) <= target, []
        if lost and rescuer:
            rescues.append(self.break_up(worker, rescuer))
            lost = not rescues[0].made
        while lost and worker.saves:
            worker.saves -= 1
            harder = self.winnable(worker, target + (worker.sheet.upkeep_paid == 0))
            again = self.roll_against(worker, harder, last=not worker.saves)
            lost = sum(again) <= harder
            rescues.append(ev.Rescue(None, again, not lost))
        self.events.append(ev.Fall(worker.seat, self.rival(worker).seat, peril, faces, target, tuple(rescues), lost))
        if not lost:
            cost = worker.card.pin_outer if peril == "finisher" else worker.card.pin
            cost += worker.card.cage if worker.bloodied else 0
            saved = bool(rescues) and rescues[-1].partner is None
            self.wear(worker, cost + extra, tokens if self.stamina_rules else tokens + 1, fatigue=SAVE_FATIGUE * saved)
        return lost

    def rescuer(self, worker: Worker, /) -> Worker | None:
        """Return whoever would try to break up a fall on this wrestler."""
        return worker.partner if worker.corner.breakups else None

    def break_up(self, worker: Worker, rescuer: Worker) -> ev.Rescue:
        """Try to break up a fall."""
        rescuer.corner.breakups -= 1
        face = self.dice.roll(EVEN_CHANCE if worker in self.spared and not worker.saves else 6)
        return ev.Rescue(rescuer.seat, (face,), face <= EVEN_CHANCE)

    def doom(self, worker: Worker) -> None:
        """Have a wrestler lose the next roll, with no second chance."""
        self.spared.discard(worker)
        self.doomed, worker.saves = worker, 0

    def winnable(self, worker: Worker, target: int) -> int:
        """Keep a target where two dice can still give what was booked."""
        return min(target, 11) if worker in self.spared else max(target, 2) if worker is self.doomed else target

    def roll_against(self, worker: Worker, target: int, *, last: bool = True) -> ev.Faces:
        """Roll two dice. A `last` chance is rolled again for as long as it goes against the booking."""
        faces = self.dice.faces(2)
        while last and (worker in self.spared if sum(faces) <= target else worker is self.doomed):
            faces = self.dice.faces(2)
        return faces

    def throw(self, chart: Chart) -> None:
        """Make the defender roll on a chart."""
        thrower, thrown = self.attacker, self.defender
        if chart is Chart.DOUBLE_TEAM:
            column = COLUMNS[thrower.corner.regular + (Trait.TAG_SPECIALIST in thrower.sheet.traits)]
        else:
            column = thrown.card.column(chart)
        faces = self.dice.faces(2)
        key = CHARTS[chart].columns[column][sum(faces) - 2]
        row = CHARTS[chart].rows[key]
        top = thrower if _thrower_prevails(row, thrower, thrown) else thrown
        self.events.append(ev.Throw(thrown.seat, thrower.seat, chart, column, faces, key, top.seat))
        self.give(top, row.level)
        if row.foul and self.caught(top):
            self.end("disqualification", self.defender)
            return
        self.wear(self.defender, self.defender.card.cage if row.hard else 0, row.fatigue)
        if row.blood:
            self.bloody(self.defender)
        self.follow_up(row)

    def follow_up(self, row: Row) -> None:
        """Make the roll that a chart's row calls for."""
        both = (self.attacker, self.defender)
        match row.then:
            case "defense":
                self.defend(3)
            case "pin":
                self.cover("pin")
            case "count-out" if not self.lawless:
                self.cover("count-out", ending="count-out")
            case "double count-out" if not self.lawless:
                self.rule([w for w in both if self.falls(w, "count-out")], "count-out", "double count-out")
            case "double foul" if not self.lawless:
                self.rule([w for w in both if self.caught(w)], "disqualification", "double disqualification")

    def rule(self, losers: list[Worker], single: ev.Ending, double: ev.Ending) -> None:
        """End the match if either or both failed a roll that both made."""
        if losers:
            self.end(single if len(losers) == 1 else double, self.rival(losers[0]), drawn=len(losers) > 1)

    def caught(self, worker: Worker) -> bool:
        """Roll for disqualification, where there is any."""
        rating = self.winnable(worker, worker.card.disqualification)
        faces = () if self.lawless else self.roll_against(worker, rating)
        caught = bool(faces) and sum(faces) <= rating
        self.events.append(ev.Foul(worker.seat, faces, rating, caught))
        return caught

    def wear(self, worker: Worker, points: int, tokens: int = 0, fatigue: int = 0) -> None:
        """Take Stamina and Fatigue. `tokens` are Fatigue points that the Stamina Rules turn into Stamina."""
        if self.stamina_rules:
            points += FATIGUE_POINT * tokens
            fatigue += lose_stamina(worker.corner, points)
        else:
            points, fatigue = 0, fatigue + tokens
        if points or fatigue:
            worker.fatigue += fatigue
            self.events.append(ev.Wear(worker.seat, points, fatigue, worker.corner.stamina, worker.fatigue))

    def bloody(self, worker: Worker) -> None:
        """Open a cut, once."""
        if not worker.bloodied:
            worker.bloodied = worker.fresh_cut = True
            self.events.append(ev.Blood(worker.seat))

    def give(self, worker: Worker, level: int) -> None:
        """Put one of the two legal wrestlers in control."""
        if worker is not self.attacker:
            self.attacker, self.defender, self.tagged = worker, self.attacker, False
        self.level = level

    def rival(self, worker: Worker) -> Worker:
        """Return the other legal wrestler."""
        return self.defender if worker is self.attacker else self.attacker

    def end(self, ending: ev.Ending, winner: Worker, *, drawn: bool = False) -> None:
        """Call for the bell."""
        seconds = min(self.turns * self.rules.seconds, self.limit)
        self.result = ev.Result(winner.seat, self.rival(winner).seat, ending, drawn, seconds)


def _thrower_prevails(row: Row, thrower: Worker, thrown: Worker) -> bool:
    if row.top == "agility" or row.top == "power":
        return thrower.card.matches(thrown.card, row.top)
    if row.top == "dirtier":
        return thrower.card.disqualification >= thrown.card.disqualification
    return row.top == "thrower"


def begin(bout: WrestlingBout, dice: Dice) -> Step[None, ev.Event]:
    """Resolve a match of two sides that is left to the dice. `bell.begin` takes any bout."""
    match = Match(bout, dice)
    outcome = match.play()
    return Step(None, match.events, outcome=outcome)
