"""Predictors, the cost formulas, and the settings under which predictors are priced."""
