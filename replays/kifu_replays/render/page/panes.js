// The story around a step, and the deals as they stood at it.

const STORY_REACH = 40, SHOWN_DEALS = 30;
const SIGNS = { kept: "✓", broken: "✗", open: "○" };
const isEvent = (step) => data.told[step].some(([, weight]) => weight > 0);

// A step's lines. Details are left out where it has more to say.
const linesOf = (step, all) =>
  data.told[step].filter(([, weight]) => all || weight > 0 || !isEvent(step))
    .map(([text, weight]) => el("p", { class: `weight${weight}` }, coloured(data.texts[text])));

function drawStory(step) {
  const items = [];
  for (let at = Math.max(0, step - STORY_REACH); at <= Math.min(last, step + STORY_REACH); at++) {
    items.push(el("li", { class: at > step ? "later" : null, "aria-current": at === step && "step", "data-step": at },
      el("span", { class: "number" }, String(at)), el("div", {}, linesOf(at, at === step))));
  }
  const story = byId("story");
  story.replaceChildren(...items);
  const now = story.querySelector("[aria-current]");
  // Of a step that is too long to be seen whole, the first headline comes into view.
  const top = (now.offsetHeight > story.clientHeight && now.querySelector(".weight2")) || now;
  story.scrollTop = top.offsetTop - Math.max(0, story.clientHeight * 0.75 - now.offsetHeight);
  const caption = byId("caption");
  caption.replaceChildren(...linesOf(step, false));
  caption.scrollTop = caption.querySelector(".weight2")?.offsetTop ?? 0;
}

function drawDeals(step) {
  const latest = new Map();
  for (const standing of data.deals) if (standing[0] <= step) latest.set(standing[1], standing);
  const order = ([since, , , stage]) =>
    since === step ? 0 : stage === "open" || stage === "offered" ? 1 : stage === "ended" ? 2 : 3;
  const shown = [...latest.values()].filter((standing) => order(standing) < 3)
    .sort((a, b) => order(a) - order(b) || b[0] - a[0]).slice(0, SHOWN_DEALS);
  byId("deals-card").hidden = !data.deals.length;
  byId("deals").replaceChildren(...shown.map(([since, deal, parties, , state, secured, terms, verdicts]) =>
    el("li", {},
      el("p", {},
        el("a", { href: `#step-${deal}`, class: classes(since === step && "changed") }, `${verdicts.length ? "Deal" : "Offer"} ${deal}`),
        " ", coloured(parties.map((seat) => seats[seat]?.name).join(" + ")), " ",
        el("span", { class: `verdict ${state}` }, state), secured && " secured"),
      terms.map((term, at) => el("p", { class: "term" },
        el("span", { class: `sign ${verdicts[at] ?? ""}` }, SIGNS[verdicts[at]] ?? "–"),
        el("span", {}, data.texts[term] + (verdicts[at] && verdicts[at] !== "open" ? `: ${verdicts[at]}` : "")))))));
  if (!shown.length) byId("deals").append(el("li", { class: "legend" }, "None so far."));
}
