"""Failures that are no fault of the program."""


class Outage(Exception):
    """Something that the program relies on has failed, and the message says all there is to say."""
