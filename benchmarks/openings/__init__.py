"""How level the drawn openings are. See __main__.py."""
