"""A bot that is cheap to start again, since most of a start is Python loading code."""

import asyncio
import socket

from tests.wire.process import Bot


class Fork:
    """As much of asyncio's `Process` as a `Bot` needs."""

    def __init__(self, pid, answers):
        self.pid, self.returncode = pid, None
        self.ending = asyncio.create_task(self._end(answers))

    async def _end(self, answers):
        self.returncode = int(await answers.readline())

    async def wait(self):
        await self.ending
        return self.returncode


class ForkedBot(Bot):
    """Unless it is to start `cold`, each life is forked from a mould that has imported the code and run none of it.

    So each still opens the database, loads its cogs and logs in, and keeps nothing of the last.
    """

    cold = False

    async def __aenter__(self):
        ours, theirs = socket.socketpair()
        with theirs:
            self._mould = await self.spawn(["mould"], theirs)
        self._answers, self._orders = await asyncio.open_connection(sock=ours)
        self._hearing = asyncio.create_task(self.listen(self._mould))

    async def __aexit__(self, *_):
        """Fail if any worker has outlived its bot, and so holds the mould's output open."""
        if self.process:
            await self.stop()
        self._orders.close()
        await asyncio.wait_for(self._hearing, 20)
        await self._mould.wait()

    async def start(self, subcommand="run"):
        if self.cold:
            await super().start(subcommand)
            return
        self._orders.write(b"+")
        self.process = Fork(int(await self._answers.readline()), self._answers)
        self._listening = self.process.ending
