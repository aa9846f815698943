from datetime import date

import pytest

from bot.engine import forms
from bot.engine.careers import Consent
from bot.games.wrestling.game import GAME
from bot.games.wrestling.notation import move_text
from bot.games.wrestling.sheet import Trait
from bot.games.wrestling.talent import ratings_of, unspent
from tests.games.wrestling.ring import built, card, career, ledger, live_until, offer, take

MONDAY = date(2027, 1, 11)


def kinds(wrestler):
    return {kind.key: kind for kind in GAME.roleplays.kinds(wrestler)}


def graded(wrestler, key, **verdict):
    GAME.roleplays.judge(wrestler, key, forms.read(kinds(wrestler)[key].verdict, verdict))
    return wrestler


def test_what_each_grade_pays_for_a_promo():
    grades = ["A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F"]
    paid = [graded(career(), "promo", grade=grade).balance for grade in grades]
    assert paid == [500, 450, 450, 400, 300, 300, 250, 150, 150, 100, 50, 0]


@pytest.mark.parametrize(
    ("key", "grade", "paid"),
    [
        ("commercial", "B", 400),
        ("outside-commercial", "C", 500),
        ("outside-commercial", "A", 1000),
        ("mention", "A", 250),
        ("appearance", "B", 1200),
        ("appearance", "D-", 250),
        ("commentary", "B", 400),
        ("card-commentary", "B", 800),
    ],
)
def test_what_each_kind_pays(key, grade, paid):
    assert graded(career(built(push_level=5)), key, grade=grade).balance == paid


@pytest.mark.parametrize(("traits", "paid"), [((), 2400), ((Trait.CROWD_FAVOURITE,), 3600)])
def test_a_b_product_pays_2400_at_level_3_after_four_weeks(traits, paid):
    seller = graded(career(built(traits=traits)), "merchandise", grade="B")
    live_until(seller, date(2027, 2, 2))
    assert seller.balance == 0
    seller.sheet.push_level = 3
    live_until(seller, date(2027, 2, 3))
    assert (ledger(seller), seller.sheet.products) == ([("merchandise", paid)], [])


def test_level_gates():
    closed = [
        [key for key, kind in kinds(career(built(push_level=level))).items() if kind.closed] for level in (3, 4, 5)
    ]
    assert closed == [
        ["commercial", "outside-commercial", "mention", "appearance"],
        ["outside-commercial", "mention", "appearance"],
        [],
    ]


def test_silence_grades_what_needs_no_approval_or_everything_under_auto_approve():
    assert [key for key, kind in kinds(career()).items() if kind.fallback] == ["promo", "commercial"]
    assert {kind.fallback["grade"] for kind in kinds(career(auto_approve=True, default_grade="B")).values()} == {"B"}


def test_one_roleplay_of_each_kind_counts_a_week():
    writer = career()
    assert [GAME.roleplays.post(writer, key) for key in ("promo", "promo", "commentary")] == [True, False, True]
    live_until(writer, MONDAY)
    assert GAME.roleplays.post(writer, "promo")


def test_a_grade_can_carry_push():
    assert graded(career(built(push_points=180)), "promo", push="30").notes == ["graded C", "rises to Push II, 0.1"]


@pytest.mark.parametrize(
    ("lifestyle", "balance", "paid", "push"),
    [
        (500, 900, 500, 0),
        (500, 499, 250, 0),
        (500, 249, 0, 0),
        (500, -300, 0, 0),
        (4000, 9000, 4000, 3),
        (4000, 3999, 2000, 2),
        (0, 900, 0, 0),
    ],
)
def test_upkeep_is_the_highest_affordable_up_to_the_chosen_one(lifestyle, balance, paid, push):
    tenant = career(built(lifestyle=lifestyle), balance)
    live_until(tenant, MONDAY)
    assert (tenant.balance, tenant.sheet.upkeep_paid, tenant.sheet.push_points) == (balance - paid, paid, push)


def test_the_statement():
    tenant = graded(career(built(injuries=2), 1000), "promo", grade="A", push="20")
    take(tenant, "lifestyle-2000")
    tenant.notes.clear()
    live_until(tenant, MONDAY)
    assert tenant.notes == [
        "In the week to Monday 11 January, Vex had no matches and earned $500.",
        "On the mend, with 1 injury left.",
        "Could afford only $1,000 of $2,000 upkeep: +0.01 push.",
        "Push I, 0.21 (+0.21 on the week).",
    ]


@pytest.mark.parametrize(
    ("traits", "hospital", "left"),
    [((), False, 4), ((), True, 3), ((Trait.MIRACLE_MAN,), False, 3), ((Trait.MIRACLE_MAN,), True, 1)],
)
def test_healing(traits, hospital, left):
    patient = career(built(injuries=5, traits=traits), 1000)
    if hospital:
        take(patient, "hospital")
    live_until(patient, MONDAY)
    assert patient.sheet.injuries == left


@pytest.mark.parametrize("admitted", [4, 6, 10])
def test_a_stay_bars_seven_days_and_covers_one_upkeep(admitted):
    patient = career(built(injuries=9), 5000)
    patient.today = date(2027, 1, admitted)
    take(patient, "hospital")
    live_until(patient, date(2027, 1, admitted + 6))
    assert "in hospital" in GAME.bar(patient, [])
    live_until(patient, date(2027, 1, admitted + 7))
    assert not GAME.bar(patient, [])
    live_until(patient, date(2027, 1, 18))
    assert (ledger(patient), patient.sheet.injuries) == ([("hospital", -1000), ("upkeep", -500)], 6)


def test_hospital_is_not_for_nagging_injuries_or_for_dodging_a_match():
    assert "no injury" in offer(career(built(traits=(Trait.NAGGING_INJURIES,))), "hospital").closed
    dodger = career(built(injuries=1))
    dodger.committed = True
    assert "match to wrestle" in offer(dodger, "hospital").closed


def test_a_managers_licence_is_500_and_100_for_each_further_client_every_four_weeks():
    manager = career(built(lifestyle=0), 1300)
    manager.clients = 3
    live_until(manager, date(2027, 2, 8))
    assert ledger(manager) == [("licence", -700)]
    assert any("has expired" in note for note in manager.notes)
    assert manager.clients == 0


def test_a_house_manager_stays_while_the_licence_is_paid():
    client = career(built(lifestyle=0), 1000)
    take(client, "house-manager")
    assert offer(client, "player-manager").closed
    live_until(client, date(2027, 3, 7))
    assert (ledger(client), bool(client.sheet.house_manager_until)) == ([("licence", -500)] * 2, True)
    live_until(client, date(2027, 3, 8))
    assert client.sheet.house_manager_until is None


def test_another_players_fighter_must_agree_to_manage_and_can_be_left():
    client = career()
    assert offer(client, "player-manager").consent is Consent.MANAGER
    client.manager = "Silk"
    take(client, "no-manager")
    assert client.manager == ""


def test_one_stratagem_at_a_time():
    cheat = career(balance=5000)
    take(cheat, "referee-double")
    assert (ledger(cheat), bool(offer(cheat, "ambush").closed)) == ([("stratagem", -2000)], True)
    assert offer(career(stratagems=False), "ambush") is None


def test_a_league_without_money_never_mentions_it():
    amateur = graded(career(built(injuries=4), money=False), "merchandise", grade="A")
    amateur.clients = 2
    offers = [each for stall in GAME.stalls.values() for each in stall(amateur).offers]
    take(amateur, "hospital")
    take(amateur, "house-manager")
    live_until(amateur, date(2027, 3, 1))
    shown = [
        amateur.notes,
        GAME.calendar.coming(amateur),
        GAME.describe(amateur),
        kinds(amateur),
        [o.detail for o in offers],
    ]
    assert "$" not in str(shown)
    assert (amateur.payments, {each.price for each in offers}, amateur.sheet.upkeep_paid) == ([], {0}, 500)
    assert offer(amateur, "ambush").consent is Consent.GM


def test_experience_costs_1000_only_where_it_is_bought():
    pupil = career(balance=2000)
    take(pupil, "experience-2")
    assert (pupil.balance, pupil.sheet.experience, GAME.trainable(pupil)) == (0, 2, "2 experience to spend")
    assert offer(career(experience="matches"), "experience-1") is None


def test_growth_costs_5_then_10_then_20_and_leaves_the_moves_alone():
    pupil, left = career(built(experience=35)), []
    for key in ("raise-savvy", "raise-savvy", "raise-strength"):
        take(pupil, key)
        left.append(pupil.sheet.experience)
    assert (left, pupil.sheet.talent, pupil.sheet.offense) == ([30, 20, 0], 18, built().offense)
    assert offer(pupil, "raise-agility").closed == "That takes 40 experience and Vex has 0."


def test_polish_and_growth_combine_to_buy_a_merit():
    pupil = career(built(experience=11))
    take(pupil, "lower-intelligence")
    take(pupil, "lower-strength")
    take(pupil, "lower-agility")
    assert offer(pupil, "gain-iron-jaw").cost == "3 spare Talent and 5 experience"
    take(pupil, "gain-iron-jaw")
    assert (pupil.sheet.experience, unspent(pupil.sheet), ratings_of(pupil.sheet).pin) == (0, 0, 1)


def test_a_third_flaw_is_not_offered():
    pupil = career(built(experience=6))
    take(pupil, "gain-glass-jaw")
    take(pupil, "gain-hothead")
    assert (unspent(pupil.sheet), pupil.sheet.experience, offer(pupil, "gain-bleeder")) == (3, 0, None)


def test_a_new_move_waits_four_weeks_to_become_a_spot_move():
    def ready():
        return "2-1" in [pick.value for pick in offer(pupil, "spot-upgrade").fields[0].picks]

    pupil = career(card(experience=5))
    take(pupil, "new-move", slot="2-1", name="Moonfall")
    live_until(pupil, date(2027, 2, 2))
    assert not ready()
    live_until(pupil, date(2027, 2, 3))
    take(pupil, "spot-upgrade", slot="2-1")
    assert (move_text(pupil.sheet.offense[1][0]), pupil.sheet.experience) == ("Moonfall - 3 (add 1)", 0)


def test_a_rebuild_gives_back_the_experience_of_learned_moves():
    pupil = career(built(experience=6))
    take(pupil, "new-move", slot="2-2", name="Moonfall")
    take(pupil, "spot-upgrade", slot="3-1")
    assert (pupil.sheet.experience, GAME.builder.carry_over(pupil.sheet, built()).experience) == (1, 6)


def test_a_wrestler_who_bought_a_merit_at_its_old_price_keeps_it_and_trains_at_the_usual_cost():
    veteran = career(built(toughness=0, traits=(Trait.IRON_JAW,), experience=5))
    take(veteran, "raise-strength")
    assert (veteran.sheet.traits, veteran.sheet.strength, veteran.sheet.experience) == ((Trait.IRON_JAW,), 3, 0)


def test_a_spot_move_outright_and_a_new_weight_need_a_gm():
    pupil = career(built(experience=9), spot_moves=1)
    assert [offer(pupil, key).consent for key in ("spot-move", "weight", "new-move")] == [
        Consent.GM,
        Consent.GM,
        Consent.NOBODY,
    ]
    take(pupil, "spot-move", slot="1-2", name="Moonfall", manner="hold")
    take(pupil, "weight", weight="300")
    assert (move_text(pupil.sheet.offense[0][1]), pupil.sheet.experience) == ("Moonfall - 2 (add 1) (hold)", 0)
    assert ratings_of(pupil.sheet).power == -1
    assert "the limit is 1" in offer(pupil, "spot-upgrade").closed


def test_a_printed_card_trains_only_moves():
    assert offer(career(card()), "raise-strength") is None
