"""A record is sealed by a quick way, and checked by the definition."""

import json

from hypothesis import given
from hypothesis import strategies as st

from gamelobby.catalog.discovery import discover
from gamelobby.match import exports
from gamelobby.match.playthrough import Playthrough

GAME = discover().games["connect4"]
TEXT = st.text() | st.text("1e.\x7f\x08\x0c\x1f/\\\"'")
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(1 << 63), 1 << 63) | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


def resigned():
    played = Playthrough(GAME)
    played.play("4")
    played.room.resign(1)
    return played.match


@given(DATA)
def test_whatever_a_record_holds_its_seals_are_those_that_verify_works_out(data):
    document = json.loads(exports.exported_text(resigned(), {"more": data}))
    assert exports.sealed(document) == document


def test_the_text_is_that_of_the_document():
    assert exports.exported_text(resigned(), {}) == exports.as_text(exports.export(resigned()))
