"""Spare processes for what would stall the event loop: one for quick jobs, and one for what a guild can make slow."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from bot.engine.errors import Refusal
from bot.league.core.confined import Confined, Died, Overrun

P = ParamSpec("P")
T = TypeVar("T")

QUICK_SECONDS = 30  # far above any picture, slice of odds or campaign week
UPLOAD_SECONDS = 2
EXPORT_SECONDS = 10
MOST_WAITING = 5  # heavy jobs of one owner, each of which holds its file in memory
LINGER = 2  # seconds for which the heavy process waits for its owner's next job

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Heavy(Generic[P, T]):
    """A job whose cost a user decides, such as reading their file. `owner` is their guild or, in a DM, themselves."""

    job: Callable[P, T]
    owner: int | None
    seconds: float = UPLOAD_SECONDS  # of processor time

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.job(*args, **kwargs)


@dataclass(frozen=True, slots=True)
class _Order:
    job: partial[Any]
    seconds: float
    answer: Future[Any] = field(default_factory=Future)


class _Lane:
    """A queue whose owners take turns, and a thread that serves it. No process runs the jobs of two owners."""

    def __init__(self, linger: float | None, most: int | None) -> None:
        self._linger, self._most = linger, most
        self._changed = threading.Condition()
        self._queues: dict[int | None, deque[_Order]] = {}  # an order stays in its queue while it runs
        self._thread: threading.Thread | None = None
        self._process: Confined | None = None
        self._owner: int | None = None
        self._closed = False

    async def run(self, job: partial[T], owner: int | None, seconds: float) -> T:
        order = _Order(job, seconds)
        with self._changed:
            queue = self._queues.setdefault(owner, deque())
            if len(queue) == self._most:
                raise Refusal(f"I am still working on {self._most} files from here. Try again in a minute.")
            queue.append(order)
            self._show_queue()
            if not self._thread:
                self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)
                self._thread.start()
            self._changed.notify()
        result: T = await asyncio.wrap_future(order.answer)
        return result

    def _show_queue(self) -> None:
        with self._changed:
            if process := self._process:
                process.queued.value = sum(map(len, self._queues.values())) > 1

    def _serve(self) -> None:
        while self._serve_next():
            pass

    def _serve_next(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._queues or self._closed, self._linger)
            if self._closed or not self._queues:
                self._dismiss()
                self._thread = None
                return False
            owner, queue = next(iter(self._queues.items()))
        order = queue[0]
        settle = self._carry_out(order, owner) if order.answer.set_running_or_notify_cancel() else None
        with self._changed:
            self._queues.pop(owner).popleft()
            if queue:
                self._queues[owner] = queue
        if settle:
            settle()
        return True

    def _carry_out(self, order: _Order, owner: int | None) -> Callable[[], None]:
        """Run an order, and return what answers it once it has left its queue."""
        try:
            if owner != self._owner:
                self._dismiss()
            process = self._process = self._process or Confined()
            self._owner = owner
            self._show_queue()
            if self._closed:
                process.stop()
            return partial(order.answer.set_result, process.call(order.job, order.seconds))
        except Exception as error:
            if isinstance(error, Overrun):
                name = getattr(order.job.func, "__qualname__", "a job")
                log.warning("Stopped %s for %s, at the limit on %s.", name, owner or "the bot", error.args[0])
            if isinstance(error, Overrun | Died):
                self._dismiss()
            return partial(order.answer.set_exception, error)

    def _dismiss(self) -> None:
        if process := self._process:
            self._process = None
            process.stop()

    def close(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            for queue in self._queues.values():
                for order in queue:
                    order.answer.cancel()
            self._changed.notify()
        if process := self._process:
            process.stop()
        if thread:
            thread.join()
        self._queues, self._closed = {}, False


class Worker:
    """Starts each process when first needed. The one for `Heavy` jobs ends when they do, which frees its memory."""

    def __init__(self) -> None:
        self._quick, self._heavy = _Lane(None, None), _Lane(LINGER, MOST_WAITING)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a module-level function in a process. One that reaches a limit is refused, with `Overrun`.

        It must be pure: unless it is `Heavy`, it is run again if its process dies of any other cause.
        """
        if isinstance(job, Heavy):
            try:
                work: partial[T] = partial(job.job, *args, **kwargs)
                return await self._heavy.run(work, job.owner, job.seconds)
            except Died as death:  # where no limit can be set, the system ends a process that takes too much
                log.warning("%s It was running a job for %s.", death, job.owner)
                raise Overrun("time or memory") from None
        attempt = partial(self._quick.run, partial(job, *args, **kwargs), None, QUICK_SECONDS)
        try:
            return await attempt()
        except Died:
            log.warning("The worker process died. Starting another.")
        try:
            return await attempt()
        except Died as death:
            raise BrokenProcessPool(str(death)) from None

    def close(self) -> None:
        """Stop the processes."""
        self._quick.close()
        self._heavy.close()
