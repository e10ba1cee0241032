"""Callers' numbers, points and planes as exact integers, one at a time or in arrays, and back as Fractions."""
