"""The exact numbers, signs and constructions on which all the geometry rests."""
