"""What fighters add to the league: their upkeep."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_due
from bot.league.fighters import careers
from bot.store import timers
from bot.store.fighters import Fighter

FEATURE = Feature(
    timers=[on_due(Fighter, careers.keep_up)],
    standstills=[lambda db, days: timers.shift(db, Fighter, "due_at", days)],
    redaters=[careers.redate],
)
