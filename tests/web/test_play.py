"""Playing in Chromium, against a real server."""

import json
import re
import signal

import pytest
from playwright.sync_api import expect

from kifu.v1.deals_pb2 import Accept, Said
from kifu.v1.record_pb2 import ACTOR_ORDER, ACTOR_SEAT
from kifu.v1.view_pb2 import PHASE_FINISHED
from kifu_domain.games import l5r
from kifu_replays.codec import Codec
from tests.domain.games.l5r.printed_cards import ONLY_PRINTED
from tests.replays.render.page.browser import DESKTOP, PHONE
from tests.support.serving import ServerProcess, client_of, eventually, free_port, kifu, play_on
from tests.web.people import Person
from tests.web.tables import against_python, updates_of

SHORT_GAMES = {
    "rising-sun": ({"rounds": "1"}, PHONE),
    "l5r": ({"max_turns": "6"}, DESKTOP),
    "lacrimosa": ({}, PHONE),
    "res-arcana": ({"finish": "instant"}, DESKTOP),
}


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_to_its_end_by_clicks(game, client, person):
    options, viewport = SHORT_GAMES[game]
    made = client.create_table(game, 2, bots=["smart"], options=options, seed=1)
    ann = person(viewport=viewport)
    ann.join(made.invitations[0], "Ann", bring="Lion" if game == "l5r" else "")

    counts = ann.play()

    watcher = client.spectate(made.table.game_id)
    assert watcher.view().table.phase == PHASE_FINISHED
    own = [each for each in updates_of(watcher) if each.by == ACTOR_SEAT]
    assert len(own) == counts["moves"] + 2  # with its join and its share
    assert counts["touched"] > 0
    assert counts["selected"] > 0 or game in ("rising-sun", "res-arcana")
    ann.trusts_the_game()


def test_no_cards_name_is_covered_by_the_button_that_reads_it(client, person):
    made = client.create_table("res-arcana", 2, bots=["smart"], seed=1)
    ann = person(viewport=PHONE)
    ann.join(made.invitations[0], "Ann")
    ann.page.wait_for_selector(".kb-read")
    gaps = ann.page.locator(".kb-slot:has(.kb-read)").evaluate_all(
        """(slots) => slots.map((slot) =>
             slot.querySelector(".kb-read .kb-icon").getBoundingClientRect().top -
             slot.querySelector(".kb-name").getBoundingClientRect().bottom)"""
    )
    assert min(gaps) >= 0


def test_a_deal_a_betrayal_a_restart_and_a_ruling_verify(browser, tmp_path):
    web, log = f"127.0.0.1:{free_port()}", tmp_path / "log"
    with (
        ServerProcess(tmp_path / "games.db", log, "--web", web) as server,
        client_of(server, patience=60) as client,
    ):
        made = client.create_table("rising-sun", 2, options={"rounds": "1"}, arbiter=True, seed=1)
        ann, judge = Person(browser, f"http://{web}"), Person(browser, f"http://{web}")
        requests = []
        ann.context.on("request", lambda request: requests.append(request))
        bo = client.join(made.invitations[1], "Bo", bring="blue")
        judge.join(made.arbiter_invitation, "Judge", "Be the arbiter")
        ann.join(made.invitations[0], "Ann", bring="red")
        bo.show_share()
        ann.page.wait_for_selector(".dock")

        deal = bo.propose("red pays me 1; I will not pick war this round").step
        ann.sees("Blue offers you a deal", ".notices")
        ann.press("See it", "Counter")
        ann.field("The offer").fill("I pay blue 2; blue will not pick war this round")
        ann.sees("To Blue", ".preview")
        ann.finds_it_accessible()
        ann.submit()
        (counter,) = bo.view().dealings.offers
        assert counter.deal > deal
        bo.act(Accept(deal=counter.deal))
        ann.sees(f"Deal {counter.deal}", ".pane")

        server.stop(signal.SIGKILL)
        ann.sees("Reconnecting")
        ann.tab("Talk")
        ann.field("Talk to").select_option("1")
        ann.say("Keep your word")
        ann.sees("1 action will then be sent")
        server.start()
        ann.sees("Keep your word", ".log")

        while not any(choice.breaks for choice in bo.view().prompt.choices):
            step_on(ann, bo)
        bo.act(next(choice for choice in bo.view().prompt.choices if choice.breaks))
        while bo.view().table.phase != PHASE_FINISHED:
            step_on(ann, bo)
        ann.page.reload()
        ann.sees("You were betrayed", ".notices")
        ann.finds_it_accessible()
        ann.press("Got it")
        ann.tab("More")
        ann.press("Raise a dispute")
        ann.field("What is wrong").fill("Blue took my coins")
        ann.submit()

        judge.page.reload()
        judge.press("See it", "Rule on it")
        judge.page.get_by_label("The ruling").fill("It stands as broken")
        judge.field("Set a verdict on").select_option(f"{counter.deal}.2")
        judge.field(re.compile("^Verdict")).select_option(label="broken")
        judge.submit()
        judge.tab("Audit")
        judge.sees("It stands as broken", ".audit")
        judge.sees("No deadline made the move.", ".audit")
        judge.page.get_by_text("Step by step").click()
        judge.sees(f"Blue accepts offer {counter.deal}. signed by Blue", ".audit")
        judge.sees("have a deal. by the rules", ".audit")
        judge.finds_it_accessible()
        judge.trusts_the_game()
        ann.sees("It stands as broken", ".notices")
        ann.trusts_the_game()

        record = ann.download("Download the record", tmp_path)
        receipts = ann.download("Download receipts", tmp_path)
        ann.open("/keys")
        key = ann.page.locator(".key").inner_text()
        flags = ["--key", f"0={key}", "--receipts", receipts, "--json"]
        report = json.loads(kifu("verify", record, *flags).stdout)
        assert report["ok"]
        assert {"signatures", "seed", "rules", "keys", "receipts"} <= set(report["checked"])
        audit = bo.audit()
        assert audit.parties[0].signed == len(receipts.read_text().splitlines())
        assert audit.deals[0].terms[1].verdict == "broken"
        said = [fact for each in updates_of(bo) for fact in each.facts if fact.Is(Said.DESCRIPTOR)]
        assert len(said) == 1

        headers = [(request.url, request.headers) for request in requests]
        (token,) = {sent["authorization"][7:] for _, sent in headers if "authorization" in sent}
        code = made.invitations[0].split("/")[-1].split("?")[0]
        for url, sent in headers:
            assert re.fullmatch(rf"http://{web}/[\w./]*", url)
            assert not sent.get("referer")
            if url.endswith(("Act", "Watch", "GetView", "Join", "GetRules", "ExportRecord")):
                assert sent["kifu-game"] == made.table.game_id
        assert made.table.game_id in log.read_text()
        assert token not in log.read_text()
        assert code not in log.read_text()
        assert ann.faults + judge.faults == []
        ann.context.close()
        judge.context.close()


def step_on(ann, bo):
    """One move of whoever is asked. Bo plays its default."""
    view = bo.view()
    if view.prompt.id:
        bo.act(view.prompt.choices[0])
    else:
        ann.play(1)
        eventually(lambda: bo.view().step > view.step)


def test_a_lost_answer_a_reload_and_a_second_tab_send_a_move_once(client, person):
    ann = person()
    bo = against_python(client, ann)
    before = bo.view().step

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann.context.route("**/Act", lambda route: route.abort())
    ann.page.locator(".choice").last.click()
    expect(ann.page.locator(".confirm")).to_be_enabled()
    ann.page.locator(".confirm").dblclick()
    ann.sees("Sending your move")
    ann.field("Message").fill("half a thou")
    assert bo.view().step == before
    ann.context.route("**/Act", lose_the_answer)
    second = ann.context.new_page()
    second.goto(ann.page.url)
    ann.page.reload()
    eventually(lambda: ann.page.wait_for_timeout(20) or bo.view().step > before)
    ann.context.unroute_all(behavior="ignoreErrors")

    eventually(lambda: "kifu/outbox" not in ann.page.evaluate("Object.keys(localStorage).join()"))
    assert bo.view().step == before + 1
    expect(ann.field("Message")).to_have_value("half a thou")
    expect(second.locator(".toast")).to_have_count(0)
    ann.trusts_the_game()


def test_more_tabs_than_a_browser_has_connections_all_work(client, person):
    ann = person()
    bo = against_python(client, ann)
    for _ in range(6):
        tab = ann.context.new_page()
        tab.goto(ann.page.url)
        tab.wait_for_selector(".dock.asked")

    ann.say("from the oldest tab")

    ann.sees("from the oldest tab", ".log")
    expect(tab.locator(".log")).to_contain_text("from the oldest tab")
    assert "from the oldest tab" in updates_of(bo)[-1].story[0]


def test_the_keyboard_alone_joins_moves_and_talks(client, person):
    made = client.create_table("rising-sun", 2, bots=["smart"], seed=1)
    ann = person()
    keyboard = ann.page.keyboard

    def tab_to(selector):
        ann.page.wait_for_selector(selector)
        for _ in range(80):
            if ann.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}.")

    ann.open(made.invitations[0])
    tab_to("[name=name]")
    keyboard.type("Ann\n")
    tab_to(".choice")
    keyboard.press("Space")
    tab_to(".confirm:enabled")
    keyboard.press("Enter")
    tab_to("[aria-label=Message]")
    keyboard.type("No mouse here\n")

    ann.sees("No mouse here", ".log")
    updates = updates_of(client.spectate(made.table.game_id))
    assert sum(each.by == ACTOR_SEAT for each in updates) == 4


def test_terms_are_picked_and_a_breach_is_warned_of(client, person):
    ann = person(viewport=PHONE, color_scheme="dark")
    bo = against_python(client, ann)
    ann.tab("Talk")
    ann.field("Talk to").select_option("1")
    ann.field("Message").fill("Between us")
    ann.sees('Blue ("Bo") will see this now. When the game ends, every seat can', ".talk-box")
    ann.tab("Deals")
    ann.press("Make an offer")
    ann.page.get_by_role("button", name="Add this term").click()
    ann.sees("To Blue", ".preview")
    ann.finds_it_accessible()
    ann.submit()
    ann.press("Withdraw")
    ann.sees("No offer or deal is open")

    terms = "red will not pick war this round; red pays me 1 in round 2; I never declare war"
    deal = bo.propose(terms).step
    ann.press("See it", "Accept")
    ann.submit()
    ann.sees(f"Deal {deal}", ".pane")
    ann.finds_it_accessible()
    for action in ("Pay", "Release"):
        ann.press(action)
        ann.submit()
    ann.sees("released", ".pane")
    ann.tab("Board")
    ann.page.locator(".choice", has_text="Breaks a promise").click()
    before = bo.view().step
    ann.page.locator(".confirm").click()
    ann.sees("This breaks your word", "dialog")
    ann.page.keyboard.press("Escape")
    ann.finds_it_accessible()
    assert bo.view().step == before

    ann.tab("Deals")
    ann.press("Betray")
    ann.submit()
    assert [term.verdict for term in bo.audit().deals[0].terms] == ["broken", "kept", "released"]
    ann.trusts_the_game()


def test_a_queued_move_is_played_and_a_clock_runs(client, person):
    ann = person()
    bo = against_python(client, ann, deadline="1h", time_bank="10m")
    ann.sees(re.compile(r"59:\d\d \+ 10:00"), ".dock")
    ann.tab("More")
    ann.press("Leave an order or queue a move")
    kind = ann.page.locator("dialog optgroup[label*=mandate] option").first
    ann.page.locator("dialog select").first.select_option(kind.get_attribute("value"))
    ann.finds_it_accessible()
    ann.submit()

    eventually(lambda: any(each.by == ACTOR_ORDER for each in updates_of(bo)))
    ann.trusts_the_game()


def test_a_table_offers_its_own_decks_and_a_card_is_played_by_hand(client, person):
    content = Codec.of(l5r.RULES).values.encode(ONLY_PRINTED)
    made = client.create_table("l5r", 2, content=content, options={"by_hand": "true"}, seed=1)
    ann = person()
    ann.open(made.invitations[0])
    expect(ann.page.locator("option")).to_have_text(["Choose for me", "Sailors", "My own list…"])
    bo = client.join(made.invitations[1], "Bo")
    ann.join(made.invitations[0], "Ann", bring="Sailors")
    bo.show_share()
    ann.page.wait_for_selector(".dock")

    def choose(label):
        ann.page.locator(".choice", has_text=label).first.click()
        ann.page.locator(".confirm").click()

    play_on([bo], choose=lambda choices: choices[0])
    while "by hand" not in ann.page.locator(".dock.asked").inner_text():
        before = bo.view().step
        choose("")
        eventually(lambda before=before: bo.view().step > before)
        play_on([bo], choose=lambda choices: choices[0])
    choose("by hand")
    choose("Propose it to your rivals")
    eventually(lambda: "proposes" in bo.view().prompt.text)
    while not bo.audit().agreements:
        bo.act(next(each for each in bo.view().prompt.choices if each.label.startswith("Accept")))
    ann.trusts_the_game()
