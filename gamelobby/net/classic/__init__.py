"""Older programs' wire formats, translated to and from the lobby. See docs/classic-clients.md."""
