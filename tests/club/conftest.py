import pytest

from tests.cluster.conftest import cluster, make_cluster  # noqa: F401


@pytest.fixture(params=["lobby", "cluster"])
def club(request, make_lobby):
    """A lone server, and then a cluster, each of which can send mail."""
    settings = {"mail": "smtp://127.0.0.1", "mail_from": "club@example.org"}
    if request.param == "lobby":
        return make_lobby(**settings)
    return request.getfixturevalue("make_cluster")(**settings)
