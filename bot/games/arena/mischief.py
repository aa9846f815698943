"""Drugs and fouls during a fight. Where nobody cheats, nothing here rolls a die."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.games.arena import fouls
from bot.games.arena.events import Bell, Dose, Event, Exchange, Foul, Inquiry, Refused
from bot.games.arena.exchange import Combatant, blow
from bot.games.arena.fouls import Offence
from bot.games.arena.sheet import ArenaBout, Faction

_OFFENCES = {"dose": Offence.DRUG, "foul": Offence.FOUL, "refused": Offence.REFUSAL}


def offences(events: Iterable[Event]) -> dict[int, list[Offence]]:
    """Return what each seat that cheated did, in order."""
    found: dict[int, list[Offence]] = {}
    for event in events:
        if isinstance(event, Dose | Foul | Refused):
            found.setdefault(event.seat, []).append(_OFFENCES[event.kind])
    return found


class Mischief:
    """What the gladiators of one fight have planned and not yet done. Making it doses those who take a drug."""

    def __init__(self, bout: ArenaBout, fighters: Sequence[Combatant], dice: Dice) -> None:
        self.bout, self.dice = bout, dice
        cheats = [each for each in fighters if fouls.may_cheat(bout, each.seat)]
        self.tricks = {each.seat: each.sheet.trick for each in cheats if each.sheet.trick}
        self.pitiless = {each.seat for each in cheats if each.sheet.no_quarter}
        self.blind: dict[int, int] = {}  # exchanges left, by seat
        self.doses = [Dose(0, each.seat, each.sheet.draught) for each in cheats if each.sheet.draught]
        for dose in self.doses:
            fighter, boosts = fighters[dose.seat], fouls.RECIPES[dose.draught].boosts
            raised = {key: getattr(fighter.sheet, key) + points for key, points in boosts.items()}
            fighter.sheet = fighter.sheet.model_copy(update=raised)

    def _is_beast(self, fighter: Combatant) -> bool:
        return self.bout.entrants[fighter.seat].kind is Kind.BEAST

    def _dim(self, fighter: Combatant, points: int) -> None:
        fighter.attack -= points
        fighter.parry -= points

    def blink(self, *fighters: Combatant) -> None:
        """Count an exchange off the blindness of those who fought it."""
        for fighter in fighters if self.blind else ():
            if fighter.seat in self.blind:
                self.blind[fighter.seat] -= 1
                if not self.blind[fighter.seat]:
                    del self.blind[fighter.seat]
                    self._dim(fighter, -fouls.BLINDED)

    def retort(self, hit: Exchange, struck: Combatant, foe: Combatant) -> Foul | None:
        """Answer the first hit with the foul that was planned. There is no fouling a beast."""
        if struck.seat not in self.tricks or not hit.landed or self._is_beast(foe):
            return None
        trick, fatigue = self.tricks.pop(struck.seat), 0
        if trick == "sand":
            self._dim(foe, 0 if foe.seat in self.blind else fouls.BLINDED)
            self.blind[foe.seat] = fouls.BLIND_EXCHANGES
        else:
            fatigue = min(fouls.LOW_BLOW, foe.fatigue - 1)
            foe.fatigue -= fatigue
        return Foul(hit.at, struck.seat, foe.seat, trick, fatigue, foe.left)

    def refuse(self, at: int, beaten: Combatant, victor: Combatant) -> Refused | None:
        """Strike one who has surrendered, if that was planned. A fight that a GM made is one that nobody accepted."""
        if victor.seat not in self.pitiless or self._is_beast(beaten):
            return None
        self.pitiless.remove(victor.seat)
        deadly = fouls.can_kill(self.bout.settings, self.bout.type) and not (self.bout.booked or victor.merciful)
        die = self.dice.roll(6)
        wounds = max(blow(replace(victor, merciful=False), beaten, fouls.REFUSAL_MARGIN + die)[0], 1)
        wounds = wounds if deadly else min(wounds, beaten.wounds - 1)
        beaten.wounds -= wounds
        return Refused(at, victor.seat, beaten.seat, die, wounds, beaten.left)

    def framed(self, events: list[Event]) -> list[Event]:
        """Put the doses before a finished fight, and after it the stewards' inquiry into each who cheated."""
        if not self.bout.settings.fouls:
            return events
        bout, told = self.bout, [*self.doses, *events]
        end = next(event.at for event in reversed(events) if not isinstance(event, Bell))
        for seat, done in sorted(offences(told).items()):
            entrant = bout.entrants[seat]
            watched = any(bout.entrants[foe].sheet.faction is Faction.GOOD_INC for foe in bout.foes(entrant.side))
            told.append(Inquiry(end, seat, self.dice.roll(100), fouls.risk(entrant.sheet, done, watched=watched)))
        return told
