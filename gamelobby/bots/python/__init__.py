"""The process in which a Python bot or a house bot thinks, and what it is told."""
