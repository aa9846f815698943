"""What the layers above may assume of every game."""

import importlib
import os
import pickle
import pkgutil
from copy import deepcopy
from dataclasses import replace
from datetime import date, timedelta

import pytest

import bot.games
from bot.engine import forms, revision
from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Choice, Entrant, Kind, Outcome
from bot.engine.simulation import play_out
from bot.engine.story import Pronouns
from bot.engine.world import World
from tests.support.worlds import random_rules

SEEDS = range(6)
TODAY = date(2027, 1, 6)


FOLDERS = [*(module.name for module in pkgutil.iter_modules(bot.games.__path__, "bot.games.")), "tests.games.tug"]


WORLDS = range(int(os.environ.get("WORLD_SEEDS", "1")))


class Played:
    """A game as one league plays it: as shipped or, given a seed, in a random legal world."""

    def __init__(self, game, seed):
        self._game, self.rules = game, game.settings() if seed is None else random_rules(game, seed)
        self.world, self.seeds = self.rules.world, SEEDS if seed is None else SEEDS[:2]
        self.builder = replace(game.builder, templates=game.templates(self.rules), house=game.house(self.world))

    def __getattr__(self, name):
        return getattr(self._game, name)


def _game_in(folder):
    return importlib.import_module(f"{folder}.game").GAME


@pytest.fixture(
    scope="module",
    params=[(folder, seed) for folder in FOLDERS for seed in (None, *(WORLDS if _game_in(folder).tables else ()))],
    ids=lambda each: each[0].rpartition(".")[2] + ("" if each[1] is None else f"-world-{each[1]}"),
)
def game(request):
    return Played(_game_in(request.param[0]), request.param[1])


def sheet_from(game, answers):
    build = game.builder.review(answers, game.rules)
    assert not build.problems
    return build.sheet


def bouts(game):
    """Yield every offered type, at its smallest and largest, between random builds with the longest names."""
    for kind in (kind for kind in game.fights.types if kind.offered):
        for seed in game.seeds:
            dice = Dice("contract", kind.key, seed)
            large = seed == 0
            sides = kind.sides[large]
            each = min(kind.per_side[large], kind.most // sides)
            entrants = tuple(
                Entrant(
                    f"Fighter {side}.{place} {{a}} [x|y] ".ljust(40, "w"),
                    side,
                    sheet_from(game, game.builder.random(game.rules, dice)),
                    dice.pick(list(Pronouns)),
                    dice.pick([Kind.PLAYER, Kind.HOUSE]),
                )
                for side in range(sides)
                for place in range(each)
            )
            yield Bout(kind.key, entrants, game.rules), f"seed {seed}"


def career_of(game, entrant):
    settings = game.rules
    currency = game.currency and game.currency(settings)
    return Career(entrant.name, deepcopy(entrant.sheet), settings, TODAY, currency, balance=5000 if currency else 0)


def any_answers(fields, dice):
    def answer(field):
        match field:
            case forms.PickField():
                return ",".join(pick.value for pick in dice.shuffled(field.picks)[: max(field.least, 1)])
            case forms.NumberField():
                return str(field.high)
        return "Moonfall"

    return forms.read(fields, {field.key: answer(field) for field in fields})


def assert_fits_a_form(fields, most=5):
    assert len(fields) <= most
    assert len({field.key for field in fields}) == len(fields)
    for field in fields:
        assert len(field.label) <= 45
        assert len(field.note) <= 100
        if isinstance(field, forms.PickField):
            assert 1 <= len({pick.value for pick in field.picks}) == len(field.picks) <= 25
            assert all(pick.value and "," not in pick.value for pick in field.picks)


def test_there_are_eight_templates_and_all_are_legal(game):
    assert len(game.builder.templates) >= 8
    for template in game.builder.templates:
        pages = game.builder.pages(template.answers, game.rules)
        answers = forms.read([field for page in pages for field in page.fields], template.answers)
        assert sheet_from(game, answers) == sheet_from(game, template.answers)


def test_the_builder_fits_discord_and_judges_any_answers(game):
    for seed in game.seeds:
        answers = {}
        for index in range(5):
            pages = game.builder.pages(answers, game.rules)
            assert len(pages) <= 5
            for page in pages[index : index + 1]:
                assert_fits_a_form(page.fields)
                answers |= any_answers(page.fields, Dice(seed, index))
        build = game.builder.review(answers, game.rules)
        assert (build.sheet is None) == bool(build.problems)


def test_a_sheet_needs_only_a_name(game):
    name, sheet = game.read_sheet('name = "Plain"', game.world)
    assert name == "Plain"
    assert isinstance(sheet, game.sheet)


def test_every_setting_is_described(game):
    assert all(0 < len(field.description or "") <= 100 for field in game.settings.model_fields.values())


def test_fights_end_and_the_same_inputs_give_the_same_events(game):
    for bout, seed in bouts(game):
        stored = game.stored_bout.dump_json(bout)
        first = list(play_out(game, bout, seed))
        again = list(play_out(game, game.open_bout(stored, game.world), seed))
        assert first[-1].outcome
        assert not first[-1].prompts
        places, winner = first[-1].outcome.places(bout.sides), first[-1].outcome.winner
        assert len(places) == len(bout.sides)
        assert winner is None or [side for side in bout.sides if places[side] == 1] == [winner]
        assert game.stored_bout.dump_json(bout) == stored
        assert [list(step.events) for step in first] == [list(step.events) for step in again]
        for step in first:
            assert game.stored_events.validate_json(game.stored_events.dump_json(list(step.events))) == list(
                step.events
            )


def test_stories_fit_their_posts_and_later_steps_leave_earlier_words_alone(game):
    for bout, seed in bouts(game):
        steps = [step.events for step in play_out(game, bout, seed)]
        told = game.fights.tell(bout, steps, Dice(seed, "words"))
        assert len(told) == len(steps)
        assert any(bout.entrants[0].name in line.text for step in told for passage in step for line in passage)
        assert all(line.text.strip() for step in told for passage in step for line in passage)
        half = len(steps) // 2 + 1
        assert game.fights.tell(bout, steps[:half], Dice(seed, "words")) == told[:half]
        if game.fights.picture:
            assert 0 < len(game.fights.picture(bout, [event for step in steps for event in step]).alt) <= 1024


def test_results_settle_into_sheets_that_can_be_stored_and_shown(game):
    for bout, seed in bouts(game):
        steps = list(play_out(game, bout, seed))
        events = [event for step in steps for event in step.events]
        for outcome in (steps[-1].outcome, Outcome(1, "forfeit", 0)):
            careers = [career_of(game, entrant) for entrant in bout.entrants]
            game.settle(bout, careers, events, outcome, Dice(seed, "settle"))
            for career in careers:
                assert game.open_sheet(career.sheet.model_dump_json(), game.world) == career.sheet
                assert game.describe(career)
                assert game.condition(career)
                assert game.standing(career).text


def test_careers_survive_any_open_offer_and_a_month_of_days(game):
    for house in game.builder.house:
        assert game.describe(career_of(game, Entrant(house.name, 0, house.sheet)))
    for template in game.builder.templates:
        career, dice = career_of(game, Entrant("Vex", 0, sheet_from(game, template.answers))), Dice(template.name)
        for stall in list(game.stalls.values()) * 5:
            offers = stall(career).offers
            assert len({offer.key for offer in offers}) == len(offers)
            assert all(len(offer.key) <= 40 and ":" not in offer.key for offer in offers)
            assert all(sum(other.group == offer.group for other in offers) <= 25 for offer in offers)
            for offer in dice.shuffled(offer for offer in offers if not offer.closed)[:1]:
                assert_fits_a_form(offer.fields)
                offer.take(any_answers(offer.fields, dice))
        for page in game.editor.pages(career) if game.editor else ():
            assert_fits_a_form(page.fields)
        while game.calendar and (due := game.calendar.next_due(career)) and due <= TODAY + timedelta(30):
            assert due > career.today
            career.today = due
            game.calendar.run_day(career, dice)
        assert game.open_sheet(career.sheet.model_dump_json(), game.world) == career.sheet


def test_each_offered_move_is_accepted_and_state_survives_storage(game):
    for bout, seed in bouts(game):
        dice, step = Dice(seed, "player"), game.fights.begin(bout, Dice(seed))
        assert bool(step.prompts) != bool(step.outcome)
        assert game.turns or step.outcome
        for number in range(12):
            if step.outcome:
                break
            stored = game.stored_state.dump_json(step.state)
            assert game.stored_state.validate_json(stored) == step.state
            assert game.turns.board(bout, step.state)
            defaults = {prompt.seat: prompt.default for prompt in step.prompts}
            prompt = dice.pick(step.prompts)
            assert prompt.seat in game.turns.active(step.state)
            assert prompt.default.move in [move.key for move in prompt.moves]
            tried = []
            for move in prompt.moves:
                assert_fits_a_form(move.fields, most=4)
                choices = defaults | {prompt.seat: Choice(move.key, any_answers(move.fields, dice))}
                tried.append(game.turns.advance(bout, game.stored_state.validate_json(stored), choices, Dice(number)))
            assert all(bool(each.prompts) != bool(each.outcome) for each in tried)
            step = dice.pick([each for each in tried if each.prompts] or tried)


def test_a_gm_can_set_any_gauge_and_withdraw_anyone(game):
    for bout, seed in bouts(game) if game.turns else ():
        step = game.fights.begin(bout, Dice(seed))
        if step.outcome:
            continue
        for gauge in game.turns.gauges(bout, step.state, 0):
            for value in (0, gauge.full):
                after = game.turns.set_gauge(bout, deepcopy(step.state), 0, gauge.label, value, Dice(seed))
                assert bool(after.prompts) != bool(after.outcome)
        for seat in range(len(bout.entrants)):
            if step.prompts and bout.entrants[seat].side != 1 and seat in game.turns.active(step.state):
                step = game.turns.withdraw(bout, step.state, seat, Dice(seed))
        assert step.outcome.winner == 1


def test_choices_made_at_the_same_time_are_sealed(game):
    for bout, seed in bouts(game):
        for step in play_out(game, bout, seed):
            assert len({prompt.seat for prompt in step.prompts}) == len(step.prompts)
            assert len(step.prompts) <= 1 or all(prompt.sealed for prompt in step.prompts)


def test_nothing_public_depends_on_sealed_orders_until_they_are_carried_out(game):
    for bout, seed in bouts(game):
        opening = game.fights.begin(bout, Dice(seed))
        if not any(prompt.sealed for prompt in opening.prompts):
            continue
        careers = [career_of(game, entrant) for entrant in bout.entrants]
        for career in careers:
            for page in game.editor.pages(career):
                game.editor.apply(career, any_answers(page.fields, Dice(seed, career.name)))
        entrants = [replace(each, sheet=career.sheet) for each, career in zip(bout.entrants, careers, strict=True)]
        other = replace(bout, entrants=tuple(entrants))
        assert other != bout

        def public(bout, seed=seed):
            step = game.fights.begin(bout, Dice(seed))
            sheets = [game.describe(career_of(game, entrant)) for entrant in bout.entrants]
            story = game.fights.tell(bout, [step.events], Dice("words"))
            return sheets, story, game.turns.board(bout, step.state), game.turns.scene(bout, step.state)

        assert game.fights.begin(other, Dice(seed)).prompts != opening.prompts
        assert public(other) == public(bout)


def test_a_world_is_stored_and_written_out_without_loss(game):
    assert revision.revised(game.tables, game.world, revision.drafted(game.tables, game.world)) == game.world
    assert not list(revision.problems(game.tables, World(game.world.text)))
    assert pickle.loads(pickle.dumps(game.rules)).world == game.world


def test_any_of_the_house_can_be_fought(game):
    kind = next(kind for kind in game.fights.types if kind.offered and kind.sides[0] == 2 and kind.per_side[0] == 1)
    house = game.builder.house
    for one, other in zip(house[::2], house[1::2], strict=False):
        entrants = tuple(
            Entrant(each.name, side, each.sheet, each.pronouns, Kind.BEAST if each.beast else Kind.HOUSE)
            for side, each in enumerate((one, other))
        )
        bout = Bout(kind.key, entrants, game.rules)
        steps = list(play_out(game, bout, one.name))
        assert steps[-1].outcome
        assert any(game.fights.tell(bout, [step.events for step in steps], Dice(one.name)))


def test_a_players_own_entrance_and_victory_line_are_told_as_written(game):
    heard = False
    for bout, seed in (each for each in bouts(game) if game.script and len(each[0].entrants) == 2):
        own = [
            replace(each, entrance=f"{{b}} [in|on] {each.side}", victory=f"Won {each.side}") for each in bout.entrants
        ]
        steps = list(play_out(game, bout := replace(bout, entrants=tuple(own)), seed))
        told = game.fights.tell(bout, [step.events for step in steps], Dice(seed))
        story = " ".join(line.text for step in told for passage in step for line in passage)
        assert all(f"{{b}} [in|on] {side}." in story for side in (0, 1))
        spoke = {side for side in (0, 1) if f"“Won {side}.”" in story}
        assert spoke <= {steps[-1].outcome.winner}
        heard |= bool(spoke)
    assert heard or not game.script
