"""Lower envelopes of planes."""
