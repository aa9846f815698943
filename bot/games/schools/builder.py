"""Making a first gladiator, and reading one from a file."""

from collections.abc import Sequence

from bot.engine import forms
from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.engine.game import Build, Builder, HouseFighter, Template
from bot.engine.names import fold, listed
from bot.engine.sheet_files import SheetFile, spellings, take_name, validated
from bot.engine.story import Pronouns
from bot.engine.world import SHIPPED, World
from bot.games.schools.gear import Protection, Race, Weapon
from bot.games.schools.orders import DISPOSITIONS, STANDING_WISHES, Disposition, Wish
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator, beast, kit_problems
from bot.games.schools.tables import armoury, offered

POINTS = 8
SHEET_LIMIT = 10_000  # characters
NOTHING = Pick("none", "None")
_FILE = SheetFile(
    SHEET_LIMIT,
    too_deep="That sheet nests too deeply. Keep to plain keys and one list.",
    twice="That sheet gives one key twice, in different spellings. Keep one {key}.",
)
_FILE_KEYS = ("name", "race", "strength", "dexterity", "weapons", "armour", "shield")
_KIT_KEYS = ("weapon", "second", "dagger", "armour", "shield")
_FROM_TABLES = ("race", *_KIT_KEYS)
_ORDER_KEYS = ("disposition", "target", "wish", "fallback")


def weapon_note(weapon: Weapon) -> str:
    """Sum up a weapon in a line."""
    facts = [
        weapon.damage,
        f"Strength {weapon.strength}" if weapon.strength else "",
        "two hands" if weapon.hands == 2 else "",
        "can be thrown" if weapon.thrown else "",
        "pole" if weapon.family == "pole" else "",
    ]
    return ", ".join(filter(None, facts))


def protection_note(item: Protection) -> str:
    """Sum up armour or a shield in a line."""
    costs = "Dexterity and Movement" if item.worn else "Dexterity"
    return f"Stops {item.stops}" + (f", −{item.burden} {costs}" if item.burden else "")


def _race_pick(race: Race) -> Pick:
    favoured = listed(f"{family}s" for family in race.favours) if len(race.favours) <= 2 else "many weapons"
    note = f"Strength {race.strength}, Dexterity {race.dexterity}, Movement {race.movement}"
    return Pick(race.name, race.label, note + (f"; +1 damage with {favoured}" if race.favours else ""))


def _pages(answers: Answers, settings: SchoolSettings) -> Sequence[Page]:
    gear, peoples = settings.gear, offered(settings.gear.peoples)
    race = next((each for each in peoples if each.name == answers.get("race")), peoples[0])
    points = answers.get("strength", str(POINTS // 2))
    splits = tuple(Pick(str(n), f"+{n} Strength, +{POINTS - n} Dexterity") for n in range(POINTS + 1))
    weapons = {w: Pick(w.name, w.label, f"{weapon_note(w)}. Worth {w.price}") for w in offered(gear.steel)}
    daggers = [pick for weapon, pick in weapons.items() if weapon.family == "dagger"]
    armours, shields = (
        [Pick(item.name, item.label, f"{protection_note(item)}. Worth {item.price}") for item in offered(table)]
        for table in (gear.armours, gear.shields)
    )
    usable = _usable(settings, race.strength + int(points), settings.starting_kit)
    suited = [weapon for weapon in usable if weapon.family not in ("bow", "pole")]
    usual = max(suited, key=lambda weapon: weapon.average).name if suited else NOTHING.value

    def ask(key: str, label: str, picks: Sequence[Pick], default: str = NOTHING.value, note: str = "") -> PickField:
        value = answers.get(key, default)
        withdrawn = key in _FROM_TABLES and all(pick.value != value for pick in picks)
        return PickField(key, label, tuple(picks), default if withdrawn else value, note)

    body = (
        ask("race", "Race", [_race_pick(people) for people in peoples], race.name),
        ask(
            "strength", f"{POINTS} points", splits, points, "Strength is health and heavy weapons; Dexterity is hitting"
        ),
        ask("disposition", "Usual disposition", DISPOSITIONS, Disposition.STANDARD.value),
        ask("wish", "Usual wish", STANDING_WISHES, Wish.JUDGEMENT.value),
    )
    kit = (
        ask(
            "weapon",
            "Weapon in hand",
            [NOTHING, *weapons.values()],
            usual,
            f"Gear up to {settings.starting_kit} in all",
        ),
        ask("second", "Second weapon", [NOTHING, *weapons.values()]),
        ask("dagger", "Dagger", [NOTHING, *daggers]),
        ask("armour", "Armour", [NOTHING, *armours]),
        ask("shield", "Shield", [NOTHING, *shields], note="Slung while a two-handed weapon is in use"),
    )
    return Page("Body and temper", body), Page("Gear", kit)


def _usable(settings: SchoolSettings, strength: int, budget: int) -> list[Weapon]:
    return [each for each in offered(settings.gear.steel) if each.strength <= strength and each.price <= budget]


def _review(answers: Answers, settings: SchoolSettings) -> Build[Gladiator]:
    chosen = forms.read([field for page in _pages(answers, settings) for field in page.fields], {})
    gear, budget = settings.gear, settings.starting_kit
    race, points = gear.peoples[chosen["race"]], int(chosen["strength"])
    values = {key: chosen[key] for key in ("race", "armour", "shield", "disposition", "wish")} | {
        "strength": race.strength + points,
        "dexterity": race.dexterity + POINTS - points,
        "weapons": [chosen[key] for key in ("weapon", "second", "dagger") if chosen[key] != NOTHING.value],
    }
    sheet = Gladiator.model_validate(values, context=settings.world)
    worth = sum(gear.item(key).price for key in (*sheet.weapons, sheet.armour, sheet.shield) if key)
    problems = list(kit_problems(sheet, gear))
    if worth > budget:
        problems.append(f"This gear is worth {worth}, and the limit is {budget}. Leave something out.")
    totals = f"Strength {sheet.strength}, Dexterity {sheet.dexterity}, gear worth {worth} of {budget}"
    return Build(totals, problems, None if problems else sheet)


def _fit(answers: Answers, settings: SchoolSettings) -> Answers:
    """Take a template's gear a piece at a time. What it cannot have gives way to the usual weapon, or to nothing."""
    if not settings.world.overlay:
        return answers
    fitted = {key: value for key, value in answers.items() if key not in _KIT_KEYS}
    for key in (key for key in _KIT_KEYS if key in answers):
        if _review(fitted | {key: answers[key]}, settings).sheet:
            fitted[key] = answers[key]
    return forms.read([field for page in _pages(fitted, settings) for field in page.fields], {})


def _random(settings: SchoolSettings, dice: Dice) -> Answers:
    gear = settings.gear
    race, splits = dice.pick(offered(gear.peoples)), range(POINTS + 1)
    points = dice.pick([n for n in splits if race.strength + n >= 11 and race.dexterity + POINTS - n >= 9] or splits)
    strength, dexterity, left = race.strength + points, race.dexterity + POINTS - points, settings.starting_kit
    answers = {"race": race.name, "strength": str(points), "weapon": NOTHING.value}
    answers["disposition"] = dice.weighted(list(Disposition), (4, 4, 1, dexterity >= 12)).value

    def buy(key: str, items: Sequence[Weapon | Protection]) -> Weapon | Protection | None:
        nonlocal left
        if not (affordable := [item for item in items if item.price <= left]):
            return None
        item = dice.pick(affordable)
        answers[key], left = item.name, left - item.price
        return item

    serious = [weapon for weapon in _usable(settings, strength, left) if weapon.average >= 5]
    weapon = buy("weapon", serious or _usable(settings, strength, left))
    if isinstance(weapon, Weapon) and weapon.family == "bow":
        buy("second", [sidearm for sidearm in serious if sidearm.family != "bow"])
    elif isinstance(weapon, Weapon) and weapon.hands == 1:
        buy("shield", offered(gear.shields))
    if dice.chance(50):
        buy("armour", [armour for armour in offered(gear.armours) if dexterity - armour.burden >= 10])
    buy("dagger", [dagger for dagger in _usable(settings, strength, left) if dagger.family == "dagger"])
    return answers


def read_sheet(text: str, world: World = SHIPPED) -> tuple[str, Gladiator]:
    """Read a TOML sheet. Attributes left out are the race's own."""
    values = _FILE.read(text, spellings(_FILE_KEYS + _ORDER_KEYS, armor="armour"))
    name = take_name(values)
    values |= {key: fold(values[key]) for key in _ORDER_KEYS if isinstance(values.get(key), str)}
    race = armoury(world).races[validated(Gladiator, values, world).race]
    sheet = validated(Gladiator, {"strength": race.strength, "dexterity": race.dexterity} | values, world)
    if problems := kit_problems(sheet, armoury(world)):
        raise Refusal("weapons: " + " ".join(problems))
    return name, sheet


def _carry_over(old: Gladiator, new: Gladiator) -> Gladiator:
    """Keep a rebuilt fighter's harm, and their place and skills in the campaign."""
    kept = ("wounds", "weeks_out", "arms_lost", "legs_lost", "at", "successes", "routine")
    return new.model_copy(update={key: getattr(old, key) for key in kept})


class _Beast(Content):
    name: str
    race: str
    story: str


class _Fighters(Content):
    templates: Sequence[Template]
    house: Sequence[HouseFighter[Gladiator]]
    beasts: Sequence[_Beast]


_FIGHTERS = load("schools/fighters.toml", _Fighters)
_BEASTS = [HouseFighter(b.name, Pronouns.IT, b.story, beast(b.race), beast=True) for b in _FIGHTERS.beasts]

BUILDER = Builder(
    _pages,
    _review,
    _random,
    _FIGHTERS.templates,
    [*_FIGHTERS.house, *_BEASTS],
    read_sheet,
    carry_over=_carry_over,
    fit=_fit,
    read_sheet_in=read_sheet,
)
