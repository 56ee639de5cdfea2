"""Hosted tournaments, or *courses*: the server keeps the bots, and runners play them."""
