"""The referee's end of each protocol that a bot can speak."""
