"""A server for any two-player game.

The public modules are `gamelobby.arena`, `gamelobby.client` (with its `asyncio` and `twisted`
fronts), `gamelobby.events`, `gamelobby.kit`, `gamelobby.replies` and `gamelobby.rules`. All others
are private.
"""
