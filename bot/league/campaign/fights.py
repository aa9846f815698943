"""A week's fights. Each is an ordinary match, and one in which nobody is asked for orders is fought without a post."""

from collections import defaultdict
from collections.abc import Sequence

from bot.engine.names import counted
from bot.engine.story import Passage
from bot.games.schools.campaign.world import Fixture, Theme, World
from bot.games.schools.ground import ARENA, TYPES
from bot.league.campaign import weeks
from bot.league.campaign.countdown import Countdown
from bot.league.campaign.realm import matches_of
from bot.league.core.notices import MatchCard, Memorial, ResultCard, Story, TurnCall
from bot.league.core.session import Action, Session
from bot.league.fights import matches, running
from bot.league.fights.fight import Fight
from bot.league.fights.match_types import Terms
from bot.league.fights.matches import Card
from bot.store import campaign
from bot.store.actions import Weight
from bot.store.campaign import FixtureRow, Week
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase
from bot.store.sentences import say

MOST_AT_ONCE = 8  # fighters, in a match that is fought in one action
_TELLING = [kind.__name__ for kind in (MatchCard, Story, TurnCall, ResultCard, Memorial)]


def unfinished(s: Session, week: Week) -> list[Match]:
    """Return the matches that a week is waiting for."""
    return [match for match in matches_of(s, week) if not match.over]


def _gone_silent(act: Action, week: Week) -> set[int | None]:
    """Return the players who missed a prompt this week, and so fight the rest of it on standing orders."""
    cards = [Card(act, match) for match in matches_of(act, week)]
    return {
        row.owner_id for card in cards for seat, row in zip(card.seats, card.fighters, strict=True) if seat.on_defaults
    }


def stage(act: Action, week: Week, world: World, fixtures: Sequence[Fixture]) -> None:
    """Make the matches of some fixtures. Those that a player will direct go to the bell."""
    silent, live = _gone_silent(act, week), 0
    asking = world.settings.fight_orders == "live" and act.now < week.deadline
    for fixture in fixtures:
        card = matches.create(
            act,
            Terms(next(kind for kind in TYPES if kind.key == fixture.type)),
            [[act.db.get(Fighter, key) for key in side] for side in fixture.sides],
            status=Phase.READY,
            billing=f"Week {week.number}",
            lane=weeks.lane(act),
            scene=fixture.ground.model_dump_json() if fixture.ground else None,
        )
        row = FixtureRow(
            league_id=week.league_id, week_id=week.id, match_id=card.match.id, hex=fixture.at, round=fixture.round
        )
        act.db.add(row)
        for seat, fighter in zip(card.seats, card.fighters, strict=True):
            seat.on_defaults = bool(fighter.owner_id) and (not asking or fighter.owner_id in silent)
        card.save(act)
        if asking and set(card.owner_ids) - silent:
            matches.send_to_the_bell(act, card)
            live += 1
    act.db.save(week)
    drawn = counted(len(fixtures), "fight")
    last = fixtures[-1]
    of_round = f", round {last.round}" if world.theme is Theme.DUELS and last.type == ARENA.key else ""
    act.log(f"Drew up {drawn} for week {week.number}{of_round}.", Weight.TIMER)
    if live:
        text = f"Week {week.number}{of_round}: {counted(live, 'fight')} to direct, by button or with /act."
        act.post(Countdown.of(week, text))


class _Unwatched(Fight):
    """A fight whose story is worded only when somebody asks to read it."""

    def passages(self) -> dict[int, Sequence[Passage]]:
        return defaultdict(tuple)


def _is_unwatched(match: Match) -> bool:
    """Tell a match that has no timer of its own, so that the week's moves it on."""
    return match.status in (Phase.READY, Phase.LIVE) and not match.due_at and not match.paused


def unwatched(s: Session, week: Week) -> Match | None:
    """Return a match that is to be fought without a post."""
    return next(filter(_is_unwatched, matches_of(s, week)), None)


def fight_unwatched(act: Action, week: Week, match: Match) -> None:
    """Run a match to its end, or a crowded one a stretch further.

    The chronicle leads to it, and a bare /gm undo passes over it to the whole week.
    """
    fight, begun = _Unwatched(act, match), match.status is Phase.LIVE
    if begun:
        for seat in fight.seats:
            seat.on_defaults = True
        running.go_on(act, fight)
    else:
        running.ring_bell(act, fight, at_once=len(fight.seats) <= MOST_AT_ONCE)
    if not match.over:
        match.due_at = None
        act.db.save(match)
    campaign.hush(act.db, week.league_id, act.entry.id, _TELLING, match.id)
    if begun and not match.over:
        act.log(say("Match #{match} went on by standing orders.", match=match.id), Weight.UPKEEP)
    else:
        act.entry.weight = Weight.TIMER


def hurry(act: Action, week: Week) -> None:
    """Finish every fight of the week on standing orders, paused or not."""
    week.deadline, week.due_at = act.now, None
    act.db.save(week)
    for match in unfinished(act, week):
        card = Card(act, match)
        for seat in card.seats:
            seat.on_defaults = True
        watched = match.status is Phase.LIVE and not _is_unwatched(match)
        match.paused, match.due_at = False, act.now if watched else None
        card.save(act)
