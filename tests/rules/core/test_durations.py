import pytest

from rules.core.durations import read_duration
from rules.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("10 min", 600),
        ("1d 12h", 129_600),
        ("1D12H", 129_600),
        ("3 days", 259_200),
        ("1w 2d", 777_600),
        ("a week, and 2 days", 777_600),
        ("1.5 hours", 5_400),
        ("1 month", 2_419_200),
        ("a season", 84 * 86_400),
        ("1 year", 420 * 86_400),
    ],
)
def test_durations(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "10", "soon", "-3 days", "3 dais", "0s", "1,5 h", "9" * 60 + "d"])
def test_what_is_not_a_duration(text):
    with pytest.raises(Refusal):
        read_duration(text)
