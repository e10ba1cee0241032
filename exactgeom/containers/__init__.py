"""Arrays of indices and lazy sequences, in which the algorithms keep their results. Nothing here is geometry."""
