"""The games that come with gamelobby, found by their entry points like any others."""
