from .geometry.audits import assert_matches_exact, audit
from .geometry.point_strategies import point_sets
from .geometry.polygon_strategies import polygon_pairs
from .runner import Audit
from .strategies import lines, planes

__all__ = ["Audit", "assert_matches_exact", "audit", "lines", "planes", "point_sets", "polygon_pairs"]
