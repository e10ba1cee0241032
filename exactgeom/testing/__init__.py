"""For testing another implementation: audits of float geometry, Hypothesis strategies, and the runner of audits."""

import lazy_loader

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
