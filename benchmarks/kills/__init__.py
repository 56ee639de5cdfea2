"""Whether anything that was heard is lost or doubled, when the daemon is killed again and again."""
