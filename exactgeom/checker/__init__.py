"""Checks that a hull, a triangulation, a Voronoi diagram or a lower envelope is right.

They share no code with the algorithms whose results they check, and they use no floats. Each returns the first claim
that fails, in words, or None. The top of each module says why its claims amount to a proof.
"""

from exactgeom.checker.envelopes import Claim, check_cells, check_envelope, check_voronoi
from exactgeom.checker.hulls import check_hull
from exactgeom.checker.triangulations import check_delaunay

__all__ = ["Claim", "check_cells", "check_delaunay", "check_envelope", "check_hull", "check_voronoi"]
