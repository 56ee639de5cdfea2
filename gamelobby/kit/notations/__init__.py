"""Records in the formats of other programs: PGN and SGF. See docs/notations.md. Private."""
