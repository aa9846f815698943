"""A match told as a broadcast: each segment dwells on its turning points and sums up the rest."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil

from bot.engine.dice import Dice
from bot.engine.figures import clock
from bot.engine.story import Line, Passage, Tone
from bot.games.wrestling import calls, ceremony, crowd, interference
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth
from bot.games.wrestling.royal_broadcast import RoyalBroadcast
from bot.games.wrestling.sheet import WrestlingBout

SEGMENTS = (3, 7)  # between the entrances and the finish
SEGMENT = (8, 14)  # exchanges in each: usually, and at most
HIGHLIGHTS = 2  # in a segment, unless more of it is essential
FINISH = 2  # exchanges in the last passage
LONGEST = 1000  # characters, after which a passage ends at the next chance
ESSENTIAL = 4


def tell(bout: WrestlingBout, steps: Sequence[Sequence[ev.Event]], dice: Dice) -> list[list[Passage]]:
    """Word a match, which is one step."""
    broadcast = RoyalBroadcast if bout.type == "battle-royal" else Broadcast
    return [broadcast(bout, dice).tell(events) if events else [] for events in steps]


def _drama(event: ev.Event) -> int:
    """Rate an event from 0, for routine, to `ESSENTIAL`, without which the rest would make no sense."""
    match event:
        case ev.Tag() | ev.HotTag(made=True) | ev.Weapon() | ev.Blood() | ev.Distraction() | ev.Gamble() | ev.Result():
            return ESSENTIAL
        case ev.CutIn() | ev.Spot() | ev.RunIn():
            return ESSENTIAL
        case ev.Fall():
            return ESSENTIAL if event.rescues or event.peril == "finisher" else 3 if calls.is_close(event) else 1
        case ev.Foul() | ev.Defense(way_out="reversal") | ev.Attack(attempt="cage"):
            return 3
        case ev.Throw():
            return 2
    return 0


class Broadcast:
    """Cuts a match into passages, and keeps the score."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        self.bout = bout
        self.booth = Booth(bout, dice)
        self.passages: list[Passage] = []
        self.pools: tuple[int, ...] | None = None
        self.stamina = [0] * len(bout.sides)
        self.fatigue = [0] * len(bout.entrants)

    def tell(self, events: Sequence[ev.Event]) -> list[Passage]:
        """Return the entrances, the match in segments, and the finish."""
        opening, action = ev.exchanges(events)
        ceremony.introduce(self.booth)
        self.passages.append(self.booth.passage())
        ceremony.ring_bell(self.booth, opening)
        self.keep_score(opening)
        body = max(len(action) - FINISH, 0)
        count = max(min(max(body // SEGMENT[0], SEGMENTS[0]), SEGMENTS[1]), ceil(body / SEGMENT[1]))
        cuts = sorted({body * cut // count for cut in range(count + 1)})
        for (start, stop), then in zip(pairwise(cuts), [*cuts, len(action)][2:], strict=True):
            self.segment(action, range(start, stop))
            interference.foretell(self.booth, action[stop:then])
            self.take_break(stop, action[stop].opener)
        for exchange in action[body:]:
            calls.call(self.booth, exchange)
        return [*self.passages, self.booth.passage()]

    def segment(self, action: Sequence[ev.Exchange], turns: range) -> None:
        """Call the highlights of some turns, and sum up what lies between them."""
        drama = {turn: max(map(_drama, action[turn].events)) for turn in turns}
        if self.booth.voices:  # the wire, the ladder or the cage is what they came to see
            drama |= {turn: ESSENTIAL for turn in turns if calls.meets_the_hazard(action[turn])}
        best = sorted(turns, key=lambda turn: (drama[turn], turn))[-HIGHLIGHTS:]
        for shown, group in groupby(turns, lambda turn: drama[turn] == ESSENTIAL or (drama[turn] > 0 and turn in best)):
            for run in [[turn] for turn in group] if shown else [list(group)]:
                if sum(len(line.text) for line in self.booth.lines) > LONGEST:
                    self.passages.append(self.booth.passage())
                if shown:
                    calls.call(self.booth, action[run[0]])
                else:
                    calls.sum_up(self.booth, action[run[0] : run[-1] + 1], action[run[-1] + 1].leader)
        self.keep_score([event for turn in turns for event in action[turn].events])

    def keep_score(self, events: Sequence[ev.Event]) -> None:
        """Follow Stamina and Fatigue."""
        for event in events:
            side = self.bout.entrants[event.seat].side
            match event:
                case ev.Bell() if event.stamina:
                    self.pools, self.stamina = event.stamina, list(event.stamina)
                case ev.Wear():
                    self.stamina[side], self.fatigue[event.seat] = event.stamina, event.fatigue
                case ev.Tag() | ev.HotTag(made=True) if self.pools:
                    self.stamina[side] = self.pools[side]

    def weariness(self, seat: int) -> float:
        """Return a wrestler's Fatigue, with the part of the next point that is already lost."""
        side = self.bout.entrants[seat].side
        return self.fatigue[seat] + (1 - self.stamina[side] / self.pools[side] if self.pools else 0)

    def take_break(self, turns: int, coming: ev.Opener) -> None:
        """End a segment with a word from the announcers, if they have been quiet, and the score."""
        crowded = len(self.bout.sides) > 2
        pair = (coming.ousted if isinstance(coming, ev.CutIn) else coming.seat, coming.target)
        ahead, behind = sorted(pair, key=self.weariness)
        lopsided = self.weariness(behind) - self.weariness(ahead) > (1 if crowded else 0.5)
        decks = ["banter.ahead", *crowd.taking_sides(self.booth, ahead, behind)]
        self.booth.react(decks if lopsided else ["banter.even", "banter.idle"], ahead, behind)
        scores = [clock(turns * ev.SECONDS_AN_EXCHANGE)]
        for side in self.bout.sides:
            fatigue = "/".join(str(self.fatigue[seat]) for seat in self.bout.seats(side))
            stamina = f"Stamina {self.stamina[side]}, " if self.pools else ""
            name = self.bout.side_name(side)
            scores.append(f"{name}: Fatigue {fatigue}" if crowded else f"{name}: {stamina}Fatigue {fatigue}")
        self.passages.append([*self.booth.passage(), Line(" · ".join(scores), Tone.SMALL)])
