"""Coming and going: who may enter, and which connection speaks for a player."""
