"""Write data/everyday.txt, the words that the code can put in a stored sentence: python -m tests.everyday"""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
LIST = ROOT / "data" / "everyday.txt"
WRITERS = ("engine", "games", "league")
LITERAL = re.compile(r'"(?<!"")([^"\n]+)"')  # but no docstring
PLACEHOLDER = re.compile(r"{[^}]*}")


def words():
    code = (path.read_text(encoding="utf-8") for part in WRITERS for path in (ROOT / "bot" / part).rglob("*.py"))
    sentences = (PLACEHOLDER.sub(" ", literal) for text in code for literal in LITERAL.findall(text) if " " in literal)
    return {word for sentence in sentences for word in re.findall(r"[^\W\d_]+", sentence.lower())}


if __name__ == "__main__":
    LIST.write_text("".join(f"{word}\n" for word in sorted(words())), encoding="utf-8")
