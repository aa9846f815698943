"""Making a wrestler from 15 Talent."""

from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.forms import Answers, NumberField, Page, Pick, PickField, TextField, picked
from bot.engine.game import Build, HouseFighter, Template
from bot.engine.names import NAME_LIMIT, counted
from bot.engine.story import Pronouns
from bot.games.wrestling.editor import finisher_name, name_clash, name_finisher
from bot.games.wrestling.education import refund
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import BEST_ATTRIBUTE, STARTING_TALENT, WEIGHTS, Trait, Wrestler
from bot.games.wrestling.talent import (
    ATTRIBUTES,
    FINISHES,
    FLAWS,
    HEAVY,
    LIGHT,
    MERITS,
    MOST_FLAWS,
    STYLES,
    TRAITS,
    TraitRule,
    first_offense,
    unspent,
)

SAVINGS = 1000  # for each point of Intelligence
WEIGHT_NOTE = f"Up to {LIGHT} is quicker and weaker; from {HEAVY} is stronger and slower"

_DEFAULT_SCORES = dict(zip(ATTRIBUTES, "223332", strict=True))


def _filled(answers: Answers) -> dict[str, str]:
    key = answers.get("style") or next(iter(STYLES))
    style = STYLES[key]
    defaults = {"style": key, "weight": str(style.weight), "finisher": style.finisher, "finish": style.finish}
    return defaults | _DEFAULT_SCORES | {"merits": "", "flaws": ""} | {k: v for k, v in answers.items() if v}


def _trait_picks(rules: dict[Trait, TraitRule]) -> tuple[Pick, ...]:
    return tuple(
        Pick(trait, rule.label, f"{'Costs' if rule.cost > 0 else 'Gives'} {abs(rule.cost)}. {rule.note}")
        for trait, rule in rules.items()
    )


def pages(answers: Answers, _settings: Promotion) -> list[Page]:
    """Ask for a style and finisher, the attributes, and the Merits and Flaws."""
    now = _filled(answers)
    scores = tuple(Pick(str(score), str(score)) for score in range(BEST_ATTRIBUTE + 1))
    attributes = [PickField(key, key.title(), scores, now[key], rule.note) for key, rule in ATTRIBUTES.items()]
    styles = tuple(Pick(key, style.label, style.note) for key, style in STYLES.items())
    finishes = tuple(Pick(key, finish.label, finish.note) for key, finish in FINISHES.items())
    gimmick = (
        PickField("style", "Style", styles, now["style"], "Picks your moves, which you can rename later"),
        NumberField("weight", "Weight in pounds", *WEIGHTS, now["weight"], WEIGHT_NOTE),
        TextField("finisher", "Name of your finisher", NAME_LIMIT, now["finisher"]),
        PickField("finish", "Kind of finisher", finishes, now["finish"]),
    )
    traits = (
        PickField("merits", "Merits", _trait_picks(MERITS), now["merits"], "They cost Talent", 0, len(MERITS)),
        PickField("flaws", "Flaws", _trait_picks(FLAWS), now["flaws"], "They give Talent back", 0, MOST_FLAWS),
    )
    return [
        Page("Style and finisher", gimmick),
        Page("Body", tuple(attributes[:3])),
        Page("Craft", tuple(attributes[3:])),
        Page("Merits and Flaws", traits),
    ]


def assemble(answers: Answers) -> Wrestler:
    """Make the wrestler that answers describe, whatever it costs."""
    now = _filled(answers)
    chosen = picked(now["merits"]) + picked(now["flaws"])
    return Wrestler.model_validate(
        {key: now[key] for key in ("style", "weight", *ATTRIBUTES)}
        | {
            "traits": [trait for trait in TRAITS if trait in chosen],
            "offense": first_offense(now["style"], now["finisher"], now["finish"], int(now["savvy"])),
        }
    )


def _finisher_clash(sheet: Wrestler, name: str) -> str:
    return name_clash(name, (move.name for move in sheet.moves if move.finisher is None))


def review(answers: Answers, settings: Promotion) -> Build[Wrestler]:
    """Add up the Talent. What is left over can be spent later, in training."""
    sheet = assemble(answers)
    left = unspent(sheet)
    if left < 0:
        problem = f"That is {counted(-left, 'point')} too many. Lower an attribute, drop a Merit or take a Flaw."
        return Build(f"{-left} over {STARTING_TALENT} Talent", [problem])
    if clash := _finisher_clash(sheet, finisher_name(sheet)):
        return Build(f"{left} of {STARTING_TALENT} Talent left", [clash])
    savings = SAVINGS * sheet.intelligence if settings.money else 0
    warnings = [f"{counted(left, 'point')} unspent. Talent does nothing until you spend it, here or in training."]
    return Build(f"{left} of {STARTING_TALENT} Talent left", (), sheet, savings, warnings if left else ())


def random_answers(_settings: Promotion, dice: Dice) -> Answers:
    """Pick a style, perhaps a Merit and a Flaw, and spread the rest of the Talent."""
    style = dice.pick(list(STYLES))
    merits, flaws = (dice.shuffled(rules)[: dice.roll(2) - 1] for rules in (MERITS, FLAWS))
    scores = dict.fromkeys(ATTRIBUTES, 1)
    while sum(scores.values()) + sum(TRAITS[trait].cost for trait in merits + flaws) < STARTING_TALENT:
        scores[dice.pick([key for key, score in scores.items() if score < BEST_ATTRIBUTE])] += 1
    weight = STYLES[style].weight + dice.roll(31) - 16
    answers = {"style": style, "weight": weight, "merits": ",".join(merits), "flaws": ",".join(flaws)} | scores
    return _filled({key: str(value) for key, value in answers.items()})


def carry_over(old: Wrestler, new: Wrestler) -> Wrestler:
    """Give a wrestler a new build and card. The career stays, and what went on growth and moves can be spent again."""
    built = {key: getattr(new, key) for key in ("style", "offense", "printed", "traits", "weight", *ATTRIBUTES)}
    sheet = old.model_copy(
        update=built | {"talent": max(old.talent, new.talent), "experience": old.experience + refund(old)}
    )
    stock, kept = _stock("finisher"), finisher_name(old)
    if kept and finisher_name(new) in stock and kept not in stock and not _finisher_clash(sheet, kept):
        name_finisher(sheet, kept)
    return sheet


def _stock(key: str, style: str = "") -> set[str]:
    """Return the answers that come with a style or its templates, or with any of them."""
    builds = [*(_filled({"style": each}) for each in STYLES), *(each.answers for each in TEMPLATES)]
    return {build[key] for build in builds if style in ("", build["style"])}


def follow(before: Answers, entered: Answers) -> Answers:
    """Let a new style bring its own weight and finisher, in place of those that merely came with the last."""
    was = _filled(before)
    if entered.get("style", was["style"]) == was["style"]:
        return entered
    usual = _filled({"style": entered["style"]})
    came_with = (key for key in ("weight", "finisher", "finish") if was[key] in _stock(key, was["style"]))
    return {**entered, **{key: usual[key] for key in came_with if entered.get(key, was[key]) == was[key]}}


class _Archetype(Content):
    name: str
    blurb: str
    build: dict[str, str | int]

    @property
    def answers(self) -> Answers:
        return _filled({key: str(value) for key, value in self.build.items()})


class _Regular(_Archetype):
    pronouns: Pronouns
    push: int


class _Roster(Content):
    templates: list[_Archetype]
    house: list[_Regular]


_ROSTER = load("wrestling/roster.toml", _Roster)
TEMPLATES = [Template(each.name, each.blurb, each.answers) for each in _ROSTER.templates]
HOUSE = [
    HouseFighter(
        each.name, each.pronouns, each.blurb, assemble(each.answers).model_copy(update={"push_level": each.push})
    )
    for each in _ROSTER.house
]
