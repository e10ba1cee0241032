"""The planar subdivision that segments make, held in arrays. Arrangements and polygon sets are both built on it.

The steps, in order:

- `pairs` finds the pairs of segments that may meet.
- `nodes` finds where they do meet, and numbers those points and the ends by x and then by y.
- `half_edges` cuts the segments at the nodes, and orders the edges round each node.
- `faces` follows the half-edges round the faces, and `nesting` says which face each component lies in.
- `tracing` turns faces, or unions of faces, into the polygons with holes of `rings`.

The order by x and then by y acts as a slight shear of the plane, after which no edge is vertical. So every edge has a
left end and a right end, and a side above and a side below. The side above an edge that runs straight up is its left.
"""
