"""The manual's examples run, and its references match the code."""

import json
import re
import shlex

import pytest

from gamelobby import events
from gamelobby.catalog.discovery import discover
from gamelobby.daemon.config import read_config
from gamelobby.match.playthrough import Playthrough
from tests.daemons import EXAMPLES, ROOT, run
from tests.references import DOCS, refreshed

PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
ARCHITECTURE = (DOCS / "architecture.md").read_text()
PROTOCOL = (DOCS / "protocol.md").read_text()
SOURCE = "\n".join(file.read_text() for file in (ROOT / "gamelobby").rglob("*.py"))
SOURCE_SUFFIXES = {".py", ".js", ".css", ".html", ".md", ".sh", ".sql", ".txt"}


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def links(page):
    """The file and the anchor of each link and image."""
    found = re.findall(r'(?:\]\(|src=")([^)"#]*)#?([^)"]*)', prose(page))
    return [((page.parent / (target or page.name)).resolve(), anchor) for target, anchor in found]


def leads_somewhere(file, anchor):
    return file.is_file() and (not anchor or anchor in anchors(file))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def blocks(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text()))
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_plays_a_real_server(server, tmp_path, code):
    (tmp_path / "mybot.py").write_text(code.replace("4040", str(server.port)))
    command = ["python", "mybot.py"]
    if not re.search(r"connect|gamelobby\.(arena|pettingzoo)", code):
        line = re.search(r"gamelobby bot mybot.*", (DOCS / "bots.md").read_text())[0]
        command = [*shlex.split(line), "--server", server.address]
    done = run(*command, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
    assert "error" not in done.stdout


@pytest.mark.parametrize("transcript", blocks("console"))
def test_a_transcript_is_what_a_person_sees(lobby, transcript):
    lobby.games |= discover([EXAMPLES / "nim.py"]).games
    person = lobby.person()
    for step in transcript.split("> ")[1:]:
        typed, *expected = step.splitlines()
        shown = iter(line.rpartition("\r")[2] for line in person.type(typed).split("\n"))
        assert [line for line in expected if line not in shown] == []
    assert not [key for key in lobby.state.runtime.counts if key[0] == "refusals"]


@pytest.mark.parametrize("game", discover().games.values(), ids=lambda game: game.name)
def test_a_games_view_is_as_documented(game):
    pattern = r"(?s)<!-- view: \S+(.*?) \| (.*?) -->\n```json\n(.*?)```"
    options, moves, view = re.search(
        pattern, (DOCS / "games" / f"{game.name}.md").read_text()
    ).groups()
    match = Playthrough(game, dict(option.split("=") for option in options.split()))
    for move in moves.split(","):
        match.play(move)
    assert match.view(0) == json.loads(view)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_references_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert text == refreshed(text), "run: python -m tests.references"
    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_readme_leads_to_every_page():
    listed = {target for target, _ in links(ROOT / "README.md")}
    assert [page.name for page in DOCS.rglob("*.md") if page not in listed] == []


def test_every_page_that_a_source_file_cites_exists():
    files = [ROOT / "Makefile", ROOT / "setup.cfg"]
    for folder in ("gamelobby", "benchmarks", "docs/examples"):
        files += (file for file in (ROOT / folder).rglob("*") if file.suffix in SOURCE_SUFFIXES)
    cited = {
        citation
        for file in files
        for citation in re.findall(r"\b(docs/[\w/-]+\.\w+)#?([\w-]*)", file.read_text())
    }
    assert len(cited) > 10
    assert [each for each in cited if not leads_somewhere(ROOT / each[0], each[1])] == []


def test_every_file_that_the_manual_names_exists():
    pattern = r"(?<![\w/.-])(?:benchmarks|docs|gamelobby|tests)/[\w/-]+\.\w+"
    named = {path for page in PAGES for path in re.findall(pattern, page.read_text())}
    assert len(named) > 10
    assert [path for path in named if not (ROOT / path).is_file()] == []


def test_every_event_and_field_is_documented():
    for kind in events.Event.__subclasses__():
        if kind.__module__ == events.__name__ and kind is not events.Unqueued:
            row = re.search(rf"(?m)^\| `{kind.__struct_config__.tag}` \|.*", PROTOCOL)[0]
            assert [name for name in kind.__struct_encode_fields__ if f"`{name}`" not in row] == []


def test_every_error_code_and_log_event_is_documented():
    codes = set(re.findall(r'(?:Refused|Error|Bye)\(\s*"([a-z_]+)"', SOURCE)) - {"withdrawn"}
    assert len(codes) > 25
    assert [code for code in codes if f"`{code}`" not in PROTOCOL] == []
    logged = set(re.findall(r'(?:logs\.(?:info|warn|error)|players\.log)\(\s*"([a-z_]+)"', SOURCE))
    assert len(logged) > 15
    assert [e for e in logged if f"`{e}`" not in (DOCS / "operations.md").read_text()] == []


def test_the_example_config_is_valid():
    assert read_config(EXAMPLES / "gamelobby.toml")["max-players"] == 2000


def test_every_source_file_that_the_architecture_names_exists():
    named = re.findall(r"`((?!tests/|gamelobby/)\w+/[\w/]+(?:\.py)?)`", ARCHITECTURE)
    sources = [path for path in named if not path.startswith(("connect4/", "gomoku/"))]
    assert len(sources) > 20
    assert [path for path in sources if not (ROOT / "gamelobby" / path).exists()] == []
