"""A show on air. Each segment is an action of its own, so that undoing one leaves the others standing."""

from datetime import timedelta

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.league.core.notices import Announcement, RoleplayPost
from bot.league.core.session import Action
from bot.league.core.usecase import action
from bot.league.fights import running
from bot.league.fights.fight import Fight
from bot.league.shows import cards, planning, series
from bot.league.shows.cards import ShowCard, ShowSummary, ShowWords
from bot.store import outbox, shows
from bot.store.actions import Weight
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.sentences import say
from bot.store.shows import Airing, Cue, Segment, Show

LONGEST_WAIT = timedelta(days=7)  # of an agreed match for a show
PATIENCE = timedelta(days=1)  # of a show for a paused match


def _open(act: Action, show: Show) -> None:
    """Fix the card and put it on air. Its matches are ready, but only the show rings their bells."""
    for segment in cards.running_order(act, show):
        if match := act.db.find(Match, segment.match_id):
            match.status, match.billing, match.stage, match.lane = Phase.READY, show.name, show.stage, show.lane
            act.db.save(match)
        if segment.id:
            act.db.save(segment)
        else:
            act.db.add(segment)
    if show.repeat:
        series.plan_next(act, show)
    show.status, show.due_at, show.aired_at = Airing.ON_AIR, None, act.now
    act.db.save(show)
    act.post(ShowCard(show_id=show.id, opening=True), lane=show.lane)


@action
def air(act: Action, ref: str) -> str:
    """Put a show on air now."""
    show = cards.planned(act, ref)
    act.require_running()
    if not cards.running_order(act, show):
        raise Refusal(f"The card of {show.name} is empty. Use /gm show fill, or /gm book with its show option.")
    _open(act, show)
    return act.rule(f"Put {show.name} on air.", posted=False)


def showtime(act: Action, show: Show) -> None:
    """Put a show on air at its time, unless its card is empty."""
    if cards.running_order(act, show):
        act.log(f"{show.name} went on air.", Weight.TIMER)
        _open(act, show)
    elif show.repeat:
        act.log(f"{show.name} waits for its next date, since its card was empty.", Weight.UPKEEP)
        series.skip(act, show)
    else:
        summary = f"{show.name} is cancelled, since its card was empty."
        act.log(summary, Weight.TIMER)
        act.post(Announcement(text=summary), lane=show.lane)
        planning.call_off(act, show)


def _run(act: Action, show: Show, segment: Segment) -> None:
    segment.status = Cue.AIRED
    act.db.save(segment)
    if not (match := act.db.find(Match, segment.match_id)):
        act.log(f"Aired “{cards.item(act, segment).text}” on {show.name}.", Weight.TIMER)
        post = (
            RoleplayPost(roleplay_id=segment.roleplay_id) if segment.roleplay_id else ShowWords(segment_id=segment.id)
        )
        act.post(post, lane=show.lane, pause=act.league.settings.pacing)
        return
    if match.status is not Phase.READY:
        act.log(
            say("{} went on without match #{match}, which came back too late for it.", show.name, match=match.id),
            Weight.TIMER,
        )
        cards.drop(act, segment)
        return
    # A challenge's card is far up the channel by now, and the match must be billed again in its turn.
    outbox.unplace(act.db, outbox.card_key(match.id))
    running.ring_bell(act, Fight(act, match))


def go_on(act: Action, show: Show) -> None:
    """Start the next segment or, once every match is over, close the show."""
    for segment in shows.segments(act.db, show.id):
        if segment.status is Cue.LISTED:
            _run(act, show, segment)
            return
    show.status = Airing.OVER
    act.db.save(show)
    act.log(f"{show.name} went off the air.", Weight.TIMER)
    act.post(ShowSummary(show_id=show.id), Place.RESULTS, lane=show.lane, pause=act.league.settings.pacing)
    for following in shows.unfinished(act.db, show.league_id) if show.repeat else ():
        if following.announced and following.repeat and following.anchor_at == show.anchor_at:
            act.post(ShowCard(show_id=following.id), lane=show.lane)


def put_on_a_house_show(act: Action, match: Match) -> None:
    """Air the agreed matches for which no show has come."""
    if segment := shows.listing_of(act.db, match.id):
        cards.drop(act, segment)
    name = f"House show of {act.today.day} {act.today:%B}"
    act.log(
        say("Put on a house show, since match #{match} had waited {} days.", LONGEST_WAIT.days, match=match.id),
        Weight.TIMER,
    )
    _open(act, act.db.add(Show(league_id=act.league.id, name=name, stage=Stage.HOUSE)))


def hold_show(act: Action, show_id: int) -> None:
    """Keep an undone airing from happening again at once.

    Its show loses its date, or takes its next if it repeats, and its matches wait anew.
    """
    for match_id in shows.overdue(act.db, act.now - LONGEST_WAIT):
        if (match := act.db.get(Match, match_id)).league_id == act.league.id:
            match.created_at = act.now
            act.db.save(match)
    show = act.db.find(Show, show_id)
    if show and show.due_at and show.due_at <= act.now:
        show.due_at = series.next_time(act, show) if show.repeat else None
        act.db.save(show)
    act.post(ShowCard(show_id=show_id), lane=shows.lane_of(show_id))


def hold_segment(act: Action, segment_id: int) -> None:
    """Leave an undone match to the desk, where it is paused, an undone roleplay unaired, and cards correct."""
    segment = act.db.find(Segment, segment_id)
    if segment and segment.status is Cue.LISTED and act.db.get(Show, segment.show_id).status is not Airing.PLANNED:
        match = act.db.find(Match, segment.match_id)
        segment.status = Cue.AIRED if match and match.status is Phase.READY else Cue.DROPPED
        act.db.save(segment)
        return
    for show in shows.unfinished(act.db, act.league.id):
        if show.status is Airing.PLANNED and not outbox.first(act.db, show.lane):
            cards.refresh(act, show)
