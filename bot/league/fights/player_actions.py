"""What players can do in a fight besides moving: offer a draw, forfeit, come to an ally's aid, have the last word."""

from dataclasses import replace

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.names import listed
from bot.league.core.notices import DrawOffer, Story
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers
from bot.league.fighters.finding import NeedsFighter
from bot.league.fights import deadlines, locating, matches, results, running
from bot.league.fights.fight import Fight
from bot.league.fights.kept import POST
from bot.league.fights.locating import MatchRef
from bot.league.fights.steps import Deed
from bot.league.fights.turn_reviews import in_review
from bot.league.fights.turns import POST_LIMIT
from bot.store import fighters
from bot.store.fighters import Fighter
from bot.store.matches import Phase
from bot.store.outbox import Place
from bot.store.sentences import say


def _own_fight(s: Session, ref: MatchRef) -> tuple[Fight, list[int]]:
    """Return a live fight that is not paused, and the visitor's seats that are still in it."""

    def mine(fight: Fight) -> bool:
        return fight.match.status is Phase.LIVE and s.user_id in fight.owner_ids

    nothing = "You are in no fight that is under way. To take a challenge back, press Withdraw on it."
    fight = locating.require_live(locating.obvious(s, ref, mine, nothing))
    s.require_running()
    if fight.match.paused:
        raise Refusal(f"Match #{fight.match.id} is paused, so it cannot end that way until a GM resumes it.")
    seats = [seat for seat in fight.turns.active(fight.state()) if seat in fight.seats_of(s.user_id)]
    if not seats:
        raise Refusal(f"You have no fighter left in match #{fight.match.id}.")
    return fight, seats


@action
def offer_draw(act: Action, ref: MatchRef, *, answering: bool = False) -> str:
    """Offer a draw, or agree to one. An offer lapses with the next move."""
    fight, mine = _own_fight(act, ref)
    active = fight.turns.active(fight.state())
    if any(not fight.fighters[seat].owner_id for seat in active):
        raise Refusal("The house never agrees to a draw. Fight on, or use /match forfeit.")
    if answering and not any(seat.offers_draw for seat in fight.seats):
        raise Refusal("That offer has lapsed. Make a new one with /match draw.")
    if fight.seats[mine[0]].offers_draw:
        raise Refusal("You have offered a draw already. It stands until the next move.")
    for seat in mine:
        fight.seats[seat].offers_draw = True
    names = listed(fight.name(seat) for seat in mine)
    act.log(say("{} asked for a draw in match #{match}.", names, match=fight.match.id))
    others = {fight.fighters[seat].owner_id or 0 for seat in active if not fight.seats[seat].offers_draw}
    if not others:
        results.finish(act, fight, fight.decided(None, "agreement"))
        return "The draw is agreed."
    fight.save(act)
    act.post(DrawOffer(match_id=fight.match.id, by=names, pings=tuple(sorted(others))), Place.THREAD, fight.match)
    return "You have offered a draw. It stands until the next move."


def _quitting(s: Session, ref: MatchRef) -> tuple[Fight, list[int]]:
    """Return a fight and the seats that a forfeit takes out. If all are the visitor's, one side is left to win."""
    fight, mine = _own_fight(s, ref)
    if len(mine) == len(fight.turns.active(fight.state())):
        mine = [seat for seat in mine if fight.seats[seat].side != fight.seats[mine[-1]].side]
    return fight, mine


@lookup
def forfeiture(s: Session, ref: MatchRef) -> tuple[int, str]:
    """Return the match that the visitor would forfeit, and what that means."""
    fight, mine = _quitting(s, ref)
    return fight.match.id, f"{listed(fight.name(seat) for seat in mine)} will leave {fight.headline}, beaten."


@action
def forfeit(act: Action, match_id: int) -> str:
    """Take the visitor's fighters out of a fight."""
    fight, mine = _quitting(act, match_id)
    summary = say("{} forfeited match #{match}.", listed(fight.name(seat) for seat in mine), match=match_id)
    act.log(summary)
    deadlines.forfeit(act, fight, mine)
    return summary


def _rescue(s: Session, match_id: int, seat: int) -> tuple[Fight, PickField]:
    fight = locating.require_live(locating.named(s, match_id))
    s.require_running()
    calls = fight.turns.reinforcements
    if not calls or seat not in calls.callers(fight.state()) or fight.match.paused:
        raise Refusal("That call for help is no longer open.")
    if any(fight.seats[mine].side != fight.seats[seat].side for mine in fight.seats_of(s.user_id)):
        raise Refusal(f"You are fighting against {fight.name(seat)}, so you cannot also come to their aid.")
    free = [row for row in fighters.owned(s.db, s.league.id, s.user_id) if row not in fight.fighters]
    if not free:
        raise NeedsFighter("You need a fighter who is not in this fight. Try /fighter create.", s.league.id)
    picks = tuple(Pick(str(row.id), row.name) for row in free)
    return fight, PickField("fighter", f"Who comes to help {fight.name(seat)}?"[:45], picks, picks[0].value)


@lookup
def rescuers(s: Session, match_id: int, seat: int) -> Page:
    """Ask which of the visitor's fighters answers a call for help."""
    return Page("Answer the call", (_rescue(s, match_id, seat)[1],))


@action
def come_to_aid(act: Action, match_id: int, seat: int, typed: Answers) -> str:
    """Join a fight on the side of one who called for help."""
    fight, field = _rescue(act, match_id, seat)
    ally, side = act.db.get(Fighter, int(forms.read([field], typed)[field.key])), fight.seats[seat].side
    matches.require_eligible(act, [[ally]])
    fight.add(act, ally, side, agreed=True)
    joined = matches.entrant(act, ally, careers.view(act, ally), side, ())
    fight.bout = replace(fight.bout, entrants=(*fight.bout.entrants, joined))
    fight.match.bout = fight.game.stored_bout.dump_json(fight.bout).decode()
    summary = say("{} answered the call of {} in match #{match}.", ally.name, fight.name(seat), match=match_id)
    act.log(summary)
    arrival, waiting = Deed(kind="join", seat=seat), in_review(act, match_id)
    if waiting and waiting.choice and waiting.seat is not None:
        running.admit(act, fight, arrival, waiting.seat, waiting.choice)
    else:
        running.play(act, fight, arrival)
    return summary


def _last_word(s: Session, match_id: int) -> tuple[Fight, int, Page]:
    fight = locating.named(s, match_id)
    seats = [seat for seat in fight.seats_of(s.user_id) if not fight.seats[seat].had_last_word]
    if fight.match.status is not Phase.DONE or not seats:
        raise Refusal("Each fighter gets one closing post once the fight is over, and you have none left here.")
    post = TextField(POST, "Your closing post", POST_LIMIT, prose=True)
    return fight, seats[0], Page(f"Closing post: {fight.name(seats[0])}", (post,))


@lookup
def last_word_form(s: Session, match_id: int) -> Page:
    """Ask for a closing post."""
    return _last_word(s, match_id)[2]


@action
def have_last_word(act: Action, match_id: int, typed: Answers) -> str:
    """Add a closing post to a finished fight."""
    fight, seat, page = _last_word(act, match_id)
    fight.seats[seat].had_last_word = True
    row = fight.record(act, Deed(kind="note"), speaker=seat, prose=forms.read(page.fields, typed)[POST])
    act.db.save(fight.seats[seat])
    act.post(Story(match_id=match_id, speaker_id=row.speaker_id, prose=row.prose), Place.THREAD, fight.match)
    act.log(say("{} had the last word in match #{match}.", fight.name(seat), match=match_id))
    return "Your closing post is up."
