"""Measurements of a real daemon. See docs/performance.md."""
