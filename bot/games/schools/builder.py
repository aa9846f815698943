"""Making a first gladiator, and reading one from a file."""

from collections.abc import Sequence

from bot.engine import forms
from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.engine.game import Build, Builder, HouseFighter, Template
from bot.engine.names import fold
from bot.engine.sheet_files import SheetFile, spellings, take_name, validated
from bot.engine.story import Pronouns
from bot.games.schools.gear import ARMOURS, LISTED_WEAPONS, PEOPLES, RACES, SHIELDS, Protection, Race, Weapon, price_of
from bot.games.schools.orders import DISPOSITIONS, STANDING_WISHES, Disposition, Wish
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator, beast, kit_problems

POINTS = 8
SHEET_LIMIT = 10_000  # characters
NOTHING = Pick("none", "None")
_FILE = SheetFile(
    SHEET_LIMIT,
    too_deep="That sheet nests too deeply. Keep to plain keys and one list.",
    twice="That sheet gives one key twice, in different spellings. Keep one {key}.",
)
_FILE_KEYS = ("name", "race", "strength", "dexterity", "weapons", "armour", "shield")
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
    costs = "Dexterity and Movement" if item.name in ARMOURS else "Dexterity"
    return f"Stops {item.stops}" + (f", −{item.burden} {costs}" if item.burden else "")


def _race_pick(race: Race) -> Pick:
    note = f"Strength {race.strength}, Dexterity {race.dexterity}, Movement {race.movement}"
    return Pick(race.name, race.name, note + ("; +1 damage with axes and hammers" if race.favours else ""))


def _pages(answers: Answers, settings: SchoolSettings) -> Sequence[Page]:
    race, points = PEOPLES[answers.get("race", "Human")], answers.get("strength", str(POINTS // 2))
    splits = tuple(Pick(str(n), f"+{n} Strength, +{POINTS - n} Dexterity") for n in range(POINTS + 1))
    weapons = {w: Pick(w.name, w.name, f"{weapon_note(w)}. Worth {w.price}") for w in LISTED_WEAPONS}
    daggers = [pick for weapon, pick in weapons.items() if weapon.family == "dagger"]
    armours, shields = (
        [Pick(item.name, item.name, f"{protection_note(item)}. Worth {item.price}") for item in table.values()]
        for table in (ARMOURS, SHIELDS)
    )
    suited = [w for w in _usable(race.strength + int(points), settings.starting_kit) if w.family not in ("bow", "pole")]
    usual = max(suited, key=lambda weapon: weapon.average).name if suited else NOTHING.value

    def ask(key: str, label: str, picks: Sequence[Pick], default: str = NOTHING.value, note: str = "") -> PickField:
        return PickField(key, label, tuple(picks), answers.get(key, default), note)

    body = (
        ask("race", "Race", [_race_pick(people) for people in PEOPLES.values()], race.name),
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


def _usable(strength: int, budget: int) -> list[Weapon]:
    return [weapon for weapon in LISTED_WEAPONS if weapon.strength <= strength and weapon.price <= budget]


def _review(answers: Answers, settings: SchoolSettings) -> Build[Gladiator]:
    chosen = forms.read([field for page in _pages(answers, settings) for field in page.fields], {})
    race, points = PEOPLES[chosen["race"]], int(chosen["strength"])
    sheet = Gladiator(
        race=race.name,
        strength=race.strength + points,
        dexterity=race.dexterity + POINTS - points,
        weapons=[chosen[key] for key in ("weapon", "second", "dagger") if chosen[key] != NOTHING.value],
        armour=chosen["armour"],
        shield=chosen["shield"],
        disposition=Disposition(chosen["disposition"]),
        wish=Wish(chosen["wish"]),
    )
    worth, budget = (
        sum(map(price_of, filter(None, [*sheet.weapons, sheet.armour, sheet.shield]))),
        settings.starting_kit,
    )
    problems = list(kit_problems(sheet))
    if worth > budget:
        problems.append(f"This gear is worth {worth}, and the limit is {budget}. Leave something out.")
    totals = f"Strength {sheet.strength}, Dexterity {sheet.dexterity}, gear worth {worth} of {budget}"
    return Build(totals, problems, None if problems else sheet)


def _random(settings: SchoolSettings, dice: Dice) -> Answers:
    race = dice.pick(list(PEOPLES.values()))
    points = dice.pick([n for n in range(POINTS + 1) if race.strength + n >= 11 and race.dexterity + POINTS - n >= 9])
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

    serious = [weapon for weapon in _usable(strength, left) if weapon.average >= 5]
    weapon = buy("weapon", serious or _usable(strength, left))
    if isinstance(weapon, Weapon) and weapon.family == "bow":
        buy("second", [sidearm for sidearm in serious if sidearm.family != "bow"])
    elif isinstance(weapon, Weapon) and weapon.hands == 1:
        buy("shield", list(SHIELDS.values()))
    if dice.chance(50):
        buy("armour", [armour for armour in ARMOURS.values() if dexterity - armour.burden >= 10])
    buy("dagger", [dagger for dagger in LISTED_WEAPONS if dagger.family == "dagger"])
    return answers


def read_sheet(text: str) -> tuple[str, Gladiator]:
    """Read a TOML sheet. Attributes left out are the race's own."""
    values = _FILE.read(text, spellings(_FILE_KEYS + _ORDER_KEYS, armor="armour"))
    name = take_name(values)
    values |= {key: fold(values[key]) for key in _ORDER_KEYS if isinstance(values.get(key), str)}
    race = RACES[validated(Gladiator, values).race]
    sheet = validated(Gladiator, {"strength": race.strength, "dexterity": race.dexterity} | values)
    if problems := kit_problems(sheet):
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
    _pages, _review, _random, _FIGHTERS.templates, [*_FIGHTERS.house, *_BEASTS], read_sheet, carry_over=_carry_over
)
