"""What `gamelobby bot` does on a server: finding matches, and playing some at once."""
