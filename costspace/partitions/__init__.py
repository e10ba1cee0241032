"""Partitions of the space of cost scenarios by cheapest predictor."""
