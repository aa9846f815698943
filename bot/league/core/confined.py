"""A process that runs one job at a time, within limits on its processor time and memory."""

import ctypes
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.engine.errors import Refusal

MOST_MEMORY = 260 * 2**20  # of data; with the interpreter's code, a process stays under 300 MiB
START_SECONDS = 10
# Seconds on the clock for each of a job's own. Only Windows relies on this; elsewhere it frees a process that is stuck.
_PATIENCE = 2 if sys.platform == "win32" else 30
_QUEUED: list[Any] = []  # in a confined process, its one flag


class Overrun(Refusal):
    """A job was stopped at a limit."""

    def __str__(self) -> str:
        return (
            f"That needs more {self.args[0]} than I allow for one job, so I stopped. Nothing has changed. "
            "If you sent a file, send a smaller or plainer one."
        )


class Died(Exception):
    """The process ended with no answer, and not at a limit."""


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _confine() -> None:
    """Give way to the parent, leave Ctrl+C to it, follow it out if it is killed, and accept the limit on memory."""
    gc.set_threshold(20_000)  # loading the games makes little garbage, and would be collected hundreds of times
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            with suppress(ValueError):  # the operator's own limit is lower
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def _allow(seconds: float) -> None:
    """Have the kernel end this process after some processor time, even inside a library. Zero lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _answer(pipe: Any) -> bytes:
    job, seconds = pipe.recv()
    _allow(seconds)
    try:
        return pickle.dumps((job(), None, ""))
    except MemoryError:
        raise
    except Exception as error:
        return pickle.dumps((None, error, traceback.format_exc()))
    finally:
        _allow(0)


def others_wait() -> bool:
    """Tell a job that can stop early whether another is waiting for its process."""
    return any(flag.value for flag in _QUEUED)


def _serve(pipe: Any, queued: Any) -> None:
    _QUEUED.append(queued)
    _confine()
    try:
        while True:
            pipe.send_bytes(_answer(pipe))
    except MemoryError:
        os.abort()  # as compiled libraries do, and it needs no memory
    except (EOFError, ConnectionError):
        return


class Confined:
    """The parent's end of the process. `call` blocks, and `stop` may come from any thread."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.queued = context.RawValue(ctypes.c_bool)  # shared with the process, for `others_wait`
        self._process = context.Process(target=_serve, args=(theirs, self.queued), daemon=True)
        with theirs:
            self._process.start()

    def call(self, job: Callable[[], Any], seconds: float) -> Any:
        """Return what a job returns, or raise what it raises. After `Overrun` or `Died` the process is gone."""
        try:
            self._pipe.send((job, seconds))
            if not self._pipe.poll(START_SECONDS + seconds * _PATIENCE):
                self.stop()
                raise Overrun("time")
            result, error, trace = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(START_SECONDS)
            raise self._cause_of_death() from None
        if error:
            raise error from RuntimeError(f"In the worker:\n{trace}")
        return result

    def _cause_of_death(self) -> Exception:
        status = self._process.exitcode
        if sys.platform != "win32" and status in (-signal.SIGPROF, -signal.SIGABRT):
            return Overrun("time" if status == -signal.SIGPROF else "memory")
        return Died(f"The worker ended with status {status}.")

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        self._process.join()
