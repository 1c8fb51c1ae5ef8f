"""Talk, offers and promises at the keys, against a seat that the test plays."""

import pytest

from kifu.v1 import deals_pb2
from kifu_domain import deals
from tests.service.tui.hands import at_the_keys, playing


@pytest.fixture
def seats(client):
    made = client.create_table("rising-sun", 3, seed=1)
    joined = [
        client.join(invitation, clan, bring=clan)
        for invitation, clan in zip(made.invitations, ("red", "blue", "green"), strict=True)
    ]
    for seat in joined:
        seat.show_share()
    return joined


def story_of(seat):
    last = seat.view().step
    updates = seat.watch()
    return " ".join(line for _ in range(last + 1) for line in next(updates).story)


def verdicts(hands):
    return next(hands.app.position.story.ledger.at(hands.table.step)).verdicts


async def accept(hands, other, text):
    number = other.propose(text).step
    await hands.see("[a] Blue offers")
    await hands.press("a")
    await hands.pick("Accept")
    await hands.settled()
    return number


@at_the_keys
async def test_talk_goes_to_the_table_or_to_the_named_alone(seats):
    red, blue, green = seats
    async with playing(red.ticket) as hands:
        await hands.press("w", *"hi, all", "enter", "w")
        await hands.type("to bleu: attack green")
        await hands.see("Did you mean blue?")
        await hands.press("enter")
        assert hands.app.screen.typed == "to bleu: attack green"
        await hands.press("down")
        await hands.type("attack green")
        await hands.see("Only Blue will see this.")
        await hands.press("enter")
        await hands.settled()
    assert "hi, all" in story_of(green) and "attack green" not in story_of(green)
    assert 'Red says to Blue: "attack green"' in story_of(blue)


@at_the_keys
async def test_keys_that_come_in_one_burst_with_w_are_not_lost(seats):
    async with playing(seats[0].ticket) as hands:
        for key in "wto blue: quit":
            hands.post(key)
        await hands.see("Only Blue will see this.")
        await hands.until(lambda: hands.app.screen.typed == "to blue: quit")


@at_the_keys
async def test_an_offer_is_read_as_it_is_typed_and_can_be_withdrawn(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as hands:
        await hands.press("o")
        await hands.type("I pay blue 3; blue will withdarw")
        await hands.see("Did you mean withdraw?")
        lines = hands.screen.splitlines()
        at = next(at for at, line in enumerate(lines) if "^" in line)
        assert lines[at].index("^" * 8) == lines[at - 1].index("withdarw")

        await hands.press("escape", "o", *["backspace"] * 3, *"raw")
        await hands.see("1. Red pays Blue 3 coins now.")
        await hands.press("enter")
        await hands.settled()
        assert "Red offers Blue" in story_of(blue)
        await hands.press("a")
        await hands.pick("Withdraw")
        await hands.see("Red withdraws offer")


@at_the_keys
async def test_every_example_can_be_sent(seats):
    async with playing(seats[0].ticket) as hands:
        await hands.press("o")
        examples = hands.app.screen.form.examples(hands.table)
        assert {"blue", "green"} <= set(" ".join(examples).split())
        for example in examples:
            await hands.press("down")
            assert hands.app.screen.typed == example
            await hands.see("✓ To ")


@at_the_keys
async def test_an_offer_is_countered_and_another_declined(seats):
    red, blue, green = seats
    async with playing(red.ticket) as hands:
        first = blue.propose("I pay red 1; red will withdraw").step
        second = green.propose("red pays me 5").step
        await hands.see("(+1)")
        await hands.press("a")
        await hands.pick(f"Green's offer {second}")
        await hands.see("This binds Green to nothing.")
        await hands.pick("Decline")
        await hands.settled()
        await hands.press("a")
        await hands.pick("Counter")
        await hands.see("In place of: 1. Blue pays Red 1 coin now.")
        await hands.type("you pay me 4; I will withdraw")
        await hands.press("enter")
        await hands.settled()
    assert f"in place of offer {first}: (1) Blue pays Red 4 coins" in story_of(blue)
    assert f"Red declines offer {second}" in story_of(green)


@at_the_keys
async def test_an_offer_that_has_gone_is_refused_in_words(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as hands:
        number = blue.propose("I pay red 1").step
        await hands.see("[a] Blue offers")
        await hands.press("a")
        blue.act(deals_pb2.WithdrawOffer(deal=number))
        await hands.pick("Accept")
        await hands.see(f"You have no open offer {number}")


@at_the_keys
async def test_a_move_that_breaks_a_promise_is_warned_of(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as hands:
        await accept(hands, blue, "I pay red 2; red will not pick mandate war")
        await hands.see("4 ✗ Pick War")
        step = hands.table.step
        await hands.press("4", "enter")
        await hands.see("This breaks your promise to Blue")
        await hands.press("enter")
        await hands.settled()
        assert red.view().step == step
        await hands.press("enter")
        await hands.pick("Play it anyway")
        await hands.see("in secret: Pick War")


@at_the_keys
async def test_a_secured_deal_takes_moves_away_until_it_is_betrayed(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as hands:
        blue.propose("red will not pick mandate war")
        await hands.see("[a] Blue offers")
        await hands.press("a")
        await hands.pick("make it binding")
        await hands.see("A secured deal rules out 1 other move.")
        assert "Pick War" not in hands.screen
        await hands.press("p")
        await hands.pick("Betray Blue")
        await hands.see("take 1 honor from Blue")
        await hands.pick("Betray")
        await hands.see("Pick War")
        assert verdicts(hands) == ("broken",)


@at_the_keys
async def test_a_term_is_released_and_a_debt_paid(seats):
    red, blue, green = seats
    async with playing(red.ticket) as hands:
        await accept(hands, blue, "I pay red 1; red pays me 2 if term 1 is kept; I will withdraw")
        await hands.see("[p] You owe Blue 2 coins.")
        await hands.press("p")
        await hands.pick("Pay Blue 2 coins")
        await hands.settled()
        await hands.press("p")
        await hands.pick("Release Blue from term 3")
        await hands.settled()
        assert verdicts(hands) == ("kept", "kept", "released")

        await hands.press("m")
        await hands.pick("Pay coins")
        await hands.type("green 60")
        await hands.see("You have only 6 coins.")
        await hands.press("backspace", "enter")
        await hands.settled()
    assert "Green 6 coins" in story_of(green)


@at_the_keys
async def test_a_dispute_names_a_deal_or_the_step_on_the_screen(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as hands:
        number = await accept(hands, blue, 'I promise "to be kind" to red')
        for keys, about in (((), f"Deal {number}"), (("home", "right"), "Step 1")):
            await hands.press(*keys, "m")
            await hands.pick("Raise a dispute")
            await hands.pick(about)
            await hands.type("unkind")
            await hands.press("enter")
            await hands.settled()
        raised = deals.dealings(hands.table, 0).disputes
        assert [(each.deal, each.step) for each in raised] == [(number, None), (0, 1)]
