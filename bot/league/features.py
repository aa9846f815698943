"""Every feature of the league. An `Office` loads this list, so all of them run in any program."""

from bot.league import delivery, digest, purge
from bot.league.campaign import feature as campaign
from bot.league.core import petitions
from bot.league.core.feature import WIRING
from bot.league.crowd import feature as crowd
from bot.league.fighters import feature as fighters
from bot.league.fights import feature as fights
from bot.league.gm import feature as gm
from bot.league.moving import feature as moving
from bot.league.players import feature as players
from bot.league.rumbles import feature as rumbles
from bot.league.shows import feature as shows
from bot.league.tournaments import feature as tournaments

FEATURES = (
    petitions.FEATURE,
    fighters.FEATURE,
    fights.FEATURE,
    players.FEATURE,
    gm.FEATURE,
    campaign.FEATURE,
    shows.FEATURE,
    tournaments.FEATURE,
    rumbles.FEATURE,
    crowd.FEATURE,
    moving.FEATURE,
    delivery.FEATURE,
    digest.FEATURE,
    purge.FEATURE,
)

WIRING.add(*FEATURES)
