"""The arena, as the league sees it."""

from bot.engine.careers import Counter, Currency
from bot.engine.content import load
from bot.engine.display import Section, Value
from bot.engine.game import Builder, Column, Fights, Game
from bot.games.arena import commentary, creation, fight, gear, health, house, profile, records, roster, shop, training
from bot.games.arena.clearance import bar
from bot.games.arena.days import CALENDAR, EVENTS
from bot.games.arena.editing import EDITOR
from bot.games.arena.events import Event, StoredEvent
from bot.games.arena.fame import ROLEPLAYS, fan_factor
from bot.games.arena.rewards import felled_by, rematch_cut, settle
from bot.games.arena.scheming import SCHEMES
from bot.games.arena.script import SCRIPT
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from bot.games.arena.trials import TRIALS

GOLD = Currency("{:,} gold")
_GUIDE = load("arena/guide.toml", dict[str, dict[str, str]])
_DEATHS = {"ask": "you may die", "on": "you die", "off": "it is the same, since nobody dies in this league"}


def _guide(rules: Rules) -> list[Section]:
    types = ", ".join(SCRIPT.called(kind.label, rules.world) for kind in fight.TYPES)
    facts = {"points": rules.starting_points, "gold": rules.currency, "fans": fan_factor(rules), "types": types}
    facts["death"] = _DEATHS[rules.death]
    facts["heal"] = "Each day restores" if rules.heal_days == 1 else f"Every {rules.heal_days} days, you regain"
    facts["pace"] = ", which allows about two fights a week" if rules.heal_days == 1 else ""
    return [
        Section(title, tuple(Value(label, text.format_map(facts)) for label, text in rows.items()))
        for title, rows in _GUIDE.items()
        if rules.fouls or title != SCHEMES.label
    ]


GAME: Game[Gladiator, Rules, None, Event] = Game(
    key="arena",
    title="Arena",
    noun="gladiator",
    blurb="Gladiators with real weapons: fights resolve at once, and wounds take days to heal",
    guide=_guide(Rules()),
    guide_in=_guide,
    tables=(gear.TABLE, house.BEASTS, house.REGULARS, EVENTS, SCRIPT.table),
    script=SCRIPT,
    trials=TRIALS,
    sheet=Gladiator,
    settings=Rules,
    builder=Builder(
        pages=creation.pages,
        review=creation.review,
        random=creation.random_build,
        templates=roster.TEMPLATES,
        house=roster.HOUSE,
        read_sheet=roster.read_sheet,
        columns={
            "finisher": Column(
                roster.set_finisher, "The name of their finishing move.", lambda sheet: sheet.offensive_move
            ),
            "record": roster.set_record,
        },
        carry_over=creation.carry_over,
        fit=creation.fit,
        read_sheet_in=roster.read_sheet,
    ),
    fights=Fights(
        version=1,
        types=fight.TYPES,
        event=StoredEvent,
        endings=("knock-out", "surrender", "first blood", "jury decision"),
        begin=fight.begin,
        tell=commentary.tell,
        rolls=records.rolls,
        picture=records.picture,
        felled_by=felled_by,
    ),
    describe=profile.describe,
    condition=health.condition,
    standing=profile.standing,
    settle=settle,
    editor=EDITOR,
    calendar=CALENDAR,
    roleplays=ROLEPLAYS,
    stalls={Counter.TRAIN: training.school, Counter.SHOP: shop.shop, Counter.EQUIP: shop.locker},
    currency=lambda rules: rules.money,
    bar=bar,
    caveat=rematch_cut,
    trainable=training.trainable,
    spare=health.spare,
    deadly=lambda rules: rules.death == "on",
    schemes=SCHEMES,
    founding_settings={"fouls": True},
)
