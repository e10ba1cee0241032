"""What hulls, triangulations, diagrams and envelopes share: a short repr, and a picture in a notebook."""

from exactgeom.results import Result

__all__ = ["DrawnResult"]


class DrawnResult(Result):
    """A result that is shown as a picture, or by its repr alone if it is too large to draw."""

    def _counts(self) -> dict[str, int]:
        """How many there are of each of its parts, by the singular noun."""
        raise NotImplementedError

    def _title(self) -> str:
        counts = [
            f"1 {noun}" if count == 1 else f"{count:,} {noun}s" for noun, count in self._counts().items()
        ]
        return f"{type(self).__name__}: {', '.join(counts)}"

    def __repr__(self) -> str:
        return f"<{self._title()}>"

    def _repr_html_(self) -> str | None:
        # The table is no fallback here: making it would work out every polygon of a large result.
        return self._repr_svg_()
