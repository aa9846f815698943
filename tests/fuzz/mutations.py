"""Ways to spoil an input. Each takes a seeded `Random` and a sample, and returns a new input of the same type."""

import io
import json
import lzma
import re
import zipfile

from tests.support.hostile import zipped

WORDS = [
    *"\0\t\n\r \"'\\,;|=:.-+()[]{}<>&#@$%/*_",
    *"\ufeff\u200d\u202e\u0301\u2028\U0001f94aßİﷺ²٣½",
    *["", "0", "-1", "12", "31", "60", "99", "9999", "1e999", "nan", "inf", "true", "9" * 20, "9" * 5000],
    *["0x" + "f" * 4000, "2027-02-30", "0001-01-01", "9999-12-31", "24:00", "[[]]", "{a=1}", "[]", '""', "x" * 300],
]
VALUES = [None, True, -1, 0, 1, 2, 7, 10**11, 2**63, -(2**63), 0.5, 1e308, [], {}, [0], [[]], {"": 0}, *WORDS]
_TOKEN = re.compile(r"\w+|\W")


def text(dice, sample):
    """Replace, insert, drop, repeat or swap a few words or signs."""
    tokens = _TOKEN.findall(sample)
    for _ in range(dice.choice([1, 1, 2, 5])):
        at, known = dice.randrange(len(tokens) + 1), dice.choice(tokens or [""])
        span = tokens[at : at + dice.choice([0, 1, 1, 1, 3])]
        new = [[dice.choice(WORDS)], [dice.choice(WORDS)], [known], [], span * dice.choice([2, 40])]
        tokens[at : at + len(span)] = dice.choice(new)
    return "".join(tokens)


def toml(dice, sample):
    """Give a key another value, so that the file often still parses."""
    if dice.random() < 0.5:
        return text(dice, sample)
    lines = sample.splitlines()
    key, _, old = lines[at := dice.randrange(len(lines))].partition("=")
    new = dice.choice([json.dumps(dice.choice(VALUES)), dice.choice(WORDS), text(dice, old)])
    lines[at] = f"{key}= {dice.choice([new, new, f'[{new}]'])}"
    return "\n".join(lines)


def binary(dice, sample):
    """Overwrite or drop a few bytes, most often near an end, where the headers are."""
    content = bytearray(sample)
    for _ in range(dice.choice([1, 2, 8])):
        at = dice.choice([dice.randrange(len(sample)), dice.randrange(80), -1 - dice.randrange(200)])
        content[at : at + dice.choice([1, 1, 1, 1, 40])] = dice.choice([b"\0", b"\xff", dice.randbytes(1), b""])
    return bytes(content)


def csv(dice, sample):
    return binary(dice, sample) if dice.random() < 0.1 else text(dice, sample.decode()).encode()


def xlsx(dice, sample):
    """Spoil the ZIP file, or the XML of one part."""
    if dice.random() < 0.3:
        return binary(dice, sample)
    with zipfile.ZipFile(io.BytesIO(sample)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist() if "theme" not in name}
    name = dice.choice([*parts, *[each for each in parts if "sheets/" in each] * 5])
    return zipped(parts | {name: text(dice, parts[name])})


def _value(dice, value):
    """Change one thing somewhere in a value, even inside a string that holds JSON."""
    if isinstance(value, str) and value[:1] in ("{", "[") and dice.random() < 0.9:
        return json.dumps(_value(dice, json.loads(value)))
    if value and isinstance(value, dict | list) and dice.random() < 0.95:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if dice.random() < 0.1:
            del value[key]
        else:
            value[key] = _value(dice, value[key])
        return value
    return text(dice, value) if isinstance(value, str) and dice.random() < 0.5 else dice.choice(VALUES)


def export(dice, sample):
    """Spoil the xz file, or change, drop or repeat one of its lines."""
    if dice.random() < 0.1:
        return binary(dice, sample)
    lines = lzma.decompress(sample).decode().split("\n")[:-1]
    line = lines[at := dice.randrange(len(lines))]
    changed = [json.dumps(_value(dice, json.loads(line)))]
    lines[at : at + 1] = dice.choice([*[changed] * 7, [], [line, line], [text(dice, line)]])
    return lzma.compress("\n".join(lines).encode(), preset=0)
