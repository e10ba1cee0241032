"""The shapes that callers give and get: points, lines and polygons."""
