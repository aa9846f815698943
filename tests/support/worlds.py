"""Random legal worlds, made from nothing but what a game declares, and leaning to the ends of every range."""

from bot.engine import revision
from bot.engine.dice import Dice
from bot.engine.lines import LINE_LIMIT, MOST_NAMES, Term
from bot.engine.revision import Faulty
from bot.engine.tables import SHORT_LIMIT
from bot.engine.world import SHIPPED

VOICES = ("currency", "announcer", "colour_announcer", "referee")


def awkward(length, dice):
    return f"Ü{dice.roll(9999)} {{0}} [p|q] *_%s ".ljust(length, "m")[:length]


def _cell(column, rows, dice):
    if column.refers:
        return dice.pick(rows[column.refers])["name"] if rows[column.refers] else ""
    match column.kind:
        case "number":
            return dice.pick([column.low, column.high, column.low + dice.roll(column.high - column.low)])
        case "switch":
            return dice.chance(50)
        case "choice":
            return dice.pick(column.choices)
        case "choices":
            return dice.shuffled(column.choices)[: dice.roll(len(column.choices))]
    return awkward(column.high, dice)


def _legal(game, world, table, attempts):
    """Put in as many edits as can be. Each is a row as it might be, and as it was if it is not new."""
    while True:
        try:
            return revision.revised(game.tables, world, {table.name: [new for new, _ in attempts]})
        except Faulty as error:
            edited = [index for index, (new, old) in enumerate(attempts) if new is not old]
            blamed = {fault.index for fault in error.faults if fault.table == table.name} & {*edited} or edited[::3]
            if not blamed:
                raise
            attempts = [(old, old) if n in blamed else (new, old) for n, (new, old) in enumerate(attempts)]
            attempts = [each for each in attempts if each[0]]


def _edited(game, world, table, dice):
    rows = revision.drafted(game.tables, world)
    columns = [column for column in table.columns if column.key not in ("key", "withdrawn")]

    def changed(row, count):
        return row | {column.key: _cell(column, rows, dice) for column in dice.shuffled(columns)[:count]}

    own = rows[table.name]
    attempts = [(changed(row, 3) | {"withdrawn": dice.chance(25)}, row) for row in own]
    name = next(column for column in columns if column.key == "name")
    attempts += [(changed(dice.pick(own), 3) | {"name": _cell(name, rows, dice), "key": ""}, None) for _ in range(12)]
    return _legal(game, world, table, attempts)


def _lines(game, world, dice):
    for topic in game.script.topics(world).values():
        if isinstance(topic, Term):
            yield {"topic": topic.key, "line": topic.shipped[0].ljust(SHORT_LIMIT, "m")}
            continue
        names = [f"{{{name}}}" for name in dice.shuffled(topic.placeholders)[:MOST_NAMES]]
        words = " ".join([*names, *(f"{{{name}:Their}}" for name in topic.people), "[this|that] "])
        yield {"topic": topic.key, "line": words.ljust(LINE_LIMIT, "m"), "use": dice.pick(["add", "replace"])}


def random_world(game, seed):
    world, dice = SHIPPED, Dice("world", seed)
    for table in game.tables:
        if game.script and table is game.script.table:
            world = revision.revised(game.tables, world, {table.name: list(_lines(game, world, dice))})
        else:
            world = _edited(game, world, table, dice)
    return world


def random_rules(game, seed):
    """Return settings in a random world, with the longest names for its money and its voices."""
    dice = Dice("rules", seed)
    names = {key: awkward(16 if key == "currency" else 30, dice) for key in VOICES}
    return game.settings(**names, starting_points=dice.pick([30, 100])).within(random_world(game, seed))
