"""Several nodes as one lobby. See docs/cluster.md.

Every node is a *gateway* for its own connections, and the *owner* of some tables, whose matches it
referees. The oldest is also the *host*, which holds the rest of the lobby.
"""
