"""The files of a bot to start from, in each language."""

from importlib.resources import files

STARTERS = {"python": "bot.py", "java": "exec:java -cp . Bot", "cpp": "exec:./bot"}
"""Each language, with how its bot is named once it is built."""


def starter_files(language: str) -> dict[str, bytes]:
    templates = (files("gamelobby.bots") / "starters" / language).iterdir()
    return {each.name.removesuffix(".txt"): each.read_bytes() for each in templates}
