from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.engine.hexes import ORIGIN, ring
from bot.engine.scenes import Battlefield, Figure, Posture, Shape, Structure
from bot.ui.pictures.battlefield import HEADER, STONE, paint
from bot.ui.pictures.canvas import INK, SIDES

PURPLE = "#7b1fa2"
VARRO = Figure("Varro", 0, (0, 0), 0, 12, 12, note="longsword", colour=PURPLE)
ILSE = Figure("Ilse", 1, (1, 0), 3, 5, 11, note="axe")


def picture(*figures, **facts):
    return Image.open(BytesIO(paint(Battlefield("alt", "Duel", 10, figures, **facts))))


def field_of(image):
    return image.crop((0, HEADER, image.width, HEADER + 440))


def pixels(image, colour):
    counts = {rgb: count for count, rgb in field_of(image).getcolors(1 << 24)}
    return counts.get(ImageColor.getrgb(colour), 0)


def test_fighters_are_large_and_wear_their_school_colour_or_their_sides():
    image = picture(VARRO, ILSE)
    assert pixels(image, PURPLE) > 4000
    assert pixels(image, SIDES[1]) > 4000
    assert pixels(image, SIDES[0]) == 0


@pytest.mark.parametrize(
    "change", [{"facing": 2}, {"now": 4}, {"posture": Posture.DOWN}, {"posture": Posture.OUT}, {"name": "Varrus"}]
)
def test_facing_wounds_posture_and_name_all_show_on_the_field(change):
    assert field_of(picture(replace(VARRO, **change), ILSE)).tobytes() != field_of(picture(VARRO, ILSE)).tobytes()


def test_walls_show_and_so_does_their_damage():
    wall = Structure(Shape.WALL, "wall", ((2, 0), (2, -1)))
    assert pixels(picture(VARRO, ILSE, structures=(wall,)), STONE) > 10_000
    looks = {picture(VARRO, ILSE, structures=(replace(wall, left=left),)).tobytes() for left in (1, 0.5, 0)}
    assert len(looks) == 3


def test_a_crowd_with_awkward_names_fits_a_phone_screen():
    names = ["W" * 40, "🔥", "The", "李", "7", "Aa"] * 8
    crowd = [
        Figure(name, side, at, 0, side % 12, 12)
        for side, (name, at) in enumerate(zip(names, ring(ORIGIN, 8), strict=True))
    ]
    image = picture(*crowd[::2], raised=((0, 0),), weapons=((1, 1),), grass=True)
    assert image.height < 2 * image.width


def crowded_field(**change):
    """Paint too many for names to be written, so that only initials tell them apart."""
    others = (replace(ILSE, name=f"Foe {n}", at=place) for n, place in enumerate(ring(ORIGIN, 1)))
    return field_of(picture(replace(VARRO, **change), *others)).tobytes()


def test_the_fallen_keep_their_initials():
    assert crowded_field(posture=Posture.OUT) != crowded_field(posture=Posture.OUT, name="Kesh")


def test_an_accented_letter_counts_as_an_initial():
    assert crowded_field(name="Émile") == crowded_field(name="Ém") != crowded_field(name="Mi")


@pytest.mark.parametrize("posture", list(Posture))
def test_a_black_schools_marks_have_a_light_edge(posture):
    black, purple = (picture(replace(VARRO, posture=posture, colour=each), ILSE) for each in ("#202225", "#8e44c9"))
    assert pixels(black, INK) > pixels(purple, INK) + 100
