"""Audits of float geometry: set operations, hulls, Delaunay triangulations and Voronoi diagrams.

`cases` defines an input. `polygon_strategies` and `point_strategies` draw hard ones from the parts in `figures`, and
`shrinking` makes them simpler. `answers` reads what the function under test returns, and `rounding` says when an area
is wrong. `set_operations` and `point_operations` join these, on `problems`, for the runner of audits. `audits` has the
public functions.
"""
