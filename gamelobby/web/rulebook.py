"""A game's rules for the page: Markdown, as a tree of elements. Any HTML in it stays text."""

from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from gamelobby.common.files import decoded
from gamelobby.rules import Game

Element = dict[str, Any]
"""It has a `tag`, its `attributes`, and `children`, which are elements and strings."""
_MARKDOWN = MarkdownIt("js-default")


def rules_for_the_page(game: Game[Any]) -> list[Element | str]:
    """Those written for the drawn board if the game has any, and otherwise its manual."""
    if game.browser_files and (own := game.browser_files / "rules.md").is_file():
        text = decoded(own.read_bytes())
        return _parsed(text.content if text else "This game's rules.md is not a text file.")
    return _parsed(game.manual.strip() or game.summary or "This game comes with no rules.")


@lru_cache(maxsize=64)
def _parsed(markdown: str) -> list[Element | str]:
    return _contents(SyntaxTreeNode(_MARKDOWN.parse(markdown)))


def _contents(parent: SyntaxTreeNode) -> list[Element | str]:
    found: list[Element | str] = []
    for node in parent.children:
        match node.type:
            case "text":
                found.append(node.content)
            case "softbreak":
                found.append(" ")
            case "inline":
                found += _contents(node)
            case "code_inline":
                found.append(_element("code", [node.content]))
            case "code_block" | "fence":
                found.append(_element("pre", [node.content]))
            case "image":
                found.append(_element("img", [], src=node.attrs["src"], alt=node.content))
            case _:
                kept = {name: node.attrs[name] for name in ("href", "start") if name in node.attrs}
                found.append(_element(node.tag, _contents(node), **kept))
    return found


def _element(tag: str, children: list[Element | str], **attributes: object) -> Element:
    return {"tag": tag, "attributes": attributes, "children": children}
