"""The switch between plain Python and numba, which run the same loops."""
