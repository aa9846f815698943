"""Buttons, lists and modals that the release posted still reach their handlers, with the same arguments."""

import inspect
from types import SimpleNamespace

import pytest

from bot.ui.kit import controls
from tests.release.kept import rows


@pytest.mark.parametrize("released", rows("controls.jsonl"), ids=lambda row: row["id"].partition(":")[0])
async def test_a_released_id_reaches_a_handler_with_the_same_arguments(monkeypatch, released):
    async def run(control, interaction, *args):
        interaction.reached = control, args

    for kind in (controls.Control, controls.Form):
        monkeypatch.setattr(kind, "run", run)
    click = SimpleNamespace(data={"custom_id": released["id"]})
    await controls.route(click)

    control, args = click.reached
    bound = list(inspect.signature(control._handler).bind(click, *args).arguments.items())[1:]
    assert {name.lstrip("_"): value for name, value in bound} == released["arguments"]
    if released["modal"]:
        assert isinstance(control, controls.Form)
        submitted = inspect.signature(control._submit).bind(click, {}, *args).arguments
        assert [name.lstrip("_") for name in submitted][2:] == list(released["arguments"])
