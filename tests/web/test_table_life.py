"""A table's life in Chromium: leaving, cancelling, pauses, substitutes, sanctions and audits."""

import re

from playwright.sync_api import expect

from kifu.v1.deals_pb2 import Accept
from kifu.v1.service_pb2 import GetAuditRequest
from kifu_service.storage import keys
from tests.replays.render.page.browser import PHONE
from tests.support.command import kifu
from tests.support.serving import eventually
from tests.web.tables import against_python


def test_a_player_uploads_a_deck_and_leaves_and_the_host_cancels(person):
    host, ann = person(viewport=PHONE), person(viewport=PHONE)
    host.open("/new/l5r")
    host.field("Seat 0").select_option(label="A friend")
    host.press("Make the table", "Invite seat 0")
    link = host.link_shown()
    ann.join(link, "Ann", bring="Lion")

    ann.press("Change clan or deck")
    ann.field("Play as").select_option("own list")
    deck = kifu("deck", "show", "crane").out
    for encoding in ("utf-8-sig", "cp1252", "utf-16"):
        text = f"# Café, in {encoding}\n{deck}"
        file = {"name": "deck.txt", "mimeType": "text/plain", "buffer": text.encode(encoding)}
        ann.field("Or choose its file").set_input_files(file)
        expect(ann.field("Paste the list")).to_have_value(text)
    ann.submit()

    ann.press("Leave the table")
    ann.submit()
    host.sees("Waiting for 2 more players")
    ann.sees("Waiting for 2 more players")
    expect(ann.page.locator(".banner")).to_have_count(0)
    ann.join(link, "Ann", bring="Crab")
    host.press("Cancel the table")
    host.field("Reason").fill("Not tonight")
    host.submit()
    ann.sees("This table was cancelled. Not tonight")


def test_players_pause_and_one_gives_the_seat_away(client, server, person):
    ann, sam = person(viewport=PHONE), person(viewport=PHONE)
    bo = against_python(client, ann)
    ann.tab("More")
    ann.press("Propose a pause")
    ann.submit()
    bo.vote("pause")
    ann.sees("Paused", ".tabs")
    expect(ann.button("Propose a pause")).to_have_count(0)
    ann.tab("Board")
    ann.press("Propose to resume")
    ann.sees("proposed playing on")
    bo.vote("resume")

    ann.tab("More")
    ann.press("Give my seat away")
    ann.page.locator("dialog[open] [type=submit]").click()
    link = ann.link_shown()
    new_key = keys.rotate(server.registry.database).public
    eventually(lambda: client.server().keys[-1].key == new_key)
    sam.join(link, "Sam", "Take the seat over")
    sam.play(1)
    sam.trusts_the_game()
    ann.page.reload()
    ann.sees('"Sam" takes over Red from "Ann"', ".notices")


def test_an_arbiter_pauses_penalises_and_ejects(client, person):
    made = client.create_table("rising-sun", 2, arbiter=True, seed=1)
    judge, ann = person(), person(viewport=PHONE)
    judge.join(made.arbiter_invitation, "Judge", "Be the arbiter")
    bo = client.join(made.invitations[1], "Bo", bring="blue")
    ann.join(made.invitations[0], "Ann", bring="red")
    bo.show_share()
    judge.tab("More")
    judge.press("Pause")
    ann.sees("Paused by the arbiter")
    judge.page.locator(".dock").get_by_role("button", name="Resume").click()

    judge.press("Set a penalty")
    judge.field("Reason").fill("Stalling")
    judge.field("Points lost").fill("2")
    judge.submit()
    ann.sees('who loses 2 points: "Stalling"', ".notices")
    judge.press("Eject a player")
    judge.field("Reason").fill("Abuse")
    judge.submit()
    ann.sees(re.compile('no longer holds that seat. .* the bot "honest": "Abuse"'), ".notices")
    ann.finds_it_accessible()
    ann.press("Got it")
    expect(ann.page.locator(".banner")).to_have_count(0)
    judge.trusts_the_game()


def test_an_audit_of_several_pages_is_shown_whole(client, person):
    made = client.create_table("rising-sun", 2, seed=1)
    ann, bo = (client.join(made.invitations[at], name) for at, name in enumerate(("Ann", "Bo")))
    ann.show_share()
    bo.show_share()
    for _ in range(2):
        bo.act(Accept(deal=ann.propose('public: I promise "to listen"').step))
        for number in range(20):
            ann.say(f"Message {number} " + "long " * 95)
    watcher, asked = person(), []

    def ask_for_small_pages(route):
        request = GetAuditRequest.FromString(route.request.post_data_buffer)
        request.page_bytes = min(request.page_bytes, 1)
        asked.append(request.page_token)
        route.continue_(post_data=request.SerializeToString())

    watcher.context.route("**/GetAudit", ask_for_small_pages)
    watcher.open(f"/game/{bo.game_id}/step/0")
    deals = client.spectate(bo.game_id).audit().deals
    expect(watcher.page.locator(".audit .deal")).to_have_count(2)
    expect(watcher.page.locator(".audit .deal .entry")).to_have_count(
        sum(len(deal.timeline) for deal in deals)
    )
    assert any(asked)


def test_an_arbiter_penalises_a_former_player_and_links_a_players_device(client, person):
    made = client.create_table("rising-sun", 3, bots=["smart"], arbiter=True, seed=1)
    judge, phone = person(), person(viewport=PHONE)
    judge.join(made.arbiter_invitation, "Judge", "Be the arbiter")
    ann = client.join(made.invitations[0], "Ann", bring="red")
    bo = client.join(made.invitations[1], "Bo", bring="blue")
    ann.show_share()
    bo.show_share()
    sam = client.join(bo.invite(takeover=True), "Sam")
    judge.sees('"Sam" takes over Blue', ".log")
    judge.tab("More")
    judge.press("Set a penalty")
    judge.field("Player").select_option(label="Blue (Bo, former player)")
    judge.field("Reason").fill("Left")
    judge.field("Points lost").fill("3")
    judge.submit()
    penalties = sam.view().table.penalties
    assert [(each.seat, each.player.name, each.points) for each in penalties] == [(1, "Bo", 3)]

    judge.press("Link a player's device")
    expect(judge.field("Seat").locator("option")).to_have_text(["Red (Ann)", "Blue (Sam)"])
    judge.page.locator("dialog[open] [type=submit]").click()
    phone.open(judge.link_shown())
    phone.press("Link this device")
    phone.sees("Ann", ".identity")
    assert len(sam.view().table.seats[0].added_keys) == 1

    phone.sees(re.compile("Ann.*Sam", re.DOTALL), ".kb-plates")
    phone.tab("Talk")
    phone.sees(re.compile(r"Red Ann\s+Blue Sam"), ".kb-players")
    phone.trusts_the_game()
