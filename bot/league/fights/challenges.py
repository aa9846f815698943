"""Challenges and lobbies: proposing a match, and getting everyone's consent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.forms import Answers, Pick, PickField
from bot.engine.names import listed
from bot.league.core import petitions, rates
from bot.league.core.notices import MatchCard
from bot.league.core.petitions import Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding
from bot.league.fighters.finding import FighterRef
from bot.league.fights import booking, first_fights, line_ups, match_types, matches, places
from bot.league.fights.match_types import Sides, Terms
from bot.league.fights.matches import Card, Careers
from bot.league.fights.places import Here
from bot.store import fighters
from bot.store import matches as stored
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined, say

MOST_OPEN = 10


@dataclass(frozen=True, slots=True)
class Challenge:
    """A challenge as it was typed."""

    opponent: FighterRef = None
    fighter: FighterRef = None
    type: str = ""
    partner: str = ""
    opponent_partner: str = ""
    title: str = ""
    minutes: int | None = None
    others: str = ""  # each on a side of their own
    here: Here | None = None  # to fight where it was typed


class ChallengeReview(Petition):
    """An agreed match that awaits the GM."""

    def question(self, s: Session, row: PetitionRow) -> Question:
        card = Card(s, s.db.get(Match, row.match_id))
        return Question(say("{} is agreed ({}, match #{match}).", card.headline, card.kind.label, match=card.match.id))

    def outcome(self, _s: Session, row: PetitionRow, verdict: str) -> str:
        return say("Match #{match} is {}.", "approved" if verdict == "approve" else "turned down", match=row.match_id)

    def apply(self, act: Action, row: PetitionRow, verdict: str, _answers: Answers) -> None:
        match = act.db.get(Match, row.match_id)
        if verdict == "approve":
            matches.send_to_the_bell(act, Card(act, match))
        else:
            matches.cancel(act, match, "The GM turned it down.")


def _line_up(s: Session, mine: Fighter, typed: Challenge) -> tuple[Terms, list[list[Fighter]]]:
    """Read who meets whom, and on what terms. A team meets the challenger's own, unless each fights alone."""
    theirs = finding.fighter_or_team(s, typed.opponent) if typed.opponent else []
    team = theirs[0].team if theirs[1:] else ""
    if mine in theirs:
        problem = f"is one of {team}" if team else "cannot fight alone"
        raise Refusal(f"{mine.name} {problem}. Name another opponent, or leave it open to anyone.")
    others = booking.each_alone(s, typed.others)
    if team and (match_types.fight_type(s, typed.type, ()).free_for_all if typed.type else others):
        team, others = "", [[theirs.pop()], *others]
    elif others and not theirs:
        theirs = others.pop(0)
    ours = [mine, finding.fighter(s, typed.partner)] if typed.partner else [mine]
    if typed.opponent_partner:
        second = finding.fighter(s, typed.opponent_partner)
        theirs += [] if team and second in theirs else [second]
    sizes = [len(ours), max(len(theirs), 1 + bool(typed.opponent_partner)), *map(len, others)]
    wanted, named = match_types.terms(s, typed.type, sizes, typed.minutes, typed.title), [ours, theirs, *others]
    return wanted, match_types.with_partners(
        s, wanted.kind, named, paired=[0] if team and not wanted.kind.uneven else []
    )


def _require_room(s: Session, sides: Sides) -> None:
    """Refuse one challenge too many, or a repeat of one that is open. Only players can agree to two fights at once."""
    if stored.open_challenges(s.db, s.league.id, s.user_id) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} challenges open or under way, which is the limit. Finish one first.")
    waiting = [Card(s, match) for match in stored.challenges_of(s.db, s.league.id, sides[0][0].id)]
    for card in (card for card in waiting if card.sides in (sides, sides[::-1])):
        if card.match.status is not Phase.LIVE or len(card.owner_ids) == 1:
            raise Refusal(f"{card.headline} is already {card.match.status}, as match #{card.match.id}. See that first.")


def propose(act: Action, typed: Challenge, *, debut: bool = False) -> str:
    """Do what `issue` does, within an action."""
    mine = finding.own(act, typed.fighter)
    act.require_running()
    if act.league.settings.challenges == "off":
        raise Refusal(f"{act.league.name} takes no challenges: its GM books the matches.")
    wanted, sides = _line_up(act, mine, typed)
    line_ups.require_fair(act, wanted, sides)
    _require_room(act, sides)
    lobby = wanted.kind.most > 2 and (wanted.kind.sides[1] > 2 or bool(match_types.misfit(wanted.kind, sides)))
    card = matches.create(act, wanted, sides, lobby=lobby and not wanted.title)
    if debut:
        first_fights.mark(act, card.match, mine)
    if not card.match.lobby and all(sides):
        line_ups.require_even(card)
    if typed.here:
        places.settle(act, card.match, typed.here)
    card.match.due_at = act.now + timedelta(hours=act.league.settings.challenge_hours)
    viewed = matches.careers_of(act, card.fighters)
    for seat, fighter in zip(card.seats, card.fighters, strict=True):
        seat.agreed, seat.named = fighter.owner_id in (act.user_id, None), True
        seat.shown = card.game.condition(viewed[fighter.id])
    act.visit.office.meters.spend(rates.USER_CHALLENGES, act.user_id, act.now)
    act.visit.office.meters.spend(rates.GUILD_MATCHES, act.league.row.guild_id, act.now)
    act.log(say("Proposed {} (match #{match}).", card.headline, match=card.match.id))
    for owner_id in _awaited(card):
        act.notify(owner_id, say("You are challenged: {} (match #{match}).", card.headline, match=card.match.id))
    return _proceed(act, card, viewed=viewed)


@action
def issue(act: Action, typed: Challenge) -> str:
    """Propose a match. Return what happens next."""
    return propose(act, typed)


@action
def fight_now(act: Action, fighter_id: int) -> str:
    """Give a newcomer a first fight: with one of the gentler of the house or, with the house off, with anyone."""
    mine = finding.own(act, fighter_id)
    if mine.fights or matches.engagements(act, mine):
        raise Refusal(f"{mine.name} has a first match already. Pick the next opponent with /challenge.")
    return propose(act, Challenge(first_fights.opponent(act, mine), mine.id), debut=True)


def _awaited(card: Card) -> dict[int, list[str]]:
    """Return the names of the fighters who have yet to agree, by owner."""
    awaited: dict[int, list[str]] = {}
    for seat, fighter in zip(card.seats, card.fighters, strict=True):
        if not seat.agreed and fighter.owner_id:
            awaited.setdefault(fighter.owner_id, []).append(fighter.name)
    return awaited


def _awaited_names(card: Card) -> str:
    return listed(name for names in _awaited(card).values() for name in names)


def _is_closed(card: Card, *, start: bool = False) -> bool:
    """Say whether a line-up is complete, and waits for nobody else to join."""
    closed = start or not card.match.lobby or len(card.seats) == card.kind.most
    return closed and not match_types.misfit(card.kind, card.sides)


def _go_on_without(act: Action, card: Card, leaving: Mapping[int, str]) -> str:
    """Keep a lobby open that loses someone, since it is no longer what its host would have started."""
    card, news = line_ups.send_away(act, card, leaving)
    return joined(" ", (news, _proceed(act, card)))


def _proceed(act: Action, card: Card, *, start: bool = False, viewed: Careers | None = None) -> str:
    """Move an agreed and complete match on, as the league's setting says. Return what happens next."""
    if leaving := line_ups.dropping_out(act, card):
        return _go_on_without(act, card, leaving)
    match, mode = card.match, act.league.settings.challenges
    if _awaited(card) or not _is_closed(card, start=start):
        wanted = "others to step up" if match_types.misfit(card.kind, card.sides) else "more to join, or for Start"
        reply = say("Match #{match} now waits for {}.", _awaited_names(card) or wanted, match=match.id)
    else:
        line_ups.require_even(card)
        matches.require_eligible(act, card.sides, viewed=viewed)
        if mode in ("instant", "off"):
            matches.send_to_the_bell(act, card)
            return f"It's on: {card.headline}."
        match.status, match.due_at = Phase.REVIEW if mode == "review" else Phase.BOOKED, None
        reply = f"{card.headline} is agreed, and waits for {'a GM' if mode == 'review' else 'the next show'}."
    card.save(act)
    act.post(MatchCard(match_id=match.id), Place.CHANNEL, match)
    if match.status is Phase.REVIEW:
        petitions.file(act, ChallengeReview(), match=match)
    return reply


def _proposed(s: Session, match_id: int) -> Card:
    match = s.record(Match, match_id)
    if match.status is Phase.CANCELLED:
        raise Refusal(f"That challenge is off. {match.remark} Make a new one with /challenge.")
    if match.status is not Phase.PROPOSED:
        raise Refusal(f"That challenge has already been accepted. See /match view {match.id}.")
    return Card(s, match)


def _entry_form(s: Session, card: Card) -> list[PickField]:
    """Return which fighter the visitor could enter and on which side, or refuse if they cannot."""
    sides = line_ups.open_sides(card)
    if not sides or (not card.match.lobby and card.match.maker_id == s.user_id):
        waiting_for = _awaited_names(card) or "another player"
        raise Refusal(f"This one is not yours to accept: it waits for {waiting_for}.")
    owned = fighters.owned(s.db, s.league.id, s.user_id)
    free = [fighter for fighter in owned if fighter not in card.fighters]
    if not owned:
        raise finding.NeedsFighter("You need a fighter first. Try /fighter create.", s.league.id)
    if not free:
        raise Refusal("You are already in this one.")
    names = [*(listed(fighter.name for fighter in side) for side in card.sides), ""]
    places = tuple(Pick(str(side), f"With {names[side]}" if names[side] else "Against them") for side in sides)
    return [
        PickField("fighter", "Who steps up?", tuple(Pick(str(row.id), row.name) for row in free), str(free[0].id)),
        PickField("side", "On which side?", places[:1] if card.kind.per_side[1] == 1 else places, str(sides[0])),
    ]


@lookup
def entry_choices(s: Session, match_id: int) -> Sequence[PickField]:
    """Return what the visitor must choose in order to accept or join, which is often nothing."""
    card = _proposed(s, match_id)
    return [] if s.user_id in _awaited(card) else [field for field in _entry_form(s, card) if len(field.picks) > 1]


def _seat(act: Action, card: Card, fighter: Fighter, side: int) -> str:
    """Enter a fighter. Return what happens next."""
    was_real, leaving = not card.exhibition, line_ups.dropping_out(act, card)
    seated = zip(card.seats, card.fighters, strict=True)
    foes = {row.owner_id for seat, row in seated if seat.side != side and row.id not in leaving}
    card.add(act, fighter, side, agreed=True)
    card.seats[-1].shown = card.game.condition(careers.view(act, fighter))
    if was_real and card.exhibition and len(card.owner_ids) > 1:
        raise Refusal("You are on another side already, and that would make it an exhibition for everyone.")
    card, news = line_ups.send_away(act, card, leaving)
    line_ups.require_fair(act, Terms(card.kind, title=card.title), card.sides)
    act.log(say("Entered {} in match #{match}.", fighter.name, match=card.match.id))
    if card.match.lobby and not card.kind.all_comers and fighter.owner_id and foes - {None, fighter.owner_id}:
        matches.ask_again(
            act, card, range(len(card.sides)), f"{fighter.name} has joined, and it is now {card.headline}."
        )
    return joined(" ", (news, _proceed(act, card)))


def _agree(act: Action, card: Card) -> None:
    for number in card.seats_of(act.user_id):
        card.seats[number].agreed = True


@lookup
def changes(s: Session, match_id: int) -> list[str]:
    """List the fighters whose condition is no longer what the challenge's card showed.

    Refuse instead if accepting would then be refused for a fighter who cannot fight.
    """
    card = _proposed(s, match_id)
    conditions, leaving = map(card.game.condition, careers.view_all(s, card.fighters)), line_ups.dropping_out(s, card)
    seated = (each for each in zip(card.seats, card.fighters, conditions, strict=True) if each[1].id not in leaving)
    changed = [f"{row.name}: {now} (was {seat.shown})" for seat, row, now in seated if seat.shown not in ("", now)]
    awaited = _awaited(card).keys()
    if changed and (s.user_id not in awaited or (len(awaited) == 1 and _is_closed(card))):
        matches.require_eligible(s, [[row for row in side if row.id not in leaving] for side in card.sides])
    return changed


@action
def accept(act: Action, match_id: int, typed: Answers) -> str:
    """Agree for the visitor's fighters who were named, or else enter one. Return what happens next."""
    card = _proposed(act, match_id)
    act.require_running()
    if act.user_id not in _awaited(card):
        answers = forms.read(_entry_form(act, card), typed)
        return _seat(act, card, act.db.get(Fighter, int(answers["fighter"])), int(answers["side"]))
    _agree(act, card)
    act.log(say("Accepted {} (match #{match}).", card.headline, match=match_id))
    return _proceed(act, card)


def _hosted(s: Session, match_id: int, doing: str) -> Card:
    card = _proposed(s, match_id)
    if card.match.maker_id != s.user_id:
        raise Refusal(f"Only {card.fighters[0].name}, who made the challenge, can {doing}.")
    return card


@action
def add_house_fighter(act: Action, match_id: int) -> str:
    """Fill the emptiest place in a lobby from the house."""
    card = _hosted(act, match_id, "add fighters to it")
    act.require_running()
    _agree(act, card)
    idle = [
        row for row in fighters.roster(act.db, act.league.id) if row.kind is Kind.HOUSE and row not in card.fighters
    ]
    if not idle or not line_ups.open_sides(card):
        raise Refusal("There is no house fighter left to add, or no room for one.")
    return _seat(act, card, min(idle, key=lambda row: row.id), line_ups.open_sides(card)[0])


@action
def start(act: Action, match_id: int) -> str:
    """Close a lobby and fight with those who are in it."""
    card = _hosted(act, match_id, "start it")
    act.require_running()
    _agree(act, card)
    if leaving := line_ups.dropping_out(act, card):
        return _go_on_without(act, card, leaving)
    if problem := match_types.misfit(card.kind, card.sides):
        raise Refusal(f"{problem} Wait for more to join, or add house fighters.")
    if waiting_for := _awaited_names(card):
        raise Refusal(f"It still waits for {waiting_for} to accept.")
    act.log(say("Started match #{match}.", match=match_id))
    return _proceed(act, card, start=True)


@action
def decline(act: Action, match_id: int) -> str:
    """Turn a challenge down, which calls it off, or leave a lobby that one had only joined."""
    card = _proposed(act, match_id)
    mine = card.seats_of(act.user_id)
    if card.match.maker_id == act.user_id:
        raise Refusal("This is your own challenge. Press Withdraw to take it back.")
    if not mine:
        raise Refusal(f"You have no fighter in {card.headline}, so there is nothing for you to decline.")
    named = not card.match.lobby or any(card.seats[number].named for number in mine)
    verb = "declined" if named else "left"
    summary = f"{listed(card.fighters[number].name for number in mine)} {verb}."
    act.log(say("{} {} (match #{match}).", verb.capitalize(), card.headline, match=match_id))
    act.notify(card.match.maker_id, say("{}: {}", card.headline, summary))
    if named:
        matches.cancel(act, card.match, summary)
        return summary
    _proceed(act, matches.unseat(act, card, [card.fighters[number] for number in mine]))
    return summary


@action
def withdraw(act: Action, match_id: int) -> str:
    """Take one's own challenge back."""
    card = _hosted(act, match_id, "withdraw it")
    act.log(say("Withdrew {} (match #{match}).", card.headline, match=match_id))
    matches.cancel(act, card.match, "It was withdrawn.")
    return "Your challenge is withdrawn."
