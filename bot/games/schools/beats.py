"""Choosing what to say about each event, and how much it matters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from bot.engine.familiar import familiar
from bot.engine.names import listed
from bot.engine.scenes import Shape
from bot.engine.story import Person
from bot.games.schools import events as e
from bot.games.schools.ground import for_real, ground_of, in_the_wild
from bot.games.schools.sheet import SchoolBout

HEAVY_WOUND = 5
_MOTIONS = {"dagger": "knife", "sword": "blade", "axe": "blade", "hammer": "blunt", "club": "blunt", "pole": "pole"}


class Weight(IntEnum):
    """What a crowded turn keeps first."""

    COLOUR = 0
    MISS = 1
    HIT = 2
    BIG = 3
    LOUD = 4


@dataclass(slots=True, eq=False)
class Beat:
    """A few sentences that are told together or not at all, each a deck of phrases with its facts."""

    weight: Weight
    parts: list[tuple[str, Mapping[str, object]]]


class Beats:
    """Reads a fight's turns in order."""

    def __init__(self, bout: SchoolBout) -> None:
        self.bout = bout
        self.people = familiar(bout, guess=False)
        self.works = ground_of(bout).works
        self.crowded = len(bout.entrants) > 4
        self.lethal = for_real(bout) and bout.settings.death == "on"
        self._beats: list[Beat] = []
        self._turn: Sequence[e.Event] = ()
        self._down: set[int] = set()

    def of(self, turn: Sequence[e.Event]) -> list[Beat]:
        """List the beats of one turn."""
        self._beats, self._turn = [], turn
        self._moves([event for event in turn if isinstance(event, e.Moved)])
        for event in turn:
            self._note_posture(event)
            match event:
                case e.Attacked():
                    self._attack(event)
                case e.Did():
                    self._deed(event)
                case e.Left():
                    self._exit(event)
                case e.Battered():
                    self._battering(event)
                case _:
                    self._other(event)
        return self._beats

    def _note_posture(self, event: e.Event) -> None:
        match event:
            case e.Did(deed="fall" | "tumble"):
                self._down.add(event.seat)
            case e.Rammed(fell=True):
                self._down.add(event.target)
            case e.Grappled(hold="held" | "dagger"):
                self._down |= {event.seat, event.target}
            case e.Did(deed="stand") | e.Struggled(escaped=True):
                self._down.discard(event.seat)

    def _add(self, weight: Weight, deck: str, seat: int, target: int | None = None, **facts: object) -> None:
        self._beats.append(Beat(weight, []))
        self._follow(weight, deck, seat, target, **facts)

    def _follow(self, weight: Weight, deck: str, seat: int, target: int | None = None, **facts: object) -> None:
        """Add a consequence to the last beat, so that neither is told without the other."""
        people: dict[str, Person] = {"a": self.people[seat]} | ({} if target is None else {"b": self.people[target]})
        beat = self._beats[-1]
        beat.weight = max(beat.weight, weight)
        beat.parts.append((deck, people | facts))

    def _is_beast(self, seat: int) -> bool:
        return self.bout.settings.gear.races[self.bout.entrants[seat].sheet.race].natural is not None

    def _moves(self, moves: Sequence[e.Moved]) -> None:
        walking = [move for move in moves if move.manner == "advance" and move.met is None and move.hexes > 1]
        if len(walking) > 2:
            self._beats.append(Beat(Weight.COLOUR, [("move.many", {})]))
        elif len(walking) == 2:
            self._add(Weight.COLOUR, "move.both", walking[0].seat, walking[1].seat)
        charging = {event.seat for event in self._turn if isinstance(event, e.Attacked) and event.edge == "charge"}
        for move in moves:
            if move.manner != "advance":
                if move.hexes > 1 or move.manner == "climb":
                    self._add(Weight.COLOUR, f"move.{move.manner}", move.seat)
            elif move.met is not None and move.seat not in charging:
                self._add(
                    Weight.COLOUR, "move.pounce" if self._is_beast(move.seat) else "move.meet", move.seat, move.met
                )
            elif walking == [move]:
                self._add(Weight.COLOUR, "move.advance", move.seat)

    def _attack(self, attack: e.Attacked) -> None:
        weapon = self.bout.settings.gear.arms[attack.weapon]
        facts = {"weapon": weapon.noun, "missile": "bolt" if weapon.reload else "arrow", "wound": attack.wound}
        if attack.style == "bash":
            if not attack.landed:
                self._add(Weight.MISS, "miss.bash", attack.seat, attack.target)
            return
        if attack.roll in ("drop", "break") and weapon.family != "natural" and attack.style != "throw":
            return
        manner = self._manner(attack)
        floored = attack.style == "blow" and attack.target in self._down and not self.bout.told_before(2)
        if floored and (not attack.landed or manner in ("beast", "fist")):
            manner = "fallen"
        if not attack.landed:
            blocked = len(attack.faces) == 4 and attack.style == "blow"
            self._add(Weight.MISS, "miss.guarded" if blocked else f"miss.{manner}", attack.seat, attack.target, **facts)
            return
        special = attack.style == "blow" and attack.edge and manner not in ("beast", "fist", "fallen")
        deck = "edge.rebuff" if attack.style == "rebuff" else f"edge.{attack.edge}" if special else f"hit.{manner}"
        (self._follow if attack.style == "rebuff" else self._add)(
            Weight.MISS, deck, attack.seat, attack.target, **facts
        )
        self._follow(
            Weight.HIT if attack.wound else Weight.MISS, self._effect(attack), attack.seat, attack.target, **facts
        )

    def _manner(self, attack: e.Attacked) -> str:
        if self._is_beast(attack.seat):
            return "beast"
        if attack.style == "wrestle":
            return "groundknife" if attack.weapon else "ground"
        if attack.style in ("shot", "throw"):
            return attack.style
        weapon = self.bout.settings.gear.arms[attack.weapon]
        return "blunt" if weapon.wooden and weapon.family != "pole" else _MOTIONS.get(weapon.family, "fist")

    def _effect(self, attack: e.Attacked) -> str:
        if not attack.wound:
            return (
                "wound.feeble"
                if not attack.damage
                else "wound.hide"
                if self._is_beast(attack.target)
                else "wound.stopped"
            )
        if attack.roll != "hit" and attack.wound >= HEAVY_WOUND:
            return "wound.perfect"
        return "wound.light" if attack.wound < 3 else "wound.fair" if attack.wound < HEAVY_WOUND else "wound.heavy"

    def _deed(self, did: e.Did) -> None:
        match did.deed:
            case "reel" | "fall":
                self._follow(Weight.BIG if did.deed == "fall" else Weight.HIT, f"deed.{did.deed}", did.seat)
            case "tumble":
                self._follow(Weight.LOUD, "deed.tumble", did.seat)
            case "goaded":
                self._add(Weight.COLOUR, "deed.impatient" if in_the_wild(self.bout) else "deed.goaded", did.seat)
            case "guard" if any(isinstance(event, e.Attacked) and event.target == did.seat for event in self._turn):
                pass
            case _:
                self._add(Weight.COLOUR, f"deed.{did.deed}", did.seat)

    def _exit(self, left: e.Left) -> None:
        if left.by is None:
            key = {e.Exit.YIELDED: "yielded", e.Exit.WITHDRAWN: "withdrawn"}.get(left.how, "collapsed")
            self._add(Weight.LOUD, f"out.{key}", left.seat)
            return
        crits = [event.injury for event in self._turn if isinstance(event, e.Injured) and event.seat == left.seat]
        severed = crits[-1] if crits and crits[-1] != "crushed" else ""
        if not for_real(self.bout):
            key = "stopped" if severed else "knocked"
        elif left.how is e.Exit.KILLED:
            key = "dying" if not self.lethal else "head" if severed == "head" else "killed"
        else:
            key = "knocked" if not severed else "crippled" if self._is_beast(left.seat) else severed
        self._follow(Weight.LOUD, f"out.{key}", left.seat)

    def _battering(self, blow: e.Battered) -> None:
        """Tell all of a turn's blows at one work with the last of them."""
        blows = [event for event in self._turn if isinstance(event, e.Battered) and event.work == blow.work]
        if blow is not blows[-1]:
            return
        work = self.works[blow.work]
        names = listed(self.people[each.seat].name for each in blows)
        key = "battered" if blow.left else "wrecked" if work.shape is Shape.BUILDING else "breached"
        weight = Weight.BIG if blow.left else Weight.LOUD
        self._add(weight, f"works.{key}", blow.seat, names=names, work=work.name, left=blow.left)

    def _other(self, event: e.Event) -> None:
        match event:
            case e.Fumbled() if self._threw(event.seat):
                self._follow(Weight.BIG, "arms.shattered", event.seat)
            case e.Fumbled():
                deck = "arms.broke" if event.broke else "arms.dropped"
                self._add(Weight.BIG, deck, event.seat, weapon=self.bout.settings.gear.arms[event.weapon].noun)
            case e.Armed():
                deck = "arms.drawn" if event.source is None else "arms.found"
                self._add(Weight.COLOUR, deck, event.seat, weapon=self.bout.settings.gear.arms[event.weapon].noun)
            case e.Rammed():
                self._add(Weight.HIT, "bash.fell" if event.fell else "bash.stood", event.seat, event.target)
            case e.Grappled():
                hold = "repelled" if event.hold == "struck" else event.hold
                self._add(
                    Weight.MISS if hold == "repelled" else Weight.BIG, f"grapple.{hold}", event.seat, event.target
                )
            case e.Struggled():
                deck = "grapple.escaped" if event.escaped else "grapple.pinned"
                self._add(Weight.MISS, deck, event.seat, event.target)
            case e.Pushed() if not self.crowded:
                self._add(Weight.COLOUR, "push.followed" if event.followed else "push.stayed", event.seat, event.target)
            case e.Injured(injury="crushed") if for_real(self.bout) and not self._killed(event.seat):
                self._follow(Weight.BIG, "wound.crushed", event.seat)

    def _threw(self, seat: int) -> bool:
        return any(
            isinstance(event, e.Attacked) and (event.seat, event.style) == (seat, "throw") for event in self._turn
        )

    def _killed(self, seat: int) -> bool:
        return any(
            isinstance(event, e.Left) and (event.seat, event.how) == (seat, e.Exit.KILLED) for event in self._turn
        )
