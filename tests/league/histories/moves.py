"""What players and GMs can do in a history. To add a move, write a function of the history under `@move(weight)`.

It picks what it needs with `h.any`, `h.fighter` or `h.match`, which pass the turn if there is nothing to pick.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.engine.careers import Counter
from bot.league.campaign import founding
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.core.scheduler import Scheduler
from bot.league.fights import booking, challenges, departures, kept, places, player_actions, turns
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.places import Here
from bot.league.fights.quoting import Message
from bot.league.gm import adjusting, calendar, desk, house, moderation, title_editing, titles, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.players import editing, home, membership, rivals, roleplay, schemes, shop, teams
from tests.league.moving.movers import portrait

OPEN = ("proposed", "review", "booked", "ready", "live")


@dataclass(frozen=True)
class Move:
    name: str
    weight: int
    make: Callable
    needs: str


MOVES = []


def move(weight, needs=""):
    """Add a move to the table. `needs` names a capability of `Game` without which it is left out."""

    def add(make):
        MOVES.append(Move(make.__name__, weight, make, needs))
        return make

    return add


def moves_of(game):
    return [each for each in MOVES if not each.needs or getattr(game, each.needs)]


def line_up(h):
    """Return a fight type, the names of two sides for it, and perhaps a title."""
    kind = h.any(kind for kind in h.hall.game.fights.types if kind.offered)
    first, size = h.fighter(), min(kind.per_side[1], 2)
    names = [first.name, *(row.name for row in h.fighters(house=True) if row.id != first.id)]
    title = ("The Pairs" if size == 2 else "The Belt") if h.dice.chance(20) else ""
    return first, kind, names[:size], names[size : 2 * size], title


@move(4)
async def newcomer(h):
    if h.hall.game.campaign:
        await founding.recruit(h.player(), h.name(), "human")
    else:
        await h.hall.enter(h.player(), h.name(), h.dice.roll(8))


@move(1)
async def retire(h):
    fighter = h.fighter()
    await departures.retire(h.owner(fighter), fighter.id)


@move(4, "stalls")
async def buy(h):
    fighter, counter = h.fighter(), h.any(Counter)
    stall = await shop.browse(h.owner(fighter), fighter.id, counter)
    key = h.any(ware.key for ware in stall.wares if not ware.closed)
    await shop.take(h.owner(fighter), fighter.id, stall.fighter.last_action, counter, key, {})


@move(2)
async def dress_up(h):
    fighter = h.fighter()
    await editing.set_portrait(h.owner(fighter), fighter.id, portrait())
    await editing.edit(h.owner(fighter), fighter.id, "entrance", {"entrance": "Drums roll.", "victory": "Next!"})


@move(4, "schemes")
async def scheme(h):
    fighter = h.fighter()
    page = await schemes.page(h.owner(fighter), fighter.id)
    answers = {field.key: h.any(field.picks).value for field in page.fields}
    await schemes.seal(h.owner(fighter), fighter.id, fighter.fights, answers)


@move(2)
async def team_up(h):
    fighter = h.fighter()
    await teams.propose(h.owner(fighter), fighter.id, h.fighter().name, h.name())


@move(4)
async def write_a_roleplay(h):
    fighter, words = h.fighter(), h.prose()
    _, kind, page = await roleplay.form(h.owner(fighter), fighter.id, "")
    await roleplay.post(h.owner(fighter), fighter.id, kind, h.answers(page.fields, words))
    h.posts.append((fighter.owner_id, words))


@move(1)
async def go_away_or_come_back(h):
    await home.set_away(h.player(), away=h.dice.chance(30))


@move(16)
async def challenge(h):
    first, kind, ours, theirs, title = line_up(h)
    partner, opponent, second = (each if h.dice.chance(75) else "" for each in [*ours, ""][1:2] + [*theirs, "", ""][:2])
    await challenges.issue(h.owner(first), Challenge(opponent or None, first.id, kind.key, partner, second, title))


@move(32)
async def accept(h):
    match = h.match("proposed")
    seat = h.any(row for row in h.table("entrants") if row["match_id"] == match.id and not row["agreed"])
    await challenges.accept(h.hall.player(h.rows["fighters", seat["fighter_id"]]["owner_id"]), match.id, {})


@move(10)
async def join(h):
    match, who = h.match("proposed"), h.player()
    await challenges.accept(who, match.id, h.answers(await challenges.entry_choices(who, match.id)))


@move(8)
async def host_a_lobby(h):
    match = h.any([row for row in h.table("matches") if row["status"] == "proposed" and row["lobby"]][-2:])
    await h.any([challenges.add_house_fighter, challenges.start])(h.hall.player(match["maker_id"]), match["id"])


@move(3)
async def back_out(h):
    match = h.match("proposed")
    who = h.owner(h.entrant(match))
    await (challenges.withdraw if who.user_id == match.maker_id else challenges.decline)(who, match.id)


def any_booking(h):
    _, kind, ours, theirs, title = line_up(h)
    return Booking(", ".join(ours), ", ".join(theirs), kind.key, title)


@move(6)
async def book(h):
    await booking.book(h.gm, any_booking(h))


@move(64, "turns")
async def take_a_turn(h):
    match, words = h.match("live"), h.prose()
    who = h.owner(h.entrant(match))
    turn = await turns.own_turn(who, match.id)
    prompt = h.any(turn.asks).prompt
    press = turns.Press(match.id, turn.step_id, prompt.seat, h.any(prompt.moves).key)
    typed = h.answers((await turns.move_form(who, press))[0].fields, words)
    returned = await h.hall.read(lambda s: kept.offered(s, match.id, prompt.seat), who)
    await turns.make_move(who, press, typed)
    if words in typed.values():  # the form opened on any returned post, which the player has now written over
        h.posts = [*(each for each in h.posts if each[1] != returned.post), (who.user_id, words)]


@move(4, "turns")
async def have_the_last_word(h):
    match, words = h.match("done"), h.prose()
    who = h.owner(h.entrant(match))
    await player_actions.have_last_word(who, match.id, {turns.POST: words})
    h.posts.append((who.user_id, words))


@move(12, "turns")
async def forfeit_or_offer_a_draw(h):
    match = h.match("live")
    await h.any([player_actions.forfeit, player_actions.offer_draw])(h.owner(h.entrant(match)), match.id)


@move(8, "turns")
async def take_back(h):
    await moderation.take_back(h.gm, h.match("live").id)


@move(8, "turns")
async def play_the_default(h):
    await moderation.play_default(h.gm, h.match("live").id)


@move(12, "turns")
async def declare_a_result(h):
    match = h.match("live")
    await moderation.end(h.gm, match.id, h.entrant(match).name if h.dice.chance(80) else "")


@move(2)
async def pause_a_match(h):
    await moderation.pause(h.gm, h.match("ready", "live").id)


@move(10)
async def resume_a_match(h):
    await moderation.resume(h.gm, h.any(row["id"] for row in h.table("matches") if row["paused"]))


@move(1)
async def void(h):
    await moderation.void(h.gm, h.match(*OPEN).id)


@move(20)
async def decide(h):
    row = h.any(row for row in h.table("petitions") if row["due_at"])
    who, key = h.hall.player(row["judge_id"]) if row["judge_id"] else h.gm, f"p{row['id']}"
    verdicts = (await desk.petition_view(who, row["id"])).question.verdicts
    verdict = verdicts[0] if h.dice.chance(50) else h.any(verdicts)
    await desk.decide(who, h.hall.league.id, key, verdict.key, h.answers(verdict.fields))


@move(2, "currency")
async def grant_or_fine(h):
    await adjusting.adjust(h.gm, Adjustment(h.fighter().name, money=h.any([-70, 300, 900])))


@move(1)
async def suspend(h):
    await adjusting.adjust(h.gm, Adjustment(h.fighter().name, suspend=h.dice.roll(3)))


@move(2)
async def award_or_vacate(h):
    title = h.any(h.table("titles"))
    if h.dice.chance(30):
        await titles.vacate(h.gm, title["id"])
    else:
        holders = h.fighters()[: 2 if title["belt"] == "tag" else 1]
        await titles.award(h.gm, title["name"], ", ".join(row.name for row in holders))


@move(10)
async def undo_something(h):
    shown = await undo.preview(h.gm, h.any(h.commits[-12:]).action if h.dice.chance(70) else None)
    h.previews.append(shown)
    await undo.undo(h.gm, shown.target.id, shown.digest)


@move(1)
async def pause_the_league(h):
    await calendar.pause(h.gm)


@move(40)
async def resume_the_league(h):
    h.any(row for row in h.table("leagues") if row["paused_at"])
    await calendar.resume(h.gm)


@move(3)
async def advance_the_calendar(h):
    await calendar.advance(h.gm, h.any([1, 2, 3, 8]))


@move(6)
async def let_time_pass(h):
    h.hall.clock.now += timedelta(hours=h.any([9, 26, 60]))


@move(2)
async def restart_after_downtime(h):
    hall, database = h.hall, h.hall.office.database
    await timers.heartbeat(Visit(hall.office))
    await database.close()
    hall.clock.now += timedelta(hours=h.any([0, 5, 72]))
    database.__init__(database.path)  # every visit holds this object, which must come back with nothing in memory
    await database.open()
    hall.scheduler = Scheduler(hall.office)
    await timers.wake_up(Visit(hall.office))


@move(2)
async def join_a_stable(h):
    await membership.join(h.player(), "", h.any(["The Firm", "The Pack"]), h.any(["", h.fighter().name]))


@move(1)
async def divide_a_title(h):
    division = h.any(["Giants", "none", "none"])
    members = ", ".join(row.name for row in h.fighters()[:4]) if division != "none" else ""
    await title_editing.edit(h.gm, "The Belt", title_editing.TitleEdit(division=division, add=members))


@move(5)
async def book_a_finish(h):
    kind = h.any(kind for kind in h.hall.game.fights.types if kind.worked and kind.per_side[0] == 1 and not kind.uneven)
    finish = h.any([None, *kind.finishes])
    names = [row.name for row in h.fighters(house=True)]
    first, second, others = h.any(names[:1]), h.any(names[1:2]), names[2 : kind.sides[0]]
    winner = "" if finish and finish.drawn else h.any(["", second])
    typed = Booking(first, second, kind.key, winner=winner, others=", ".join(others), run_in=h.any(["", names[-1]]))
    await booking.book(h.gm, replace(typed, finish=finish.name if finish else ""))


@move(1, "tables")
async def recast(h):
    fighter = h.any(row for row in h.fighters(house=True) if row.of_the_house)
    match h.dice.roll(3):
        case 1:
            await house.make(h.hall.gm, house.Casting(h.name(), like=fighter.name))
        case 2:
            await house.change(h.hall.gm, fighter.id, house.Casting(h.name(), "A new face."))
        case _:
            await house.retire(h.hall.gm, fighter.id)


@move(2)
async def first_fight(h):
    row = h.any(row for row in h.fighters() if row.owner_id and not row.fights)
    await challenges.fight_now(h.owner(row), row.id)


@move(2)
async def rematch(h):
    await rivals.rematch(h.player(), h.any(row for row in h.table("matches") if row["status"] == "done")["id"])


@move(3)
async def challenge_in_a_scene(h):
    first, _, _, theirs, _ = line_up(h)
    await challenges.issue(replace(h.owner(first), channel_id=777), Challenge(h.any(theirs), first.id, here=Here()))


@move(10, "turns")
async def move_by_a_post_that_is_up(h):
    match = h.match("live")
    who = h.owner(h.entrant(match))
    where = await h.hall.read(lambda s: places.channel_of(s, match.id), who)
    turn, _ = await turns.take_message(who, Message(2**40 + len(h.story), where, 1, h.prose(), proxied=True), match.id)
    prompt = h.any(turn.asks).prompt
    press = turns.Press(match.id, turn.step_id, prompt.seat, h.any(prompt.moves).key, quoting=True)
    await turns.make_move(who, press, h.answers((await turns.move_form(who, press))[0].fields))
