"""A duel to play by hand, in which the sides post in the order given."""

from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Choice, Entrant
from bot.games.duel.game import GAME
from bot.games.duel.sheet import Duellist, DuelSettings
from tests.support.dice import Scripted

NAMES = ("Ash", "Briar", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Holt")


def beast(**changes):
    plain = {"species": "other", "attack": 3, "damage": 1, "dodge": 3, "stamina": 6, "abilities": ()}
    return Duellist(**plain | changes)


class Ring:
    def __init__(self, *sheets, sides=None, title=None, **settings):
        sides = sides or range(len(sheets))
        entrants = tuple(map(Entrant, NAMES, sides, sheets))
        self.bout = Bout("single", entrants, DuelSettings(**settings), title=title)
        self.steps = [GAME.fights.begin(self.bout, Scripted(*[1] * 16))]

    @property
    def duel(self):
        return self.steps[-1].state

    @property
    def prompt(self):
        (prompt,) = self.steps[-1].prompts
        return prompt

    @property
    def outcome(self):
        return self.steps[-1].outcome

    @property
    def moves(self):
        return {move.key: move for move in self.prompt.moves}

    @property
    def board(self):
        return GAME.turns.board(self.bout, self.duel)

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]

    def told(self):
        return GAME.fights.tell(self.bout, [step.events for step in self.steps], Dice("words"))

    def play(self, moves, **answers):
        for move in moves.split():
            choices = {self.prompt.seat: Choice(move, answers)}
            self.steps.append(GAME.turns.advance(self.bout, self.duel, choices, Scripted()))
        return self

    def left(self, seat):
        """Return Stamina, Attacks and Dodges."""
        return tuple(gauge.now for gauge in GAME.turns.gauges(self.bout, self.duel, seat))

    def set(self, seat, gauge, value):
        self.steps.append(GAME.turns.set_gauge(self.bout, self.duel, seat, gauge, value, Scripted()))
        return self

    def withdraw(self, seat):
        self.steps.append(GAME.turns.withdraw(self.bout, self.duel, seat, Scripted()))
        return self

    def join(self, caller, sheet):
        ally = Entrant(NAMES[len(self.bout.entrants)], self.bout.entrants[caller].side, sheet)
        self.bout = replace(self.bout, entrants=(*self.bout.entrants, ally))
        self.steps.append(GAME.turns.reinforcements.join(self.bout, self.duel, caller, Scripted()))
        return self
