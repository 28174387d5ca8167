from bot.cards.bids.bids import bid_card
from rules.bids import story_bank
from rules.table import table_moves
from tests.rules.bids.scripts import scene
from tests.tabletop import person


def test_the_payout_follows_the_bank_and_a_paid_card_never_changes(top):
    top.play("GM", table_moves.change_settings, table_moves.NewSettings(story_bank=True))
    bid = scene(top, "Ann / Bo", "Ann raise 3, Bo pass")

    def card():
        return bid_card(top.game("GM"), top.get(bid.id))

    top.play("Cy", story_bank.buy, "the wood", "Spooky", 1)
    offer = card()
    top.play("GM", story_bank.award, person("Bo"), 1)
    assert (card().lines, card().controls[0].label) == (offer.lines, "Pay the winners 3 each")
    top.play("GM", story_bank.award, person("Bo"), 1)
    button, _ = card().controls
    assert button.label == "Pay the winners 2 each"
    top.play("GM", button.move)
    assert (top.points("Ann"), top.table.bank) == ([4], 0)
    paid = card()
    top.play("Ann", story_bank.buy, "the wood", "Deep", 2)
    assert card().picture == paid.picture
    assert [each.label for each in paid.controls] == ["Buy a trait"]
