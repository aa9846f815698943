"""What shows add to the league."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_due, on_queried
from bot.league.shows import airing, cards, fight_night, main_events
from bot.store import shows, timers
from bot.store.matches import Match, Phase
from bot.store.shows import Airing, Segment, Show

FEATURE = Feature(
    stored=[cards.ShowCard, cards.ShowSummary, cards.ShowWords, fight_night.FightNightCall],
    timers=[
        on_queried(
            "fight nights",
            Show,
            lambda db, now, among: shows.undrawn(db, now + fight_night.NOTICE, among),
            fight_night.draw_up,
        ),
        on_queried("main events", Show, shows.without_a_main_event, main_events.name),
        on_due(Show, fight_night.showtime),
        on_queried(
            "segments", Show, lambda db, now, among: shows.able_to_go_on(db, now - airing.PATIENCE, among), airing.go_on
        ),
        on_queried(
            "house shows",
            Match,
            lambda db, now, among: shows.overdue(db, now - airing.LONGEST_WAIT, among),
            airing.put_on_a_house_show,
        ),
    ],
    standstills=[
        lambda db, days: timers.shift(db, Show, "due_at", days),
        lambda db, days: timers.shift(db, Show, "aired_at", days, Airing.ON_AIR),
        lambda db, days: timers.shift(db, Match, "created_at", days, Phase.BOOKED),
    ],
    after_undo={Show: fight_night.hold_show, Segment: airing.hold_segment},
    fixtures=[cards.fixtures],
)
