import pytest

from tests.daemons import BIN, ROOT
from tests.release.installations import Installation

COMMITS = (ROOT / "tests/release/releases.txt").read_text().split()


@pytest.fixture(scope="session", params=COMMITS)
def release(request):
    folder = (ROOT / ".envs" / request.param).resolve()
    if not (folder / "installed").exists():
        pytest.skip(f"release {request.param} is not installed: run make releases in a full clone")
    return Installation(folder / "bin", folder / "source")


@pytest.fixture(scope="session")
def today(release):
    """Today's code, with the release's example games and bots."""
    return Installation(BIN, release.source)


@pytest.fixture(params=["release", "today"])
def library(request, release, today):
    """What a user's program imports: they may upgrade the server alone, or their own side too."""
    return release if request.param == "release" else today
