"""The exported page: getting about in a game, and between the game and its audit."""

import json

from kifu_domain.kit import ALL_SEEING, plain, quoted
from kifu_replays.render.page import page_of
from kifu_replays.replay import Replay
from kifu_replays.story import Story
from tests.replays.render.page.browser import PHONE, go, serious_faults, step_of
from tests.replays.sample_records import NASTY_NAMES, bot_game, disputed_game


def test_names_and_messages_full_of_html_stay_text(visit):
    record, at = disputed_game()
    page = visit(record, step=at["ruling"])
    assert page.locator(".kb-plate bdi").all_text_contents() == list(map(plain, NASTY_NAMES))
    for name in NASTY_NAMES:
        assert quoted(name) in page.text_content("#audit table")
    for part in (".kr-story", "#audit"):
        assert "</script><!--<svg onload=hit()>" in page.text_content(part)
        assert "{{7*7}}" in page.text_content(part)
    assert page.locator("img, [onload], [onerror], #audit b, .kr-story b:not([class])").count() == 0
    assert page.locator("script").count() == 2
    assert serious_faults(page) == []


def test_keys_and_the_slider_move_through_the_game(visit):
    record, at = disputed_game()
    page = visit(record, step=2)
    visited = []
    for key in ("ArrowRight", "ArrowLeft", "d", "x", "Shift+D", "End", "Home"):
        page.keyboard.press(key)
        visited.append(step_of(page))
    assert visited == [3, 2, at["deal"], at["breach"], at["deal"], len(record.steps) - 1, 0]
    for step, state in ((at["offer"], "offered"), (at["bid"], "open"), (at["breach"], "broken")):
        go(page, step)
        assert page.text_content(".kr-verdict") == state
    assert page.locator(".kr-chart .line").count() == 3
    assert "breaks its promise" in page.inner_text(".kb-announcement.betrayal")
    assert page.get_attribute(".kr-step", "href") == f"#step-{at['breach']}"
    page.wait_for_url(f"**#step-{at['breach']}")


def test_back_returns_to_the_evidence_that_was_clicked(visit):
    record, at = disputed_game()
    page = visit(record, PHONE, step=1)
    link = page.locator("#audit dt:text-is('breach') + dd a").first
    link.scroll_into_view_if_needed()
    where = link.bounding_box()
    link.tap()
    assert (step_of(page), page.evaluate("scrollY")) == (at["bid"], 0)
    assert "Red, in secret: Bid" in page.inner_text(".kr-caption")
    page.get_by_label("Step forward").tap()
    assert step_of(page) == at["bid"] + 1
    page.go_back()
    assert link.bounding_box() == where
    assert link.evaluate("(link) => link === document.activeElement")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_steps_deals_and_disputes_are_links(visit):
    record, at = disputed_game()
    page = visit(record, step=at["ruling"])
    unlinked = page.evaluate("""() => {
        for (const link of document.querySelectorAll("#audit a, .kr-story a")) link.append("↗");
        const text = [...document.querySelectorAll("#audit :is(dd, h3), .kr-story p")];
        const bare = /\\b(step|deal|dispute)s? \\d+\\b(?!↗)/gi;
        return text.flatMap((each) => each.textContent.match(bare) ?? []);
    }""")
    assert unlinked == []
    page.locator(".kr-story a", has_text=f"dispute {at['dispute']}").last.click()
    assert step_of(page) == at["dispute"]
    page.go_back()
    assert step_of(page) == at["ruling"]
    page.locator(f"#audit a[href='#deal-{at['offer']}']").last.click()
    assert 0 <= page.locator(f"#deal-{at['offer']}").bounding_box()["y"] < 100
    page.locator(f"#deal-{at['offer']} a").click()
    assert step_of(page) == at["offer"]


def test_a_secret_breach_leads_to_where_it_was_shown_and_back(visit):
    record, at = disputed_game()
    page = visit(record, PHONE, step=at["bid"])
    for step in (at["breach"], at["bid"]):
        page.locator(".kr-caption .kr-breach a").last.tap()
        assert step_of(page) == step


def test_filters_thin_the_story_and_the_steps_that_are_skipped_to(visit):
    record, at = disputed_game()
    page = visit(record)
    page.get_by_label("Show").select_option("Betrayals")
    assert page.locator(".kr-story li > a").all_text_contents() == ["0", str(at["breach"])]
    page.keyboard.press("j")
    assert step_of(page) == at["breach"]
    page.get_by_label("Show").select_option("Every step")
    page.get_by_label("About").select_option("Green")
    others = page.locator(".kr-story li:not([aria-current]) p:not(.kr-breach)").all_text_contents()
    assert others
    assert all("Green" in line for line in others)


def test_autoplay_has_speeds_and_stops_behind_a_card_or_the_audit(visit):
    page = visit(bot_game("lacrimosa", 2), step=10)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def steps_in(seconds):
        visited = {step_of(page)}
        for _ in range(4 * seconds):
            page.clock.run_for(250)
            visited.add(step_of(page))
        return len(visited) - 1

    page.get_by_label("Play", exact=True).click()
    usual = steps_in(3)
    page.get_by_label("Speed").select_option("4")
    assert 0 < 2 * usual < steps_in(3)
    page.locator(".kb-card[role=button]").first.press("Enter")
    assert steps_in(1) == 0
    page.keyboard.press("Escape")
    page.get_by_label("Play", exact=True).click()
    assert steps_in(1) > 0
    page.get_by_role("link", name="audit").click()
    assert steps_in(1) == 0


def test_a_card_named_in_the_story_opens(visit):
    record = bot_game("lacrimosa", 2)
    page, replay = visit(record, step=30), Replay.open(record)
    name = page.locator(".kr-story .kb-card-name").first
    title = name.text_content()
    name.click()
    assert page.text_content("dialog[open] p") == replay.rules.glossary(replay.table.content)[title]
    assert step_of(page) == 30


def test_on_a_phone_captions_are_whole_and_controls_keep_their_place(visit):
    record = bot_game("rising-sun", 2)
    page, told = visit(record, PHONE), Story(Replay.open(record)).told
    places = set()
    for step in sorted(range(len(told)), key=lambda at: sum(len(ln.text) for ln in told[at]))[
        ::-20
    ]:
        go(page, step)
        places.add(str(page.get_by_label("Step forward").bounding_box()))
        assert page.evaluate("""() => {
            const caption = document.querySelector(".kr-caption");
            return caption.scrollHeight <= caption.clientHeight && caption.offsetTop > 100;
        }""")
        shown = page.locator(".kr-caption p:not(.kr-breach)").all_text_contents()
        assert shown
        assert set(shown) <= {line.text for line in told[step]}
    assert len(places) == 1


def test_an_analysis_is_charted_with_links_to_its_steps(browser):
    record, at = disputed_game()
    analysis = {
        "chances": [[0, [0.4, 0.3, 0.3]], [at["bid"], [0.7, 0.1, 0.2]]],
        "notes": [{"step": at["bid"], "kind": "turning point", "text": "Red pulls ahead."}],
        "caveat": "An estimate.",
    }
    source = page_of(record, ALL_SEEING, at["breach"])
    with browser.new_page() as page:
        page.set_content(source.replace('{"start"', f'{{"analysis":{json.dumps(analysis)},"start"'))
        assert "Red 70%, Blue 10%" in page.get_attribute(".kr-chart", "aria-label")
        assert page.get_attribute(".kr-notes a", "href") == f"#step-{at['bid']}"
        page.get_by_role("button", name="points", exact=True).click()
        assert "points over time" in page.get_attribute(".kr-chart", "aria-label")
