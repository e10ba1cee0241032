"""Exact plane geometry over the rationals: polygons, hulls, arrangements, triangulations and envelopes."""

import lazy_loader

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
