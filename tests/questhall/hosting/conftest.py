import pytest

from tests.questhall.hosting.cluster import running_cluster


@pytest.fixture(scope="package")
def cluster():
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return request.getfixturevalue("cluster").new_database() if request.param == "postgresql" else ""
