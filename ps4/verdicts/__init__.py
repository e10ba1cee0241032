"""From a likelihood ratio to the points and the strength that may be applied."""
