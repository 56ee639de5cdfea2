"""A bot as a process, for duels, contests, `gamelobby bot` and the daemon. Private."""
