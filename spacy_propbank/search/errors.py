"""The error of a pattern that cannot be read."""

import re

from ..errors import PropBankError

_SHOWN = 60


class PatternError(PropBankError):
    """A fault at a known character of a pattern, counted from 0."""

    def __init__(self, pattern: str, position: int, cause: str) -> None:
        super().__init__(pattern, position, cause)
        self.pattern, self.position, self.cause = pattern, position, cause

    def __str__(self) -> str:
        start = max(self.position - _SHOWN, 0)
        shown = re.sub(r"\s", " ", self.pattern[start : self.position + _SHOWN])
        pointer = " " * (self.position - start) + "^"
        return f"Column {self.position + 1} of the pattern: {self.cause}\n  {shown}\n  {pointer}"
