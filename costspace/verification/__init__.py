"""The check of a saved partition. It shares no code with the methods that made it."""
