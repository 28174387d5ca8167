"""The ways in which a call to Discord fails, and logging that never quotes a player."""

import logging
import traceback
from collections.abc import Awaitable
from http import HTTPStatus

import aiohttp
import discord

log = logging.getLogger(__name__)

DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_SERVER = 10004
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
MISSING_ACCESS = 50001
THREAD_ARCHIVED = 50083


def code_of(error: BaseException | None) -> int:
    if isinstance(error, discord.HTTPException):
        return error.code
    return 0


def is_temporary(error: BaseException) -> bool:
    """Returns whether a failed call is worth retrying. Repeating what Discord refuses can get the bot banned."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


async def fails_with(asking: Awaitable[object], *codes: int) -> bool:
    """Returns whether Discord answers a call with one of these codes. Any other failure proves nothing."""
    try:
        await asking
    except DISCORD_ERRORS as error:
        return code_of(error) in codes
    return False


def log_failure(doing: str, error: BaseException) -> None:
    """Logs only an error's kind and codes, since its own text may quote a player's."""
    codes = getattr(error, "sqlite_errorname", "")
    if isinstance(error, discord.HTTPException):
        codes = f"{error.status}/{error.code}"
    log.warning("Could not %s: %s %s", doing, type(error).__name__, codes)


def log_bug(error: BaseException) -> None:
    error = getattr(error, "original", error)
    log.error("Unexpected %s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
