"""The manual's tables of commands and flags, made from their declarations.

python -m tests.references
"""

import re
from pathlib import Path

from gamelobby.daemon.settings import FLAGS
from gamelobby.lobby.commands.registry import COMMANDS, GROUPS, commands_in

DOCS = Path(__file__).parent.parent / "docs"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in line) + " |" for line in lines
    )


def command_row(command):
    aliases = [f"`{verb}`" for verb, each in COMMANDS.items() if each is command][1:]
    return f"`{command.syntax.usage}`", command.help + (
        f" Also {', '.join(aliases)}." if aliases else ""
    )


def commands():
    return "\n\n".join(
        f"## {group}\n\n{table(['Command', 'Effect'], map(command_row, commands_in(group)))}"
        for group in GROUPS
    )


def flags():
    usages = {f"--{flag.name} {flag.metavar or ''}".strip(): flag for flag in FLAGS.values()}
    rows = [(f"`{usage}`", flag.describe()) for usage, flag in usages.items()]
    return table(["Flag", "Meaning"], rows)


def refreshed(text):
    makers = {"commands": commands, "flags": flags}
    return re.sub(
        r"(?s)<!-- (commands|flags) -->.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->\n{makers[found[1]]()}\n<!-- end -->",
        text,
    )


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(refreshed(page.read_text()))
