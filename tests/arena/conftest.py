import signal

import pytest

from gamelobby.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """The `gamelobby` command in this process, which saves starting one."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def call(*words, status=0):
        returned = main(list(map(str, words)))
        printed = capsys.readouterr()
        assert returned == status, printed.err
        return printed

    yield call
    signal.signal(signal.SIGTERM, handler)
