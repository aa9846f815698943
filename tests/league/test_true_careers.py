"""What the games' own rules say and allow, through the use cases."""

import pytest

from bot.engine.careers import Counter
from bot.engine.errors import Refusal
from bot.league.fighters import careers
from bot.league.fights import booking, running, verifying
from bot.league.fights.booking import Booking
from bot.league.gm import desk
from bot.league.players import creation, home, roleplay, shop
from bot.store.fighters import Status
from bot.ui.stalls import stall
from tests.release.test_matches import words


async def rewrite(hall, name, status=Status.ACTIVE, **changes):
    sheet = (await hall.sheet(name)).model_copy(update=changes).model_dump_json()
    sql = "UPDATE fighters SET sheet = ?, status = ? WHERE name = ?"
    await hall.office.database.write(lambda db: db.run(sql, sheet, status, name).rowcount)


async def on_the_desk(hall):
    return (await desk.overview(hall.gm))[1]


async def rule(hall, verdict):
    await desk.decide(hall.gm, hall.league.id, (await on_the_desk(hall))[0].key, verdict, {})


async def promo(hall, fighter):
    return "It is on the GM's desk for a verdict" in await roleplay.post(
        hall.red, fighter.id, "promo", {roleplay.POST: "Listen up."}
    )


async def test_the_rewrite_of_a_rejected_promo_counts(hall):
    await hall.found("wrestling")
    vex = await hall.enter(hall.red, "Vex")
    assert await promo(hall, vex)
    await rule(hall, "reject")
    assert [await promo(hall, vex), await promo(hall, vex)] == [True, False]


async def test_rejecting_last_weeks_promo_frees_nothing_this_week(hall):
    await hall.found("wrestling")
    vex = await hall.enter(hall.red, "Vex")
    await hall.wait(days=6)
    await promo(hall, vex)
    await hall.wait(days=1)
    await promo(hall, vex)
    await rule(hall, "reject")
    assert not await promo(hall, vex)


async def learn(hall, key, **answers):
    vex = await hall.fighter("Vex")
    await shop.take(hall.red, vex.id, vex.last_action, Counter.TRAIN, key, answers)


async def test_a_spot_move_is_asked_for_in_words_and_refused_once_its_place_is_taken(hall):
    await hall.found("wrestling")
    vex = await hall.enter(hall.red, "Vex")
    await rewrite(hall, "Vex", experience=20)
    slot = (await shop.offer_form(hall.red, vex.id, Counter.TRAIN, "spot-move")).fields[0].picks[0]
    with pytest.raises(Refusal, match="already has a move"):
        await learn(hall, "spot-move", slot=slot.value, name=(await hall.sheet("Vex")).finisher.name)
    await learn(hall, "spot-move", slot=slot.value, name="Spotty")
    asked = f"Move on the card: {slot.label}; Name of the new move: Spotty; Kind of move: A strike, throw or dive"
    assert asked in repr((await on_the_desk(hall))[0].question)
    await learn(hall, "new-move", slot=slot.value, name="Plain")
    with pytest.raises(Refusal, match="has since trained the move"):
        await rule(hall, "approve")
    assert (await hall.sheet("Vex")).experience == 18


async def test_train_opens_on_a_shelf_with_something_to_take(hall):
    await hall.found("wrestling")
    vex = await hall.enter(hall.red, "Vex")
    await rewrite(hall, "Vex", experience=2)
    view = await shop.browse(hall.red, vex.id, Counter.TRAIN)
    assert all(ware.closed for ware in view.wares if ware.group == "Growth")
    assert view.wares[0].group == "Growth"
    assert "### Polish" in stall(view).embeds[0].description


async def test_choosing_a_style_in_the_builder_changes_the_weight_and_finisher(hall):
    await hall.found("wrestling")
    before = (await creation.start_build(hall.red, "Vex")).build.sheet
    after = (await creation.fill_page(hall.red, hall.league.id, 0, {"style": "giant"})).build.sheet
    assert after.weight > before.weight + 100
    assert after.finisher.name != before.finisher.name


async def test_nobody_between_life_and_death_is_promised_a_recovery(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Vex")
    await rewrite(hall, "Vex", Status.IN_DOUBT, wounds_lost=22)
    vex = await hall.fighter("Vex")
    career = await hall.read(lambda s: careers.view(s, vex))
    assert hall.game.condition(career) == hall.game.describe(career)[0].rows[-1].text == "Between life and death"
    assert hall.game.calendar.coming(career) == []


async def test_every_notice_of_a_random_event_opens_with_its_cause(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Brakka")
    openings = set()
    for _ in range(25):
        await hall.wait(days=7)
        openings |= {note.text.splitlines()[0] for note in (await home.home(hall.red)).notes}
    assert len(openings) > 8
    assert [line for line in openings if "Brakka" not in line or line == "Brakka:"] == []


@pytest.mark.parametrize(("game", "kind"), [("wrestling", "singles"), ("arena", "timed")])
async def test_a_booked_win_that_the_dice_deny_is_told_as_a_ruling(hall, monkeypatch, game, kind):
    monkeypatch.setattr(running, "MOST_REROLLS", 1)
    await hall.found(game)
    rulings = 0
    for number in range(1, 7):
        await hall.enter(hall.player(10 + number), f"Vex{number}")
        await hall.enter(hall.player(20 + number), f"Hob{number}")
        await booking.book(hall.gm, Booking(f"Vex{number}", f"Hob{number}", kind, minutes=1, winner=f"Hob{number}"))
        await hall.wait()
        if (await hall.match(number)).ending == "ruling":
            rulings += 1
            story = " ".join(await words(hall, number))
            assert f" Hob{number}!" in story[-130:]
            assert "draw" not in story.replace("draws", "")
            assert (await verifying.verify(hall.red, number)).finding is verifying.Finding.SAME
    assert rulings
