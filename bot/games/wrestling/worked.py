"""A match that goes as it was booked: nobody can lose until it is time, and then the finish is played out."""

from bot.engine.fights import Outcome, Plan
from bot.games.wrestling import events as ev
from bot.games.wrestling.cards import Chart, entries
from bot.games.wrestling.charts import CHARTS
from bot.games.wrestling.corners import Worker
from bot.games.wrestling.match import Match
from bot.games.wrestling.melee import BattleRoyal, Melee

LEAST_TURNS, LENGTH_DICE = 20, 4  # exchanges before the finish, and the dice added to them
LAST_TWO_TURNS = 6  # in a battle royal
PATIENCE = 8  # exchanges that the winner is given to take control unaided
ROOM = 4  # exchanges that a finish can need
FLOOR = "floor"  # the row of the Ring chart that leaves a wrestler to be counted out


class Worked:
    """Steers a match to its plan. `winner` is a side, or None for a finish that has none."""

    def __init__(self, match: Match, plan: Plan, winner: int | None) -> None:
        self.match, self.plan, self.winner = match, plan, winner

    def play(self) -> Outcome:
        """Wrestle up to the finish, and then wrestle that."""
        match = self.match
        match.ring_bell()
        latest = match.last_turn - ROOM
        length = LEAST_TURNS + sum(match.dice.faces(LENGTH_DICE))
        if isinstance(match, BattleRoyal):
            match.spared = {worker for worker in match.workers if self.wins(worker)}
            while match.waiting and match.turns < latest:
                match.exchange()
            length = match.turns + LAST_TWO_TURNS
        match.spared = set(match.workers)
        while match.turns < (latest if self.plan.finish == "time limit" else min(length, latest)):
            match.exchange()
        for _ in range(min(PATIENCE, latest - match.turns)):
            if self.winner is not None and not (self.wins(match.attacker) and match.level == 3):
                match.exchange()
        if self.winner is None:
            self.draw()
        else:
            self.win()
        return match.outcome()

    def wins(self, worker: Worker) -> bool:
        """Say whether a wrestler is on the side that is to win."""
        return self.match.bout.entrants[worker.seat].side == self.winner

    def spot(self, worker: Worker, spot: ev.SpotName) -> None:
        """Spend an exchange on something that is on no card."""
        match = self.match
        match.turns += 1
        match.events.append(ev.Spot(worker.seat, match.rival(worker).seat, spot, match.attacker.seat))
        match.give(worker, 3)

    def run_in(self, victim: Worker, how: ev.Meddling) -> None:
        """Spend an exchange on the intruder's blow, which leaves the other wrestler in control."""
        match, other = self.match, self.match.rival(victim)
        match.turns += 1
        match.events.append(ev.RunIn(other.seat, victim.seat, how, match.attacker.seat))
        match.wear(victim, 0, tokens=1)
        match.give(other, 3)

    def draw(self) -> None:
        """Run the clock out, or have the match thrown out."""
        match, intruder = self.match, self.plan.run_in
        if self.plan.finish == "no contest":
            if intruder:
                self.run_in(match.attacker, "riot")
            else:
                self.spot(match.attacker, "riot")
            match.end("no contest", match.attacker, drawn=True)
            return
        if intruder:
            friend = match.bout.entrants[match.attacker.seat].side == intruder.friend
            self.run_in(match.defender if friend else match.attacker, "blindside")
        while match.turns < match.last_turn - 1:
            match.exchange()
        self.spot(match.attacker, "last gasp")

    def legal_winner(self) -> Worker:
        """Return the winner, who is brought in if others are wrestling."""
        match = self.match
        if isinstance(match, Melee) and not self.wins(match.attacker) and not self.wins(match.defender):
            match.cut_in(next(filter(self.wins, match.waiting)), "steal")
        return match.attacker if self.wins(match.attacker) else match.defender

    def win(self) -> None:
        """Play the finish of a match that has a winner."""
        match, finish, intruder = self.match, self.plan.finish, self.plan.run_in
        winner = self.legal_winner()
        loser = match.rival(winner)
        if intruder and finish == "disqualification":
            self.run_in(winner, "caught")
            match.end("disqualification", winner)
            return
        if intruder:
            astray = match.bout.entrants[loser.seat].side == intruder.friend
            self.run_in(loser, "backfire" if astray else "blindside")
        while not match.result:  # more than once only in a battle royal that the cards could not thin out
            winner = self.legal_winner()
            match.doom(match.rival(winner))
            if finish == "disqualification":
                self.spot(match.rival(winner), "chair")
                match.caught(match.attacker)
                match.end("disqualification", winner)
            elif finish == "count-out":
                self.count_out(winner)
            else:
                self.fall(winner)

    def count_out(self, winner: Worker) -> None:
        """Leave the loser on the floor."""
        match = self.match
        self.spot(winner, "floor")
        column = match.defender.card.column(Chart.RING)
        total = CHARTS[Chart.RING].columns[column].index(FLOOR) + 2
        faces = (total // 2, total - total // 2)
        match.events.append(ev.Throw(match.defender.seat, winner.seat, Chart.RING, column, faces, FLOOR, winner.seat))
        match.cover("count-out", ending="count-out")

    def fall(self, winner: Worker) -> None:
        """Win with a finisher of the right kind or, for want of one, with a cradle or a hold."""
        match, finish = self.match, self.plan.finish
        finishers = [
            (level, face, second, move)
            for level, face, entry in entries(winner.sheet.offense)
            for second, move in ((False, entry), (True, entry.other))
            if move and move.finisher is not None and (not finish or move.hold == (finish == "submission"))
        ]
        if not finishers:
            self.spot(winner, "hold" if finish == "submission" else "cradle")
            match.cover("pin", ending="submission" if finish == "submission" else "pinfall")
            return
        if winner is not match.attacker or match.level < 3:
            self.spot(winner, "rally")
        level, face, second, move = match.dice.pick(finishers)
        match.turns += 1
        match.events.append(ev.Attack(winner.seat, match.defender.seat, level, face, second, "made"))
        if move.span:
            match.events.append(ev.Gamble(winner.seat, move.span[1], True))
        match.land(move, move.span[1] if move.span else move.finisher or 0)
