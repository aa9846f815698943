"""What tournaments add to the league."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_due, on_queried
from bot.league.tournaments import draw, entries, rounds, views
from bot.store import tournaments
from bot.store.matches import Match
from bot.store.tournaments import Contestant, Pairing, Tournament

FEATURE = Feature(
    stored=[draw.SignUpCard, draw.BracketCard],
    timers=[
        on_due(Tournament, entries.sign_up_closes),
        on_queried("pairings", Pairing, tournaments.pairings_due, rounds.attend),
    ],
    deadlines={Tournament: ("due_at",)},
    after_undo={
        Tournament: entries.hold_tournament,
        Contestant: entries.correct_fields,
        Pairing: rounds.hold_pairing,
        Match: rounds.hold_match,
    },
    after_restore=[rounds.call_again],
    fixtures=[views.fixtures],
    stakes=[views.stakes],
    comebacks=[entries.keep_out],
)
