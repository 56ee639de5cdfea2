"""The lobby: players, tables and matches, with no socket, SQL or reactor. Private.

Everything here is synchronous. A command checks first and changes state second, so a refusal
leaves no trace. What it has to say and to store goes into the outbox, which the gate empties.
"""
