"""Keeping the journal, and answering questions about it. Private."""
