"""What a study can show, worked out before it is done."""
