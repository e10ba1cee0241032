"""From files of variants to a class and a value of each predictor for each variant. `pooling` is the way in."""
