"""One match, with no lobby, socket or timer around it. Private."""
