"""The two sides as a match wears them down."""

from dataclasses import dataclass

from bot.games.wrestling import push
from bot.games.wrestling.cards import Ratings
from bot.games.wrestling.sheet import Stratagem, Wrestler, WrestlingBout
from bot.games.wrestling.stipulations import STIPULATIONS
from bot.games.wrestling.talent import ratings_of

INJURED = 2  # added to an injured wrestler's pin target


@dataclass(slots=True)
class Corner:
    """What a side shares."""

    pool: int
    stamina: int
    regular: bool = False
    breakups: int = 0  # tries left at breaking up a pin
    distraction: bool = False  # a manager has yet to try


@dataclass(slots=True, eq=False)
class Worker:
    """One wrestler in a match."""

    seat: int
    sheet: Wrestler
    card: Ratings
    corner: Corner
    partners: list["Worker"]
    pin: int  # the pin target before Fatigue and finishers
    reversals: int
    saves: int
    armed: bool  # carries a hidden object
    fatigue: int = 0
    bloodied: bool = False
    fresh_cut: bool = False  # bloodied since the last defense

    @property
    def partner(self) -> "Worker":
        """The freshest wrestler on the apron. Ties go to whoever has waited longest."""
        return min(self.partners, key=lambda worker: worker.fatigue)

    def tag_out(self) -> "Worker":
        """Bring the partner in, which refills the team's Stamina."""
        partner = self.partner
        partner.partners = [*(worker for worker in self.partners if worker is not partner), self]
        self.corner.stamina = self.corner.pool
        return partner


def lose_stamina(corner: Corner, points: int) -> int:
    """Drain the pool, refilling it each time it empties. Return the Fatigue gained."""
    gained, spent = divmod(corner.pool - corner.stamina + points, corner.pool)
    corner.stamina = corner.pool - spent
    return gained


def enter(bout: WrestlingBout, side: int) -> list[Worker]:
    """Bring one side to the ring. Its first wrestler starts."""
    entrants = {seat: bout.entrants[seat] for seat in bout.seats(side)}
    team = len(entrants) > 1
    rules = STIPULATIONS[bout.type]
    usual = bout.settings.tag_stamina if team or len(bout.sides) > 2 else bout.settings.singles_stamina
    pool = (bout.stamina[side] if side < len(bout.stamina) else None) or usual
    regular = sum(bool(entrant.team) for entrant in entrants.values()) > 1
    managed = any(entrant.manager or entrant.sheet.house_manager_until for entrant in entrants.values())
    breakups = team + regular + rules.kind.free_for_all
    corner = Corner(pool, pool, regular, breakups, distraction=managed and rules.counted and not rules.caged)
    workers = []
    for seat, entrant in entrants.items():
        sheet, card = entrant.sheet, ratings_of(entrant.sheet)
        pin = card.cage if rules.caged and bout.settings.cage_pins else card.pin
        pin += INJURED if sheet.injuries else 0
        armed = sheet.stratagem is Stratagem.HIDDEN_OBJECT
        workers.append(Worker(seat, sheet, card, corner, [], pin, push.reversals(sheet), push.saves(sheet), armed))
    for worker in workers:
        worker.partners = [other for other in workers if other is not worker]
    return workers
