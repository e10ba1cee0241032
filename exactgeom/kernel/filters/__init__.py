"""Floats that answer for the predicates where a proved bound allows. Each proof stands beside its filter."""
