"""A bot by its name, driven as a duel drives it."""

import json
from contextlib import contextmanager

from msgspec import Raw
from msgspec.json import encode

from gamelobby.bots.drivers.driver import Question
from gamelobby.bots.drivers.kinds import driver_for, open_setting
from gamelobby.bots.opening import open_spec
from tests.arena.helpers import turn_of


class Driven:
    def __init__(self, driver, setting):
        self.driver, self.run, self._game = driver, setting.poller.run, setting.game
        self._has_begun = False

    def begin(self, **options):
        self.run(self.driver.begin(turn_of(self._game, **options).options, seed=7))
        self._has_begun = True

    def move(self, moves=(), ms=None, clocks=("off", "off"), **options):
        if not self._has_begun:
            self.begin(**options)
        return self.answer(turn_of(self._game, moves, ms=ms, **options), clocks)

    def answer(self, turn, clocks=("off", "off")):
        fields = {name: getattr(turn, name) for name in Question.__struct_fields__}
        self.driver.ask(Question(**fields | {"view": Raw(encode(turn.view)), "clocks": clocks}))
        return self.run(self._answering())

    def printed(self):
        return self.driver.printout.take().splitlines()

    def _answering(self):
        while (answer := self.driver.answer()) is None:
            yield
        return answer


@contextmanager
def driven(name, game="connect4", sandbox=None):
    with (
        open_spec(str(name), game, sandbox=sandbox) as spec,
        open_setting(game, ()) as setting,
    ):
        driver = driver_for(spec, setting)
        try:
            yield Driven(driver, setting)
        finally:
            driver.stop()


def first_move(name, sandbox=None):
    with driven(name, sandbox=sandbox) as bot:
        return bot.move()


def notebook(*cells):
    """As Jupyter saves one, with a heading and with the output of each cell."""
    heading = {"cell_type": "markdown", "metadata": {}, "source": ["# def choose(turn):\n"]}
    output = {"output_type": "stream", "name": "stdout", "text": ["ok\n"]}
    code = (
        {
            "cell_type": "code",
            "execution_count": None,
            "metadata": {"id": "Xq3"},
            "outputs": [output],
            "source": cell.splitlines(keepends=True),
        }
        for cell in cells
    )
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [heading, *code]}
    )
