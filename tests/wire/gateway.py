"""Discord's gateway: one session for each shard, which a bot can resume after a dropped connection."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.wire.payloads import BOT


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=100))

    async def send(self, frame):
        with suppress(ConnectionError):  # what is sent to a dead bot is lost, unless it resumes
            await self.socket.send_str(frame)

    async def emit(self, event, data):
        self.sequence += 1
        self.sent.append((self.sequence, frame := json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})))
        await self.send(frame)


class Gateway:
    """`logins` and `resumptions` count the sessions that were begun and taken up again."""

    def __init__(self, guilds):
        self.url, self.shards, self.logins, self.resumptions = "", 1, 0, 0
        self._guilds, self._sessions = guilds, {}

    def shard_of(self, guild_id):
        return (int(guild_id or 0) >> 22) % self.shards

    async def emit(self, event, data):
        await self._sessions[self.shard_of(data.get("guild_id"))].emit(event, data)

    async def drop(self, code=4000):
        """Close every connection. The code 4000 allows a resumption, and 4004 says that the token was revoked."""
        for session in list(self._sessions.values()):
            await session.socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                match frame.json() if frame.type == web.WSMsgType.TEXT else None:
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": identity}:
                        await self._welcome(socket, identity.get("shard", [0])[0])
                    case {"op": 6, "d": {"session_id": shard, "seq": seen}}:
                        await self._resume(socket, self._sessions[int(shard)], seen)
        return socket

    async def _welcome(self, socket, shard):
        session = self._sessions[shard] = Session(socket)
        guilds = [guild for key, guild in self._guilds.items() if self.shard_of(key) == shard]
        ready = {"v": 10, "user": BOT, "session_id": str(shard), "shard": [shard, self.shards]}
        ready |= {"resume_gateway_url": self.url, "application": {"id": BOT["id"], "flags": 0}}
        await session.emit("READY", ready | {"guilds": [{"id": each["id"], "unavailable": True} for each in guilds]})
        for guild in guilds:
            await session.emit("GUILD_CREATE", guild)
        self.logins += 1

    async def _resume(self, socket, session, seen):
        session.socket = socket
        for frame in [frame for number, frame in session.sent if number > seen]:
            await session.send(frame)
        await session.emit("RESUMED", {})
        self.resumptions += 1
