"""A hill-climb over a builder's answers, from many starts, for the build that beats a field of rivals most often.

Every build meets the same dice, and each round of a race drops the worse half and doubles the fights of the rest.
The dice that choose a build never score it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.engine.forms import NumberField, PickField, picked
from bot.engine.simulation import outcome_of

TRIES = 40  # to make a changed build legal


@dataclass
class Space:
    """All the builds of one kind of fighter."""

    game: object
    rules: object
    make: Callable  # from answers to a sheet, or to None if they are not legal
    questions: Callable  # from answers to the fields that they answer
    templates: Mapping[str, Mapping[str, str]]
    spending: Sequence[str] = ()  # the answers that use up a budget as they rise
    implied: Callable = dict  # from answers to the same with what they need, such as the Strength for a weapon
    suspects: Sequence[Mapping[str, str]] = ()  # strong builds that are known already, as further starts
    answers: Sequence[Mapping[str, str]] = ()  # builds that are known to beat strong ones
    fights: int = 1  # against each rival, in the first round of a race
    play: Callable | None = None  # for a game with no dice: scores a fight, given both sheets and the first one's seat
    climbers: int = 8  # the best starts, of four times as many at random and all that are known

    def rivals(self):
        return [self.make(answers) for answers in self.templates.values()]

    def points(self, sheet, rival, seed, number):
        """Play one fight, in each seat by turns. A draw is worth half."""
        seat = number % 2
        first, second = (rival, sheet) if seat else (sheet, rival)
        bout = Bout(self.game.fights.types[0].key, (Entrant("A", 0, first), Entrant("B", 1, second)), self.rules)
        winner = outcome_of(self.game, bout, f"{seed}/{number}").winner
        return 0.5 if winner is None else float(winner == seat)

    def share(self, sheet, rivals, fights, seed="fresh"):
        """Return a sheet's share of about so many fights, spread evenly over the rivals."""
        card = Scorecard({}, sheet)
        card.play(self, rivals, max(fights // len(rivals), 2), seed)
        return card.share


@dataclass
class Scorecard:
    """A build and its fights so far."""

    answers: Mapping[str, str]
    sheet: object
    points: float = 0
    each: int = 0
    fought: int = 0

    def play(self, space, rivals, each, seed):
        """Bring the fights against each rival up to a number."""
        if space.play:
            self._play_exactly(space, rivals, each, seed)
            return
        for number in range(self.each, each):
            self.points += sum(space.points(self.sheet, rival, f"{seed}/{n}", number) for n, rival in enumerate(rivals))
            self.each, self.fought = number + 1, self.fought + len(rivals)

    def _play_exactly(self, space, rivals, fights, seed):
        """With no dice there are only two fights against a rival, so a race counts single fights, in one order."""
        for rival, seat in Dice(seed).shuffled(list(product(rivals, (0, 1))))[self.fought : fights]:
            self.points, self.fought = self.points + space.play(self.sheet, rival, seat), self.fought + 1

    @property
    def share(self):
        return self.points / self.fought


def builder_fields(game, rules):
    """Return a `Space.questions` for a game's own builder."""
    return lambda answers: [each for page in game.builder.pages(answers, rules) for each in page.fields]


def numbers(key, low, high):
    """Ask for a number that the builder does not, such as what a veteran has trained."""
    return NumberField(key, key, low, high, str(low))


def _values(question):
    if isinstance(question, NumberField):
        return [str(number) for number in range(question.low, question.high + 1)]
    return [pick.value for pick in question.picks]


def _changed(question, value, dice):
    values = _values(question)
    if isinstance(question, PickField) and question.most > 1:
        held = dice.shuffled(sorted(set(picked(value)) ^ set(dice.shuffled(values)[: dice.roll(2)])))
        while len(held) < question.least:
            held.append(dice.pick([each for each in values if each not in held]))
        return ",".join(sorted(held[: question.most]))
    if value.isdigit() and value in values and dice.chance(80):
        stride = dice.pick((-2, -1, 1, 2, -len(values), len(values))) * max(len(values) // 20, 1)
        return values[min(max(values.index(value) + stride, 0), len(values) - 1)]
    return dice.pick(values)


def neighbour(space, answers, dice, changes):
    """Change some answers, give up other things until the build is legal, and then spend whatever is left."""
    asked = {each.key: each for each in space.questions(answers) if isinstance(each, PickField | NumberField)}
    near = {key: each.value for key, each in asked.items()} | dict(answers)
    chosen = dice.shuffled(asked)[:changes]
    near = space.implied(near | {key: _changed(asked[key], near[key], dice) for key in chosen})
    others = [key for key in space.spending if key not in chosen]

    def moved(key, by):
        value = str(int(near[key]) + by)
        return space.implied(near | {key: value}) if value in _values(asked[key]) else near

    for _ in range(TRIES if others else 0):
        if space.make(near):
            break
        key = dice.pick(others)
        near = next((each for each in (moved(key, 1),) if space.make(each)), None) or moved(key, -1)
    if not space.make(near):
        return None
    for key in dice.shuffled(others):
        while (more := moved(key, 1)) != near and space.make(more):
            near = more
    return near


def race(space, builds, rivals, seed, each, keep=1):
    """Return the best few of some builds, by successive halving."""
    sheets = ((answers, space.make(answers)) for answers in builds if answers)
    cards = list({sheet.model_dump_json(): Scorecard(answers, sheet) for answers, sheet in sheets if sheet}.values())
    while True:
        for card in cards:
            card.play(space, rivals, each, seed)
        cards.sort(key=lambda card: -card.share)
        cards, each = cards[: max(len(cards) // 2, keep)], 2 * each
        if len(cards) <= keep:
            return [card.answers for card in cards]


def step(space, answers, rivals, dice, each, breadth):
    """Race a build's neighbours, and let the best of them challenge it on other dice."""
    near = [neighbour(space, answers, dice, dice.pick((1, 1, 2, 3))) for _ in range(breadth)]
    best = race(space, near, rivals, dice.roll(10**9), each, keep=2)
    return race(space, [*best, answers], rivals, dice.roll(10**9), each * breadth // 2)[0]


def climb(space, rivals, effort, seed="search", also=()):
    """Return the best build found. All starts take some steps, the better half go on with more care, and so on."""
    dice = Dice(seed)
    at_random = [
        neighbour(space, dice.pick(list(space.templates.values())), dice, 8) for _ in range(4 * space.climbers)
    ]
    each = max(space.fights * len(space.templates) // len(rivals), 1)
    starts = [*space.templates.values(), *space.suspects, *also, *at_random]
    climbers = race(space, starts, rivals, f"{seed}/starts", 4 * each, keep=space.climbers)
    while True:
        if space.play and space.share(space.make(climbers[0]), rivals, 2 * len(rivals) ** 2) == 1:
            return climbers[0]
        for _ in range(effort * (1 if len(climbers) > 2 else 2)):
            climbers = [step(space, answers, rivals, dice, each, breadth=16) for answers in climbers]
        if len(climbers) == 1:
            return climbers[0]
        climbers = race(space, climbers, rivals, dice.roll(10**9), 32 * each, keep=len(climbers) // 2 or 1)
        each += each // 2 + 1
