"""The builds that each game allows, new and after a season, as spaces for the search."""

import tomllib
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import get_args

from bot.engine.forms import Pick, PickField
from bot.games.arena.gear import BASIC, FOR_SALE, GEAR, misfits
from bot.games.arena.sheet import experience_for
from bot.games.arena.training import ATTRIBUTES, increases_needed
from bot.games.arena.weaponskill import COURSES, FLOOR
from bot.games.duel.builder import STATS
from bot.games.duel.sheet import DuelSettings
from bot.games.schools.orders import Fallback
from bot.games.schools.sheet import kit_problems
from bot.games.wrestling import talent
from bot.games.wrestling.builder import assemble
from bot.games.wrestling.cards import entries, with_move
from bot.games.wrestling.education import LESSONS
from bot.games.wrestling.sheet import Tactic
from bot.games.wrestling.training import growth
from bot.league.core.catalogue import GAMES
from tests.bench.duel_balance import default, score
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
        answers=[_answers(each) for each in KNOWN.get(key, {}).get("answers", ())],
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
        answers=(),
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


def _choice(key, values, value=""):
    return PickField(key, key, tuple(Pick(each, each) for each in values), value)


def _with_tactics(space, choices):
    """Add the standing tactics of `/fighter edit`, which no builder asks for, given each one's values."""

    def make(answers):
        sheet = space.make(answers)
        chosen = {key: each for key, values in choices.items() for each in values if each == answers.get(key)}
        return sheet and sheet.model_copy(update=chosen)

    usual = space.rivals()[0]
    asked = [_choice(key, values, getattr(usual, key)) for key, values in choices.items()]
    return replace(space, make=make, questions=lambda answers: [*space.questions(answers), *asked])


RING_TACTICS = {"risks": get_args(Tactic), "retreats": get_args(Tactic), "reversals": ("early", "late")}
EXPERIENCE = 29  # what a wrestler's season pays for


def wrestling():
    return _with_tactics(newcomers("wrestling", spending=list(talent.ATTRIBUTES), fights=2), RING_TACTICS)


def _taught(sheet, lesson, times):
    """Give a lesson for the moves that gain most by it: new moves low on the card, and Spot moves high."""
    fitting = [entry for entry in entries(sheet.offense) if lesson.fits(entry[2], date.max)]
    for level, face, move in (fitting if lesson.new else fitting[::-1])[:times]:
        better = replace(move, level=move.level + lesson.new, trained=move.trained or lesson.new, spot=lesson.spot)
        sheet.offense = with_move(sheet.offense, level, face, better)


def wrestling_veterans():
    new, move, spot = newcomers("wrestling", fights=2), LESSONS["new-move"], LESSONS["spot-upgrade"]

    def make(answers):
        sheet, moves, spots = assemble(answers), int(answers.get("moves", 0)), int(answers.get("spots", 0))
        more = max(-talent.unspent(sheet), 0)
        if growth(sheet, more) + moves * move.experience + spots * spot.experience > EXPERIENCE:
            return None
        sheet.talent += more
        _taught(sheet, move, moves)
        _taught(sheet, spot, spots)
        return sheet

    lessons = [numbers("moves", 0, EXPERIENCE // move.experience), numbers("spots", 0, new.rules.spot_moves)]
    return _with_tactics(grown(new, make, lessons, [*talent.ATTRIBUTES, "moves", "spots"]), RING_TACTICS)


SAND_TACTICS = {"fallback": [each for each in Fallback if each is not Fallback.YIELD]}
TRAINED = 6  # points, which take a gladiator of a school to the limit of 30


def schools():
    return _with_tactics(newcomers("schools", fights=2), SAND_TACTICS)


def schools_veterans():
    """Train a gladiator to the limit, and let the school's smiths make any gear."""
    new, gear = schools(), GAMES["schools"].settings().gear
    bare = dict.fromkeys(("weapon", "second", "dagger", "armour", "shield"), "none")

    def make(answers):
        sheet, stronger = new.make({**answers, **bare}), int(answers.get("more_strength", 0))
        held = {key: answers[key] for key in bare if answers.get(key, "none") != "none"}
        sheet.strength, sheet.dexterity = sheet.strength + stronger, sheet.dexterity + TRAINED - stronger
        sheet.armour, sheet.shield = held.pop("armour", sheet.armour), held.pop("shield", sheet.shield)
        sheet.weapons = type(sheet.weapons)(held.values())
        return None if kit_problems(sheet, gear) else sheet

    return grown(new, make, [numbers("more_strength", 0, TRAINED)])


def duel(**settings):
    """Let both duellists play the default move. Nothing grows in a duellist's career, so there are no veterans."""
    rules, known = DuelSettings(**settings), {}

    def play(sheet, rival, seat):
        pair = (rival, sheet) if seat else (sheet, rival)
        if (key := tuple(each.model_dump_json() for each in pair)) not in known:
            known[key] = score(pair, (default, default), None, rules)
        return 1 - known[key] if seat else known[key]

    return newcomers("duel", rules, spending=list(STATS), play=play, fights=2, climbers=2)


def duel_without_bonuses():
    space, counts = duel(bonuses=False), (*STATS, "abilities", "species")
    return replace(space, questions=lambda answers: [each for each in space.questions(answers) if each.key in counts])


SPACES = {
    "arena": arena,
    "arena-veterans": arena_veterans,
    "wrestling": wrestling,
    "wrestling-veterans": wrestling_veterans,
    "duel": duel,
    "duel-without-bonuses": duel_without_bonuses,
    "schools": schools,
    "schools-veterans": schools_veterans,
}
