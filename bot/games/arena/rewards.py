"""What a fight leaves behind: injuries, experience, gold, fans and Ratio."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import mean

from bot.engine.dice import Dice
from bot.engine.fights import Entrant, Kind, Outcome
from bot.engine.names import counted, listed
from bot.games.arena.clearance import count_beast_fight
from bot.games.arena.conduct import Conduct
from bot.games.arena.events import Event, Exchange, Refused
from bot.games.arena.fame import change_fans, mixes_factions, must_choose, press_to_choose
from bot.games.arena.health import take_injuries
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import ArenaBout, ArenaCareer, Gladiator
from bot.games.arena.training import gain_experience

WINNER_EXPERIENCE = 24
LOSER_EXPERIENCE = 12
TYPE_EXPERIENCE = {"first-blood": 0.75, "no-surrender": 1.15, "xtreme-tag": 1.15}
REMATCH_SHARES = (1.0, 0.7, 0.4, 0.2)  # by meetings in the last two weeks; nothing after that
PURSE_SHARES = {Kind.PLAYER: 1.0, Kind.HOUSE: 0.6, Kind.BEAST: 0.3}
BEAST_EXPERIENCE = 0.6
TITLE_PURSE = 1.5
MIXED_TEAM_FANS = 2


def _share(rematches: int) -> float:
    return REMATCH_SHARES[rematches] if rematches < len(REMATCH_SHARES) else 0


def rematch_cut(_career: ArenaCareer, rematches: int) -> str:
    """Say what is left of the rewards for meeting a foe once more, unless it is all of them."""
    share, meetings = _share(rematches), counted(rematches + 1, "meeting")
    return f"{meetings} in two weeks: {f'{share:.0%} of the' if share else 'no'} rewards" if share < 1 else ""


@dataclass(frozen=True, slots=True)
class Showing:
    """One gladiator's part in a result."""

    bout: ArenaBout
    seat: int
    winner: int | None
    eliminated: bool = False  # out of a fight that others went on to draw
    place: int | None = None  # in a free-for-all

    @property
    def entrant(self) -> Entrant[Gladiator]:
        """The gladiator at the bell."""
        return self.bout.entrants[self.seat]

    @property
    def opponents(self) -> list[Entrant[Gladiator]]:
        """Everyone on another side."""
        return [self.bout.entrants[seat] for seat in self.bout.foes(self.entrant.side)]

    @property
    def against_beasts(self) -> bool:
        """Whether the other side had a beast in it."""
        return any(other.kind is Kind.BEAST for other in self.opponents)

    @property
    def share(self) -> float:
        """What is left of the rewards after recent meetings. A bout that the GM booked pays in full."""
        return _share(0 if self.bout.booked else self.bout.rematches(self.seat))

    def by_result(self, won: int, lost: int) -> float:
        """Choose between a winner's and a loser's reward. A draw is halfway, and places are evenly spaced between."""
        if self.place and (self.winner is not None or self.eliminated):
            return won - (won - lost) * (self.place - 1) / (len(self.bout.sides) - 1)
        if self.winner is None and not self.eliminated:
            return (won + lost) / 2
        return won if self.winner == self.entrant.side else lost


def experience(showing: Showing) -> int:
    """Reward the result, a tenth more or less for each level between the opponents."""
    gap = mean(other.sheet.level for other in showing.opponents) - showing.entrant.sheet.level
    points = showing.by_result(WINNER_EXPERIENCE, LOSER_EXPERIENCE) * min(max(1 + gap / 10, 0.5), 2)
    points *= TYPE_EXPERIENCE.get(showing.bout.type, 1) * (BEAST_EXPERIENCE if showing.against_beasts else 1)
    return round(points * showing.share)


def purse(showing: Showing) -> int:
    """Pay for the result, and one percent more for each point of Fan-Factor."""
    rules = showing.bout.settings
    gold = showing.by_result(rules.winner_purse, rules.loser_purse) * (1 + showing.entrant.sheet.fans / 100)
    gold *= min(PURSE_SHARES[other.kind] for other in showing.opponents) * (TITLE_PURSE if showing.bout.title else 1)
    return round(gold * showing.share)


def fans(showing: Showing, replay: Replay) -> int:
    """Weigh the result, the crowd's last mood and a special move. Gains halve from 50 on; losses never shrink."""
    change = showing.by_result(3, 0) + replay.mood + (showing.seat in replay.specials)
    if showing.against_beasts:
        change = min(change, showing.by_result(1, 0))
    if change > 0:
        change *= showing.share * (0.5 if showing.entrant.sheet.fans >= 50 else 1)
    return round(change) - (MIXED_TEAM_FANS if mixes_factions(showing.bout, showing.entrant.side) else 0)


def _judgement(showing: Showing, conduct: Conduct) -> int:
    """Weigh how a gladiator behaved. As with other fans, a rematch and fame shrink a gain, and a beast gives none."""
    change = conduct.fans(showing.seat, won=showing.winner == showing.entrant.side)
    if change <= 0:
        return change
    return (
        0 if showing.against_beasts else ceil(change * showing.share * (0.5 if showing.entrant.sheet.fans >= 50 else 1))
    )


def _reward(career: ArenaCareer, showing: Showing, replay: Replay, conduct: Conduct) -> None:
    if showing.share < 1:
        career.note(rematch_cut(career, showing.bout.rematches(showing.seat)))
    if showing.seat in conduct.caught:
        career.note(f"forfeits the {'purse and the ' if conduct.forfeits_purse(showing.seat) else ''}experience")
    elif points := experience(showing):
        gain_experience(career, points)
    if mixes_factions(showing.bout, showing.entrant.side):
        career.note("the fans resent a partner from another faction")
    judgement = _judgement(showing, conduct)
    if judgement and showing.seat in conduct.offences:
        career.note(f"the fans {'love' if judgement > 0 else 'resent'} the cheating")
    change_fans(career, fans(showing, replay) + judgement, press=False)
    foes = [showing.bout.side_name(side) for side in showing.bout.foe_sides(showing.entrant.side)]
    gold = 0 if conduct.forfeits_purse(showing.seat) else purse(showing)
    career.earn(gold, "purse", f"against {listed(foes) if len(foes) <= 3 else counted(len(foes), 'other')}")
    career.sheet.style_wait = max(career.sheet.style_wait - 1, 0)


def felled_by(events: Sequence[Event], seat: int) -> int | None:
    """Return who dealt a gladiator their last Wound."""
    if cruel := [each.seat for each in events if isinstance(each, Refused) and each.victim == seat]:
        return cruel[0]
    blows = (each for each in reversed(events) if isinstance(each, Exchange) and each.wounds and each.victim == seat)
    return next((blow.attacker if blow.defender == seat else blow.defender for blow in blows), None)


def settle(
    bout: ArenaBout, careers: Sequence[ArenaCareer], events: Sequence[Event], outcome: Outcome, dice: Dice
) -> None:
    """Apply a result. One that was never fought counts only for the Ratio, and an exhibition only hurts."""
    replay, conduct = Replay(bout, events), Conduct(bout, events)
    for seat, career in enumerate(careers):
        lost = outcome.lost(bout.entrants[seat].side)
        place = outcome.placings[bout.entrants[seat].side] if outcome.placings else None
        midfield = place is not None and 1 < place < len(bout.sides)  # or a crowd would sink every Ratio in it
        showing = Showing(bout, seat, outcome.winner, eliminated=lost, place=place)
        if showing.entrant.kind is not Kind.PLAYER:
            continue
        had_to_choose = must_choose(career.sheet)
        if outcome.contest and not bout.exhibition:
            if events or bout.written:
                _reward(career, showing, replay, conduct)
            proved = outcome.winner is not None and not bout.repeats_a_house_win(showing.entrant.side)
            if seat in conduct.caught:
                career.sheet.results = career.sheet.results.plus(career.today, won=False)
            elif (lost or proved) and showing.share and not (showing.against_beasts or midfield):
                career.sheet.results = career.sheet.results.plus(career.today, won=not lost)
        if events:
            conduct.answer_for(
                career, seat, counts=not (bout.exhibition or showing.against_beasts) and bool(showing.share)
            )
            take_injuries(career, replay.lost(seat), dice)
            if showing.against_beasts:
                count_beast_fight(career)
        if must_choose(career.sheet) != had_to_choose:
            press_to_choose(career)  # only now is it known whether they live
