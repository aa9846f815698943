"""A modal that was opened before an upgrade is read by the ids of its fields, so each must still be asked for."""

from types import SimpleNamespace

import discord
import pytest

from bot.ui.kit import controls
from tests.release.kept import MID_PLAY, QUESTIONS, reopened, rows
from tests.support.hall import CHANNEL, GUILD


async def fields_behind(hall, user_id, custom_id):
    """Press a button, and return the text that each field of its modal starts with."""
    sent = []

    async def send_modal(modal):
        sent.extend(label.component for label in modal.children)

    await controls.route(
        SimpleNamespace(
            id=1,
            type=discord.InteractionType.component,
            data={"custom_id": custom_id},
            client=SimpleNamespace(office=hall.office),
            user=SimpleNamespace(id=user_id, display_name="somebody"),
            permissions=discord.Permissions(manage_guild=user_id == hall.gm.user_id),
            guild_id=GUILD,
            channel_id=CHANNEL,
            channel=None,
            message=None,
            extras={},
            namespace=SimpleNamespace(league=None),
            response=SimpleNamespace(is_done=lambda: False, send_modal=send_modal),
        )
    )
    return {field.custom_id: getattr(field, "default", None) for field in sent}


@pytest.mark.parametrize("fixture", [MID_PLAY, QUESTIONS])
async def test_a_released_button_opens_a_modal_with_the_same_fields(tmp_path, fixture):
    async with reopened(tmp_path, fixture) as hall:
        for released in (row for row in rows("modals.jsonl") if row["fixture"] == fixture):
            fields = await fields_behind(hall, released["user"], released["id"])
            assert fields.keys() >= set(released["fields"]), released["id"]


async def test_a_half_written_post_comes_back_in_its_modal(tmp_path):
    released = next(row for row in rows("modals.jsonl") if row["fixture"] == QUESTIONS and row["id"][:5] == "move:")
    async with reopened(tmp_path, QUESTIONS) as hall:
        assert (await fields_behind(hall, released["user"], released["id"]))["post"] == "Half a thought."
