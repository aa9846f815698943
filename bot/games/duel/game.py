"""The duel game's record."""

from bot.engine.display import Section, Value
from bot.engine.fights import FightType
from bot.engine.game import Builder, Column, Editor, Fights, Game, Reinforcements, Turns
from bot.engine.names import counted
from bot.engine.world import World
from bot.games.duel import builder, fight, house, rating, rounds, species, story, views
from bot.games.duel.events import Event
from bot.games.duel.legal import MOST_FIGHTERS
from bot.games.duel.script import SCRIPT
from bot.games.duel.sheet import Duellist, DuelSettings
from bot.games.duel.state import Duel
from bot.games.duel.trials import TRIALS, hastened


def _species(world: World) -> Section:
    return Section("Species", tuple(Value(kin.name, kin.about) for kin in species.TABLE.offered(world)))


def _moves(settings: DuelSettings) -> Section:
    limit = f", {counted(settings.recover_limit, 'time')} a duel at most" if settings.recover_limit else ""
    gain = ", and so other bonuses" if settings.bonuses else ""
    return Section(
        "Moves",
        (
            Value("Attack", "Spend 1 Attack to strike for your Damage, or pull the punch for less."),
            Value("Dodge", "Spend 1 Dodge to avoid an attack, 2 for a counter or 4 for a feint."),
            Value("Counter", "Take an attack and strike back for double Damage."),
            Value("Recover", f"Regain 1 Stamina{limit}."),
            Value("Rest", "Refill Attack and Dodge for 1 Stamina."),
            Value("Change form", f"Spend the post on another size{gain}. A species may make it free."),
            Value("Flee", "Escape whatever hangs over you, and lose."),
        ),
    )


def _bonuses(settings: DuelSettings) -> Section:
    cap = f", up to {settings.age_cap}" if settings.age_cap else ""
    rows = (
        Value("Alpha", "+1 Damage and +1 Stamina, unless the foe is one too."),
        Value("Size", "+1 Dodge for each foot shorter and +1 Damage for each 20 pounds heavier, up to 4 each."),
        Value("Age", f"+1 Attack for each year younger, and +1 Dodge for each year older{cap}."),
    )
    none = (Value("", "Rank, size and age give none in this league."),)
    return Section("Bonuses against a foe", rows if settings.bonuses else none)


def _guide(settings: DuelSettings) -> tuple[Section, ...]:
    writing = {"required": " and write the post that tells it", "optional": ", with a post if you like", "off": ""}
    duel = (
        Value("", f"There are no dice. Take turns to pick a move{writing[settings.prose]}."),
        Value("", "A blow hangs until its target posts. Dodge it, or take the hit and then act."),
        Value("", "Run out of Attack or Dodge and your next post is a Rest. Run out of Stamina and you lose."),
    )
    abilities = tuple(Value(ability.label, note) for ability, note in builder.ABILITY_NOTES.items())
    return (
        Section("A duel", duel),
        _moves(settings),
        Section("Abilities", abilities),
        _species(settings.world),
        _bonuses(settings),
    )


GUIDE = _guide(DuelSettings())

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
