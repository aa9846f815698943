"""Small set-ups for the rules of schools."""

from bot.engine.dice import Dice
from bot.engine.fights import Banner, Bout, Entrant
from bot.engine.simulation import play_out
from bot.engine.story import Pronouns
from bot.games.schools.field import Field
from bot.games.schools.game import GAME
from bot.games.schools.gear import BEASTS, PEOPLES, SHIELDS, WEAPONS
from bot.games.schools.ground import Material, camp
from bot.games.schools.muster import muster
from bot.games.schools.orders import Disposition, Fallback, Target, Wish
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator, beast
from tests.support.dice import Scripted

NAMES = [
    "Varro", "Ilse Thornback", "Kesh", "Dunmar the Elder", "Odile", "Pike-Eye Wren", "Hask", "Marrow",
    "Teodric", "Junia Vale", "Bram", "Sable", "Corvin", "Nessa", "Ulf Ironhand", "Quill",
    "Rook", "Ferro", "Livia", "Garrick", "Zenna", "Ash", "Eddic", "Yara",
]  # fmt: skip
BANNERS = (Banner("Red Lantern", "#d8342c"), Banner("House of the Heron", "#2f6fde"), Banner("Gilded Yoke", "#f2c230"))


def sheet(*weapons, **fields):
    return Gladiator(**{"strength": 12, "dexterity": 12, "weapons": list(weapons)} | fields)


def template(name, **changes):
    built = GAME.builder.review(GAME.template(name).answers, SchoolSettings()).sheet
    return Gladiator(**built.model_dump() | changes)


def random_sheets(count, seed):
    dice, settings = Dice("sheets", seed), SchoolSettings()
    return [GAME.builder.review(GAME.builder.random(settings, dice), settings).sheet for _ in range(count)]


def bout_of(*sheets, sides=None, kind="duel", ground=None, banners=False, **settings):
    entrants = tuple(
        Entrant(NAMES[seat % 24], side, each, list(Pronouns)[seat % 3], banner=BANNERS[side % 3] if banners else None)
        for seat, (each, side) in enumerate(zip(sheets, sides or range(len(sheets)), strict=True))
    )
    return Bout(kind, entrants, SchoolSettings(**settings), scene=ground and ground.scene)


def staged(*sheets, at=None, **options):
    """Return a field and its fighters: two toe to toe, or wherever `at` says, facing the first or second."""
    bout = bout_of(*sheets, **{"start_distance": 1} | options)
    melee = muster(bout)
    for fighter, place in zip(melee.fighters, at or (), strict=False):
        fighter.at = place
    for fighter in melee.fighters:
        fighter.face(melee.fighters[0 if fighter.seat else 1].at)
    return Field(bout, melee, Scripted()), *melee.fighters


def rolling(field, *faces):
    """Load the next dice, checking that the last ones were all used."""
    assert not field.dice.left
    field.dice = Scripted(*faces)
    return field


def events_of(bout, seed="seed"):
    return [event for step in play_out(GAME, bout, seed) for event in step.events]


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def any_fighter(dice):
    """Make a beast, or anyone with any gear and any orders, sensible or not."""
    if dice.chance(10):
        return beast(dice.pick(list(BEASTS)))
    return sheet(
        *[dice.pick(list(WEAPONS)[:19]) for _ in range(dice.pick([0, 1, 2, 2, 3]))],
        race=dice.pick(list(PEOPLES)),
        strength=10 + dice.roll(5),
        dexterity=9 + dice.roll(6),
        shield=dice.pick(["", *SHIELDS]),
        armour=dice.pick(["", "", "Leather"]),
        disposition=dice.pick(list(Disposition)),
        wish=dice.pick([wish for wish in Wish if wish is not Wish.YIELD]),
        target=dice.pick(list(Target)),
        fallback=dice.pick(list(Fallback)),
    )


def any_raid(seed):
    dice = Dice("raid", seed)
    raiders, defenders = dice.roll(5), dice.roll(4)
    walls = [dice.pick([*Material, Material.WOOD, None]) if seed % 2 else Material.STONE for _ in range(6)]
    ground = camp(walls, {"smithy": Material.STONE, "bowyer": Material.WOOD})
    sheets = [any_fighter(dice) for _ in range(raiders + defenders)]
    return bout_of(*sheets, kind="raid", sides=[0] * raiders + [1] * defenders, ground=ground)
