"""`gamelobby balance`: measuring a game by self-play. See docs/balance.md."""
