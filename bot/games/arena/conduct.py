"""What cheating leaves behind: a bill, Suspicion, the fans' verdict, and the stewards'."""

from collections.abc import Sequence

from bot.engine.names import counted
from bot.games.arena import fouls
from bot.games.arena.events import Dose, Event, Inquiry
from bot.games.arena.fouls import CREEDS, Offence
from bot.games.arena.mischief import offences
from bot.games.arena.sheet import MOST_SUSPICION, ArenaBout, ArenaCareer, Faction


class Conduct:
    """How everyone behaved in one fight."""

    def __init__(self, bout: ArenaBout, events: Sequence[Event]) -> None:
        self.bout = bout
        self.judged = bout.settings.fouls and bool(events)
        self.offences = offences(events)
        self.doses = {event.seat: event.draught for event in events if isinstance(event, Dose)}
        self.caught = {event.seat for event in events if isinstance(event, Inquiry) and event.caught}

    def met_a_cheat(self, seat: int) -> bool:
        """Tell whether a foe cheated in this fight, or came to it under Suspicion."""
        entrants = self.bout.entrants
        return any(foe in self.offences or entrants[foe].sheet.suspicion for foe in self.bout.foes(entrants[seat].side))

    def is_justice(self, seat: int) -> bool:
        """Tell whether a Good Guy's drug or foul is only what a cheat had coming."""
        return self.bout.entrants[seat].sheet.faction is Faction.GOOD_GUYS and self.met_a_cheat(seat)

    def fans(self, seat: int, *, won: bool) -> int:
        """Return what a faction's fans make of it. They see everything, whatever the stewards do."""
        creed, done = CREEDS[self.bout.entrants[seat].sheet.faction], self.offences.get(seat, [])
        if Offence.REFUSAL in done:
            return creed.refusal_fans
        if done:
            return fouls.JUSTICE_FANS if self.is_justice(seat) else creed.fans
        if not (won and self.judged):
            return 0
        return creed.clean_win_fans + (creed.foiling_fans if self.met_a_cheat(seat) else 0)

    def forfeits_purse(self, seat: int) -> bool:
        """Tell whether the stewards keep a gladiator's gold."""
        return seat in self.caught and not CREEDS[self.bout.entrants[seat].sheet.faction].keeps_purse

    def answer_for(self, career: ArenaCareer, seat: int, *, counts: bool) -> None:
        """Pay, serve any sentence, and use up the plan. Only a clean fight that `counts` allays Suspicion."""
        sheet, then = career.sheet, self.bout.entrants[seat].sheet
        creed, done = CREEDS[then.faction], self.offences.get(seat, [])
        if seat in self.doses:
            career.earn(-creed.price, "apothecary", fouls.RECIPES[self.doses[seat]].name)
        if seat in self.caught:
            career.suspension = fouls.days_banned(then, done)
            career.note(f"caught cheating: suspended for {counted(career.suspension, 'day')}")
        change = fouls.SUSPICION_GAINED if done else -creed.fading if counts and self.judged else 0
        if (suspicion := min(max(sheet.suspicion + change, 0), MOST_SUSPICION)) != sheet.suspicion:
            sheet.suspicion = suspicion
            career.note(f"Suspicion {'rises' if done else 'falls'} to {suspicion}")
        sheet.no_quarter = False
        broke = sheet.draught and career.shortfall(creed.price)
        if not sheet.habit or seat in self.caught or broke or not fouls.may_cheat(self.bout, seat):
            sheet.draught, sheet.trick, sheet.habit = None, None, False
