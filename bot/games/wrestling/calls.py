"""The play-by-play: one exchange blow by blow, or several in brief."""

from collections.abc import Iterable, Sequence

from bot.engine.story import Tone
from bot.games.wrestling import ceremony, interference
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, one, the
from bot.games.wrestling.cards import Chart, Effect, Move

CLOSE = 3  # a kick-out by this much or less is a near fall
SPENT = 3  # Fatigue
LEFT_OUTSIDE = ("post", "brawl", "floor", "barricade", "chair")  # rows whose calls end on the floor


def is_close(fall: ev.Fall) -> bool:
    """Say whether a pin roll came near its target."""
    return sum(fall.faces) - fall.target <= CLOSE


def _lands(exchange: ev.Exchange) -> bool:
    defenses = exchange.all(ev.Defense)
    return bool(defenses) and defenses[0].effect is not Effect.COUNTER


def meets_the_hazard(exchange: ev.Exchange) -> bool:
    """Say whether a wrestler was thrown into a cage, a ladder or the wire, and felt it."""
    return isinstance(exchange.opener, ev.Attack) and exchange.opener.attempt == "cage" and _lands(exchange)


def _came_to_nothing(booth: Booth, exchange: ev.Exchange) -> bool:
    """Say whether an ordinary move was countered, which leaves a foul in it nothing to be shocked at."""
    opener = exchange.opener
    if booth.bout.told_before(2) or not isinstance(opener, ev.Attack):
        return False
    move = opener.move(booth.bout)
    return not move.chart and move.finisher is None and not _lands(exchange)


def _resume(booth: Booth) -> None:
    booth.breathe()
    if booth.outside:
        booth.say("turn.inside")
        booth.outside = False


def sum_up(booth: Booth, run: Sequence[ev.Exchange], next_seat: int) -> None:
    """Tell routine exchanges in a sentence or three, ending with `next_seat` in control."""
    _resume(booth)
    attacks = [(each.opener, each) for each in run if isinstance(each.opener, ev.Attack)]
    landed: dict[int, dict[str, Move]] = {}
    for attack, exchange in attacks:
        move = attack.move(booth.bout)
        if _lands(exchange) and not move.chart:
            landed[attack.seat] = landed.pop(attack.seat, {}) | {move.name: move}
    last, ending = attacks[-1]
    rival = {last.seat: last.target, last.target: last.seat}
    on_top = next(reversed(landed), attacks[0][0].seat)
    if len(landed) == 2:
        first, second = (booth.passing(seat, _best(booth, seat, moves.values())) for seat, moves in landed.items())
        booth.say("routine.trade", rival[on_top], on_top, first=first, second=second)
    elif landed:
        if on_top != attacks[0][0].seat:
            _tell_turn(booth, *attacks[0], rival[on_top])
        _tell_moves(booth, list(landed[on_top].values()), on_top, rival[on_top])
    elif len(run) > 1:
        booth.say("routine.stalemate", last.seat, last.target)
    for wear in [wear for exchange in run for wear in exchange.all(ev.Wear) if wear.gained][-1:]:
        _tell_fatigue(booth, wear)
    denied = [tag.seat for exchange in run for tag in exchange.all(ev.HotTag)]
    if denied and booth.dice.chance(40 * len(denied)):
        booth.say("tag.denied", rival[denied[-1]], denied[-1])
    if next_seat != on_top and len(landed) < 2:
        _tell_turn(booth, last, ending, on_top)


def _best(booth: Booth, seat: int, moves: Iterable[Move]) -> Move:
    """Choose the move most worth naming: a new one before a big one."""
    return max(moves, key=lambda move: ((seat, move.name) not in booth.moves, move.level))


def _tell_turn(booth: Booth, attack: ev.Attack, exchange: ev.Exchange, loser: int) -> None:
    """Tell how a wrestler lost control: by this attack if it missed, or else in general words."""
    missed = attack.attempt == "outmatched" or (exchange.all(ev.Defense) and not _lands(exchange))
    if attack.seat == loser and missed and not exchange.all(ev.Throw):
        _tell_miss(booth, attack, exchange)
    else:
        booth.say("routine.regain", attack.target if attack.seat == loser else attack.seat, loser)


def _tell_moves(booth: Booth, moves: Sequence[Move], *seats: int, big: bool = False) -> None:
    own = booth.bout.told_before(2) or (seats[0], booth.last_move) in booth.moves  # and not another wrestler's
    fresh = [move for move in moves if move.name != booth.last_move or not own]
    sheet = booth.bout.entrants[seats[0]].sheet
    if len(fresh) > 2:
        decks = ["routine.spell"] if sheet.printed else ["routine.spell", f"spell.{sheet.style}"]
        booth.say(decks, *seats, move=booth.passing(seats[0], _best(booth, seats[0], fresh[1:])))
    elif len(fresh) == 2:
        decks = ["routine.pair"] if sheet.printed else ["routine.pair", f"spell.{sheet.style}"]
        first, last = (booth.passing(seats[0], move) for move in fresh)
        booth.say(decks, *seats, first=first, move=last)
    else:
        move = (fresh or moves)[0]
        deck = "again" if not fresh else "hold" if move.hold else "big" if big else "hit"
        booth.say(f"routine.{deck}", *seats, move=booth.passing(seats[0], move), the_move=the(move))
    booth.last_move = (fresh or moves)[-1].name


def _tell_fatigue(booth: Booth, wear: ev.Wear) -> None:
    booth.say("turn.spent" if wear.fatigue >= SPENT else "turn.tiring", wear.seat)


def _tell_miss(booth: Booth, attack: ev.Attack, exchange: ev.Exchange) -> None:
    move, seats = attack.move(booth.bout), (attack.seat, attack.target)
    printed, defenses = booth.bout.entrants[attack.target].sheet.printed, exchange.all(ev.Defense)
    booth.last_move = ""
    if attack.attempt == "cage" and not booth.bout.told_before(2):
        move = Move(f"throw into the {booth.rules.hazard}")
    if attack.attempt == "outmatched":
        booth.say(f"miss.{move.contest}", *seats, move="something big" if move.chart else one(move))
    elif not defenses:
        booth.say("miss.declined", *seats)
    elif printed:
        counter = Move(printed.defense[defenses[0].level - 1][defenses[0].face - 1].name)
        booth.say("miss.named", *seats, move=one(move), counter=one(counter))
    else:
        booth.say("miss.hold" if move.hold else "miss.countered", *seats, move=one(move))


def call(booth: Booth, exchange: ev.Exchange) -> None:
    """Tell everything that happened in an exchange."""
    _resume(booth)
    opener = exchange.opener
    attacker, move = opener.seat, None
    match opener:
        case ev.Attack():
            move = opener.move(booth.bout)
            _call_attack(booth, opener, move, exchange)
        case ev.Weapon():
            booth.say("dirty.weapon", opener.seat, opener.target)
        case ev.Tag():
            attacker = opener.partner
            booth.say("tag.made", opener.seat, opener.target, opener.partner)
        case _:
            interference.call(booth, opener)
    for event in exchange.events[1:]:
        _call_sequel(booth, event, attacker if event.seat == opener.target else opener.target, move, exchange)


def _call_attack(booth: Booth, attack: ev.Attack, move: Move, exchange: ev.Exchange) -> None:
    seats = (attack.seat, attack.target)
    if attack.attempt == "cage":
        booth.say("throw.cage", *seats)
    elif attack.attempt != "made":
        _tell_miss(booth, attack, exchange)
    elif move.chart:
        booth.say(f"throw.{move.chart}", *seats)
    elif move.finisher is not None:
        _call_finisher(booth, attack, move, exchange)
    elif _lands(exchange) or any(foul.caught for foul in exchange.all(ev.Foul)):
        _tell_moves(booth, [move], *seats, big=move.level == 3)
        return
    else:
        _tell_miss(booth, attack, exchange)
    booth.last_move = ""


def _call_finisher(booth: Booth, attack: ev.Attack, move: Move, exchange: ev.Exchange) -> None:
    seats = (attack.seat, attack.target)
    landing = (attack.seat, None if booth.bout.told_before(2) else attack.target, move.name)
    again = landing in booth.finishers
    if not again:
        booth.say("finisher.signal", *seats)
    elif booth.dice.chance(60):
        booth.say("finisher.insist", *seats)
    if all(gamble.made for gamble in exchange.all(ev.Gamble)):
        deck = f"finisher.{'hold' if move.hold else 'hit'}{'-again' if again else ''}"
        booth.say(deck, *seats, tone=Tone.LOUD, finisher=the(move))
        booth.finishers.add(landing)
    else:
        booth.say("finisher.crash", *seats, finisher=the(move))


def _call_sequel(  # noqa: C901 (one case for each kind of event)
    booth: Booth, event: ev.Event, other: int, move: Move | None, exchange: ev.Exchange
) -> None:
    seats = (event.seat, other)
    match event:
        case ev.HotTag(made=True):
            booth.say("tag.hot", *seats, event.partner, tone=Tone.LOUD)
            booth.react(["react.hot-tag"], *seats, event.partner)
        case ev.Defense(way_out="reversal" | "leave"):
            booth.say(f"turn.{event.way_out}", *seats)
        case ev.Defense(effect=Effect.COUNTER) if not move or move.chart:
            booth.say("turn.shrug", *seats)
        case ev.Wear() if event.gained and event is exchange.events[-1] and len(exchange.events) <= 3:
            if not isinstance(exchange.opener, ev.CutIn | ev.RunIn):
                _tell_fatigue(booth, event)
        case ev.Throw():
            booth.say(f"{event.chart}.{event.row}", *(seats if event.top == event.seat else seats[::-1]))
            booth.outside = event.chart is Chart.RING and event.row in LEFT_OUTSIDE
        case ev.Distraction():
            manager = ceremony.manager_of(booth.bout, event.seat)
            booth.say("dirty.distraction" if event.made else "dirty.ignored", other, event.seat, manager=manager)
        case ev.Fall(peril="count-out"):
            if event.lost:
                booth.say("count.lost", other, event.seat, tone=Tone.LOUD)
            elif len(exchange.all(ev.Fall)) == 1:
                booth.say("count.beaten", other, event.seat)
                booth.outside = False
        case ev.Fall() if booth.rules.hazard == "ladder":
            held = move and move.hold and event.peril == "finisher"
            booth.say("ladder.climb-hold" if held else "ladder.climb", event.by, event.seat)
            _call_fall(booth, event, move if event.peril == "finisher" else None, hold=False)
        case ev.Fall():
            pinned = any(defense.effect is Effect.PIN for defense in exchange.all(ev.Defense))
            if pinned and (event.lost or event.rescues or is_close(event)):
                booth.say("cover.made", event.by, event.seat)
            finisher, opener = move if event.peril == "finisher" else None, exchange.opener
            held = isinstance(opener, ev.Spot) and opener.spot == "hold"
            _call_fall(booth, event, finisher, hold=held or bool(finisher and finisher.hold))
        case ev.Foul(caught=True):
            booth.say("dirty.caught", *seats, tone=Tone.LOUD)
        case ev.Foul() if _came_to_nothing(booth, exchange):
            pass
        case ev.Foul() if all(foul.seat == event.seat and not foul.caught for foul in exchange.all(ev.Foul)):
            booth.say("dirty.unseen" if event.faces else "dirty.legal", *seats)
            booth.react(["react.foul"], *seats)
        case ev.Blood():
            booth.say("turn.blood", *seats)
            booth.react(["react.blood"], *seats)
        case ev.Result():
            ceremony.sign_off(booth, event)


def _call_fall(booth: Booth, fall: ev.Fall, finisher: Move | None, *, hold: bool) -> None:
    seats = (fall.by, fall.seat)
    topic = "hold" if hold else "cover"
    if fall.lost:
        if fall.rescues and fall.rescues[0].partner is not None:
            booth.say("tag.too-late", *seats, fall.rescues[0].partner)
        booth.say(f"{topic}.lost", *seats, tone=Tone.LOUD)
    elif fall.rescues and fall.rescues[-1].partner is not None:
        booth.say(f"{topic}.broken", *seats, fall.rescues[-1].partner)
    elif fall.rescues:
        booth.say(f"{topic}.saved", *seats, tone=Tone.LOUD)
        booth.react(["react.miracle"], *seats)
    elif finisher:
        booth.say(f"{topic}.survived", *seats)
        booth.react(["react.survived"], *seats, finisher=the(finisher))
    else:
        booth.say("cover.near" if is_close(fall) else "cover.easy", *seats)
