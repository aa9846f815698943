"""What no export may give away."""

from collections.abc import Callable

from bot.league.core.session import Action

WITHDRAWALS: list[Callable[[Action], None]] = []
"""Each takes a league's sealed things out of play, leaving it whole: open orders go, and bids are refunded.

An export runs them in a transaction that it then rolls back.
"""
