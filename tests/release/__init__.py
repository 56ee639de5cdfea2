"""Both promises, held against each release that releases.txt names. `make releases` installs them.

These tests import nothing of gamelobby and use only what is public, so they outlast any redesign.
"""
