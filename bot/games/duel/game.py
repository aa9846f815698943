"""The duel game's record."""

from bot.engine.display import Section, Value
from bot.engine.fights import FightType
from bot.engine.game import Builder, Column, Editor, Fights, Game, Reinforcements, Turns
from bot.engine.world import SHIPPED, World
from bot.games.duel import builder, fight, house, rating, rounds, species, story, views
from bot.games.duel.events import Event
from bot.games.duel.legal import MOST_FIGHTERS
from bot.games.duel.script import SCRIPT
from bot.games.duel.sheet import Duellist, DuelSettings
from bot.games.duel.state import Duel
from bot.games.duel.trials import TRIALS, hastened


def _species(world: World) -> Section:
    return Section("Species", tuple(Value(kin.name, kin.about) for kin in species.TABLE.offered(world)))


def _guide(settings: DuelSettings) -> list[Section]:
    return [_species(settings.world) if section.title == "Species" else section for section in GUIDE]


GUIDE = (
    Section(
        "A duel",
        (
            Value("", "There are no dice. Take turns to pick a move and write the post that tells it."),
            Value("", "A blow hangs until its target posts. Dodge it, or take the hit and then act."),
            Value("", "Run out of Attack or Dodge and your next post is a Rest. Run out of Stamina and you lose."),
        ),
    ),
    Section(
        "Moves",
        (
            Value("Attack", "Spend 1 Attack to strike for your Damage, or pull the punch for less."),
            Value("Dodge", "Spend 1 Dodge to avoid an attack, 2 for a counter or 4 for a feint."),
            Value("Counter", "Take an attack and strike back for double Damage."),
            Value("Recover", "Regain 1 Stamina."),
            Value("Rest", "Refill Attack and Dodge for 1 Stamina."),
            Value("Change form", "Spend the post on another size, and so other bonuses. A species may make it free."),
            Value("Flee", "Escape whatever hangs over you, and lose."),
        ),
    ),
    Section("Abilities", tuple(Value(ability.label, note) for ability, note in builder.ABILITY_NOTES.items())),
    _species(SHIPPED),
    Section(
        "Bonuses against a foe",
        (
            Value("Alpha", "+1 Damage and +1 Stamina, unless the foe is one too."),
            Value("Size", "+1 Dodge for each foot shorter and +1 Damage for each 20 pounds heavier, up to 4 each."),
            Value("Age", "+1 Attack for each year younger, and +1 Dodge for each year older."),
        ),
    ),
)

TYPES = (
    FightType("single", "Single", "One against one"),
    FightType("team", "Team", "Two sides, of up to four each", per_side=(1, 4), most=MOST_FIGHTERS),
    FightType("melee", "Melee", "Three to eight, each for themselves", sides=(3, MOST_FIGHTERS), most=MOST_FIGHTERS),
)

GAME: Game[Duellist, DuelSettings, Duel, Event] = Game(
    key="duel",
    title="Duel",
    noun="duellist",
    blurb="Duellists fight without dice, a move and a written post at a time",
    guide=GUIDE,
    guide_in=_guide,
    tables=(species.TABLE, house.REGULARS, SCRIPT.table),
    script=SCRIPT,
    trials=TRIALS,
    on_trial=hastened,
    sheet=Duellist,
    settings=DuelSettings,
    builder=Builder(
        pages=builder.pages,
        review=builder.review,
        random=builder.random_answers,
        templates=builder.TEMPLATES,
        house=builder.HOUSE,
        read_sheet=builder.read_sheet,
        columns={
            "rating": Column(builder.read_rating, "Their rating, if it is not 1000.", lambda sheet: str(sheet.rating))
        },
        carry_over=builder.carry_over,
        fit=builder.fit,
        read_sheet_in=builder.read_sheet,
    ),
    fights=Fights(2, TYPES, Event, fight.begin, story.tell, rolls=views.rolls, picture=views.chart),
    describe=views.describe,
    condition=views.condition,
    standing=rating.standing,
    settle=rating.settle,
    turns=Turns(
        state=Duel,
        policy=fight.policy,
        advance=fight.advance,
        board=views.board,
        glance=views.glance,
        gauges=fight.gauges,
        set_gauge=fight.set_gauge,
        withdraw=fight.withdraw,
        active=Duel.active,
        reinforcements=Reinforcements(lambda duel: duel.callers, fight.join),
        placings=rounds.placings,
    ),
    editor=Editor(builder.edit_pages, builder.edit),
)
