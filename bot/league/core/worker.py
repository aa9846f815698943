"""One spare process for what would stall the event loop: pictures, odds and the campaign week."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


def _serve_parent() -> None:
    """Give way to the parent, leave Ctrl+C to it, and follow it out if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Worker:
    """Starts its process when first needed, and another if that one dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a module-level function in the process. It must be pure, since it may be run twice."""
        try:
            return await self._attempt(partial(job, *args, **kwargs))
        except BrokenProcessPool:
            log.warning("The worker process died. Starting another.")
            return await self._attempt(partial(job, *args, **kwargs))

    async def _attempt(self, job: Callable[[], T]) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_parent)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        """Stop the process."""
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)
