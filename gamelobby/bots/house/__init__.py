"""The daemon's house bots, which think in other processes so that no table waits for them."""
