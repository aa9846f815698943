"""A tournament running itself: each pairing is booked when its fighters have rested, and settled when it is over."""

from datetime import timedelta

from bot.engine import brackets
from bot.engine.names import counted, listed
from bot.league.core import timetable
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.fighters import divisions, titles
from bot.league.fights import booking, matches, running
from bot.league.fights.fight import Fight
from bot.league.fights.match_types import Terms
from bot.league.tournaments.draw import BracketCard, Draw, Party
from bot.store import tournaments
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.sentences import say
from bot.store.titles import Title
from bot.store.tournaments import Decision, Pairing, Progress, Tournament

DAY = timedelta(days=1)
MOST_DAYS_WAITED = 7  # for a fighter who is not fit when the rest is over
HELD_AFTER_UNDO = timedelta(days=2)


def _say(act: Action, draw: Draw, text: str) -> None:
    act.log(f"{draw.row.name}: {text}", Weight.TIMER)
    act.post(Announcement(text=f"{draw.row.name}: {text}"), lane=draw.row.lane)


def _present(draw: Draw, pairing: Pairing) -> list[int]:
    return [seed for seed in pairing.seeds if not draw.contestant(seed).withdrawn]


def _unopposed(pairing: Pairing, left: list[int]) -> None:
    """Decide a pairing that has at most one fighter left to fight it."""
    pairing.decision = Decision.VOID if not left else Decision.WALKOVER if pairing.seeds[1:] else Decision.BYE
    pairing.winner, pairing.next_at = next(iter(left), None), None


def _draw_round(act: Action, draw: Draw) -> None:
    number, entrants = draw.current + 1, len(draw.field)
    if not draw.knock_out:
        pairs = brackets.robin_round(entrants, number)
    elif number == 1:
        pairs = brackets.opening_round(entrants)
    else:
        pairs = brackets.neighbours([pairing.winner for pairing in draw.round(draw.current)])
    rest = DAY * (draw.row.rest_days if any(pairing.match_id for pairing in draw.pairings) else 0)
    for one, other in pairs:
        pairing = Pairing(
            league_id=act.league.id,
            tournament_id=draw.row.id,
            round=number,
            one=one,
            other=other,
            next_at=act.league.clock_at(act.now) + rest,
        )
        if len(left := _present(draw, pairing)) < 2:
            _unopposed(pairing, left)
        draw.pairings.append(act.db.add(pairing))
    act.log(f"Drew round {number} of {draw.row.name}.", Weight.TIMER)


def _can_collect(fighter: Fighter) -> bool:
    return not (fighter.of_the_house or fighter.gone)


def _withheld(act: Action, title: Title, winner: Party | None) -> str:
    """Say why a title does not go to a tournament's winner, or nothing if it does."""
    if held := titles.holders(act, title):
        return f"{title.name} was filled meanwhile, and stays with {listed(each.name for each in held)}."
    if not winner:
        return f"{title.name} stays vacant."
    for fighter in (each for each in winner.members if not _can_collect(each)):
        why = "the house cannot hold a title" if fighter.of_the_house else f"{fighter.name} is {fighter.status}"
        return f"{title.name} stays vacant, since {why}."
    for fighter in (each for each in winner.members if not divisions.admits(title, each)):
        return f"{title.name} stays vacant, since {fighter.name} is not in the {title.division} division."
    return ""


def _payees(party: Party) -> list[Fighter]:
    return list(filter(_can_collect, party.members))


def _pay(act: Action, party: Party, prize: int, memo: str) -> None:
    """Share a prize between partners. An odd coin goes to the first."""
    payees = _payees(party)
    for index, fighter in enumerate(payees):
        act.pay(fighter, (prize + len(payees) - 1 - index) // len(payees), "prize", memo)


def _finish(act: Action, draw: Draw) -> str:
    """Give out the places, the whole prize and the title. Return why the title was withheld, if it was.

    The house, the retired and the dead take their places but none of the rest.
    """
    row, order = draw.row, draw.finishing_order()
    row.status, row.ended_on = Progress.OVER, act.today
    paid = brackets.share_out(row.prize, [[n for n in tied if _payees(draw.party(n))] for tied in order])
    for index, tied in enumerate(order):
        for seed in tied:
            entry = draw.contestant(seed)
            entry.place, entry.prize = sum(map(len, order[:index])) + 1, paid.get(seed, 0)
            _pay(act, draw.party(seed), entry.prize, row.name)
    winner, title = draw.party(order[0][0]) if order else None, act.db.find(Title, row.title_id)
    withheld = _withheld(act, title, winner) if title else ""
    if title and winner and not withheld:
        titles.crown(act, title, winner.members, awarded=False)
    else:
        row.title_id = None
    act.db.save(row, *draw.field)
    crown = f" and {title.name}" if title and row.title_id else ""
    money = act.league.currency
    prizes = [f"{money(prize)} to {draw.party(seed).name}" for seed, prize in paid.items() if prize and money]
    act.log(f"{winner.name if winner else 'Nobody'} won {row.name}{crown}. {withheld}".strip(), Weight.TIMER)
    if prizes:
        act.log(f"Prizes: {listed(prizes)}.", Weight.TIMER)
    return withheld


def carry_on(act: Action, draw: Draw) -> None:
    """Once a round is decided, draw the next that has a fight in it, or else finish. Then post the bracket."""
    if not all(pairing.decision for pairing in draw.pairings):
        return
    act.db.save(draw.row, *draw.round(draw.current))  # what follows rests on every result of the round
    remark = ""
    while draw.row.status is Progress.RUNNING and all(pairing.decision for pairing in draw.pairings):
        if draw.current == draw.rounds:
            remark = _finish(act, draw)
        else:
            _draw_round(act, draw)
    over = draw.row.status is Progress.OVER
    notice = BracketCard(tournament_id=draw.row.id, played=draw.current - (not over), remark=remark)
    act.post(notice, Place.RESULTS if over else Place.CHANNEL, lane=draw.row.lane, pause=act.league.settings.pacing)


def walk_over(act: Action, draw: Draw, pairing: Pairing, left: list[int], why: str = "") -> None:
    """Decide a pairing without a fight."""
    _unopposed(pairing, left)
    names = listed((draw.party(seed).name for seed in pairing.seeds), "nor")
    text = f"{draw.party(left[0]).does('wins', 'win')} by walkover." if left else f"Neither {names} can fight."
    _say(act, draw, f"{why} {text}".strip())
    act.db.save(pairing)
    carry_on(act, draw)


def _hindrance(s: Session, party: Party) -> str:
    return " ".join(filter(None, (booking.hindrance(s, fighter) for fighter in party.members)))


def _book(act: Action, draw: Draw, pairing: Pairing) -> None:
    """Make the match if both are fit. Wait for one who soon will be, and go on without one who will not."""
    parties = {seed: draw.party(seed) for seed in pairing.seeds}
    unfit = {seed: reason for seed, party in parties.items() if (reason := _hindrance(act, party))}
    last_chance = timetable.as_of(act, act.now + DAY * max(MOST_DAYS_WAITED - pairing.days_waited, 0))
    if lost := [seed for seed in unfit if _hindrance(last_chance, parties[seed])]:
        for seed in lost:
            draw.contestant(seed).withdrawn = parties[seed].gone
            act.db.save(draw.contestant(seed))
        walk_over(act, draw, pairing, [n for n in parties if n not in lost], " ".join(unfit[n] for n in lost))
    elif unfit:
        names = listed(parties[seed].name for seed in unfit)
        if pairing.days_waited:
            act.log(f"{draw.row.name} still waits for {names}.", Weight.UPKEEP)
        else:
            _say(act, draw, f"{' vs '.join(each.name for each in parties.values())} waits for {names} to be fit.")
        pairing.days_waited, pairing.next_at = pairing.days_waited + 1, act.league.clock_at(act.now) + DAY
    else:
        billing = f"{draw.row.name}, {draw.round_name(pairing.round).removesuffix('s')}"
        if pairing.replay:
            billing += ", replay"
        wanted = Terms(act.league.game.fight_type(draw.row.type))
        card = booking.arrange(act, wanted, [each.members for each in parties.values()], billing, "by its draw")
        card.match.lane, pairing.match_id, pairing.next_at = draw.row.lane, card.match.id, None
        matches.send_to_the_bell(act, card)
        act.log(say("Booked {} for {} (match #{match}).", card.headline, billing, match=card.match.id), Weight.TIMER)


def _settle(act: Action, draw: Draw, pairing: Pairing, match: Match) -> None:
    """Take a match's result. A void one, or a draw in a knock-out, is replayed once."""
    act.db.save(match)  # so that undoing the result undoes this
    pairing.next_at, headline = None, Fight(act, match).headline
    if match.status is Phase.DONE and (match.winner is not None or not draw.knock_out):
        pairing.decision = Decision.DRAW if match.winner is None else Decision.FOUGHT
        pairing.winner = None if match.winner is None else pairing.seeds[match.winner]
        act.log(say("Entered match #{match} in {}.", draw.row.name, match=match.id), Weight.UPKEEP)
    elif not pairing.replay:
        days = max(draw.row.rest_days, 1)
        pairing.replay, pairing.match_id, pairing.next_at = True, None, act.league.clock_at(act.now) + DAY * days
        if any(draw.party(seed).gone for seed in pairing.seeds):
            _book(act, draw, pairing)  # which finds that there can be no replay, and goes on without it
            return
        _say(act, draw, f"{headline} had no winner, and is replayed in {counted(days, 'day')}.")
    elif draw.knock_out:
        pairing.decision, pairing.winner = Decision.SEED, min(pairing.seeds)
        better = draw.party(min(pairing.seeds)).does("goes", "go")
        _say(act, draw, f"{headline} had no winner again, so {better} through as the better seed.")
    else:
        pairing.decision = Decision.VOID
        _say(act, draw, f"{headline} was called off again, and counts for neither.")
    carry_on(act, draw)


def _resume(act: Action, draw: Draw, pairing: Pairing, match: Match) -> None:
    """Go on with a match that an undo paused, unless the GM has seen to it."""
    pairing.next_at, fight = None, Fight(act, match)
    if not match.paused:
        act.log(say("{} waits for match #{match}.", draw.row.name, match=match.id), Weight.UPKEEP)
        return
    match.paused = False
    _say(act, draw, f"{fight.headline} has been paused since an undo, and now goes on.")
    if match.status is Phase.READY:
        matches.send_to_the_bell(act, fight)
    else:
        running.grant_a_turn(act, fight)


def attend(act: Action, pairing: Pairing) -> None:
    """Do the next thing that a pairing needs."""
    draw, match = Draw(act, act.db.get(Tournament, pairing.tournament_id)), act.db.find(Match, pairing.match_id)
    if match:
        (_settle if match.over else _resume)(act, draw, pairing, match)
    elif len(left := _present(draw, pairing)) < 2:
        walk_over(act, draw, pairing, left)
    else:
        _book(act, draw, pairing)
    act.db.save(pairing)


def call_again(act: Action) -> None:
    """Post the card of each round that has a fight still to be booked, which is where its picks are made."""
    for row in tournaments.unfinished(act.db, act.league.id):
        draw = Draw(act, row)
        if any(not (each.match_id or each.decision) for each in draw.pairings):
            act.post(BracketCard(tournament_id=row.id, played=draw.current - 1), lane=row.lane)


def hold_pairing(act: Action, pairing_id: int) -> None:
    """Give the GM time after an undo, and then go on without them."""
    pairing, now = act.db.find(Pairing, pairing_id), act.league.clock_at(act.now)
    if pairing and not pairing.decision and (not pairing.next_at or pairing.next_at <= now):
        pairing.next_at = now + HELD_AFTER_UNDO
        act.db.save(pairing)


def hold_match(act: Action, match_id: int) -> None:
    """Undoing one move pauses a match without touching its pairing, which must not wait for it for ever."""
    if pairing := tournaments.pairing_of(act.db, match_id):
        hold_pairing(act, pairing.id)
