"""Pairing, standings, ratings and statistics, as pure functions. Private."""
