"""Hosting rooms for connections. A lone server and each node of a cluster have one referee."""
