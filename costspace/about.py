"""The two public names that this package shares with `exactgeom`: its error type and its version."""

from exactgeom.errors import InputError
from exactgeom.version import __version__

__all__ = ["InputError", "__version__"]
