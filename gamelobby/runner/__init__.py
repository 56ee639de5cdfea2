"""`gamelobby runner`: playing the games of a server's hosted tournaments, in the sandbox."""
