"""Starting, hearing, timing and ending a process, whatever it speaks."""
