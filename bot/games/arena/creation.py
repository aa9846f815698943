"""Building a gladiator from points."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.engine.dice import Dice
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.engine.game import Build
from bot.engine.names import counted
from bot.games.arena.editing import STYLES, moves_page, twin_moves
from bot.games.arena.gear import BASIC, GEAR, Slot, for_sale, misfits
from bot.games.arena.roster import TEMPLATES
from bot.games.arena.script import SCRIPT
from bot.games.arena.settings import POINTS as POINTS
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import MOST_FATIGUE, MOVE_LIMIT, Gladiator, Style, base_fatigue
from bot.games.arena.training import ATTRIBUTES
from bot.games.arena.weaponskill import COURSES, FLOOR, UNTRAINED

STARTING_GOLD = 250
GOLD_PER_POINT = 50
POINTS_PER_COURSE = 2
FATIGUE_PER_POINT = 2

_MOST_TRIES = 1000  # to spend a point, since a league may give more than a sound body can use
_BODY = ("endurance", "strength", "tactics")
_MOST_STEPS = (2, 9, 14, 15)  # of each course, after all that can feed it
_BUILT = (*_BODY, "willpower", "wounds", "fatigue", "weaponskill", "style", "offensive_move", "defensive_move", *BASIC)
_TRAINING = ("courses_taken", "increases_spent", "banked", "willpower_level", "style_wait")
_PLAIN = Gladiator()
DEFAULTS: Answers = (
    {key: str(getattr(_PLAIN, key)) for key in (*_BODY, "willpower", "wounds", "style", *BASIC)}
    | {"offensive_move": _PLAIN.offensive_move, "defensive_move": _PLAIN.defensive_move, "fatigue_points": "0"}
    | {course.key: "0" for course in COURSES}
)


def wounds_cost(wounds: int) -> int:
    """Return the points for Wounds: the 16th costs 1, the 17th 2 more, and so on."""
    return sum(range(wounds - 14))


def points_spent(answers: Answers) -> int:
    """Add up what a complete set of answers costs."""
    steps = sum(int(answers[course.key]) for course in COURSES)
    body = sum(int(answers[key]) for key in _BODY)
    return body + wounds_cost(int(answers["wounds"])) + int(answers["fatigue_points"]) + POINTS_PER_COURSE * steps


def _numbers(values: Iterable[int], cost: Callable[[int], int], label: Callable[[int], str] = str) -> tuple[Pick, ...]:
    return tuple(Pick(str(n), label(n), counted(cost(n), "point") if cost(n) else "Free") for n in values)


@lru_cache(maxsize=len(BASIC))  # a roster asks for the same lists in every row
def _gear(slot: Slot, rules: Rules) -> tuple[Pick, ...]:
    return tuple(
        Pick(key, f"{item.name} ({rules.money(item.price)})" if item.price else item.name, item.summary or item.note)
        for key, item in for_sale(rules.world)[slot].items()
    )


def _given(answers: Answers, rules: Rules) -> dict[str, str]:
    """Fill in the defaults, also for gear that was withdrawn after it was chosen."""
    gone = [slot for slot, items in for_sale(rules.world).items() if answers.get(slot) not in items]
    return {**DEFAULTS, **answers, **{slot: BASIC[slot] for slot in gone}}


def pages(answers: Answers, _: Rules) -> list[Page]:
    """Ask for attributes, training, gear and moves."""
    rules = _  # the argument keeps its released name
    given = _given(answers, rules)
    uses = {key: use for key, _, use in ATTRIBUTES}

    def field(key: str, picks: tuple[Pick, ...], note: str = "", label: str = "") -> PickField:
        return PickField(key, label or key.capitalize(), picks, given[key], note)

    attributes = (
        *(field(key, _numbers(range(5, 19), int), uses[key]) for key in _BODY),
        field("willpower", _numbers(range(5, 16), lambda _: 0), "High surrenders later: more wins, and worse injuries"),
        field("wounds", _numbers(range(15, 21), wounds_cost), uses["wounds"]),
    )
    extra_fatigue = _numbers(range(17), int, lambda points: f"+{FATIGUE_PER_POINT * points}")
    training = (
        field("fatigue_points", extra_fatigue, "On top of 25 and half of Endurance, up to 60", "Extra Fatigue"),
        *(
            field(course.key, _numbers(range(most + 1), lambda n: POINTS_PER_COURSE * n), course.effect, course.label)
            for course, most in zip(COURSES, _MOST_STEPS, strict=True)
        ),
    )
    gear = (*(field(slot, _gear(slot, rules)) for slot in BASIC), field("style", STYLES))
    return [
        Page("Attributes", attributes),
        Page("Fatigue and Weaponskill", training),
        Page("Gear and style", gear),
        moves_page(given["offensive_move"], given["defensive_move"]),
    ]


def review(answers: Answers, _: Rules) -> Build[Gladiator]:
    """Add up a build. Points that are left become gold, and gold buys the gear."""
    rules = _  # the argument keeps its released name
    given, allowed, money = _given(answers, rules), rules.starting_points, rules.money
    points = allowed - points_spent(given)
    weapon, armour, shield = kit = [items[given[slot]] for slot, items in for_sale(rules.world).items()]
    gold = STARTING_GOLD + GOLD_PER_POINT * max(points, 0) - sum(item.price or 0 for item in kit)
    fatigue = base_fatigue(int(given["endurance"])) + FATIGUE_PER_POINT * int(given["fatigue_points"])

    problems = misfits(weapon, armour, shield, int(given["strength"]))
    problems += twin_moves(given["offensive_move"], given["defensive_move"])
    if points < 0:
        problems.append(f"That takes {allowed - points} points, and there are {allowed}. Lower something.")
    if gold < 0:
        problems.append(
            f"The gear costs {money(-gold)} too much. Choose cheaper gear, or leave points for {rules.currency}."
        )
    if fatigue > MOST_FATIGUE:
        problems.append(f"Fatigue would be {fatigue}, and cannot pass {MOST_FATIGUE}. Take less Extra Fatigue.")
    bands = UNTRAINED
    for course in COURSES:
        bands = course.taken(bands, int(given[course.key]))
        if bands[course.source] < FLOOR:
            problems.append(
                f"{course.label} would take the {course.source.word} band below {FLOOR}%. "
                "Take less of it, or more of the course before it."
            )

    left = f"{points} of {allowed} points left".replace("-", "−")
    budget = f"{left}, at {money(GOLD_PER_POINT)} each; {money(gold)} after gear"
    if problems:
        return Build(budget, problems)
    chosen = {key: value for key, value in given.items() if key in Gladiator.model_fields}
    sheet = Gladiator.model_validate({**chosen, "fatigue": fatigue, "weaponskill": bands}, context=rules.world)
    instead = money(GOLD_PER_POINT * points)
    unspent = f"{counted(points, 'point')} unspent. A new gladiator gets {instead} instead, for gear."
    return Build(budget, sheet=sheet, money=gold, warnings=[unspent] if points else [])


def _rescaled(answers: Answers, rules: Rules) -> dict[str, str]:
    """Spend as many more points as a league gives, or as many fewer, a point at a time on each thing in turn."""
    scaled = {**DEFAULTS, **answers} | {str(slot): key for slot, key in BASIC.items()}
    target = points_spent(scaled) + rules.starting_points - POINTS
    step = 1 if rules.starting_points > POINTS else -1
    ranges = dict.fromkeys(_BODY, range(5, 19)) | {"fatigue_points": range(17), "wounds": range(15, 21)}
    ranges |= {course.key: range(most + 1) for course, most in zip(COURSES, _MOST_STEPS, strict=True)}
    roomy = rules.model_copy(update={"starting_points": _MOST_TRIES})
    for key in [*ranges] * max(map(len, ranges.values())):
        if step * (target - points_spent(scaled)) <= 0:
            break
        value = int(scaled[key]) + step
        tried = scaled | {key: str(value)}
        if value in ranges[key] and (step < 0 or points_spent(tried) <= target) and review(tried, roomy).sheet:
            scaled = tried
    return scaled


def fit(answers: Answers, rules: Rules) -> Answers:
    """Scale a template to a league's points. Gear that it cannot have gives way to the nearest in price that it can."""
    if rules.starting_points == POINTS and not rules.world.overlay:
        return answers
    fitted = _rescaled(answers, rules)
    for slot, items in for_sale(rules.world).items():
        wanted = GEAR[slot][answers.get(slot, BASIC[slot])]
        price = wanted.price or 0
        nearest = sorted(items, key=lambda key: (key != wanted.key, abs((items[key].price or 0) - price)))
        fitted[slot] = next((key for key in nearest if review(fitted | {slot: key}, rules).sheet), BASIC[slot])
    return fitted


def carry_over(old: Gladiator, new: Gladiator) -> Gladiator:
    """Keep the career and the gear of a gladiator who is built afresh, and move names that were not replaced.

    Their levels can be spent again. A template's whole kit was never bought, so the new kit replaces it.
    """
    built = {key: getattr(new, key) for key in (*_BUILT, *_TRAINING)}
    for key in ("offensive_move", "defensive_move"):
        stock = {DEFAULTS[key], *(template.answers.get(key) for template in TEMPLATES)}
        if getattr(new, key) in stock and getattr(old, key) not in stock:
            del built[key]
    kit = [getattr(old, slot) for slot in BASIC]
    dealt = any(kit == [template.answers.get(slot, BASIC[slot]) for slot in BASIC] for template in TEMPLATES)
    needless = {*BASIC.values(), *(getattr(new, slot) for slot in BASIC)}
    locker = [key for key in dict.fromkeys(old.locker + ([] if dealt else kit)) if key not in needless]
    return old.model_copy(update={**built, "locker": locker})


def random_build(rules: Rules, dice: Dice) -> Answers:
    """Spread the points over a sound body, then buy the best of a few pieces of gear that fit."""
    namer = SCRIPT.narrator(rules, dice)
    answers = {
        **DEFAULTS,
        "willpower": str(6 + dice.roll(7)),
        "style": dice.pick(list(Style)).value,
    }
    moves = {f"{kind}_move": namer.say(f"move.{kind}")[:MOVE_LIMIT].strip() for kind in ("offensive", "defensive")}
    answers |= {} if twin_moves(*moves.values()) else moves

    def attempt(key: str, value: str) -> None:
        if not review({**answers, key: value}, rules).problems:
            answers[key] = value

    growing = [*_BODY, *_BODY, "wounds", "fatigue_points", "fatigue_points", dice.pick(COURSES).key, "get_steady"]
    spare_points = dice.roll(4)
    for _ in range(_MOST_TRIES):
        if rules.starting_points - points_spent(answers) <= spare_points:
            break
        key = dice.pick(growing)
        if int(answers[key]) < (16 if key == "fatigue_points" else 18):
            attempt(key, str(int(answers[key]) + 1))
    for slot, items in for_sale(rules.world).items():
        for item in sorted(dice.shuffled(items.values())[: len(items) * 2 // 3], key=lambda item: item.price or 0):
            attempt(slot, item.key)
    return answers
