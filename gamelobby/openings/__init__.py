"""The first moves of a match: random, balanced, or from a book. See docs/openings.md."""
