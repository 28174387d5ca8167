import asyncio

import pytest
from hypothesis import HealthCheck, settings

from bot.delivery import reply
from tests.club import open_club
from tests.tabletop import Tabletop

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the fault tests at their full counts")


@pytest.fixture(autouse=True)
def no_deferring_by_accident(monkeypatch):
    """The timer for deferring keeps real time, so on a slow machine it would change how a move is answered."""
    monkeypatch.setattr(reply, "PATIENCE", 3_600)


@pytest.fixture
def top():
    """The rules alone: a table with a GM, Ann, Bo and Cy."""
    return Tabletop()


@pytest.fixture
async def empty(tmp_path):
    """The real bot on simcord, with no table yet."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold_open():  # simcord must be entered and left in one task, and a fixture runs in two
        async with open_club(tmp_path / "game.db") as club:
            opened.set_result(club)
            await finished.wait()

    holding = asyncio.create_task(hold_open())
    await asyncio.wait([opened, holding], return_when=asyncio.FIRST_COMPLETED)
    yield holding.result() if holding.done() else opened.result()
    finished.set()
    await holding


@pytest.fixture
async def club(empty):
    """The real bot on simcord, with a GM, Ann, Bo and Cy seated. Zed only watches."""
    await empty.sit_down()
    return empty
