"""What `stalls` and `kills` share: a daemon on loopback, and connections to it."""
