import pytest

from gamelobby import tap
from gamelobby.daemon.config import read_config
from gamelobby.daemon.settings import FLAGS, SettingsError, settings_from
from tests.daemons import refusal, run


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "lobby.toml").write_bytes(text.encode(encoding))
        return read_config(tmp_path / "lobby.toml")

    return read


SPECIAL_VALUES = {
    "bus": "redis://localhost",
    "club-name": "Rooks\N{NO-BREAK SPACE}of Sofia",
    "mail": "smtp://localhost",
    "mail-from": "club@example.org",
    "notify-service": "ntfy://localhost/",
    "time-zone": "Europe/Sofia",
}


@pytest.mark.parametrize("name", sorted(FLAGS.keys() - {"config"}))
def test_every_flag_is_a_key(read, tmp_path, name):
    flag, options = FLAGS[name], tap.Options()
    value = {"N": "1234", "URL": "https://example.org/"}.get(flag.metavar, str(tmp_path / "x"))
    value = SPECIAL_VALUES.get(name, value)
    sender = {"mail-from": "a@example.org"} if name == "mail" else {}
    words = [f"--{name}", value] if flag.metavar else [f"--{name}"]
    options.parseOptions(words + [f"--{key}={each}" for key, each in sender.items()])
    in_toml = {None: "true", "N": value}.get(flag.metavar, f"'{value}'")
    from_file = settings_from(read(f"{name} = {in_toml}") | sender)
    assert from_file == options.settings != settings_from(sender)


def test_flags_win_and_files_are_found_from_the_config(daemons):
    folder = daemons.folder / "etc"
    folder.mkdir()
    (folder / "lobby.toml").write_text(
        'db = "kept.db"\nmax_players = 1\nmax-tables = 1\nlisten = 1'
    )
    daemon = daemons.start("--config", "etc/lobby.toml", "--max-players", "2")
    assert (folder / "kept.db").exists()
    copied = run("gamelobby", "backup", "copy.db", "--config", "etc/lobby.toml", cwd=daemons.folder)
    assert "kept.db to copy.db" in copied.stdout
    codes = [daemon.connect(f"login {n}").ask("create gomoku").get("code") for n in ("ann", "bob")]
    assert codes == [None, "too_many_tables"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    text = 'Listen = [4040, "unix:a"]\r\njoin_password = "süß"\r\nweb = false\r\n'
    assert read(text, encoding) == {
        "listen": ("4040", "unix:a"),
        "join-password": "süß",
        "web": "off",
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("max_player = 3", "no setting max_player. Did you mean max-players?"),
        ("password = 'x'", "Did you mean join-password?"),
        ("[server]\nlan = true", "no sections"),
        ("lan = 'no'", "lan must be true or false"),
        ("max-tables = 1.5", "max-tables must be a whole number"),
        ("max-tables = true", "max-tables must be a whole number"),
        ("max-tables = 0", "at least 1"),
        ("max-tables = 1\nmax_tables = 2", "set twice"),
        ("join-password = 0x10", "in quotes"),
        ("join-password = 'a\xa0b'", "invisible character"),
        ("listen = []", "at least one"),
        ("lan = true\ndb = lobby.db", "line 2"),
    ],
)
def test_a_mistake_is_named(read, text, words):
    with pytest.raises(SettingsError) as error:
        read(text)
    assert words in str(error.value)


def test_another_encoding_is_not_guessed(read):
    with pytest.raises(SettingsError, match="line 2 is not UTF-8"):
        read('lan = true\njoin-password = "süß"', "cp1252")


def test_a_missing_file_stops_the_daemon_with_one_line(tmp_path):
    assert "none.toml cannot be read" in refusal(tmp_path, "--config", "none.toml")
