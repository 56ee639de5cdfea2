"""Measuring a private daemon under a generated load. Private."""
