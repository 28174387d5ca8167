import pytest

from tests.loopback.stand_in import stand_in


@pytest.fixture
def full(request):
    """CI runs a few of each fault. `make faults` runs them all."""
    return request.config.getoption("--full")


@pytest.fixture
async def discord():
    async with stand_in() as running:
        running.unhurried = True
        yield running


@pytest.fixture
def database(tmp_path):
    return tmp_path / "game.db"
