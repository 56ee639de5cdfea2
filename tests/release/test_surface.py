"""Whatever a release offered by name is still there."""

import json
import re
from pathlib import Path

import pytest

from tests.daemons import ROOT, Daemons
from tests.release.installations import PASSWORD, PROGRAMS, get, losses

FLAG_LINE = r"(?m)^  (-\S+(?: \S+)*\s)"


def test_every_public_name_takes_what_it_took_and_demands_no_more(release, today):
    promise = (release.source / "docs/architecture.md").read_text().partition("`__all__`")[2]
    modules = re.findall(r"`(gamelobby[\w.]+)`", promise.partition("\n\n")[0])
    old, new = (
        json.loads(each.run("python", PROGRAMS / "surface.py", *modules))
        for each in (release, today)
    )
    assert Path(old["file"]).is_relative_to(release.bin.parent / "lib")
    assert Path(new["file"]).is_relative_to(ROOT / "gamelobby")
    assert "gamelobby.client.Lobby.wait takes timeout by name" in old["offers"]
    assert sorted(set(old["offers"]) - set(new["offers"])) == []
    more = {
        name: set(new["demands"][name]) - set(needed) for name, needed in old["demands"].items()
    }
    assert {name: needed for name, needed in more.items() if needed} == {}


def usage(installation, command):
    """A command's flags, the choices of its arguments, and the words that it cannot do without."""
    text = installation.run("gamelobby", command, "--help")
    synopsis = text.partition("\n\n")[0].partition(command)[2]
    flags = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", "".join(re.findall(FLAG_LINE, text))))
    choices = set(",".join(re.findall(r"{(.*?)}", synopsis)).split(",")) - {""}
    while "[" in synopsis:
        synopsis = re.sub(r"\[[^][]*]", "", synopsis)
    return flags | choices, synopsis.split()


def test_the_gamelobby_command_has_every_subcommand_and_flag(release, today):
    commands = re.findall(r"(?m)^    ([a-z][\w-]*)", release.run("gamelobby", "--help"))
    assert {"bot", "standings", "new-game"} <= set(commands)
    for command in commands:
        (offered, needed), (offers, needs) = usage(release, command), usage(today, command)
        assert "--help" in offered
        assert offered - offers == set(), command
        assert len(needs) <= len(needed), command


def test_the_daemon_has_every_flag(release, today):
    def flags(installation):
        text = installation.run("twistd", "gamelobby", "--help")
        return {(flag, bool(value)) for flag, value in re.findall(r"(?m)^  (--\S+)(.*)", text)}

    offered = flags(release)
    assert {("--lan", False), ("--listen", True)} <= offered
    assert offered - flags(today) == set()


@pytest.fixture(scope="module")
def servers(release, today, tmp_path_factory):
    """The release's and today's, each with an operator, after one match."""
    with Daemons(tmp_path_factory.mktemp("servers")) as daemons:
        started = []
        for name, installation in {"old": release, "new": today}.items():
            installation.make_operator("root", daemons.folder / f"{name}.db")
            daemon = installation.serve(daemons, "--db", f"{name}.db", "--json-log", f"{name}.log")
            daemon.json_log = daemons.folder / f"{name}.log"
            daemon.root = daemon.connect(f"login root {PASSWORD}", "token bot", "revoke bot")
            daemon.connect("login root wrong", f"register ann {PASSWORD}", "password another one")
            for command in ("mute ann 1h", "play connect4 bot=easy", "move 4", "resign"):
                assert daemon.root.ask(command)["type"] == "ok"
            started.append(daemon)
        yield started


def test_every_command_and_alias_takes_the_words_that_it_took(release, servers):
    manual = (release.source / "docs/commands.md").read_text()
    verbs = re.findall(r"(?m)^\| `(\w+)", manual)
    verbs += re.findall(r"`([\w?]+)`", " ".join(re.findall(r"Also (`.*)\. \|", manual)))
    assert {"login", "issue", "enroll", "?"} <= set(verbs)
    for verb in verbs:
        old, new = (daemon.root.ask(f"help {verb}") for daemon in servers)
        assert (old["type"], new["type"]) == ("ok", "ok"), verb
        was, now = (reply["message"].partition("\n")[0] for reply in (old, new))
        assert set(re.findall(r"\b[a-z]+=?", was)) <= set(re.findall(r"\b[a-z]+=?", now))
        required = [len(re.sub(r"\[.*?]", "", line).split()) for line in (was, now)]
        assert required[1] <= required[0], now


def test_every_game_keeps_its_version_and_options(servers):
    def games(daemon):
        listed = get(daemon, "/api/server")[2]["games"]
        return {g["name"]: g | {"options": {o["name"]: o for o in g["options"]}} for g in listed}

    old, new = map(games, servers)
    assert {"isles", "nim"} <= old.keys()
    assert list(losses(old, new, ignoring={"summary", "help", "files"})) == []


def test_every_page_is_served(servers):
    routes = ["/", "/healthz", "/metrics", "/api/server", "/games/gomoku/board.js"]
    for route in routes:
        old, new = (get(daemon, route)[:2] for daemon in servers)
        assert old == new and old[0] == 200, route
    assert [get(daemon, "/ws")[0] for daemon in servers] == [400, 400]


def test_every_metric_is_there_with_its_type_and_labels(servers):
    def metrics(daemon):
        text = get(daemon, "/metrics")[2]
        return {*re.findall(r"# TYPE .*", text), *re.findall(r"(?m)^gamelobby_\w+{\w+", text)}

    old, new = map(metrics, servers)
    assert "gamelobby_moves_total{game" in old
    assert old - new == set()


def test_the_log_has_its_events_with_their_fields(servers):
    def fields(daemon):
        lines = map(json.loads, daemon.json_log.read_text().splitlines())
        return {(line["event"], field) for line in lines for field in line}

    old, new = map(fields, servers)
    assert {("login_failed", "account"), ("operator", "span")} <= old
    assert old - new == set()


@pytest.mark.parametrize("page", ["protocol.md", "operations.md", "browser.md"])
def test_every_event_code_and_route_in_the_manuals_tables_is_still_documented(release, page):
    """This reaches the rare ones, which only a failure brings about."""
    rows = re.findall(r"(?m)^\| (`.*?) \|", (release.source / "docs" / page).read_text())
    names = set(re.findall(r"`([\w/]+)`", "".join(rows)))
    manual = "".join(file.read_text() for file in (ROOT / "docs").glob("*.md"))
    assert names
    assert sorted(name for name in names if f"`{name}`" not in manual) == []
