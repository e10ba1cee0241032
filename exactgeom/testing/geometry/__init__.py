"""Audits of float geometry: set operations, hulls, Delaunay triangulations and Voronoi diagrams.

`cases` defines an input, `strategies` draws hard ones, and `shrinking` makes them simpler. `answers` reads what the
function under test returns, and `rounding` says when an area is wrong. `problems` joins these for the runner of
audits, and `audits` has the public functions.
"""
