from .geometry.audits import GeometryAudit, assert_matches_exact, audit
from .geometry.strategies import point_sets, polygon_pairs
from .strategies import lines, planes

__all__ = ["GeometryAudit", "assert_matches_exact", "audit", "lines", "planes", "point_sets", "polygon_pairs"]
