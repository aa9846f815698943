"""The moves of shows, tournaments, campaigns, picks and seasons."""

from datetime import timedelta

from bot.engine.brackets import Format
from bot.league.campaign import market, planning, running, steering
from bot.league.crowd import picks, seasons
from bot.league.fights import written
from bot.league.shows import airing, fight_night, filling, words, written_results
from bot.league.shows import planning as shows
from bot.league.tournaments import entries
from tests.league.histories.moves import any_booking, line_up, move


def _running(h, table, *states):
    return h.any(row for row in h.table(table) if row["status"] in states)


@move(2)
async def plan_a_show(h):
    await shows.create(h.gm, h.name(), when=h.hall.clock.now + timedelta(days=2) if h.dice.chance(50) else None)


@move(6)
async def fill_a_card(h):
    show = _running(h, "shows", "planned")["name"]
    if h.dice.chance(50):
        await shows.book(h.gm, any_booking(h), show)
    elif h.dice.chance(50):
        await shows.add(h.gm, show, match=str(h.match("booked", "review").id), place=1)
    else:
        await shows.add(h.gm, show, roleplay=f"#{h.any(h.table('roleplays'))['id']}", place=1)


@move(2)
async def plan_a_series(h):
    if h.dice.chance(50):
        await fight_night.start(h.gm, when=h.hall.clock.now + timedelta(days=2))
    else:
        await shows.create(h.gm, h.name(), when=h.hall.clock.now + timedelta(days=1), repeat="weekly")


@move(4)
async def ask_to_be_booked(h):
    await fight_night.ask(h.player(), h.hall.league.id, wanted=h.dice.chance(85))


@move(2)
async def promote_a_show(h):
    show = _running(h, "shows", "planned")["name"]
    if h.dice.chance(50):
        await filling.fill(h.gm, show, 2)
    else:
        await words.add(h.gm, show, "Good evening!", part=h.any(["", "opening", "close"]))


@move(4)
async def air_or_cancel_a_show(h):
    show = _running(h, "shows", "planned")
    await (airing.air(h.gm, show["name"]) if h.dice.chance(80) else shows.cancel(h.gm, show["id"]))


@move(4)
async def write_a_result(h):
    _, kind, ours, theirs, title = line_up(h)
    planned = [row["name"] for row in h.table("shows") if row["status"] == "planned"]
    finish, show = h.any(["", "dq", "draw", "no contest"]), h.any(["", *planned])
    typed = written.Written(" & ".join(ours), " & ".join(theirs), finish, title, show, type=kind.key)
    done = await written_results.record(h.gm, typed)
    if h.dice.chance(50):
        await written.write_up(h.gm, done.match_id, {written.WRITE_UP: "It went the distance."})


@move(2)
async def open_a_tournament(h):
    game, field = h.hall.game, ", ".join(row.name for row in h.fighters(house=True)[: h.any([2, 3, 4])])
    prize, title = 900 if game.currency and not game.campaign else 0, h.any(["", "The Belt"])
    await entries.create(h.gm, entries.Plan(h.name(), h.any(Format), "", prize, title, h.any([0, 1]), entrants=field))


@move(8)
async def sign_up_or_start(h):
    row = _running(h, "tournaments", "sign-up")
    await (entries.sign_up(h.player(), row["id"], {}) if h.dice.chance(30) else entries.start(h.gm, row["name"]))


@move(1)
async def withdraw_or_cancel(h):
    row = _running(h, "tournaments", "running")
    entry = h.any(each for each in h.table("contestants") if each["tournament_id"] == row["id"])
    if h.dice.chance(70):
        await entries.withdraw(h.gm, row["id"], entry["fighter_id"])
    else:
        await entries.cancel(h.gm, row["id"])


@move(16, "campaign")
async def give_orders(h):
    who = h.player()
    plan = await planning.plan(who)
    activity = "arena" if "arena" in plan.offered and h.dice.chance(60) else h.any(plan.offered)
    page = await planning.order_form(who, plan.week.id, plan.at, activity)
    await planning.give(who, plan.week.id, plan.at, activity, h.answers(page.fields))
    await planning.set_ready(who, plan.week.id, plan.at, ready=h.dice.chance(70))


@move(4, "campaign")
async def bid_at_auction(h):
    who = h.player()
    lot = h.any((await market.market(who)).biddable)
    await market.bid(who, lot.value, h.any([1, 20, 60]))


@move(2, "campaign")
async def change_a_stance(h):
    await running.set_stance(h.player(), h.any(h.table("schools"))["name"], hostile=h.dice.chance(70))


@move(4, "campaign")
async def close_the_week(h):
    await steering.resolve_now(h.gm)


@move(4)
async def pick_a_winner(h):
    table, on = h.any([("matches", "m"), ("matches", "m"), ("pairings", "p"), ("tournaments", "t")])
    option = h.any(await picks.options(h.gm, picks.On(on), [row["id"] for row in h.table(table)]))
    await picks.pick(h.any([h.player(), h.hall.player(50, "A watcher")]), option.on, option.row_id, option.fighter_id)


@move(2)
async def turn_the_season(h):
    if current := [row for row in h.table("seasons") if not row["ended_at"]]:
        await seasons.end(h.gm, current[0]["id"])
    else:
        await seasons.start(h.gm, weeks=h.any([None, 1]))
