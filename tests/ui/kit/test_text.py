import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.engine.display import Gauge, Value
from bot.engine.forms import Pick
from bot.ui.kit.modals import options
from bot.ui.kit.posts import Panel, Post, Upload
from bot.ui.kit.text import aside, escape, pieces, row


@given(st.text("ab1 *_~`|[]()<>#-\\:/@!", min_size=1).map(str.strip).filter(lambda text: text and "1)" not in text))
def test_escaped_text_renders_as_itself(text):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children).replace("\u200b", "") == text


@pytest.mark.parametrize("text", ["house_fighters", "Match #12", "3 - 1", "Use /fighter train."])
def test_ordinary_text_is_left_alone(text):
    assert escape(text) == text


def test_a_gauge_shows_a_sliver_for_anything_above_nothing():
    assert [row(Gauge("Wounds", now, 40))[-10:] for now in (1, 0, -3)] == ["▰" + "▱" * 9, "▱" * 10, "▱" * 10]


@given(st.text("ab \n", max_size=300), st.integers(5, 60))
def test_pieces_fit_and_lose_no_words(text, limit):
    found = pieces(text, limit)
    assert all(len(piece) <= limit for piece in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_a_post_too_long_for_one_message_runs_on_with_its_picture_beside_its_embed():
    panel = Panel("Title", "word " * 2000)
    for number in range(60):
        panel.field(f"Field {number}", "line\n" * 100)
    parts = Post("x " * 1500, panel.picture(Upload("p.png", b"")).embeds, uploads=panel.uploads).split()
    assert all(len(part.content) <= 2000 and sum(map(len, part.embeds)) <= 6000 for part in parts)
    assert sum(len(embed.fields) for part in parts for embed in part.embeds) == 60
    assert [bool(part.uploads) for part in parts] == [False] * (len(parts) - 1) + [True]


def test_no_part_of_a_card_doubles_the_stop_of_a_name():
    written = "It was Dr. Doom Jr.."
    sent = Panel().footer(written).picture(Upload("p.png", b"", written)).post().arguments()
    plain = [
        sent["embeds"][0].footer.text,
        sent["files"][0].description,
        options([Pick("a", "A", written)])[0].description,
    ]
    assert {*plain, aside(written).strip("*"), row(Value("", written))} == {"It was Dr. Doom Jr."}
