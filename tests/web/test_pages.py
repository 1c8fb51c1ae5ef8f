"""The pages around a game: hosting, keys and devices, the replay, and leagues."""

import re

from playwright.sync_api import expect

from kifu.v1.view_pb2 import PHASE_FINISHED
from tests.replays.render.page.browser import PHONE
from tests.service.leagues.playing import whispered_game
from tests.support.serving import eventually
from tests.web.tables import against_python


def test_a_host_makes_a_table_and_fills_it(client, person):
    host, friend = person(), person(viewport=PHONE, color_scheme="dark")
    host.open("/")
    host.sees("Lacrimosa")
    host.finds_it_accessible()
    host.page.get_by_role("link", name="Legend of the Five Rings").click()
    host.page.get_by_role("radio", name="3").check()
    host.page.get_by_text("Clocks and rule options").click()
    host.field("Max turns").fill("0")
    host.press("Make the table")
    host.sees("max_turns", ".problem")
    host.finds_it_accessible()
    host.field("Max turns").fill("9")
    host.field("Invite an arbiter").check()
    host.press("Make the table")
    host.sees("Invite the arbiter first")
    host.page.get_by_role("link", name="Sit").first.click()
    host.field("Your name").fill("Ann")
    host.field("Play as").select_option("Crane")
    host.press("Take my seat", "Invite seat 1")
    host.finds_it_accessible()
    link = host.link_shown()

    friend.open(link)
    friend.field("Your name").fill("Bea")
    friend.field("Play as").select_option("own list")
    deck = {"name": "deck.txt", "mimeType": "text/plain", "buffer": b"3 No Such Card"}
    friend.field("Or choose its file").set_input_files(deck)
    expect(friend.field("Paste the list")).to_have_value("3 No Such Card")
    friend.press("Take my seat")
    friend.sees("No Such Card", ".problem")
    friend.finds_it_accessible()
    friend.field("Play as").select_option("Crab")
    friend.press("Take my seat")
    host.sees("Bea", ".places")
    host.finds_it_accessible()
    host.press("Remove")
    host.submit()
    friend.sees("no longer holds that seat")

    host.press("Invite seat 1")
    friend.join(host.link_shown(), "Cy")
    host.sees("Cy", ".places")
    host.press("Bot")
    host.submit()
    friend.page.wait_for_selector(".kb-board")
    table = client.spectate(host.page.url.split("/")[-1]).view().table
    assert [seat.player.name for seat in table.seats][:2] == ["Ann", "Cy"]
    assert table.options["max_turns"] == "9"
    friend.finds_it_accessible()
    friend.trusts_the_game()
    friend.press("Rules")
    friend.sees("L5-1 There are twelve factions", "dialog")


def test_a_seat_goes_to_another_device_by_a_link_and_by_a_backup(client, person, tmp_path):
    ann, phone, new_laptop = person(), person(viewport=PHONE), person()
    bo = against_python(client, ann)
    ann.tab("More")
    ann.press("Link a device")
    phone.open(ann.link_shown())
    phone.press("Link this device")
    phone.say("from my phone")
    ann.tab("Talk")
    ann.sees("from my phone", ".log")

    ann.open("/keys")
    backup = ann.download("Download a backup", tmp_path)
    new_laptop.open("/keys")
    wrong = {"name": "x.json", "mimeType": "text/plain", "buffer": b'{"name": "Ann", "key": "0"}'}
    for file, answer in ((wrong, "Nothing was restored"), (backup, "Restored Ann")):
        new_laptop.field("A backup's file").set_input_files(file)
        new_laptop.press("Restore")
        new_laptop.sees(answer)
    new_laptop.finds_it_accessible()
    new_laptop.open("/")
    new_laptop.sees("Your move", ".tile.urgent")
    new_laptop.finds_it_accessible()
    new_laptop.page.locator(".tile.urgent").click()
    new_laptop.page.wait_for_selector(".dock.asked")

    # With the key alone, the seat gets a new token.
    new_laptop.page.evaluate(f"localStorage.removeItem('kifu/ticket/{bo.game_id}/0')")
    new_laptop.page.reload()
    new_laptop.press("Play on this device")
    new_laptop.page.wait_for_selector(".dock.asked")
    bo.vote("draw")
    new_laptop.press("Agree")
    new_laptop.submit()
    assert bo.view().table.phase == PHASE_FINISHED
    phone.trusts_the_game()

    new_laptop.page.get_by_role("link", name="Replay and audit").click()
    new_laptop.field("Whose eyes").select_option("-2")
    new_laptop.page.wait_for_selector(".kb-board")
    new_laptop.page.wait_for_selector(".audit")
    new_laptop.finds_it_accessible()


def test_a_league_is_organised_played_and_arbitrated(client, person):
    organiser, ann = person(), person(viewport=PHONE)
    organiser.open("/leagues")
    organiser.press("Start a league")
    organiser.field("Name").fill("Winter Cup")
    organiser.submit()
    organiser.press("Add members")
    organiser.field("Names").fill("Ann\nBo\nCy")
    organiser.submit()

    def row(name):
        return organiser.page.get_by_role("listitem", name=name)

    def invitation_of(name):
        row(name).get_by_role("button", name="Invite").click()
        return organiser.link_shown()

    row("Cy").get_by_role("button", name="Make reserve").click()
    organiser.sees("Make regular")
    organiser.finds_it_accessible()
    bo = person()
    for member, name in ((ann, "Ann"), (bo, "Bo")):
        member.open(used := invitation_of(name))
        member.sees(f"This link is for {name} alone")
        member.press("Join the league")
        member.page.wait_for_url("**/#/league/*")
    stranger = person()
    stranger.open(used)
    stranger.sees("has been used or replaced")
    organiser.press("Start a season")
    organiser.field("Game").first.select_option("lacrimosa")
    organiser.submit()

    for member in (ann, bo):
        member.page.reload()
        member.page.get_by_role("link", name="Take your seat").click()
        member.press("Take my seat")
    ann.tab("More")
    ann.press("Raise a dispute")
    ann.field("What is wrong").fill("Bo is away")
    ann.submit()
    game_id = ann.page.url.split("/")[-1]

    league = organiser.page.url
    organiser.page.reload()
    organiser.press("Rounds")
    organiser.sees("Open dispute")
    organiser.finds_it_accessible()
    organiser.press("Hear it", "See it", "Rule on it")
    organiser.page.get_by_label("The ruling").fill("Cy steps in")
    organiser.submit()
    ann.sees("Cy steps in", ".notices")
    organiser.open(league)
    organiser.press("Roster")
    row("Bo").get_by_role("button", name="Substitute").click()
    organiser.field("Substitute").select_option("Cy")
    organiser.submit()

    cy = person()
    cy.open(invitation_of("Cy"))
    cy.press("Join the league")
    cy.page.get_by_role("link", name="Take your seat").click()
    cy.press("Take the seat over")
    cy.trusts_the_game()
    cy.press("Resign")
    cy.submit()
    ann.tab("Board")
    ann.sees("You won")
    assert eventually(lambda: client.spectate(game_id).view().table.result.winners)

    ann.open(league)
    ann.sees(re.compile(r"1\. Ann\s+[1-9]"), ".grid")
    ann.finds_it_accessible()
    ann.open("/standings")
    ann.sees(re.compile(r"Ann\s+1\s+1"), ".grid")
    organiser.press("Investigate")
    organiser.page.locator("[type=submit]").click()
    organiser.sees("0 pairs flagged in 1 finished game")
    organiser.finds_it_accessible()

    organiser.press("Settings", "Send notices")
    organiser.field("Apprise URL").fill("json://127.0.0.1:1")
    organiser.page.locator("dialog[open] [type=submit]").click()
    organiser.sees("operator", ".problem")
    organiser.page.keyboard.press("Escape")
    organiser.press("Show my token")
    ann.open(league)
    ann.press("I organise this league")
    ann.field("The organiser's token").fill(organiser.page.locator("dialog input").input_value())
    ann.submit()
    ann.sees("Settings", ".tabs")
    ann.finds_it_accessible()


def test_an_open_table_takes_a_player_and_then_an_agreed_arbiter(client, person):
    made = client.create_table("rising-sun", 2, bots=["smart"], open=True, seed=1)
    ann, judge, game = person(), person(viewport=PHONE), f"/game/{made.table.game_id}"
    judge.open("/keys")
    judge.press("Make a key")
    judge.field("Your name").fill("Judge")
    judge.submit()
    ann.open(game)
    ann.page.get_by_role("link", name="Sit").click()
    ann.field("Your name").fill("Ann")
    ann.press("Take my seat")
    ann.tab("More")
    ann.press("Propose an arbiter")
    ann.field("Their name").fill("Judge")
    ann.field("Their public key").fill(judge.page.locator(".key").inner_text())
    ann.submit()

    judge.open(game)
    judge.press("Accept")
    judge.sees("Judge, arbiter")
    judge.say("Play fair")
    ann.sees("Play fair", ".notices")
    judge.tab("More")
    judge.page.get_by_role("link", name="Replay and audit").click()
    judge.press("Unseal")
    judge.submit()
    judge.field("Whose eyes").select_option("0")
    judge.page.wait_for_selector(".kb-panel.own")
    judge.finds_it_accessible()
    ann.trusts_the_game()


def test_a_device_linked_after_a_league_game_sees_it_from_the_members_seat(client, person):
    _, members, table = whispered_game(client, "Late browser")
    ann = person(viewport=PHONE)
    ann.open(members["Ann"].invite())
    ann.press("Join the league")
    ann.page.wait_for_url("**/#/league/*")
    ann.open(f"/game/{table.game_id}")
    ann.sees("Watching", ".identity")
    ann.press("See it from my seat")
    ann.sees("Ann", ".identity")
    ann.tab("Talk")
    ann.sees("Only for Ann", ".log")
    ann.trusts_the_game()
    ann.open(f"/game/{table.game_id}/step/5")
    ann.press("Story")
    ann.sees("Ann", ".kb-players")
