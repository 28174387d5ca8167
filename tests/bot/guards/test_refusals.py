"""The proof of a refusal, on which the other tests rely."""

import pytest

from tests.club import refusals_heard


async def test_a_refusal_is_logged_without_what_was_typed(club):
    with refusals_heard() as refusals:
        answer = await club.run(club.ann, "sheet show", character="Swordfish")
    assert "Swordfish" in answer
    assert [each.getMessage() for each in refusals] == ["Refused: Refusal"]


async def test_a_private_card_does_not_pass_for_a_refusal(club):
    with pytest.raises(AssertionError, match="It wasn't refused"):
        await club.refused(club.gm, "gm party", because="The party")


async def test_a_refusal_does_not_pass_for_one_with_another_reason(club):
    with pytest.raises(AssertionError, match="another reason"):
        await club.refused(club.zed, "gm party", because="Only the GM")
