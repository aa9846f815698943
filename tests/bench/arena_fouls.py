"""What cheating wins in one fight, and what it costs over a season: python -m tests.bench.arena_fouls [SEASONS]."""

import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from statistics import mean, stdev

from bot.engine.careers import Career, Counter, Fate
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant, History
from bot.games.arena.fouls import CREEDS
from bot.games.arena.game import GAME, GOLD
from bot.games.arena.health import days_to_fit
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Faction
from bot.league.crowd.points import tallies
from bot.league.fights.results import result_of
from bot.store.seasons import Fought, Showing
from tests.bench.arena_balance import TEMPLATES, template_pairs
from tests.bench.season import upgrades

RULES = Rules(fouls=True, death="on")
FIGHTERS, DAYS, MONDAY = 16, 12 * 7, date(2027, 1, 4)
EDGES = {
    "Nothing": {},
    "Bull's blood": {"draught": "bulls_blood"},
    "Hare's foot": {"draught": "hares_foot"},
    "Poppy milk": {"draught": "poppy_milk"},
    "Sand in the eyes": {"trick": "sand"},
    "Low blow": {"trick": "low_blow"},
    "Bull's blood and a low blow": {"draught": "bulls_blood", "trick": "low_blow"},
}
DRUG, FOUL = {"draught": "bulls_blood"}, {"trick": "low_blow"}
PLANS = {  # what is sealed, and the most Suspicion at which it is
    "Clean": ({}, 10),
    "A drug, when under no Suspicion": (DRUG, 0),
    "A foul, when under no Suspicion": (FOUL, 0),
    "Both, when under no Suspicion": (DRUG | FOUL, 0),
    "A drug in every fight": (DRUG, 10),
    "A foul in every fight": (FOUL, 10),
    "Both in every fight": (DRUG | FOUL, 10),
    "No quarter in every fight": ({"no_quarter": True}, 10),
}
MEASURES = ("points", "ratio", "experience", "gold", "fans", "banned")


def steps(plan, bouts, kind="normal"):
    pairs = template_pairs(**plan)
    for number in range(bouts):
        first, second = pairs[number % len(pairs)]
        bout = Bout(kind, (Entrant("A", 0, first), Entrant("B", 1, second)), RULES)
        yield GAME.fights.begin(bout, Dice("edge", number))


def edge(plan, bouts):
    return mean(step.outcome.winner == 0 for step in steps(plan, bouts))


@dataclass
class Player:
    number: int
    plan: str
    career: Career
    back_on: date = MONDAY
    banned: int = 0
    gold: int = 0  # purses, less the apothecary's bills

    def ready(self):
        career = self.career
        return career.fate is Fate.ALIVE and career.today >= self.back_on and days_to_fit(career) <= 1

    def entrant(self, side):
        sheet, (plan, most) = self.career.sheet, PLANS[self.plan]
        for key, value in plan.items() if sheet.suspicion <= most else ():
            if key != "draught" or not self.career.shortfall(CREEDS[sheet.faction].price):
                setattr(sheet, key, value)
        return Entrant(self.career.name, side, sheet.model_copy())

    def recover(self, dice):
        """Serve any sentence, train, and buy the dearest upgrade that leaves the price of a drug."""
        career = self.career
        self.gold += sum(each.amount for each in career.payments if each.cause in ("purse", "apothecary"))
        self.back_on = career.today + timedelta(career.suspension)
        self.banned += min(career.suspension, DAYS - (career.today - MONDAY).days)
        while GAME.trainable(career) and (offers := self._open(Counter.TRAIN)):
            dice.pick(offers).take({})
        if items := [item for item in upgrades(career.sheet) if item.price <= career.balance - 20]:
            for offer in (each for each in self._open(Counter.SHOP) if each.key == f"buy {items[-1].name}"):
                career.spend(offer.price, offer.cause)
                offer.take({})
        self.career = replace(career, payments=[], notes=[], news=[], suspension=0)

    def _open(self, counter):
        offers = GAME.stalls[counter](self.career).offers
        return [each for each in offers if not each.closed and each.group != "Willpower"]


def enter(number, dice):
    faction = dice.pick(list(Faction)[1:])
    sheet = dice.pick(list(TEMPLATES.values())).model_copy(update={"faction": faction, "fans": 10}, deep=True)
    plan = "Clean" if faction is Faction.GOOD_INC or dice.chance(20) else dice.pick(list(PLANS))
    return Player(number, plan, Career(f"Fighter {number}", sheet, RULES, MONDAY, GOLD, balance=20))


def season(seed):
    """Play a season as tests.bench.season does, on the rules alone. Yield each player with their measures."""
    dice, fought, met = Dice("fouls", seed), [], defaultdict(list)
    players = [enter(number, dice) for number in range(FIGHTERS)]
    for today in (MONDAY + timedelta(day) for day in range(DAYS)):
        for player in players:
            player.career.today = today
            GAME.calendar.run_day(player.career, dice)
        ready = dice.shuffled(player for player in players if player.ready() and dice.chance(75))
        for pair in zip(ready[::2], ready[1::2], strict=False):
            meetings = met[frozenset(player.number for player in pair)]
            history = History(recent=sum((today - day).days < 14 for day in meetings))
            meetings.append(today)
            bout = Bout("normal", tuple(each.entrant(side) for side, each in enumerate(pair)), RULES, history=history)
            step = GAME.fights.begin(bout, dice)
            GAME.settle(bout, [player.career for player in pair], step.events, step.outcome, dice)
            showings = [Showing(p.number, side, result_of(step.outcome, side), 0, False) for side, p in enumerate(pair)]
            fought.append(Fought(len(fought), today, False, showings))
            for player in pair:
                player.recover(dice)
    table = tallies(fought)
    for player in players:
        sheet, points = player.career.sheet, table[player.number].points if player.number in table else 0
        figures = points, GAME.standing(player.career).score, sheet.experience, player.gold, sheet.fans, player.banned
        yield player, dict(zip(MEASURES, figures, strict=True)) | {"champion": player.number == next(iter(table))}


def points(rows):
    values = [row["points"] for row in rows]
    return f"{mean(values):.1f} ± {stdev(values) / len(values) ** 0.5:.1f}"


def main(seasons):
    for label, plan in EDGES.items():
        print(f"| {label} | {edge(plan, 7200):.1%} |")
    blows = [e for step in steps({"no_quarter": True}, 7200, "blood") for e in step.events if e.kind == "refused"]
    print(f"Refusals in Blood: {len(blows)}, below 0 Wounds {mean(each.left.wounds < 0 for each in blows):.0%}\n")

    by_plan, by_faction = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for player, row in (each for seed in range(seasons) for each in season(seed)):
        by_plan[player.plan].append(row)
        by_faction[player.career.sheet.faction][player.plan].append(row)
    print("| Plan | Points | Champion | Ratio | Experience | Gold | Days suspended |")
    for plan in PLANS:
        got = {key: mean(row[key] for row in by_plan[plan]) for key in (*MEASURES, "champion")}
        rest = f"{got['ratio']:.2f} | {got['experience']:.0f} | {got['gold']:,.0f} | {got['banned']:.0f}"
        print(f"| {plan} | {points(by_plan[plan])} | {got['champion']:.1%} | {rest} |")
    print("\n| Faction | Clean | Its best way to cheat | Points | Fan-Factor: clean | at most, cheating |")
    for faction in list(Faction)[1:]:
        plans = by_faction[faction]
        clean, fans = plans.pop("Clean"), [mean(row["fans"] for row in rows) for rows in plans.values()]
        best = max(plans, key=lambda plan: mean(row["points"] for row in plans[plan]), default="")
        cheating = f"{best} | {points(plans[best])}" if best else " | "
        fame = f"{mean(row['fans'] for row in clean):.0f} | {f'{max(fans):.0f}' if fans else ''}"
        print(f"| {faction.called(RULES)} | {points(clean)} | {cheating} | {fame} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
