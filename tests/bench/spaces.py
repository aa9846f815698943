"""The builds that each game allows, new and after a season, as spaces for the search."""

import tomllib
from dataclasses import replace
from pathlib import Path

from bot.engine.forms import Pick, PickField
from bot.games.arena.gear import BASIC, FOR_SALE, GEAR, misfits
from bot.games.arena.sheet import experience_for
from bot.games.arena.training import ATTRIBUTES, increases_needed
from bot.games.arena.weaponskill import COURSES, FLOOR
from bot.league.core.catalogue import GAMES
from tests.bench.search import Space, builder_fields, numbers

KNOWN = tomllib.loads((Path(__file__).parent / "builds.toml").read_text(encoding="utf-8"))


def _answers(cells):
    return {key: str(value) for key, value in cells.items()}


def newcomers(key, rules=None, **options):
    game = GAMES[key]
    rules = rules or game.settings()
    return Space(
        game,
        rules,
        make=lambda answers: game.builder.review(answers, rules).sheet,
        questions=builder_fields(game, rules),
        templates={each.name: each.answers for each in game.templates(rules)},
        suspects=[_answers(each) for each in KNOWN.get(key, {}).get("new", ())],
        **options,
    )


def grown(new, make, questions, spending=()):
    """Add a season's choices to a space. Each template has made the best of them that a search could find."""
    known = KNOWN[new.game.key]
    return replace(
        new,
        make=make,
        questions=lambda answers: [*new.questions(answers), *questions],
        templates={name: {**answers, **_answers(known["grown"][name])} for name, answers in new.templates.items()},
        suspects=[_answers(each) for each in known.get("veteran", ())],
        spending=[*new.spending, *spending],
    )


LEVELS, WINNINGS = 7, 1500  # of a season in the arena


def _strong_enough(answers):
    """Give a gladiator the Strength and the free hand for their gear."""
    first = [GEAR[slot][answers.get(slot, BASIC[slot])] for slot in BASIC]
    last = [GEAR[slot][answers.get(f"new_{slot}") or item.key] for slot, item in zip(BASIC, first, strict=True)]
    trained = int(answers.get("more_strength", 0))
    needed = [int(answers["strength"]), *(item.strength for item in first), *(item.strength - trained for item in last)]
    hands = {key: BASIC["shield"] for key, kit in (("shield", first), ("new_shield", last)) if kit[0].two_handed}
    return answers | {"strength": str(max(needed))} | {key: value for key, value in hands.items() if key in answers}


def arena():
    spending = ["endurance", "strength", "tactics", "wounds", "fatigue_points", *(course.key for course in COURSES)]
    return newcomers("arena", spending=spending, implied=_strong_enough, fights=2)


def arena_veterans():
    new = arena()

    def make(answers):
        build = new.game.builder.review(answers, new.rules)
        if not (sheet := build.sheet):
            return None
        more = {key: int(answers.get(f"more_{key}", 0)) for key, *_ in (*ATTRIBUTES, *COURSES)}
        increases = sum(
            increases_needed(key, getattr(sheet, key) + n) for key, *_ in ATTRIBUTES for n in range(more[key])
        )
        for key, *_ in ATTRIBUTES:
            setattr(sheet, key, min(getattr(sheet, key) + more[key], next(a.most for a in ATTRIBUTES if a.key == key)))
        bands, gold = sheet.weaponskill, build.money + WINNINGS
        for course in COURSES:
            bands = course.taken(bands, more[course.key])
        for slot in BASIC:
            if (bought := answers.get(f"new_{slot}")) and bought != getattr(sheet, slot):
                gold += sheet.item(slot).resale - GEAR[slot][bought].price
                setattr(sheet, slot, bought)
        overspent = max(increases, sum(more[course.key] for course in COURSES)) > LEVELS or gold < 0
        if overspent or min(bands) < FLOOR or misfits(*sheet.kit, sheet.strength):
            return None
        return sheet.model_copy(update={"weaponskill": bands, "experience": experience_for(1 + LEVELS)})

    training = [numbers(f"more_{key}", 0, LEVELS) for key, *_ in (*ATTRIBUTES, *COURSES)]
    shop = [PickField(f"new_{slot}", slot, tuple(Pick(key, key) for key in FOR_SALE[slot])) for slot in BASIC]
    return grown(new, make, training + shop, [each.key for each in training])


SPACES = {"arena": arena, "arena-veterans": arena_veterans}
