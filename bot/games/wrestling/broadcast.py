"""A match told as a broadcast: routine stretches in brief, and turning points blow by blow."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import ceil

from bot.engine.dice import Dice
from bot.engine.story import Line, Passage, Tone
from bot.games.wrestling import ceremony
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, one, the
from bot.games.wrestling.cards import Effect, Move
from bot.games.wrestling.sheet import WrestlingBout

Exchange = Sequence[ev.Event]

SEGMENTS = (3, 7)  # between the entrances and the finish
SEGMENT = (8, 14)  # exchanges in each: usually, and at most
FINISH = 2  # exchanges in the last passage
LONGEST = 1100  # characters, after which a passage ends at the next chance


def tell(bout: WrestlingBout, steps: Sequence[Sequence[ev.Event]], dice: Dice) -> list[list[Passage]]:
    """Word a match, which is one step."""
    return [Broadcast(bout, dice).tell(events) if events else [] for events in steps]


def _is_routine(exchange: Exchange) -> bool:
    """Say whether an exchange is no more than a move and its defense."""
    return all(
        (isinstance(event, ev.Attack) and event.attempt != "cage")
        or (isinstance(event, ev.Defense) and event.way_out is None)
        or (isinstance(event, ev.Wear) and not event.gained)
        or (isinstance(event, ev.HotTag) and not event.made)
        for event in exchange
    )


def _lands(exchange: Exchange) -> bool:
    return any(isinstance(event, ev.Defense) and event.effect is not Effect.COUNTER for event in exchange)


class Broadcast(Booth):
    """Follows a match's events, keeping the score and the last word on who had control."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        super().__init__(bout, dice)
        self.pools: tuple[int, int] | None = None
        self.stamina = [0, 0]
        self.fatigue = [0] * len(bout.entrants)
        self.move = Move("")  # of the exchange being told
        self.remarked = False  # in this passage

    def tell(self, events: Sequence[ev.Event]) -> list[Passage]:
        """Return the entrances, the match in segments, and the finish."""
        opening, *action = ev.exchanges(events)
        ceremony.introduce(self)
        passages: list[Passage] = [self.passage()]
        ceremony.ring_bell(self, opening)
        self.keep_score(opening)
        body, finish = action[:-FINISH], action[-FINISH:]
        count = max(min(max(len(body) // SEGMENT[0], SEGMENTS[0]), SEGMENTS[1]), ceil(len(body) / SEGMENT[1]))
        for start, stop in pairwise(sorted({len(body) * cut // count for cut in range(count + 1)})):
            for routine, group in groupby(body[start:stop], _is_routine):
                for run in [list(group)] if routine else [[exchange] for exchange in group]:
                    if sum(len(line.text) for line in self.lines) > LONGEST:
                        passages.append(self.passage())
                    self.call(run)
            passages.append(self.take_break(stop, body[stop - 1][0]))
        for exchange in finish:
            self.call([exchange])
        return [*passages, self.passage()]

    def keep_score(self, events: Exchange) -> None:
        """Follow Stamina and Fatigue."""
        for event in events:
            side = self.bout.entrants[event.seat].side
            match event:
                case ev.Bell(stamina=(_, _) as pools):
                    self.pools, self.stamina = pools, list(pools)
                case ev.Wear():
                    self.stamina[side], self.fatigue[event.seat] = event.stamina, event.fatigue
                case ev.Tag() | ev.HotTag(made=True) if self.pools:
                    self.stamina[side] = self.pools[side]

    def take_break(self, turns: int, last: ev.Event) -> Passage:
        """End a segment with a word from the booth, if it has been quiet, and the score."""
        if not self.remarked and isinstance(last, ev.Opener):
            ahead, behind = sorted((last.seat, last.target), key=self.fatigue.__getitem__)
            lopsided = self.fatigue[behind] > self.fatigue[ahead]
            self.remark("banter.ahead" if lopsided else ["banter.even", "banter.idle"], ahead, behind)
        self.remarked = False
        scores = [ev.clock(turns * ev.SECONDS_AN_EXCHANGE)]
        for side in self.bout.sides:
            fatigue = "/".join(str(self.fatigue[seat]) for seat in self.bout.seats(side))
            stamina = f"Stamina {self.stamina[side]}, " if self.pools else ""
            scores.append(f"{self.bout.side_name(side)}: {stamina}Fatigue {fatigue}")
        self.lines.append(Line(" · ".join(scores), Tone.SMALL))
        return self.passage()

    def react(self, key: str, *seats: int, **facts: object) -> None:
        """Let an announcer react, once in a passage."""
        if not self.remarked:
            self.remarked = True
            self.remark(f"react.{key}", *seats, **facts)

    def call(self, run: Sequence[Exchange]) -> None:
        """Tell a run of routine exchanges, or one that matters."""
        if _is_routine(run[0]):
            self.sum_up(run)
        else:
            for index in range(len(run[0])):
                self.call_event(run[0], index)
        for exchange in run:
            self.keep_score(exchange)

    def sum_up(self, run: Sequence[Exchange]) -> None:
        """Tell the last two spells of control, and any before them as one flurry."""
        attacks = [(each[0], each) for each in run if isinstance(each[0], ev.Attack)]
        spells = [list(spell) for _, spell in groupby(attacks, lambda pair: pair[0].seat)]
        if len(spells) > 2:
            flurry, spells = [pair for spell in spells[:-1] for pair in spell], spells[-1:]
            landed = {attack.seat: attack for attack, exchange in flurry if _lands(exchange)}
            if len(landed) == 2:
                first, second = landed.values()
                moves = one(first.move(self.bout)), one(second.move(self.bout))
                self.say("routine.trade", first.seat, second.seat, first=moves[0], second=moves[1])
            else:
                self.say("routine.stalemate", flurry[0][0].seat, flurry[0][0].target)
        for spell in spells:
            self.tell_spell(spell)

    def tell_spell(self, spell: Sequence[tuple[ev.Attack, Exchange]]) -> None:
        """Tell what one wrestler landed in a row, and how it ended."""
        last, ending = spell[-1]
        seats = (last.seat, last.target)
        landed = [attack.move(self.bout) for attack, exchange in spell if _lands(exchange)]
        moves = list({move.name: move for move in landed}.values())[-3:]
        if len(moves) > 1:
            self.say(f"routine.run{len(moves)}", *seats, first=one(moves[0]), second=one(moves[1]), last=one(moves[-1]))
        elif moves:
            deck = "again" if len(landed) > 1 else "hold" if moves[0].hold else "hit"
            self.say(f"routine.{deck}", *seats, move=one(moves[0]), the_move=the(moves[0]))
        if any(isinstance(event, ev.HotTag) for _, exchange in spell for event in exchange):
            self.say("tag.denied", *seats)
        if not _lands(ending):
            self.tell_miss(last, ending)

    def tell_miss(self, attack: ev.Attack, exchange: Exchange) -> None:
        """Tell a move that did not come off."""
        move, seats = attack.move(self.bout), (attack.seat, attack.target)
        printed = self.bout.entrants[attack.target].sheet.printed
        defense = next((event for event in exchange if isinstance(event, ev.Defense)), None)
        if attack.attempt == "outmatched":
            self.say(f"miss.{move.contest}", *seats, move="something big" if move.chart else one(move))
        elif not defense:
            self.say("miss.declined", *seats)
        elif printed:
            counter = Move(printed.defense[defense.level - 1][defense.face - 1].name)
            self.say("miss.named", *seats, move=one(move), counter=one(counter))
        else:
            self.say("miss.hold" if move.hold else "miss.countered", *seats, move=one(move))

    def call_event(self, exchange: Exchange, index: int) -> None:  # noqa: C901 (one case for each kind of event)
        """Tell one event of an exchange that matters."""
        event, opener = exchange[index], exchange[0]
        if not isinstance(opener, ev.Opener):
            return
        attacker = opener.partner if isinstance(opener, ev.Tag) else opener.seat
        other = attacker if event.seat == opener.target else opener.target
        match event:
            case ev.Attack():
                self.call_attack(event, exchange)
            case ev.Weapon():
                self.say("dirty.weapon", event.seat, event.target)
            case ev.Tag():
                self.say("tag.made", event.seat, event.target, event.partner)
            case ev.HotTag(made=True):
                self.say("tag.hot", event.seat, other, event.partner, tone=Tone.LOUD)
                self.react("hot-tag", event.seat, other, event.partner)
            case ev.Defense(way_out="reversal" | "leave"):
                self.say(f"turn.{event.way_out}", event.seat, other)
            case ev.Defense(effect=Effect.COUNTER) if self.move.chart or not isinstance(opener, ev.Attack):
                self.say("turn.shrug", event.seat, other)
            case ev.Wear() if event.gained and not any(isinstance(e, ev.Fall | ev.Result) for e in exchange):
                self.say("turn.tiring" if event.fatigue < 3 else "turn.spent", event.seat, other)
            case ev.Throw():
                bottom = event.by if event.top == event.seat else event.seat
                self.say(f"{event.chart}.{event.row}", event.top, bottom)
            case ev.Gamble(made=False):
                self.say("finisher.crash", event.seat, other, finisher=the(self.move))
            case ev.Distraction():
                manager = ceremony.manager_of(self.bout, event.seat)
                self.say("dirty.distraction" if event.made else "dirty.ignored", other, event.seat, manager=manager)
            case ev.Fall():
                self.call_fall(event, exchange)
            case ev.Foul():
                self.call_foul(event, other, exchange)
            case ev.Blood():
                self.say("turn.blood", event.seat, other)
                self.react("blood", event.seat, other)
            case ev.Result():
                ceremony.sign_off(self, event)

    def call_attack(self, attack: ev.Attack, exchange: Exchange) -> None:
        """Tell the move that opens an exchange that matters."""
        move = self.move = attack.move(self.bout)
        seats = (attack.seat, attack.target)
        stopped = isinstance(exchange[1], ev.Foul) and exchange[1].caught
        if attack.attempt == "cage":
            self.say("throw.cage", *seats)
        elif attack.attempt != "made":
            self.tell_miss(attack, exchange)
        elif move.chart:
            self.say(f"throw.{move.chart}", *seats)
        elif move.finisher is not None:
            self.say("finisher.signal", *seats)
            if not any(isinstance(event, ev.Gamble) and not event.made for event in exchange):
                deck = "finisher.hold" if move.hold else "finisher.hit"
                self.say(deck, *seats, tone=Tone.LOUD, finisher=the(move))
        elif stopped or _lands(exchange):
            deck = "routine.hold" if move.hold else "routine.big" if move.level == 3 else "routine.hit"
            self.say(deck, *seats, move=one(move), the_move=the(move))
        else:
            self.tell_miss(attack, exchange)

    def call_foul(self, foul: ev.Foul, other: int, exchange: Exchange) -> None:
        """Tell what the referee makes of a foul. When both are at it, only a disqualification is news."""
        if foul.caught:
            self.say("dirty.caught", foul.seat, other, tone=Tone.LOUD)
        elif not any(isinstance(event, ev.Foul) and event.seat != foul.seat for event in exchange):
            self.say("dirty.unseen" if foul.faces else "dirty.legal", foul.seat, other)
            self.react("foul", foul.seat, other)

    def call_fall(self, fall: ev.Fall, exchange: Exchange) -> None:
        """Tell a count, as close as the dice made it."""
        seats = (fall.by, fall.seat)
        if fall.peril == "count-out":
            both = sum(isinstance(event, ev.Fall) for event in exchange) > 1
            if fall.lost or not both:
                self.say("count.lost" if fall.lost else "count.beaten", *seats)
            return
        topic = "hold" if fall.peril == "finisher" and self.move.hold else "cover"
        rescue = fall.rescues[-1] if fall.rescues else None
        if fall.lost:
            if fall.rescues and fall.rescues[0].partner is not None:
                self.say("tag.too-late", *seats, fall.rescues[0].partner)
            self.say(f"{topic}.lost", *seats, tone=Tone.LOUD)
        elif rescue and rescue.partner is not None:
            self.say(f"{topic}.broken", *seats, rescue.partner)
        elif rescue:
            self.say(f"{topic}.saved", *seats, tone=Tone.LOUD)
            self.react("miracle", *seats)
        elif fall.peril == "finisher":
            self.say(f"{topic}.survived", *seats)
            self.react("survived", *seats, finisher=the(self.move))
        else:
            self.say("cover.near" if sum(fall.faces) - fall.target <= 3 else "cover.easy", *seats)
