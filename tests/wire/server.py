"""A Discord on loopback: the REST routes that the bot uses, and ways for them to go wrong."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from aiohttp import web

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.payloads import BOT, EPHEMERAL, Json, snowflake
from tests.wire.process import TOKEN


def respond(body: Any, status: int = 200) -> web.Response:
    # discord.py wants this exact content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(status: int, code: int, retry_after: float = 0.05) -> web.Response:
    return respond({"code": code, "message": "refused", "retry_after": retry_after, "global": False}, status)


def attachment(name: str, size: int) -> Json:
    return {"id": snowflake(), "filename": name, "size": size, "url": "", "proxy_url": ""}


@dataclass
class Mishap:
    """What the next few requests get whose method and path match `route`.

    With no status they succeed, after `delay` seconds. If they are `carried_out`, only the answer goes wrong.
    """

    route: str
    status: int = 0
    code: int = 0
    times: float = float("inf")
    carried_out: bool = False
    delay: float = 0
    hits: int = 0
    retry_after: float = 0.05


@dataclass
class Interaction:
    """One command, click or form, and what the bot has answered so far, with the seconds that took."""

    event: Json
    user: Json
    channel: Json
    source: Json | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    first_after: float | None = None
    last_after: float | None = None
    callback: Json = field(default_factory=dict)
    original: Json | None = None
    messages: list[Json] = field(default_factory=list)
    touched: asyncio.Event = field(default_factory=asyncio.Event)

    def touch(self) -> None:
        self.last_after = time.perf_counter() - self.sent_at
        self.first_after = self.first_after or self.last_after
        self.touched.set()

    @property
    def answered(self) -> bool:
        """Whether the reply is in, and not merely promised."""
        return bool(self.messages) or self.callback.get("type") in (8, 9)

    @property
    def text(self) -> str:
        return "\n".join(map(payloads.text, self.messages))

    @property
    def private(self) -> bool:
        return bool(self.messages) and all(message["flags"] & EPHEMERAL for message in self.messages)

    async def wait(self, done: Callable[[], object], seconds: float) -> bool:
        """Return whether the bot's answers made `done` true in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():
                    self.touched.clear()
                    await self.touched.wait()
        return bool(done())


class Server:
    """Holds the world, answers the bot, and records in `faults` what Discord would have refused."""

    def __init__(self) -> None:
        self.guilds: dict[str, Json] = {}
        self.channels: dict[str, Json] = {}
        self.messages: dict[str, Json] = {}
        self.interactions: dict[str, Interaction] = {}
        self.commands: list[Json] = []
        self.faults: list[str] = []
        self.mishaps: list[Mishap] = []
        self.watchers: list[Callable[[Json], None]] = []  # who hears of each new post
        self.requests: list[float] = []  # when each came that counts toward the global rate limit
        self.nonces: dict[str, Json] = {}
        self.repeats = 0  # posts that their nonce kept from showing twice
        self.edits: Counter[str] = Counter()  # by message
        self.files: dict[str, bytes] = {}  # what users have attached, by its id
        self.wearers: defaultdict[str, set[str]] = defaultdict(set)  # by role
        self.dressers: list[Callable[[str, str], None]] = []  # who hears of each role that is given, and to whom
        # The Portal's settings. A new application can be installed by users as well as in guilds.
        self.application: Json = {"bot_public": False, "bot_require_code_grant": False}
        self.application["integration_types_config"] = {"0": {}, "1": {}}
        self.gateway = Gateway(self.guilds)

    async def start(self) -> None:
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway{slash:/?}", self.gateway.serve)
        app.router.add_get("/cdn/attachments/{key}", self._download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._request)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.base = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = self.base.replace("http", "ws") + "/gateway"

    async def stop(self) -> None:
        await self._runner.cleanup()

    def fail(self, route: str, *args: Any, **kwargs: Any) -> Mishap:
        self.mishaps.append(mishap := Mishap(route, *args, **kwargs))
        return mishap

    def add_channel(self, kind: int, **fields: Any) -> Json:
        channel: Json = {"id": snowflake(), "type": kind, "position": 0, "permission_overwrites": []} | fields
        self.channels[channel["id"]] = channel
        return channel

    def dm(self, user: Json) -> Json:
        return self.channels.get(user["id"]) or self.add_channel(1, id=user["id"], recipients=[user])

    def upload(self, name: str, content: bytes) -> Json:
        """Return an attachment, to give as a command's option."""
        file = attachment(name, len(content))
        self.files[file["id"]] = content
        return file | dict.fromkeys(("url", "proxy_url"), f"{self.base}/cdn/attachments/{file['id']}")

    def write(self, author: Json, channel: Json, text: str, *, proxied: bool = False) -> Json:
        """Return a message by someone other than the bot. One that is `proxied` comes through a webhook instead."""
        message, hook = self._create(channel, {"content": text}, []), snowflake()
        message |= {"author": author | {"id": hook, "bot": True}, "webhook_id": hook} if proxied else {"author": author}
        return message

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.files[request.match_info["key"]])

    def _dress(self, method: str, user_id: str, role_id: str) -> web.Response:
        if method == "DELETE":
            self.wearers[role_id].discard(user_id)
        elif user_id not in self.wearers[role_id]:
            self.wearers[role_id].add(user_id)
            for dresser in self.dressers:
                dresser(role_id, user_id)
        return web.Response(status=204)

    async def _request(self, request: web.Request) -> web.Response:
        try:
            body, uploads = await self._read(request)
        except (ConnectionError, ValueError):  # the bot was killed as it wrote
            return refuse(400, 0)
        method, path = request.method, request.match_info["path"]
        if not path.startswith(("interactions", "webhooks")):
            self.requests.append(time.perf_counter())
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return refuse(401, 0)
        mishap = next((m for m in self.mishaps if m.hits < m.times and re.match(m.route, f"{method} {path}")), None)
        if not mishap:
            return await self._route(method, path, body, uploads)
        mishap.hits += 1
        answer = await self._route(method, path, body, uploads) if mishap.carried_out or not mishap.status else None
        await asyncio.sleep(mishap.delay)
        return refuse(mishap.status, mishap.code, mishap.retry_after) if mishap.status else answer

    async def _route(self, method: str, path: str, body: Any, uploads: list[Json]) -> web.Response:
        match method, *path.split("/"):
            case "GET", "users", "@me":
                return respond(BOT)
            case "POST", "users", "@me", "channels":
                return respond(self.dm(BOT | {"id": str(body["recipient_id"]), "bot": False}))
            case "GET", "oauth2", "applications", "@me":
                app = {"id": BOT["id"], "name": "Undercard", "description": "", "icon": None, "owner": BOT}
                return respond(app | {"verify_key": ""} | self.application)
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return respond({"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit})
            case _, "applications", _, "commands":
                return respond(self._sync(body) if method == "PUT" else self.commands)
            case "POST", "interactions", _, key, "callback":
                return self._callback(self.interactions[key], body, uploads)
            case _, "webhooks", _, key, *rest:
                return self._webhook(method, self.interactions[key], rest, body, uploads)
            case _, "channels", key, *rest if key in self.channels:
                return await self._channel(method, self.channels[key], rest, body, uploads)
            case _, "channels", *_:
                return refuse(404, 10003)
            case "PUT" | "DELETE", "guilds", _, "members", user_id, "roles", role_id:
                return self._dress(method, user_id, role_id)
        return self._unknown(f"{method} {path}")

    async def _read(self, request: web.Request) -> tuple[Any, list[Json]]:
        if not request.content_type.startswith("multipart"):
            return (await request.json(loads=payloads.load) if request.can_read_body else {}), []
        form = await request.post()
        body = payloads.load(str(form["payload_json"]))
        for each in body.get("data", body).get("attachments", []):
            each["id"] = str(each["id"])
        parts = [part for part in form.values() if isinstance(part, web.FileField)]
        uploads = [attachment(part.filename, len(part.file.read())) for part in parts]
        self.faults += ["a file over 10 MiB" for upload in uploads if upload["size"] > 10 * 2**20]
        return body, uploads

    def _unknown(self, route: str) -> web.Response:
        self.faults.append(f"this server has no route for {route}")
        return refuse(404, 0)

    def _check(self, method: str, path: str, body: Any) -> None:
        self.faults += payloads.spec_faults(method, path, body)

    def _sync(self, commands: list[Json]) -> list[Json]:
        self._check("put", "/applications/{application_id}/commands", commands)
        self.faults += payloads.command_faults(commands)
        self.commands = [c | {"id": snowflake(), "application_id": BOT["id"], "version": "1"} for c in commands]
        return self.commands

    def _create(self, channel: Json, body: Json, uploads: list[Json], *, in_channel: bool = False) -> Json:
        message = {"id": snowflake(), "channel_id": channel["id"], "author": BOT, "type": 0, "content": ""}
        message |= {"timestamp": datetime.now(UTC).isoformat(), "edited_timestamp": None, "pinned": False}
        message |= {"tts": False, "mention_everyone": False, "mentions": [], "mention_roles": []}
        message |= {"flags": body.get("flags") or 0, "embeds": [], "components": [], "attachments": []}
        if answered := body.get("message_reference"):
            message |= {"type": 19, "message_reference": answered}
        self.messages[message["id"]] = message
        return self._edit(message, body, uploads, in_channel=in_channel)

    def _edit(self, message: Json, body: Json, uploads: list[Json], *, in_channel: bool = False) -> Json:
        self.faults += payloads.message_faults(body, in_channel=in_channel)
        self.edits[message["id"]] += 1
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        kept = body.get("attachments", message["attachments"]) or []
        message["attachments"] = [a for a in message["attachments"] if a["id"] in {k["id"] for k in kept}] + uploads
        return message

    def _source(self, interaction: Interaction) -> Json:
        assert interaction.source
        return self.messages.get(interaction.source["id"], interaction.source)

    def _callback(self, interaction: Interaction, body: Json, uploads: list[Json]) -> web.Response:
        if interaction.callback:
            self.faults += ["an interaction was answered twice"] * (not any(m.carried_out for m in self.mishaps))
            return refuse(400, 40060)
        interaction.callback = body
        interaction.touch()
        self._check("post", "/interactions/{interaction_id}/{interaction_token}/callback", body)
        data = body.get("data") or {}
        match body["type"]:
            case 4 | 5:
                interaction.original = self._create(interaction.channel, data, uploads)
            case 6 | 7 if interaction.source:
                interaction.original = self._edit(self._source(interaction), data, uploads)
            case 8:
                self.faults += payloads.choice_faults(data["choices"])
        resource: Json = {"type": body["type"]}
        if body["type"] in (4, 7) and interaction.original:
            if body["type"] == 4 or data.keys() & {"content", "embeds"}:  # putting a list back is no answer
                interaction.messages.append(interaction.original)
            resource["message"] = interaction.original
        return respond({"interaction": {"id": interaction.event["id"], "type": 2}, "resource": resource})

    def _webhook(
        self, method: str, interaction: Interaction, rest: list[str], body: Json, uploads: list[Json]
    ) -> web.Response:
        if not interaction.callback:
            self.faults.append("a follow-up came before the first response")
            return refuse(404, 10015)
        interaction.touch()
        if (method, rest) == ("PATCH", ["messages", "@original"]):
            return respond(self._edit(interaction.original or self._source(interaction), body, uploads))
        if method != "POST":
            return self._unknown(f"{method} /webhooks/id/token/{'/'.join(rest)}")
        self._check("post", "/webhooks/{webhook_id}/{webhook_token}", body)
        # The first follow-up fills a deferred reply, and keeps that reply's privacy.
        if interaction.callback["type"] == 5 and interaction.original and not interaction.messages:
            message = self._edit(interaction.original, body, uploads)
        else:
            message = self._create(interaction.channel, body, uploads)
        interaction.messages.append(message)
        return respond(message)

    async def _channel(
        self, method: str, channel: Json, rest: list[str], body: Json, uploads: list[Json]
    ) -> web.Response:
        match method, *rest:
            case ["GET"]:
                return respond(channel)
            case "POST", "messages":
                return respond(self._post(channel, body, uploads))
            case "POST", "threads":
                return await self._open_thread(channel, snowflake(), body)
            case "POST", "messages", _, "threads" if not int(payloads.ORDINARY) & payloads.READ_HISTORY:
                return refuse(403, 50001)
            case "POST", "messages", key, "threads":
                return refuse(400, 160004) if key in self.channels else await self._open_thread(channel, key, body)
            case "PUT", "messages", "pins", _:  # the permission is optional, and this guild has not given it
                return refuse(403, 50013)
            case _, "messages", key if key not in self.messages:
                return refuse(404, 10008)
            case "PATCH", "messages", key:
                self._check("patch", "/channels/{channel_id}/messages/{message_id}", body)
                return respond(self._edit(self.messages[key], body, uploads, in_channel=bool(body.get("content"))))
            case "DELETE", "messages", key:
                del self.messages[key]
                return web.Response(status=204)
        return self._unknown(f"{method} /channels/id/{'/'.join(rest)}")

    def _post(self, channel: Json, body: Json, uploads: list[Json]) -> Json:
        self._check("post", "/channels/{channel_id}/messages", body)
        nonce = str(body["nonce"]) if body.get("enforce_nonce") else snowflake()
        if nonce in self.nonces:
            self.repeats += 1
        else:
            self.nonces[nonce] = self._create(channel, body, uploads, in_channel=True)
            for watcher in self.watchers:
                watcher(self.nonces[nonce])
        return self.nonces[nonce]

    async def _open_thread(self, parent: Json, key: str, body: Json) -> web.Response:
        if len(body["name"]) > 100:
            self.faults.append("a thread name over 100 characters")
        metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        thread = self.add_channel(11, id=key, name=body["name"], guild_id=parent["guild_id"], parent_id=parent["id"])
        thread |= {"owner_id": BOT["id"], "message_count": 0, "member_count": 1, "thread_metadata": metadata}
        await self.gateway.emit("THREAD_CREATE", thread | {"newly_created": True})
        return respond(thread)
