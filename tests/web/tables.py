"""Tables for the browser's tests."""

from tests.support.serving import play_on


def against_python(client, person, name="Ann", rival="Bo", **options):
    """Rising Sun, with the browser as Red and asked to move. It gives Blue's seat."""
    made = client.create_table("rising-sun", 2, options=options, seed=1)
    blue = client.join(made.invitations[1], rival, bring="blue")
    person.join(made.invitations[0], name, bring="red")
    blue.show_share()
    person.page.wait_for_selector(".dock")
    play_on([blue], choose=lambda choices: choices[0])
    person.page.wait_for_selector(".dock.asked")
    return blue


def updates_of(witness):
    """Every step so far."""
    updates = []
    for batch in witness.follow():
        updates += batch.updates
        if batch.caught_up:
            break
    return updates
