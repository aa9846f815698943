"""Making a duellist: by form, from a template, at random or from a file."""

from collections.abc import Sequence

from bot.engine import forms
from bot.engine.careers import Career
from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, NumberField, Page, Pick, PickField
from bot.engine.game import Build, HouseFighter, Template
from bot.engine.names import counted, listed
from bot.engine.sheet_files import SheetFile, spellings, take_name
from bot.engine.story import Pronouns
from bot.engine.world import SHIPPED, World
from bot.games.duel.sheet import BEST_RATING, Ability, Duellist, DuelSettings, Form
from bot.games.duel.species import BREEDS as BREEDS
from bot.games.duel.species import TABLE, Kin
from bot.games.duel.species import Breed as Breed
from bot.games.duel.species import Span as Span

POINTS = 10
OLDEST = 15
FILE_LIMIT = 10_000
FIGHTS_TO_SETTLE = 2
STATS = {
    "attack": "Strikes that you can throw before you must rest",
    "damage": "Stamina that each of your hits takes",
    "dodge": "Blows that you can avoid before you must rest",
    "stamina": "Damage that it takes to subdue you",
}
ABILITY_NOTES = {
    Ability.QUICK_RECOVERY: "A rest that gives 2 Stamina instead of costing 1, once for each opponent",
    Ability.FEINT: "Answer a counter for triple Damage, once against each opponent",
    Ability.SECOND_WIND: "Refill Attack and Dodge without using your post, once a duel",
}


class _Build(Content):
    name: str
    text: str
    pronouns: Pronouns = Pronouns.THEY
    answers: dict[str, int | str]
    refitted: str = ""


_BUILDS = load("duel/fighters.toml", dict[str, list[_Build]])
_PLAIN = Duellist()


def pages(answers: Answers, _settings: DuelSettings) -> list[Page]:
    """Ask for the stats, the nature and the size, and for a wolf's other two forms."""
    return _pages(answers, TABLE.offered(_settings.world), _settings)


def _chosen(answers: Answers, allowed: Sequence[Kin]) -> Kin:
    """Return the species that was answered or, if that has since been withdrawn, the first."""
    return next((kin for kin in allowed if kin.key == answers.get("species")), allowed[0])


def _pages(answers: Answers, allowed: Sequence[Kin], settings: DuelSettings) -> list[Page]:
    species = _chosen(answers, allowed)
    sizes = [_size(key, span, answers) for key, span in species.sizes.items()]
    most = POINTS - len(STATS) + 1
    points = tuple(Pick(str(value), str(value)) for value in range(1, most + 1))
    stats = [
        PickField(key, key.capitalize(), points, answers.get(key, str(getattr(_PLAIN, key))), note)
        for key, note in STATS.items()
    ]
    abilities = tuple(Pick(ability.value, ability.label, note) for ability, note in ABILITY_NOTES.items())
    chosen = answers.get("abilities", ",".join(_PLAIN.abilities))
    kinds = tuple(Pick(kin.key, kin.name, kin.about) for kin in allowed)
    rank_note = "+1 Damage and +1 Stamina against anyone who is not"
    age_note = "A year younger than a foe is +1 Attack, and a year older +1 Dodge"
    if not settings.bonuses:
        rank_note = age_note = "It gives no bonus in this league"
    elif settings.age_cap:
        age_note += f", up to {settings.age_cap}"
    ranks = (Pick("no", "No"), Pick("yes", "Yes", rank_note))
    nature = (
        PickField("species", "Species", kinds, species.key),
        NumberField("age", "Age in years", 0, OLDEST, answers.get("age", str(_PLAIN.age)), age_note),
        PickField("alpha", "Alpha", ranks, answers.get("alpha", "no"), "Whether your character leads a pack"),
    )
    asked = [
        Page("Stats", (*stats, PickField("abilities", "Abilities", abilities, chosen, least=2, most=2)), "stats"),
        Page("Species", nature, "species"),
        Page("Size", tuple(sizes[:2]), "size"),
    ]
    if species.forms:
        shapes = tuple(Pick(form.value, form.capitalize()) for form in Form)
        first = PickField("form", "Starting form", shapes, answers.get("form", _PLAIN.form.value))
        asked.append(Page(f"{species.name} forms", (*sizes[2:], first), "wolf forms"))
    return asked


def review(answers: Answers, settings: DuelSettings) -> Build[Duellist]:
    """Add up the points."""
    values = forms.read(_fields(answers, settings), {})
    left = POINTS - sum(int(values[stat]) for stat in STATS)
    if left < 0:
        problem = f"The stats must add up to {POINTS}. Take {counted(-left, 'point')} off."
        return Build(f"{counted(-left, 'point')} over {POINTS}", [problem])
    budget = f"{left} of {POINTS} points left"
    if left:
        return Build(budget, [f"The stats must add up to {POINTS}. Spend {counted(left, 'more point')}."])
    abilities = [ability for ability in Ability if ability in forms.picked(values["abilities"])]
    return Build(budget, sheet=Duellist.model_validate(values | {"abilities": abilities}, context=settings.world))


def random_answers(_settings: DuelSettings, dice: Dice) -> Answers:
    """Make a build of ordinary age and size that can take a hit and make more than one move between rests."""
    stats = {"attack": 2, "damage": 1, "dodge": 2, "stamina": 3}
    for _ in range(POINTS - sum(stats.values())):
        stats[dice.pick(list(stats))] += 1
    species = dice.pick(TABLE.offered(_settings.world))
    percent = 89 + dice.roll(21)
    sizes = {key: min(max(span.usual * percent // 100, span.low), span.high) for key, span in species.sizes.items()}
    numbers = {key: str(number) for key, number in (stats | sizes | {"age": 2 + dice.roll(3)}).items()}
    return numbers | {"species": species.key, "abilities": ",".join(dice.shuffled(Ability)[:2])}


def fit(answers: Answers, settings: DuelSettings) -> Answers:
    """Give a template a species that the league offers, and sizes that suit it."""
    if not settings.world.overlay:
        return answers
    return forms.read(_fields(answers, settings), {})


def read_sheet(text: str, world: World = SHIPPED) -> tuple[str, Duellist]:
    """Read a TOML sheet, whose keys are `name` and the builder's."""
    settings = DuelSettings().within(world)
    keys = spellings(["name", *(field.key for field in _fields({}, DuelSettings()))])
    typed = {key: _as_answer(value) for key, value in SheetFile(FILE_LIMIT).read(text, keys).items()}
    name = take_name(typed)
    # The species decides which other fields there are, and their ranges.
    species = _read(_fields({}, settings), {key: value for key, value in typed.items() if key == "species"})
    return name, _sheet(_read(_fields(species, settings), typed), settings)


def read_rating(sheet: Duellist, typed: str) -> None:
    """Set a rating from a roster file."""
    sheet.rating = int(NumberField("rating", "A rating", 0, BEST_RATING).read(typed.replace(",", "")))


def carry_over(old: Duellist, new: Duellist) -> Duellist:
    """Keep the rating of an imported duellist who is built afresh."""
    return new.model_copy(update={"rating": old.rating, "rated_duels": old.rated_duels})


def _own_pages(career: Career[Duellist, DuelSettings]) -> list[Page]:
    """Return the builder's pages for a duellist, who may keep a species that has been withdrawn."""
    rows = TABLE.rows(career.settings.world).values()
    allowed = [kin for kin in rows if not kin.withdrawn or kin.key == career.sheet.species]
    return _pages(_answers(career.sheet), allowed, career.settings)


def edit_pages(career: Career[Duellist, DuelSettings]) -> Sequence[Page]:
    """Offer the whole build until the second fight, and after it only a wolf's starting form."""
    asked = _own_pages(career)
    if career.fights < FIGHTS_TO_SETTLE:
        return asked
    first = tuple(field for page in asked for field in page.fields if field.key == "form")
    return [Page("Starting form", first, "starting form")] if first else []


def edit(career: Career[Duellist, DuelSettings], changed: Answers) -> None:
    """Change what was answered. A new species starts from its usual size."""
    answers = _answers(career.sheet) | dict(changed)
    if changed.keys() & STATS.keys() and (problems := review(answers, career.settings).problems):
        raise Refusal(problems[0])
    update: dict[str, object] = dict(changed)
    if "abilities" in changed:
        update["abilities"] = forms.picked(changed["abilities"])
    if "species" in changed:
        update |= {key: span.usual for key, span in TABLE.rows(career.settings.world)[changed["species"]].sizes.items()}
    career.sheet = Duellist.model_validate(career.sheet.model_dump() | update, context=career.settings.world)
    for field in (field for page in _own_pages(career) for field in page.fields):
        if field.key in update:
            career.note(f"{field.label}: {field.shown}")


def _size(key: str, span: Span, answers: Answers) -> NumberField:
    """Ask for a measurement. One that was entered for another species, and does not fit, gives way to the usual."""
    entered = int(answers.get(key, span.usual))
    value = entered if span.low <= entered <= span.high else span.usual
    unit, effect = (
        ("inches", "Each foot shorter than a foe is +1 Dodge")
        if key.endswith("height")
        else ("pounds", "Each 20 heavier than a foe is +1 Damage")
    )
    label = f"{key.replace('_', ' ').capitalize()} in {unit}"
    return NumberField(key, label, span.low, span.high, str(value), f"{span.low} to {span.high}. {effect}")


def _fields(answers: Answers, settings: DuelSettings) -> list[forms.Field]:
    return [field for page in pages(answers, settings) for field in page.fields]


def _read(fields: Sequence[forms.Field], typed: Answers) -> Answers:
    known = {field.key: field for field in fields}
    if strays := [key for key in typed if key not in known]:
        raise Refusal(f"That species has no other forms. Remove {listed(strays)}.")
    answers = {}
    for key, value in typed.items():
        try:
            answers[key] = known[key].read(value)
        except Refusal as refusal:
            raise Refusal(f"{key}: {refusal}") from None
    return answers


def _as_answer(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _answers(sheet: Duellist) -> dict[str, str]:
    return {key: _as_answer(value) for key, value in sheet.model_dump(mode="json").items()}


def _sheet(answers: Answers, settings: DuelSettings) -> Duellist:
    build = review(answers, settings)
    if not build.sheet:
        raise Refusal(" ".join(build.problems))
    return build.sheet


def _typed(build: _Build) -> Answers:
    return {key: str(value) for key, value in build.answers.items()}


TEMPLATES = [Template(build.name, build.text, _typed(build), build.refitted) for build in _BUILDS["template"]]
HOUSE = [
    HouseFighter(build.name, build.pronouns, build.text, _sheet(_typed(build), DuelSettings()))
    for build in _BUILDS["house"]
]
