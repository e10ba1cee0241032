"""Arrangements: how lines cut the plane into faces."""
