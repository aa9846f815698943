"""What moving in adds to the league: claims to fighters who came with no player."""

from bot.league.core.feature import Feature
from bot.league.moving.claims import Claim

FEATURE = Feature(stored=[Claim])
