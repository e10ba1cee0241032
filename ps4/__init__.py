"""PS4 likelihood ratios from case-control counts (Rowlands et al. 2024), right at any cohort size."""

import lazy_loader

# The public names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
