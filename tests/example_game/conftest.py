import pytest

from rules.registry import games
from tests.example_game.packages import PROJECTS, installed


@pytest.fixture(scope="module", params=PROJECTS)
def game(request):
    """Pantry Raid as the docs have it, and as it was written against each release."""
    with installed(PROJECTS[request.param]):
        yield games()["pantry"]


@pytest.fixture
def system(game):
    return game.key
