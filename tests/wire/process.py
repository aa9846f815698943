"""The real bot as a child process, in a folder of its own."""

import asyncio
import os
import resource
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

HERE = Path(__file__).parent
TOKEN = "loopback.not-a-real.token"


async def until(found, what, seconds=20):
    """Poll until `found` gives something, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline, f"waited {seconds:g} s for {what}"
        await asyncio.sleep(0.02)
    return value


def running(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


class Bot:
    """`log` is all that it has printed, over every start."""

    def __init__(self, folder, server):
        self.folder, self._server = folder, server
        self.database, self.log, self.process = folder / "league.db", "", None
        self.set_clock(ahead=0)

    async def spawn(self, arguments, stdin=None, /, **env):
        usual = {"DISCORD_TOKEN": TOKEN, "UNDERCARD_DATABASE": str(self.database), "PYTHONPATH": str(HERE.parents[1])}
        usual["PYTHONDONTWRITEBYTECODE"] = ""  # start as an installed bot does, without compiling everything again
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", HERE / "launch.py", self._server.base, *arguments),
            env=os.environ | usual | env,
            cwd=self.folder,
            stdin=stdin,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )

    async def cli(self, *arguments, **env):
        """Run a subcommand to its end. Return its exit status and what it printed."""
        process = await self.spawn(arguments, **env)
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), 120)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return process.returncode, printed.decode()

    async def start(self, subcommand="run"):
        self.process = await self.spawn([subcommand])
        self._listening = asyncio.create_task(self.listen(self.process))

    async def listen(self, process):
        while chunk := await process.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")

    async def boot(self, subcommand="run"):
        """Start, and wait until every shard has connected."""
        gateway = self._server.gateway
        wanted = gateway.logins + gateway.shards
        await self.start(subcommand)
        await until(lambda: gateway.logins >= wanted or self.process.returncode is not None, "the bot to connect", 60)
        assert self.process.returncode is None, f"the bot exited: {self.log[-2000:]}"

    async def logged(self, words, times=1):
        await until(lambda: self.log.count(words) >= times, f"the log to say {words!r}")

    async def ended(self):
        """Wait for the bot and all its children, who share its output, to be gone. Return the exit status."""
        try:
            await asyncio.wait_for(self._listening, 20)
        except TimeoutError:
            os.killpg(self.process.pid, signal.SIGKILL)
            raise AssertionError("the bot or its worker would not end") from None
        process, self.process = self.process, None
        return await process.wait()

    async def stop(self, how=signal.SIGKILL):
        """Signal the bot alone, since its worker must follow by itself. Return the exit status."""
        with suppress(ProcessLookupError):
            os.kill(self.process.pid, how)
        return await self.ended()

    async def restart(self, **downtime):
        await self.stop()
        self.skip(**downtime)
        await self.boot()

    def set_clock(self, ahead):
        self.ahead = ahead
        (self.folder / "clock").write_text(str(ahead))
        if self.process:
            os.kill(self.process.pid, signal.SIGUSR1)

    def tweak(self, code):
        (self.folder / "tweak").write_text(code)
        os.kill(self.process.pid, signal.SIGUSR2)

    def skip(self, days=0, hours=0, seconds=0):
        """Move the bot's clock on. To a running bot, that is how a spell of the machine's sleep looks."""
        self.set_clock(self.ahead + (days * 24 + hours) * 3600 + seconds)

    def limit_files(self, size=resource.RLIM_INFINITY):
        """Fail every write past this many bytes into a file, as a full disk would."""
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def children(self):
        """Return the command line of each child, by its id."""
        found = {}
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(FileNotFoundError, ProcessLookupError):
                if int(stat.read_text().rpartition(") ")[2].split()[1]) == self.process.pid:
                    found[int(stat.parent.name)] = stat.with_name("cmdline").read_text()
        return found

    def worker(self):
        return next((pid for pid, command in self.children().items() if "spawn_main" in command), None)

    def rows(self, sql, *params):
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, params).fetchall()

    def value(self, sql, *params):
        return self.rows(sql, *params)[0][0]
