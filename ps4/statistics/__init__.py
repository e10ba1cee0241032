"""The usual statistics and exact tests of case-control tables."""
