import re
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.wrestling.builder import assemble
from bot.games.wrestling.charts import CHARTS
from bot.games.wrestling.game import GAME
from bot.games.wrestling.notation import guard_text, move_text, read_guard, read_move
from bot.games.wrestling.profile import differences
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import Trait
from bot.games.wrestling.talent import ATTRIBUTES, STYLES, TRAITS, ratings_of, unspent
from tests.games.wrestling.ring import BUILD_FILE, PRINTED_FILE, RULES, built, card, career

read_sheet = GAME.builder.read_sheet


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("iron claw(+2)", "IRON CLAW (+2)"),
        ("Dive ( 1 – 3 )", "DIVE (1-3)"),
        ("  belly-to-belly   -3(PW, Add1)", "belly-to-belly - 3 (pw) (add 1)"),
        ("450 splash 3", "450 splash - 3"),
        ("INTO THE  ROPES", "into the ropes"),
        ("Death Jump (C)", "deathjump (c)"),
        ("do-or-die - 1 / kick - 2 (ag) (CH)", "do-or-die - 1 or kick - 2 (ag) (ch)"),
    ],
)
def test_offense_notation_in_any_case_and_spacing(typed, printed):
    assert move_text(read_move(typed)) == printed


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("HURT–2(Tag)", "hurt - 2 (tag)"),
        ("pin 5 (2) (lv)", "Pin (lv)"),
        ("PIN", "Pin"),
        ("pinwheel kick -2", "pinwheel kick - 2"),
    ],
)
def test_defense_notation_in_any_case_and_spacing(typed, printed):
    assert guard_text(read_guard(typed)) == printed


def test_the_printed_card_of_the_rules_page():
    name, sheet = read_sheet(PRINTED_FILE)
    ratings = ratings_of(sheet)
    assert (name, ratings.pin_outer, ratings.pin, ratings.power, ratings.turnbuckle) == ("Ida Ironside", 5, 2, -2, "A")
    assert all(f'"{move_text(move)}"' in PRINTED_FILE for level in sheet.offense for move in level)


def test_the_build_of_the_rules_page():
    _, sheet = read_sheet(BUILD_FILE)
    assert (sheet.attributes, sheet.traits) == ((4, 1, 3, 2, 2, 3), (Trait.MIRACLE_MAN, Trait.HOTHEAD))
    assert (move_text(sheet.finisher), sheet.push_level, sheet.push_points) == ("IRON CLAW (+0) (hold)", 3, 80)


def test_a_file_as_it_is_really_saved_reads_the_same():
    messy = PRINTED_FILE.replace("level1", "Level_1").replace("level2", '"level 2"').replace("[defense]", "[ DEFENCE ]")
    messy = messy.replace('pin = "5(2)"', 'Pin="Pin 5 (2)"').replace('"B"', '"b"').replace("power = -2", 'POWER = "−2"')
    assert read_sheet("\ufeff" + messy.replace("\n", "\r\n\r\n")) == read_sheet(PRINTED_FILE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("power = -2", "power = -9", "Line 4, power: Power must be a whole number from -5 to 5."),
        ('ring = "B"', 'ring = "D"', "Line 7, ring: There is no rating called “D”."),
        ("cage = 2", "# cage = 1\ncagee = 2", "Line 10: There is no key called “cagee”. Did you mean cage?"),
        ("cage = 2", "cage = 2\nCage = 1", "cage is given twice"),
        ("cage = 2", "cage = {a = 1}", "Line 9, cage: That must be text or a number."),
        ("cage = 2", "cage = 2\nsavvy = 1", "Line 10: savvy belongs to a Talent build"),
        ("cage = 2", "", "A printed card also needs cage."),
        ('"5(2)"', '"2(5)"', "Line 2, pin: Write it like “5(2)”"),
        ('"suplex - 2"', '\n"suplex - 4"', "Line 15, “suplex - 4”: Its level must be 1, 2 or 3."),
        ('"chop - 1"', '"chop"', "Line 13, “chop”: Write it like “body slam - 2”"),
        ('"chop - 1"', '"chop - 1 (zz)"', "Line 13, “chop - 1 (zz)”: (zz) is not a mark"),
        ('"chop - 1"', '"chop - 1 (ch)"', "(ch) needs two moves"),
        ('"chop - 1", ', "", "Line 13: level1 needs a list of six entries"),
        ('"elbow - 1"', '"hurt - 3"', "Line 19, “hurt - 3”: That result is always “hurt - 2”."),
        ('"Pin 5(2)"', '"Pin 6(3)"', "Line 20, “Pin 6(3)”: The card's Pin rating is 5(2)."),
        ('level3 = ["backdrop', '# ["backdrop', "Line 17: [defense] needs level1, level2 and level3."),
        ('ropes = "B"', "ropes = B", "at line 5"),
        ('name = "Ida Ironside"', "", "needs a name"),
        ("cage = 2", "cage = " + "[" * 5000, "nested too deeply"),
        ("cage = 2", "#" * 20_000, "up to 20,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_its_line(old, new, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read_sheet(PRINTED_FILE.replace(old, new))


def test_a_new_card_keeps_the_career_and_a_build_brings_talent_back():
    veteran = career(built(push_level=4, experience=6))
    GAME.read_card(veteran, PRINTED_FILE)
    assert (veteran.sheet.finisher.name, veteran.sheet.push_level, veteran.sheet.experience) == ("IRON CLAW", 4, 6)
    GAME.read_card(veteran, 'style = "Giant"\nstrength = 4')
    assert (veteran.sheet.printed, veteran.sheet.talent, ratings_of(veteran.sheet).power) == (None, 17, -5)


@pytest.mark.parametrize(
    "text", ['name = "Vex"', PRINTED_FILE.replace("cage = 2", 'cage = 2\npush = "IX"')], ids=["empty", "push"]
)
def test_a_refused_card_changes_nothing(text):
    veteran = career()
    with pytest.raises(Refusal):
        GAME.read_card(veteran, text)
    assert veteran.sheet == built()


@pytest.mark.parametrize(
    ("typed", "push"), [("3", (3, 0)), (" iv ", (4, 0)), ("Push VI, 3.5", (6, 350)), ("2.0", (2, 0))]
)
def test_the_push_column(typed, push):
    sheet = built()
    GAME.builder.columns["push"](sheet, typed)
    assert (sheet.push_level, sheet.push_points) == push


@pytest.mark.parametrize("typed", ["8", "0", "VIII", "II, 2.5", "top", "2.5"])
def test_a_bad_push_is_refused(typed):
    with pytest.raises(Refusal, match="Push"):
        GAME.builder.columns["push"](built(), typed)


def test_there_is_a_template_for_each_of_twelve_styles_and_all_spend_15_talent():
    sheets = [assemble(template.answers) for template in GAME.builder.templates]
    assert len({sheet.style for sheet in sheets}) == len(STYLES) == 12
    assert {(unspent(sheet), *map(len, sheet.offense)) for sheet in sheets} == {(0, 6, 6, 6)}


def test_a_build_over_15_talent_is_refused_until_a_flaw_pays_for_it():
    assert "1 point too many" in GAME.builder.review({"strength": "3"}, Promotion()).problems[0]
    assert GAME.builder.review({"strength": "3", "flaws": "bleeder"}, Promotion()).budget == "0 of 15 Talent left"


def test_savings_are_1000_a_point_of_intelligence():
    assert [GAME.builder.review({}, Promotion(money=money)).money for money in (True, False)] == [3000, 0]


def test_each_point_of_savvy_trains_a_move_in_every_style():
    for style in STYLES:
        assert [sum(m.trained for m in assemble({"style": style, "savvy": str(n)}).moves) for n in (0, 4)] == [0, 4]


def test_every_point_of_every_attribute_changes_the_card_whatever_the_others_are():
    for seed in range(20):
        sheet = assemble(GAME.builder.random(Promotion(), Dice(seed)))
        for name in ATTRIBUTES:
            cards = [ratings_of(sheet.model_copy(update={name: score})) for score in range(5)]
            assert len(set(cards)) == 5


def test_renaming_keeps_a_name_as_text_and_can_swap_two():
    wrestler = career()
    GAME.editor.apply(wrestler, {"move-1-1-0": "arm drag", "move-1-2-0": "side headlock"})
    GAME.editor.apply(wrestler, {"finisher": "Oops - 3 (dq)"})
    GAME.editor.apply(wrestler, {"risks": "never", "tags": "measured"})
    assert [move.name for move in wrestler.sheet.offense[0][:2]] == ["arm drag", "side headlock"]
    assert wrestler.sheet.finisher == replace(built().finisher, name="Oops - 3 (dq)")
    assert (wrestler.sheet.risks, wrestler.notes[-1]) == ("never", "risky moves: play it safe")


def test_a_card_of_the_longest_entries_fits_discord():
    half = "w" * 40 + " - 3 (pw) (dq) (add 1)"
    wrestler = career(card(f"{half} or {half} (ch)", guard="w" * 40 + " - 1"))
    sizes = [sum(len(row.label) + len(row.text) + 3 for row in section.rows) for section in GAME.describe(wrestler)]
    assert max(sizes) <= 1000
    assert sum(sizes) <= 4500


def test_the_rules_page_has_the_true_tables():
    for rule in TRAITS.values():
        assert f"| {rule.label} | {abs(rule.cost)} | {rule.note} |" in RULES
    for name in ATTRIBUTES:
        cards = [ratings_of(built(**{name: score})) for score in range(5)]
        assert f"| {name.title()} | {' | '.join(map(differences, cards, cards[1:]))} |" in RULES
    for table in CHARTS.values():
        for key, row in table.rows.items():
            totals = (
                ", ".join(str(t) for t, k in enumerate(column, 2) if k == key) for column in table.columns.values()
            )
            assert f"| {' | '.join(totals)} | {row.note} |" in RULES
