"""What fights add to the league: their clock, and their questions for the GM."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_due
from bot.league.fights import challenges, deadlines, departures, first_fights, turn_reviews
from bot.store.matches import Match

FEATURE = Feature(
    stored=[
        challenges.ChallengeReview,
        deadlines.MissedTurn,
        departures.LifeOrDeath,
        turn_reviews.TurnReview,
        first_fights.Arrival,
        first_fights.DebutResult,
    ],
    timers=[on_due(Match, deadlines.time_has_come)],
    deadlines={Match: ("due_at", "deadline", "asked_at", "began_at")},
)
