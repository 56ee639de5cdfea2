"""The fronts of the lobby: sockets in, bytes out, and the gate between them. Private."""
