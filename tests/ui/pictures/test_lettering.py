import pytest

from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.lettering import font, legible

SPELLED = {
    "𝓡𝓪𝓿𝓮𝓷": "Raven",
    "Ｒａｖｅｎ": "Raven",
    "さくら": "sakura",
    "Ash 🔥": "Ash :fire:",
    "Solène Йен Ω…": "Solène Йен Ω…",
}


def painted(text):
    canvas = Canvas(400, 40)
    canvas.text((0, 20), text, 20)
    return canvas.png()


@pytest.mark.parametrize(("name", "spelled"), SPELLED.items())
def test_a_name_is_painted_in_letters_that_the_font_has(name, spelled):
    assert legible(name) == spelled
    assert painted(name) == painted(spelled)


def test_no_character_becomes_a_box():
    face = font(20, bold=True)
    written = set(legible("".join(map(chr, range(0, 0x20000, 61))) + "محمد 👨\u200d👩\u200d👧 ❤\ufe0f"))
    assert [char for char in written if bytes(face.getmask(char)) == bytes(face.getmask("龍"))] == []


def test_a_name_is_cut_to_its_respelled_width():
    canvas = Canvas(10, 10)
    assert canvas.measure(canvas.fitted("🔥" * 40, 20, 100), 20) <= 100
