"""Bots in processes of their own, and duels and contests between them on a private server."""
