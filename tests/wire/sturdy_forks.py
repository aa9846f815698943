"""Loaded into the soak's fork server, which would otherwise end when a bot is killed in the middle of asking it."""

import errno
from multiprocessing import reduction

_receive = reduction.recvfds


def _receive_or_skip(*args):
    try:
        return _receive(*args)
    except (EOFError, ConnectionError):
        raise OSError(errno.ECONNABORTED, "the bot was killed") from None  # the one error that the server outlives


reduction.recvfds = _receive_or_skip
