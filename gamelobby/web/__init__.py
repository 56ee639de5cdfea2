"""The web port. Private."""
