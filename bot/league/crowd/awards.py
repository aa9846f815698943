"""A season's awards, each drawn from the record. One that nobody earned is not given."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.engine.names import counted
from bot.league.core.session import Session
from bot.league.crowd import points, tipsters
from bot.league.crowd.points import Tally
from bot.league.fights import results
from bot.league.fights.fight import Fight
from bot.league.fights.matches import Card
from bot.store import seasons
from bot.store.fighters import Fighter
from bot.store.matches import Match, Result
from bot.store.seasons import Fought, Honour, Laurel, Season

SHORTLIST = 5
SHORTEST_STREAK = 2
FOUNDING_DAYS = timedelta(days=7)  # whoever fought in a league's first week was never new to it


def _fight(s: Session, fought: Sequence[Fought], table: Mapping[int, Tally]) -> Laurel | None:
    """Of the matches with most at stake, by title and then by their fighters' places, take the most eventful."""
    place = {fighter_id: number for number, fighter_id in enumerate(table)}

    def billing(match: Fought) -> tuple[bool, float]:
        places = [place.get(each.fighter_id, len(place)) for each in match.showings]
        return not match.for_a_title, sum(places) / len(places)

    fights = [Fight(s, s.db.get(Match, each.match_id)) for each in sorted(fought, key=billing)[:SHORTLIST]]
    if not (best := max(fights, key=lambda fight: len(fight.events()) / len(fight.seats), default=None)):
        return None
    return Laurel(kind=Honour.FIGHT, holder=best.headline, detail=results.verdict(best.match), match_id=best.match.id)


def _gap(match: Fought) -> float:
    """Return how far below a player's fighter the lone fighter who beat them stood at the bell."""
    if len(match.showings) != 2 or any(each.of_the_house for each in match.showings):
        return 0
    scores = {each.result: each.score_before for each in match.showings}
    return scores[Result.LOSS] - scores[Result.WIN] if scores.keys() == {Result.WIN, Result.LOSS} else 0


def _upset(s: Session, fought: Sequence[Fought]) -> Laurel | None:
    biggest = max(fought, key=_gap, default=None)
    if not biggest or _gap(biggest) <= 0:
        return None
    card = Card(s, s.db.get(Match, biggest.match_id))
    winner, loser = card.side_names[:: -1 if card.match.winner else 1]
    who = next(each.fighter_id for each in biggest.showings if each.result is Result.WIN)
    return Laurel(kind=Honour.UPSET, holder=winner, fighter_id=who, detail=f"Beat {loser}", match_id=biggest.match_id)


def _streak(s: Session, table: Mapping[int, Tally]) -> Laurel | None:
    best = max(table, key=lambda each: table[each].best_run, default=None)
    if not best or (run := table[best].best_run) < SHORTEST_STREAK:
        return None
    name = s.db.get(Fighter, best).name
    return Laurel(kind=Honour.STREAK, holder=name, fighter_id=best, detail=f"{run} wins in a row")


def _newcomer(s: Session, season: Season, table: Mapping[int, Tally]) -> Laurel | None:
    for fighter_id, tally in table.items():
        if tally.points and tally.debut - seasons.first_result(s.db, s.league.id) >= FOUNDING_DAYS:
            fighter = s.db.get(Fighter, fighter_id)
            if fighter.record.fights == seasons.results_since(s.db, fighter_id, season):
                detail = f"{tally.record} since their debut"
                return Laurel(kind=Honour.NEWCOMER, holder=fighter.name, fighter_id=fighter_id, detail=detail)
    return None


def _tipster(s: Session, season: Season) -> Laurel | None:
    if not (rows := tipsters.table(s, season.span)) or not (best := rows[0]).points:
        return None
    detail = f"{counted(best.points, 'point')}, {best.record}"
    return Laurel(kind=Honour.TIPSTER, owner_id=best.user_id, owner_name=best.name, detail=detail)


def earned(s: Session, season: Season) -> list[Laurel]:
    """Return the awards of a season."""
    fought = seasons.fought(s.db, season.league_id, season.span)
    table = points.tallies(fought)
    found = (_fight(s, fought, table), _upset(s, fought), _streak(s, table), _newcomer(s, season, table))
    return list(filter(None, (*found, _tipster(s, season))))
