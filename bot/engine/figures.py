"""Numbers as players read them."""


def signed(number: float, spec: str = "") -> str:
    """Write a change with its sign, plus or a true minus: +2 or, with the format `.2f`, +0.25."""
    return f"{number:+{spec}}".replace("-", "−")


def clock(seconds: int) -> str:
    """Write a time as minutes and seconds: 2:05."""
    return f"{seconds // 60}:{seconds % 60:02}"
