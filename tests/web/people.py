"""People at browsers, who do only what a person can: open links, touch, type and read."""

from playwright.sync_api import expect

from kifu.addresses import web_link
from tests.replays.render.page.browser import DESKTOP, serious_faults

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)

# Playwright's own clicks take too long for whole games. This one lands where the element is drawn,
# so it fails if that is covered, as a finger would.
PLAY = """async ([moves, seed]) => {
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const drawn = () => new Promise((done) => setTimeout(done));
  const press = async (element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const under = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!element.contains(under)) throw new Error(`${element.textContent} is covered`);
    under.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await drawn();
  };
  const ready = () => all(".confirm:enabled")[0];
  const made = { moves: 0, touched: 0, selected: 0 };
  for (let waited = 0; !all(".ending").length && made.moves < moves; ) {
    if (!all(".dock.asked").length) {
      if ((waited += 5) > 30000) throw new Error(`Stuck: ${document.body.innerText.slice(-600)}`);
      await new Promise((done) => setTimeout(done, 5));
      continue;
    }
    const bold = all(".choices .choice").find((each) => /^(Buy|Attack) /.test(each.innerText));
    if (bold) await press(bold);
    for (let touches = 0; touches < 4 && !ready(); touches++) {
      const target = pick(all(".stage .touchable:not(.picked)"));
      if (!target || seed % 4 === 0) break;
      target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      await drawn();
      if (ready()) made.touched++;
    }
    for (let tries = 0; tries < 6 && !ready() && all(".item[aria-pressed=false]").length; tries++) {
      await press(pick(all(".item[aria-pressed=false]")));
    }
    if (ready() && all(".item[aria-pressed=true]").length) made.selected++;
    if (!ready() && !all(".choices .choice").length) await press(all(".dock-foot .button")[0]);
    if (!ready()) await press(pick(all(".choices .choice")));
    await press(ready());
    if (all("dialog .danger").length) await press(all("dialog .danger")[0]);
    made.moves++;
    waited = 0;
  }
  return made;
}"""


class Person:
    """One browser's profile, with a tab in it. It notes every script error and policy violation."""

    def __init__(self, browser, web_url, viewport=DESKTOP, **options):
        self.web_url, self.faults = web_url, []
        self.context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda raised: self.faults.append(str(raised.error)))
        self.context.on("console", self._note_violation)
        self.page = self.context.new_page()

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, place):
        self.page.goto(place if place.startswith("http") else web_link(self.web_url, place))

    def button(self, name):
        return self._front().get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, label):
        return self._front().get_by_label(label)

    def submit(self):
        """Send the open dialog's form, and wait until it is accepted."""
        self.page.locator("dialog[open] [type=submit]").click()
        expect(self.page.locator("dialog[open]")).to_have_count(0)

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def tab(self, name):
        self.page.locator(f".tabs [data-tab={name}]").click()

    def join(self, invitation, name, button="Take my seat", bring=""):
        self.open(invitation)
        self.field("Your name").fill(name)
        if bring:
            self.field("Play as").select_option(bring)
        self.press(button)
        self.page.wait_for_url("**/#/game/*")

    def say(self, text):
        self.tab("Talk")
        self.field("Message").fill(text)
        self.press("Send")

    def link_shown(self):
        link = self.page.locator("dialog[open]").get_by_label("Link", exact=True).input_value()
        self.page.keyboard.press("Escape")
        return link

    def download(self, button, folder):
        with self.page.expect_download() as started:
            self.press(button)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def play(self, moves=10**6, seed=1):
        """Make moves by touching the board or the lists, until the game ends."""
        return self.page.evaluate(PLAY, [moves, seed])

    def trusts_the_game(self):
        """Wait until every step is checked, and find no alert."""
        self.tab("More")
        expect(self.page.locator("[data-checked=true]")).to_be_visible()
        assert self.page.locator(".tampered").all_inner_texts() == []

    def finds_it_accessible(self):
        assert serious_faults(self.page) == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def _front(self):
        """The top dialog, or the page. Each try of an action asks again, as dialogs come and go."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
