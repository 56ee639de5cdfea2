"""The longest stall of the reactor, for every command and route, on a large server."""
