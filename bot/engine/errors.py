"""The one exception that players see."""


class Refusal(Exception):
    """Says what is wrong and what to do, in plain text. The action that raises it changes nothing."""
