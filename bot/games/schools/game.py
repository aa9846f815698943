"""The schools game, as the league sees it."""

from bot.engine.display import Section, Value
from bot.engine.game import Editor, Fights, Game, Turns
from bot.games.schools import careers, fight, regulars, tables, views
from bot.games.schools.builder import BUILDER
from bot.games.schools.events import Event, StoredEvent
from bot.games.schools.ground import TYPES
from bot.games.schools.orders import DISPOSITIONS
from bot.games.schools.script import SCRIPT
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.state import Melee
from bot.games.schools.story import tell
from bot.games.schools.trials import TRIALS


def _guide(settings: SchoolSettings) -> tuple[Section, ...]:
    pauses = "Every two turns, or after a heavy wound, you can change your orders or carry on."
    standing = "There are none in this league: a fight runs on the standing orders in /fighter edit."
    harm = "can maim, but not kill" if settings.death == "off" else "can maim and kill"
    return (
        Section(
            "Your gladiator",
            (
                Value("Strength", "How much damage it takes to put you out, and how heavy a weapon you can use."),
                Value("Dexterity", "Roll it or less on 3d6 to hit. The higher strikes first. Armour lowers it."),
                Value("Movement", "Hexes a turn. You can go half as far and still attack."),
            ),
        ),
        Section(
            "A fight",
            (
                Value("Orders", "Sealed: a disposition, a target, a wish, and what to do when hurt."),
                Value("Pauses", pauses if settings.fight_orders == "live" else standing),
                Value(
                    "Wounds", "5 damage in a turn costs 2 Dexterity, and 8 knocks you down. At 0 Strength you are out."
                ),
                Value("Practice", f"A /challenge does no lasting harm and pays nothing. Campaign fights {harm}."),
            ),
        ),
        Section(
            "A week",
            (
                Value(
                    "Orders", "Each gladiator moves, fights or works. /orders holds the plan, and Ready hands it in."
                ),
                Value("Arena", "First place takes half of the purse, and each later place half of what is left."),
                Value("Work", "Five rolls a week. Each d6 at or under the skill succeeds, and ten successes raise it."),
                Value("Camps", "Build on open land to craft and train. A raid on a camp is declared a week ahead."),
            ),
        ),
        Section("Dispositions", tuple(Value(pick.label, f"{pick.note}.") for pick in DISPOSITIONS)),
    )


GUIDE = _guide(SchoolSettings())

GAME: Game[Gladiator, SchoolSettings, Melee, Event] = Game(
    key="schools",
    title="Gladiator schools",
    noun="gladiator",
    blurb="Run a school of gladiators: sealed orders, fights on hexes and a weekly campaign",
    guide=GUIDE,
    guide_in=_guide,
    tables=(tables.GEAR, tables.SPECIES, regulars.BEASTS, regulars.REGULARS, SCRIPT.table),
    script=SCRIPT,
    trials=TRIALS,
    sheet=Gladiator,
    settings=SchoolSettings,
    builder=BUILDER,
    fights=Fights(
        version=2,
        types=TYPES,
        event=StoredEvent,
        begin=fight.begin,
        tell=tell,
        rolls=views.rolls,
        picture=views.picture,
        felled_by=fight.felled_by,
    ),
    describe=careers.describe,
    condition=careers.condition,
    standing=careers.standing,
    settle=careers.settle,
    turns=Turns(
        state=Melee,
        policy=fight.policy,
        advance=fight.advance,
        board=views.board,
        glance=views.glance,
        gauges=fight.gauges,
        set_gauge=fight.set_gauge,
        withdraw=fight.withdraw,
        active=Melee.active,
        scene=views.scene,
        secret_state=True,
        placings=fight.placings,
        drop_orders=fight.drop_orders,
    ),
    editor=Editor(careers.editor_pages, careers.edit),
    currency=lambda settings: settings.money,
    bar=careers.bar,
    spare=careers.spare,
    deadly=lambda settings: settings.death == "on",
    campaign=True,
)
