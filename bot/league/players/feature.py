"""What players' affairs add to the league: their questions for the GM and for each other."""

from bot.league.core.feature import Feature
from bot.league.players import creation, membership, rebuilds, roleplay, shop, teams

FEATURE = Feature(
    stored=[
        creation.NewFighter,
        roleplay.RoleplayVerdict,
        shop.OfferRequest,
        shop.SealedRequest,
        teams.TeamInvitation,
        membership.StableQuestion,
    ],
    timers=[rebuilds.TIMER],
    redactions=[shop.drop_sealed_requests],
)
