import os
import re
import sys

import pytest

from gamelobby.bots.failures import BotFailed
from gamelobby.bots.python.notebooks import load_notebook
from gamelobby.catalog.discovery import LoadError
from tests.arena.helpers import write
from tests.bots.helpers import driven, notebook

PLAYS_BEST = "def choose(turn):\n    return max(Q, key=Q.get)"
UNTRAINED = "Q = {'1': 0.5, '4': 0}"


@pytest.fixture
def load(here, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    for name in ("path", "meta_path"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))

    def loaded(*cells):
        write(here / "bot.ipynb", notebook(*cells))
        return load_notebook(here / "bot.ipynb")

    yield loaded
    sys.modules.pop("brain", None)


def test_magics_and_shell_lines_are_passed_over(load, here):
    bot = load(
        "!pip install gamelobby \\\n    numpy\n%matplotlib inline\npip install tqdm\nimport math",
        "%%bash\ntouch made",
        "files = !ls\nmath.floor?\nif True:\n    !echo don't > made\n    BASE = 2",
        "#@title Settings\n%%time\nSTEP = (7\n % 5)  #@param\nTEXT = '''\n!keep'''",
        "%time EXTRA = math.floor(1.5)",
        "  def choose(turn):\r\n      return BASE + STEP + EXTRA, TEXT",
    )
    assert bot.choose(None) == (5, "\n!keep")
    assert not (here / "made").exists()


@pytest.mark.parametrize(
    "demo",
    [
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nax.plot(Q.values())",
        "from gamelobby.client import connect\nwith connect(nowhere) as lobby:\n  lobby.play(Q)",
        "def try_it():\n    return play('connect4', choose, choose)\nrecord = try_it()",
        "for turn in undefined:\n    print(choose(turn))",
        "assert choose(undefined) == 'x', Q",
        "while input('Your move?'):\n    Q.clear()",
        "np.save('weights.npy', Q)",
        "await asyncio.sleep(100)",
        "this is a note (to self",
        "# gamelobby: skip\nQ.clear()",
    ],
)
def test_what_only_shows_the_bot_off_is_not_run(load, demo):
    assert load(UNTRAINED, PLAYS_BEST, demo).choose(None) == "1"


@pytest.mark.parametrize(
    "training",
    [
        "for _ in range(3):\n    Q['4'] += 1",
        "RATE = 2\ndef train():\n    row = Q\n    row['4'] = RATE\nprint(train())",
        "def train():\n    global Q\n    Q = {'4': 1}\nif __name__ == '__main__':\n    train()",
        "for _ in range(3):\n    Q[choose(None)] -= 0.2",
        "def choose(turn):\n    return '4'",
        "# gamelobby: run\nglobals()['Q'] = {'4': 1}",
    ],
)
def test_what_trains_or_rewrites_the_bot_is_run(load, training):
    assert load(UNTRAINED, PLAYS_BEST, training).choose(None) == "4"


def test_modules_are_set_up_as_the_notebook_does(load, here):
    write(here / "lib/brain.py", "COLUMN = 1")
    bot = load(
        "import sys, random\nsys.path.append('lib')\nimport brain",
        "brain.COLUMN = 4\nrandom.seed(1)",
        "def choose(turn):\n    return brain.COLUMN, random.randrange(1000)",
    )
    assert bot.choose(None) == (4, 137)


@pytest.mark.parametrize("user", ["", "from brain import choose", "%run brain.py"])
def test_a_cell_may_write_the_bot_to_a_file(load, here, user):
    assert load(f"%%writefile brain.py\n{UNTRAINED}\n{PLAYS_BEST}", user).choose(None) == "1"
    assert not (here / "brain.py").exists()


@pytest.mark.parametrize(
    "cell",
    [
        "@dataclass\nclass Bot:\n    seen: ClassVar[list] = []",
        "from __future__ import annotations\nclass Bot:\n    seen: list[Bot] = []",
    ],
)
def test_annotations_mean_what_they_do_in_jupyter(load, cell):
    imports = "from dataclasses import dataclass\nfrom typing import ClassVar"
    assert load(imports, cell, "choose = lambda turn: Bot().seen").choose(None) == []


def test_a_file_from_colabs_drive_is_found_beside_the_notebook(load, here):
    write(here / "w.txt", "6")
    bot = load("W = open('/content/drive/MyDrive/ai/w.txt').read()", "choose = lambda turn: W")
    assert bot.choose(None) == "6"


def test_a_pickle_finds_the_notebooks_class(here):
    (here / "agent.pkl").write_bytes(b"c__main__\nAgent\n)\x81.")
    cells = (
        "class Agent:\n    column = 6",
        "import pickle\nagent = pickle.load(open('agent.pkl', 'rb'))",
    )
    with driven(
        write(here / "a.ipynb", notebook(*cells, "choose = lambda _: agent.column"))
    ) as bot:
        assert bot.move() == "6"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("\nQ.update(missing)", "bot.ipynb, cell 3, line 2: NameError.*# gamelobby: skip"),
        ("def choose(turn)\n    return 4", "bot.ipynb, cell 3, line 1: SyntaxError"),
    ],
)
def test_a_fault_in_a_needed_cell_is_named(load, cell, cause):
    with pytest.raises(LoadError, match=cause):
        load(UNTRAINED, PLAYS_BEST, cell)


@pytest.mark.parametrize(
    ("content", "message", "detail"),
    [
        (
            notebook("x = 1", "def choose(turn):\n    return 1 / 0"),
            "Zero",
            "cell 2.*\n +return 1 / 0",
        ),
        (notebook("x = 1"), "defines no function choose", ""),
        ("<html>Sign in</html>", "is not a notebook", ""),
    ],
)
def test_a_notebook_that_cannot_play_says_why(here, content, message, detail):
    with (
        driven(write(here / "a.ipynb", content)) as bot,
        pytest.raises(BotFailed, match=message) as e,
    ):
        bot.move()
    assert re.search(detail, e.value.detail)
