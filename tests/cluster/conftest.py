import pytest

pytest.importorskip("psycopg")
pytest.importorskip("redis")
pytest.register_assert_rewrite("tests.cluster.live", "tests.cluster.twins")


@pytest.fixture
def make_cluster(postgres):
    from tests.cluster.world import Cluster

    clusters = []

    def make(**settings):
        clusters.append(Cluster(postgres.new_database(), **settings))
        return clusters[-1]

    yield make
    for each in clusters:
        each.close()


@pytest.fixture
def cluster(make_cluster):
    return make_cluster()
