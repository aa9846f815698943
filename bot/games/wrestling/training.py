"""Spending experience: growth and polish."""

from collections.abc import Iterator, Mapping

from bot.engine.careers import Consent, Offer, Stall
from bot.engine.forms import Answers, NumberField
from bot.games.wrestling import education, shop
from bot.games.wrestling.builder import WEIGHT_NOTE
from bot.games.wrestling.profile import differences
from bot.games.wrestling.sheet import BEST_ATTRIBUTE, STARTING_TALENT, WEIGHTS, Wrestler, WrestlingCareer
from bot.games.wrestling.talent import ATTRIBUTES, FLAWS, MOST_FLAWS, TRAITS, ratings_of, unspent

FIRST_GROWTH = 5
POLISH = 2


def growth(sheet: Wrestler, points: int) -> int:
    """Return the experience that more Talent costs: 5 for the 16th point, doubling with each."""
    return sum(
        FIRST_GROWTH << max(talent - STARTING_TALENT, 0) for talent in range(sheet.talent, sheet.talent + points)
    )


def stall(career: WrestlingCareer) -> Stall:
    """List what experience can buy. A card from a file does not come from Talent, so it learns only moves."""
    talent = [] if career.sheet.printed else [*_attributes(career), *_traits(career), _weight(career)]
    offers = [*talent, *education.offers(career), *shop.experience(career)]
    return Stall(waiting(career) or f"{career.sheet.experience} experience", offers)


def waiting(career: WrestlingCareer) -> str:
    """Say what there is to spend, once it is enough for something."""
    sheet = career.sheet
    spare = 0 if sheet.printed else unspent(sheet)
    parts = [f"{sheet.experience} experience"] if sheet.experience >= POLISH else []
    if spare > 0:
        parts.append(f"{spare} Talent")
    return f"{' and '.join(parts)} to spend" if parts else ""


def _retune(career: WrestlingCareer, key: str, label: str, note: str, changes: Mapping[str, object]) -> Offer:
    """Price a change of build. It uses spare Talent before growing more, and Talent that it frees is polish."""
    sheet = career.sheet
    after = sheet.model_copy(update=changes)
    needed = unspent(sheet) - unspent(after)
    if needed > 0:
        grown = max(needed - max(unspent(sheet), 0), 0)
        group, experience = "Growth", growth(sheet, grown)
        cost = " and ".join(
            ([f"{needed - grown} spare Talent"] if needed > grown else [])
            + ([f"{experience} experience"] if grown > 0 else [])
        )
    else:
        group, grown, experience = "Polish", 0, POLISH * -needed
        cost, note = f"{experience} experience", f"Frees {-needed} Talent. {note}"
    take = shop.setting(
        career,
        label[0].lower() + label[1:],
        talent=sheet.talent + grown,
        experience=sheet.experience - experience,
        **changes,
    )
    return Offer(key, group, label, note, take, cost=cost, closed=education.too_dear(career, experience))


def _attributes(career: WrestlingCareer) -> Iterator[Offer]:
    sheet = career.sheet
    for name, score in zip(ATTRIBUTES, sheet.attributes, strict=True):
        for verb, new in (("raise", score + 1), ("lower", score - 1)):
            if 0 <= new <= BEST_ATTRIBUTE:
                effect = differences(ratings_of(sheet), ratings_of(sheet.model_copy(update={name: new})))
                yield _retune(career, f"{verb}-{name}", f"{verb.title()} {name.title()} to {new}", effect, {name: new})


def _traits(career: WrestlingCareer) -> Iterator[Offer]:
    held = set(career.sheet.traits)
    for trait, rule in TRAITS.items():
        if trait in FLAWS.keys() - held and len(held & FLAWS.keys()) >= MOST_FLAWS:
            continue
        verb, note = ("lose", f"No longer true: {rule.note}") if trait in held else ("gain", rule.note)
        traits = tuple(each for each in TRAITS if each in held ^ {trait})
        yield _retune(career, f"{verb}-{trait}", f"{verb.title()} {rule.label}", note, {"traits": traits})


def _weight(career: WrestlingCareer) -> Offer:
    def take(answers: Answers) -> None:
        career.sheet.experience -= POLISH
        career.sheet.weight = int(answers["weight"])
        career.note(f"now weighs {career.sheet.weight} pounds")

    return Offer(
        "weight",
        "Polish",
        "Change weight",
        WEIGHT_NOTE,
        take,
        cost=f"{POLISH} experience",
        closed=education.too_dear(career, POLISH),
        fields=(NumberField("weight", "Weight in pounds", *WEIGHTS, str(career.sheet.weight)),),
        consent=Consent.GM,
    )
