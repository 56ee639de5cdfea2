"""Tournaments: `state` is what one consists of, and `director` runs it in the hall."""
