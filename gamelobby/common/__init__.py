"""What several packages share: refusals, users' text, files, the log and sockets. Private."""
