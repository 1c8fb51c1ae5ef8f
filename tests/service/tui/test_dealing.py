"""Talk, offers and promises at the keys, against a seat that the test plays."""

import pytest

from kifu.v1 import deals_pb2
from kifu_domain import deals
from tests.service.tui.user import playing
from tests.support.asynchronous import async_test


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


def verdicts(user):
    return next(user.app.position.story.deals.at(user.table.step)).verdicts


async def accept(user, other, text):
    number = other.propose(text).step
    await user.see("[a] Blue offers")
    await user.press("a")
    await user.pick("Accept")
    await user.settled()
    return number


@async_test
async def test_talk_goes_to_the_table_or_to_the_named_alone(seats):
    red, blue, green = seats
    async with playing(red.ticket) as user:
        await user.press("w", *"hi, all", "enter", "w")
        await user.type("to bleu: attack green")
        await user.see("Did you mean blue?")
        await user.press("enter")
        assert user.app.screen.typed == "to bleu: attack green"
        await user.press("down")
        await user.type("attack green")
        await user.see("will see this now. When the game ends, every seat can read it.")
        await user.press("enter")
        await user.settled()
    assert "hi, all" in story_of(green) and "attack green" not in story_of(green)
    assert 'Red says to Blue: "attack green"' in story_of(blue)


@async_test
async def test_what_is_signed_is_what_was_typed_in_any_script(seats):
    red, blue, _ = seats
    words = "می\u200cروم\u200f 👩\u200d👧\u3000好"
    async with playing(red.ticket) as user:
        await user.press("w")
        await user.type("@blue ")
        await user.press(*words, "\u202e", "enter")
        await user.settled()
        assert user.app.connection.replay.steps[-1].action == deals.Say(words, (1,))
    assert f'"\u2068{words}\u2069"' in story_of(blue)


@async_test
async def test_keys_that_come_in_one_burst_with_w_are_not_lost(seats):
    async with playing(seats[0].ticket) as user:
        for key in "wto blue: quit":
            user.post(key)
        await user.see("will see this now.")
        await user.until(lambda: user.app.screen.typed == "to blue: quit")


@async_test
async def test_an_offer_is_read_as_it_is_typed_and_can_be_withdrawn(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        await user.press("o")
        await user.type("I pay blue 3; blue will withdarw")
        await user.see("Did you mean withdraw?")
        lines = user.screen.splitlines()
        at = next(at for at, line in enumerate(lines) if "^" in line)
        assert lines[at].index("^" * 8) == lines[at - 1].index("withdarw")

        await user.press("escape", "o", *["backspace"] * 3, *"raw")
        await user.see("1. Red pays Blue 3 coins now.")
        await user.press("enter")
        await user.settled()
        assert "Red offers Blue" in story_of(blue)
        await user.press("a")
        await user.pick("Withdraw")
        await user.see("Red withdraws offer")


@async_test
async def test_every_example_can_be_sent(seats):
    async with playing(seats[0].ticket) as user:
        await user.press("o")
        examples = user.app.screen.form.examples(user.table)
        assert {"blue", "green"} <= set(" ".join(examples).split())
        for example in examples:
            await user.press("down")
            assert user.app.screen.typed == example
            await user.see("✓ To ")


@async_test
async def test_an_offer_is_countered_and_another_declined(seats):
    red, blue, green = seats
    async with playing(red.ticket) as user:
        first = blue.propose("I pay red 1; red will withdraw").step
        second = green.propose("red pays me 5").step
        await user.see("(+1)")
        await user.press("a")
        await user.pick(f"Green's offer {second}")
        await user.see("This binds Green to nothing.")
        await user.pick("Decline")
        await user.settled()
        await user.press("a")
        await user.pick("Counter")
        await user.see("Blue pays me 1 coin; I promise Blue to withdraw")
        await user.press("ctrl+u")
        await user.see("In place of: 1. Blue pays Red 1 coin now.")
        await user.type("you pay me 4; I will withdraw")
        await user.press("enter")
        await user.settled()
    assert f"in place of offer {first}: (1) Blue pays Red 4 coins" in story_of(blue)
    assert f"Red declines offer {second}" in story_of(green)


@async_test
async def test_an_offer_that_has_gone_is_refused_in_words(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        number = blue.propose("I pay red 1").step
        await user.see("[a] Blue offers")
        await user.press("a")
        blue.act(deals_pb2.WithdrawOffer(deal=number))
        await user.pick("Accept")
        await user.see(f"You have no open offer {number}")


@async_test
async def test_a_move_that_breaks_a_promise_is_warned_of(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        await accept(user, blue, "I pay red 2; red will not pick mandate war")
        await user.see("4 ✗ Pick War")
        step = user.table.step
        await user.press("4", "enter")
        await user.see("This breaks your promise to Blue")
        await user.press("enter")
        await user.settled()
        assert red.view().step == step
        await user.press("enter")
        await user.pick("Play it anyway")
        await user.see("in secret: Pick War")


@async_test
async def test_a_secured_deal_takes_moves_away_until_it_is_betrayed(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        blue.propose("red will not pick mandate war; I pay red 1")
        await user.see("[a] Blue offers")
        await user.press("a")
        await user.pick("make it binding")
        await user.see("A secured deal rules out 1 other move.")
        assert "Pick War" not in user.screen
        await user.press("p")
        await user.pick("Betray Blue")
        await user.see("take 1 honor from Blue")
        await user.pick("Betray")
        await user.see("Pick War")
        assert verdicts(user) == ("broken", "kept")


@async_test
async def test_a_term_is_released_and_a_debt_paid(seats):
    red, blue, green = seats
    async with playing(red.ticket) as user:
        await accept(user, blue, "I pay red 1; red pays me 2 if term 1 is kept; I will withdraw")
        await user.see("[p] You owe Blue 2 coins.")
        await user.press("p")
        await user.pick("Pay Blue 2 coins")
        await user.settled()
        await user.press("p")
        await user.pick("Release Blue from term 3")
        await user.settled()
        assert verdicts(user) == ("kept", "kept", "released")

        await user.press("m")
        await user.pick("Pay coins")
        await user.type("green 60")
        await user.see("You have only 6 coins.")
        await user.press("backspace", "enter")
        await user.settled()
    assert "Green 6 coins" in story_of(green)


@async_test
async def test_a_dispute_names_a_deal_or_the_step_on_the_screen(seats):
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        number = await accept(user, blue, 'I promise "to be kind" to red')
        for keys, about in (((), f"Deal {number}"), (("home", "right"), "Step 1")):
            await user.press(*keys, "m")
            await user.pick("Raise a dispute")
            await user.pick(about)
            await user.type("unkind")
            await user.press("enter")
            await user.settled()
        raised = deals.dealings(user.table, 0).disputes
        assert [(each.deal, each.step) for each in raised] == [(number, None), (0, 1)]
