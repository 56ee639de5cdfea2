"""TypeScript passes over a file that does not ask to be checked."""

import json

from tests.daemons import ROOT


def test_every_file_that_is_linted_asks_for_its_types_to_be_checked():
    patterns = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    exempt = {ROOT / pattern[1:] for pattern in patterns if pattern.startswith("!")}
    linted = set((ROOT / "gamelobby").rglob("*.js")) - exempt
    assert [file for file in linted if not file.read_text().startswith("// @ts-check\n")] == []
