"""Lower envelopes, Voronoi diagrams and Delaunay triangulations. `polytope` explains the algorithm that they share."""
