import ssl
import sys
from types import SimpleNamespace

import aiohttp
import pytest

from bot import client
from bot.engine.errors import Refusal


async def test_a_python_with_no_root_certificates_is_told_so(tmp_path, monkeypatch):
    async def start(*_):
        connection = SimpleNamespace(host="discord.com", port=443, is_ssl=True)
        raise aiohttp.ClientConnectorCertificateError(connection, ssl.SSLCertVerificationError("no local issuer"))

    monkeypatch.setattr(client.Undercard, "start", start)
    monkeypatch.setattr(client.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    with pytest.raises(Refusal, match=r"no local issuer.*Install Certificates\.command"):
        await client.serve("token", tmp_path / "league.db")
