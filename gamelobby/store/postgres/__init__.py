"""The journal in PostgreSQL, which comes with the `cluster` extra."""
