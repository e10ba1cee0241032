"""The paper's likelihood ratio, from checked counts and targets, to any number of digits."""
