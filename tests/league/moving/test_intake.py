import pytest

from bot.engine.errors import Refusal
from bot.league.core.catalogue import GAMES
from bot.league.fighters import roster
from bot.league.gm import desk, titles, undo
from bot.league.gm.adjusting import Player
from bot.league.moving import claims, intake, roster_file
from bot.league.players import creation

ROSTER = """Name,Owner,Record,Money,Push,Title,Team,Finisher
Ada,red,12-3-1,"1,200",III,Television; World,,Last Call
Bo,stranger,,,,Tag Belts,Night Shift,
Cy,,,,,tag belts,night shift,
"""


async def send(hall, text, case=intake.take_in, who=None):
    found = roster_file.read(hall.game.key, (await intake.destination(hall.gm)).rules, text.encode())
    return await case(who or hall.gm, hall.league.id, found, {"red": Player(hall.red.user_id, "red")})


async def rule(hall, verdict):
    _, items = await desk.overview(hall.gm)
    return await desk.decide(hall.gm, hall.league.id, items[0].key, verdict, {})


async def test_a_roster_brings_owners_records_money_push_titles_teams_and_finishers(hall):
    await hall.found("wrestling")
    done = await send(hall, ROSTER)

    ada, bo, sheet = await hall.fighter("Ada"), await hall.fighter("Bo"), await hall.sheet("Ada")
    assert (ada.owner_id, str(ada.record), ada.balance, ada.may_rebuild) == (2, "12–3–1", 1200, True)
    assert (sheet.push_level, sheet.finisher.name) == (3, "Last Call")
    assert (bo.owner_id, bo.team, bo.partner_id) == (None, "Night Shift", (await hall.fighter("Cy")).id)
    assert "Row 3: I found no member “stranger”" in done.notes[0]
    _, cabinet = await titles.cabinet(hall.red)
    assert [(each.title.name, each.title.belt, each.lineage[0].names) for each in cabinet] == [
        ("World", "world", "Ada"),
        ("Television", "lesser", "Ada"),
        ("Tag Belts", "tag", "Bo and Cy"),
    ]


async def test_a_preview_a_faulty_file_and_a_second_sending_change_nothing(hall):
    await hall.found("wrestling")
    assert len((await send(hall, ROSTER, intake.preview)).added) == 3
    with pytest.raises(Refusal, match="Row 5: Record"):
        await send(hall, ROSTER + "Di,,lots")
    with pytest.raises(Refusal, match="Only a GM"):
        await send(hall, ROSTER, who=hall.red)
    assert not await hall.fighter("Ada")

    await send(hall, ROSTER)
    actions = await hall.value("SELECT count(*) FROM actions")
    with pytest.raises(Refusal, match="nothing has changed"):
        await send(hall, ROSTER)
    assert await hall.value("SELECT count(*) FROM actions") == actions
    assert [name for name, _ in (await send(hall, ROSTER + "Di")).added] == ["Di"]
    assert await hall.value("SELECT count(*) FROM reigns") == 3


async def test_a_roster_takes_no_title_or_team_name_that_is_held(hall):
    await hall.found("wrestling")
    await send(hall, ROSTER)
    found = await send(hall, "Name,Title,Team\nDi,World,Night Shift\nEd,,Night Shift", intake.preview)
    assert found.faults == [
        "Row 2: The league already has a team called Night Shift. Choose another name.",
        "Row 2: World is held by Ada. Vacate it first.",
    ]


async def test_an_import_is_undone_whole(hall):
    await hall.found("wrestling")
    await send(hall, ROSTER)
    preview = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, preview.target.id, preview.digest)
    assert await hall.value("SELECT count(*) FROM fighters WHERE kind = 'player'") == 0
    assert await hall.value("SELECT count(*) FROM titles") == 0


@pytest.mark.parametrize("game", GAMES)
async def test_a_name_is_enough_in_every_game(hall, game):
    await hall.found(game)
    await send(hall, "Name\nAda")
    assert (await roster.sheet(hall.red, "Ada")).who.fighter.may_rebuild


@pytest.mark.parametrize(
    ("game", "standing", "finisher"),
    [
        ("arena", "Ratio 2.50", lambda sheet: sheet.offensive_move),
        ("wrestling", "Push III, 0.0", lambda sheet: sheet.finisher.name),
        ("duel", "Rating 1234 (untested)", None),
    ],
)
async def test_the_one_free_rebuild_keeps_standing_and_finisher(hall, game, standing, finisher):
    await hall.found(game)
    await send(hall, "Name,Owner,Record,Push,Rating,Finisher\nAda,red,12-3,III,1234,Night Bus")
    ada, before = await hall.fighter("Ada"), await hall.sheet("Ada")
    await creation.start_rebuild(hall.red, ada.id)
    await creation.confirm(hall.red, hall.league.id)

    after = await hall.sheet("Ada")
    assert after != before
    assert not finisher or finisher(after) == "Night Bus"
    assert (await roster.rankings(hall.red))[1][0].standing.text == standing
    with pytest.raises(Refusal, match="no free rebuild"):
        await creation.start_rebuild(hall.red, ada.id)


async def test_the_gm_grants_one_of_two_claims_and_the_other_ends(hall):
    await hall.found("wrestling")
    await send(hall, ROSTER)
    await claims.claim(hall.blue, "bo")
    await claims.claim(hall.green, "Bo")
    assert (await desk.overview(hall.gm))[1][0].question.text == "blue asks to play Bo."
    await rule(hall, "approve")

    bo = await hall.fighter("Bo")
    assert (bo.owner_id, bo.owner_name) == (3, "blue")
    assert (await desk.overview(hall.gm))[1] == []
    assert await hall.value("SELECT text FROM inbox WHERE user_id = 4") == "Bo has gone to another player."


async def test_a_claim_that_nobody_answers_is_turned_down(hall):
    await hall.found("arena")
    await send(hall, "Name\nBo")
    await claims.claim(hall.blue, "Bo")
    await hall.wait(days=7)
    assert (await hall.fighter("Bo")).owner_id is None
    assert "turned down" in await hall.value("SELECT text FROM inbox WHERE user_id = 3")


async def test_only_a_free_fighter_can_be_claimed_once_and_within_the_limit(hall):
    await hall.found("wrestling", fighters_per_player=1)
    await send(hall, ROSTER)
    await claims.claim(hall.blue, "Bo")
    house = hall.game.builder.house[0].name
    for name, why in [("Ada", "has a player"), (house, "the house"), ("Bo", "already"), ("Cy", "claims included")]:
        with pytest.raises(Refusal, match=why):
            await claims.claim(hall.blue, name)
