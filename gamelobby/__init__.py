"""A server for any two-player game.

The public modules are `gamelobby.client` (with its `asyncio` and `twisted` fronts),
`gamelobby.events`, `gamelobby.replies` and `gamelobby.rules`. All others are private.
"""
