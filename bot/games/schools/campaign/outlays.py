"""What the town sells at a fixed price. The source has only auctions, so all of this is ours."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.games.schools.builder import weapon_note
from bot.games.schools.campaign import kit, renown
from bot.games.schools.campaign.goods import GATHERED
from bot.games.schools.campaign.world import Ludus, Member, World
from bot.games.schools.game import GAME
from bot.games.schools.gear import Weapon
from bot.games.schools.land import TOWN
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator

CARTLOAD = 6
MARK_UP = 2  # on what goods are worth, so that an auction is the cheaper way
RECRUIT, VETERAN = "recruit", "veteran"


class Kind(Enum):
    """What an outlay buys."""

    HIRE = auto()
    WEAPON = auto()
    CART = auto()
    FEAST = auto()


@dataclass(frozen=True, slots=True)
class Feast:
    """Something to give the town. Its price is a number of times `feast_price`."""

    key: str
    noun: str
    times: int
    renown: int


FEASTS = (Feast("feast", "a feast", 1, renown.FEAST), Feast("games", "a day of games", 3, renown.GAMES))


@dataclass(frozen=True, slots=True)
class Outlay:
    """Something that a school can buy now."""

    key: str
    kind: Kind
    noun: str  # reads after "pays for"
    price: int
    note: str
    item: str = ""
    member: int = 0


def held_by(school: Ludus) -> list[Feast]:
    """List the feasts that a school has paid for this week."""
    return [feast for feast in FEASTS if feast.key in school.estate.bought]


@lru_cache(maxsize=2)  # for one week's turn of the house, which looks at the offer before each purchase
def _veteran(settings: SchoolSettings, number: int) -> tuple[str, Gladiator] | None:
    templates = GAME.builder.templates
    for turn in range(len(templates)):
        template = GAME.template(templates[(number + turn) % len(templates)].name, settings)
        if sheet := GAME.builder.review(template.answers, settings).sheet:
            return template.name, sheet.model_copy(update={"hired": True})
    return None


def veteran(settings: SchoolSettings, number: int) -> tuple[str, Gladiator] | None:
    """Return a template's name and sheet, taking them in turn. A league's world may leave none legal."""
    found = _veteran(settings, number)
    return (found[0], found[1].model_copy(deep=True)) if found else None


def recruit_price(world: World, school: Ludus) -> int:
    """Return what the next recruit costs: nothing, for a school with nobody left."""
    return world.settings.recruit_price if any(each.school == school.key for each in world.members.values()) else 0


def _hires(world: World, school: Ludus) -> Iterator[Outlay]:
    settings = world.settings
    if sum(each.school == school.key for each in world.members.values()) >= settings.school_size:
        return
    yield Outlay(
        RECRUIT, Kind.HIRE, "a recruit", recruit_price(world, school), "Untrained and unarmed: a pair of hands"
    )
    if found := _veteran(settings, world.week):
        name, sheet = found
        note = f"{sheet.strength}/{sheet.dexterity}, with {world.wares.inventory(kit.carried(sheet)) or 'no gear'}"
        yield Outlay(VETERAN, Kind.HIRE, f"a veteran {name}", settings.veteran_price, note)


def _better_weapon(world: World, member: Member) -> Weapon | None:
    """Find the hardest-hitting weapon for one hand, if it beats what a gladiator has."""
    sheet, armoury = member.sheet, world.wares.armoury
    best = max((armoury.weapons[name].average for name in sheet.weapons), default=0)
    usable = [w for w in armoury.weapons.values() if w.hands == 1 and w.strength <= sheet.strength and w.average > best]
    return max((w for w in usable if not w.withdrawn), key=lambda w: (w.average, -w.price), default=None)


def _weapons(world: World, school: Ludus) -> Iterator[Outlay]:
    for member in sorted(world.roster(school, TOWN), key=lambda each: -each.points):
        sheet = member.sheet
        if (
            len(sheet.weapons) < 2
            and sheet.body(world.settings.gear).hands
            and (found := _better_weapon(world, member))
        ):
            noun, price = f"the {found.label} for {member.name}", MARK_UP * found.price
            yield Outlay(
                f"{member.key}:{found.name}", Kind.WEAPON, noun, price, weapon_note(found), found.name, member.key
            )


def _depot(school: Ludus) -> str:
    """Return where a cart goes: the first camp that a school still has, or else its bank."""
    return next(iter(school.estate.camps), TOWN)


def on_offer(world: World, school: Ludus) -> list[Outlay]:
    """List what a school could buy, whatever money it has. All but recruits are sold to it once a week."""
    depot = "your bank" if _depot(school) == TOWN else f"your camp at {_depot(school)}"
    carts = [
        Outlay(
            item,
            Kind.CART,
            f"a cart of {world.wares.amount(item, CARTLOAD)}",
            MARK_UP * CARTLOAD * world.wares.worth[item],
            f"Brought at once to {depot}",
            item,
        )
        for item in GATHERED
    ]
    feasts = [
        Outlay(each.key, Kind.FEAST, each.noun, each.times * world.settings.feast_price, f"{each.renown} renown")
        for each in (FEASTS if world.in_season else ())
    ]
    everything = (*_hires(world, school), *carts, *feasts, *_weapons(world, school))
    return [each for each in everything if each.key not in school.estate.bought]


def deliver(world: World, school: Ludus, outlay: Outlay) -> None:
    """Hand over what was bought, unless it is a gladiator, whom the league enrols."""
    if outlay.kind is Kind.WEAPON:
        world.members[outlay.member].sheet.weapons.insert(0, outlay.item)
        return
    if outlay.kind is Kind.CART:
        school.estate.at(_depot(school)).update(Counter({outlay.item: CARTLOAD}))
    if outlay.key != RECRUIT:
        school.estate.bought.append(outlay.key)
