"""What the readers could not use."""

from collections import Counter
from dataclasses import dataclass, field

from ..errors import FileFormatError


@dataclass
class Report:
    """Pass one to a reader to learn what it left out, or to make it go on past broken entries."""

    skip_broken: bool = False
    left_out: Counter[str] = field(default_factory=Counter)
    """Counts by cause, each under a plural phrase: "propositions of auxiliaries"."""
    broken: list[FileFormatError] = field(default_factory=list)

    def fault(self, error: FileFormatError) -> None:
        """Raise the error of a broken sentence or proposition, or note it if those are skipped."""
        if not self.skip_broken:
            raise error from None
        self.broken.append(error)

    def lines(self) -> list[str]:
        """What to tell the user."""
        causes = [f"Left out {n:,} {cause}" for cause, n in self.left_out.most_common()]
        return [*causes, *(f"Skipped {error}" for error in self.broken)]
