"""A show's card: what is on it, in what order, and how it is looked up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.engine.names import counted, find, listed
from bot.league import suggestions
from bot.league.core.notices import MatchCard, Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.usecase import lookup
from bot.league.fights import results
from bot.league.fights.matches import Card
from bot.league.suggestions import Suggestions
from bot.store import matches, outbox, roleplays, seasons, shows
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.posts import Subject
from bot.store.roleplays import Roleplay
from bot.store.rows import Db
from bot.store.seasons import Season
from bot.store.shows import Airing, Cue, Part, Segment, Show
from bot.store.titles import Title

MOST_SEGMENTS = 25
OFFERED_ROLEPLAYS = timedelta(days=28)


class ShowCard(Notice):
    """A show that has a date. Later ones edit the first, but a `drawn` or `opening` one takes its place."""

    show_id: int
    opening: bool = False
    drawn: bool = False  # a fight night has just booked itself

    def standing(self, db: Db, /) -> Standing:
        subjects: list[Subject] = [(Show, self.show_id)]
        show = db.find(Show, self.show_id)
        if show and show.status is Airing.PLANNED:  # any match that is agreed may join its card
            subjects += [
                (Segment, None),
                (Match, None),
                (Fighter, None),
                (Title, None),
                (Season, None),
                (LeagueRow, None),
                (SettingRow, None),  # one names the world, which names the types of fight
            ]
        else:  # an undo can still take a segment off it, or bring back a match that was called off
            segments = shows.segments(db, self.show_id)
            subjects += [(Title, None), *((Segment, each.id) for each in segments)]
            if show and show.status is not Airing.ON_AIR:
                subjects += [(Match, each.match_id) for each in segments if each.match_id]
        return Standing(subjects, self, waiting=bool(show and show.status in (Airing.PLANNED, Airing.ON_AIR)))


class ShowWords(Notice):
    """A segment in the GM's own words."""

    segment_id: int


class ShowSummary(Notice):
    """What happened on a show."""

    show_id: int

    def standing(self, db: Db, /) -> Standing:
        return Standing([(Match, each.match_id) for each in shows.segments(db, self.show_id) if each.match_id], self)


@dataclass(frozen=True, slots=True)
class Item:
    """One line of a card. It has a match unless it is only words, and `outcome` says how that has gone."""

    text: str
    match: Match | None = None
    terms: str = ""
    title: str = ""
    outcome: str = ""
    floating: bool = False  # an agreed match, which joins whichever show airs next


@dataclass(frozen=True, slots=True)
class ShowView:
    """A show with its running order."""

    show: Show
    items: Sequence[Item]
    owner_ids: Sequence[int]
    closes: str = ""  # the season whose last fight night it is
    paused: bool = False  # its league is


def planned(s: Session, ref: str | int) -> Show:
    """Find a show that has yet to air, for a GM: the one that is named, or else the only one."""
    show = s.record(Show, ref) if isinstance(ref, int) else None
    s.require_gm()
    if not show:
        coming = shows.unfinished(s.db, s.league.id)
        names = [each.name for each in coming if each.status is Airing.PLANNED]
        if not ref and len(names) != 1:
            which = f"Which show do you mean: {listed(names, 'or')}? Name it with the show option."
            raise Refusal(which if names else "No show is planned. Make one with /gm show create.")
        advice = "" if coming else "Make one with /gm show create."
        show = find(str(ref) or names[0], {each.name: each for each in coming}, "coming show", advice)
    if show.status is not Airing.PLANNED:
        advice = " To stop one of its matches, use /gm turn void." if show.status is Airing.ON_AIR else ""
        raise Refusal(f"{show.name} is {show.status}.{advice}")
    return show


def running_order(s: Session, show: Show) -> list[Segment]:
    """Return a card. Until it airs, the matches that wait for a show lead it, as segments that are not yet stored."""
    stored = shows.segments(s.db, show.id)
    waiting = shows.waiting(s.db, show) if show.status is Airing.PLANNED else []
    opening = [each for each in stored if each.part is Part.OPENING]
    top = min((each.position for each in stored if not each.part), default=0) - len(waiting)
    floating = (
        Segment(league_id=show.league_id, show_id=show.id, match_id=match.id, position=top + number)
        for number, match in enumerate(waiting)
    )
    return [*opening, *floating, *stored[len(opening) :]]


def position_for(s: Session, show: Show, place: int | None) -> float:
    """Return the position that puts a segment at a place on the card, counted from 1, or else last.

    It never comes before the opening or after the close.
    """
    order = running_order(s, show)
    if len(order) >= MOST_SEGMENTS:
        raise Refusal(f"A card holds up to {MOST_SEGMENTS} segments. Remove one, or make another show.")
    if place is not None and not 1 <= place <= len(order) + 1:
        raise Refusal(f"The position must be from 1 to {len(order) + 1}.")
    positions = [segment.position for segment in order if not segment.part]
    edges = [min(positions, default=0) - 2, *positions, max(positions, default=0) + 2]
    index = len(positions) if place is None else sum(not segment.part for segment in order[: place - 1])
    return (edges[index] + edges[index + 1]) / 2


def refresh(act: Action, show: Show) -> None:
    """Bring a show's public card up to date. One with no date is the GM's own business."""
    if show.announced or outbox.placement(act.db, show.lane):
        act.post(ShowCard(show_id=show.id), lane=show.lane)


def bill(act: Action, match: Match, show: Show | None) -> None:
    """Have a match wait for this show, or for whichever comes next."""
    match.status, match.due_at = Phase.BOOKED, None
    match.billing, match.stage = (show.name, show.stage) if show else ("", None)
    act.db.save(match)
    if outbox.placement(act.db, outbox.card_key(match.id)):
        act.post(MatchCard(match_id=match.id), Place.CHANNEL, match)


def put_on(act: Action, show: Show, piece: Match | Roleplay, position: float) -> Segment:
    """Put a match or a roleplay on a card."""
    segment = Segment(league_id=show.league_id, show_id=show.id, position=position)
    if isinstance(piece, Match):
        segment.match_id = piece.id
        bill(act, piece, show)
    else:
        segment.roleplay_id = piece.id
    return act.db.add(segment)


def drop(act: Action, segment: Segment) -> None:
    """Take a segment off its card."""
    segment.status = Cue.DROPPED
    if segment.id:
        act.db.save(segment)
    else:
        act.db.add(segment)


def item(s: Session, segment: Segment) -> Item:
    """Describe a segment. A GM's words are kept for the night."""
    if segment.prose:
        return Item(segment.billing or (f"The {segment.part}" if segment.part else "A word from the office"))
    if not (match := s.db.find(Match, segment.match_id)):
        post = s.db.get(Roleplay, segment.roleplay_id)
        name, target = s.db.get(Fighter, post.fighter_id).name, s.db.find(Fighter, post.target_id)
        return Item(f"{name} calls out {target.name}" if target else f"A word from {name}")
    card = Card(s, match)
    unfought = "was called off" if match.over else "is still to be settled"
    outcome = results.verdict(card.match) if match.status is Phase.DONE else f"{card.headline} {unfought}."
    terms = "" if card.kind.key == card.game.fights.types[0].key else card.kind.label
    title = card.title.name if card.title else ""
    return Item(card.headline, match, terms, title, outcome, floating=not segment.id)


def closes(s: Session, show: Show) -> str:
    """Name the season of which a coming fight night is the last, if there is one."""
    season = seasons.running(s.db, s.league.id) if show.books_itself else None
    if not (season and season.next_at and show.due_at):
        return ""
    return season.name if timedelta() < s.league.real_time(season.next_at) - show.due_at <= timedelta(weeks=1) else ""


def view(s: Session, show: Show) -> ShowView:
    """Describe a show as it stands."""
    items = [item(s, segment) for segment in running_order(s, show)]
    owners = (owner for each in items if each.match for owner in Card(s, each.match).owner_ids)
    return ShowView(show, items, list(dict.fromkeys(owners)), closes(s, show), bool(s.league.row.paused_at))


@lookup
def view_of(s: Session, show_id: int) -> ShowView:
    """Show a card, which anyone may see."""
    return view(s, s.record(Show, show_id))


@lookup
def show_names(s: Session, typed: str) -> Suggestions:
    """Offer the shows that are planned."""
    s.require_gm()
    coming = shows.unfinished(s.db, s.league.id)
    return suggestions.plain(typed, (show.name for show in coming if show.status is Airing.PLANNED))


@lookup
def segment_numbers(s: Session, show: str, typed: str) -> Suggestions:
    """Offer what is on a card."""
    items = enumerate(view(s, planned(s, show)).items, 1)
    return suggestions.narrowed(typed, ((f"{place}. {each.text}", str(place)) for place, each in items))


@lookup
def match_numbers(s: Session, typed: str) -> Suggestions:
    """Offer the matches that could be put on a card."""
    s.require_gm()
    agreed = (each for each in matches.unfinished(s.db, s.league.id) if each.status in (Phase.BOOKED, Phase.REVIEW))
    return suggestions.narrowed(typed, ((f"#{each.id} {Card(s, each).headline}", str(each.id)) for each in agreed))


@lookup
def roleplay_numbers(s: Session, typed: str) -> Suggestions:
    """Offer recent roleplays, the latest first."""
    s.require_gm()
    recent = reversed(roleplays.since(s.db, s.league.id, s.now - OFFERED_ROLEPLAYS))
    labels = ((s.db.get(Fighter, post.fighter_id).name, " ".join(post.prose[:80].split()), post.id) for post in recent)
    return suggestions.narrowed(typed, ((f"{name}: {words}", f"#{number}") for name, words, number in labels))


def fixtures(s: Session) -> Iterator[tuple[str, datetime | None]]:
    """List the shows that are on air or have a date."""
    for show in shows.unfinished(s.db, s.league.id):
        if show.status is Airing.ON_AIR:
            yield f"{show.name} is on air", None
        elif show.due_at:
            bouts = [each.text for each in view(s, show).items if each.match]
            under = f", and {counted(len(bouts) - 1, 'more match', 'more matches')}" if bouts[1:] else ""
            yield f"{show.name}: {bouts[-1]}{under}" if bouts else show.name, show.due_at
