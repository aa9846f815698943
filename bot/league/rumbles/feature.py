"""What rumbles add to the league."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_due
from bot.league.rumbles import lobby
from bot.store.rumbles import Rumble

FEATURE = Feature(
    stored=[lobby.RumbleCard],
    timers=[on_due(Rumble, lobby.time_is_up)],
    deadlines={Rumble: ("due_at",)},
    after_undo={Rumble: lobby.hold},
    after_restore=[lobby.call_again],
    fixtures=[lobby.fixtures],
)
