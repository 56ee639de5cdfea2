"""The daemon: its settings, its ports, and the order in which it starts and stops. Private."""
