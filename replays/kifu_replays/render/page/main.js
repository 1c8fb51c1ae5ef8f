// Going from step to step: by the slider, buttons, keys, links and autoplay.

const AUTOPLAY_MS = 700;
let current = -1, autoplay = null, address = null;

function go(step) {
  step = Math.max(0, Math.min(last, step));
  if (step === current) return;
  current = step;
  drawBoard(step);
  drawDeals(step);
  moveChart(step);
  drawStory(step);
  byId("slider").value = step;
  byId("step").textContent = `${step} / ${last}`;
  clearTimeout(address); // browsers limit how often the address may change
  address = setTimeout(() => history.replaceState(null, "", `#step-${current}`), 300);
}

function goToEvent(way) {
  let step = current + way;
  while (step > 0 && step < last && !isEvent(step)) step += way;
  go(step);
}

function goToMark(mark, way) {
  const steps = data.marks[mark] ?? [];
  go((way > 0 ? steps.find((step) => step > current) : steps.findLast((step) => step < current)) ?? current);
}

function togglePlay() {
  if (!autoplay && current === last) go(0);
  autoplay = autoplay ? clearInterval(autoplay) : setInterval(() => {
    goToEvent(1);
    if (current === last) togglePlay();
  }, AUTOPLAY_MS);
  byId("play").textContent = autoplay ? "Pause" : "Play";
}

function showCard(name) {
  byId("card-name").textContent = name;
  byId("card-text").textContent = cardTexts.get(name);
  byId("card").showModal();
}

const linkedStep = (hash) => (/^#step-\d+$/.test(hash) ? Number(hash.slice(6)) : null);
const ACTIONS = {
  first: () => go(0), last: () => go(last), back: () => go(current - 1), forward: () => go(current + 1),
  play: togglePlay, keys: () => byId("keys").showModal(),
};
const KEYS = {
  ArrowLeft: ACTIONS.back, ArrowRight: ACTIONS.forward, Home: ACTIONS.first, End: ACTIONS.last,
  j: () => goToEvent(1), k: () => goToEvent(-1), "]": () => go(current + 10), "[": () => go(current - 10),
  " ": togglePlay, "?": ACTIONS.keys,
};
for (const [letter, mark] of Object.entries({ r: "round", t: "turn", b: "battle", d: "deal", x: "betrayal" })) {
  KEYS[letter] = () => goToMark(mark, 1);
  KEYS[letter.toUpperCase()] = () => goToMark(mark, -1);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const presses = event.key === "Enter" || event.key === " ";
  if (presses && event.target.dataset.card) showCard(event.target.dataset.card);
  else if (Object.hasOwn(KEYS, event.key) && !(presses && event.target.matches("button, summary"))) KEYS[event.key]();
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.matches("dialog, dialog button")) return event.target.closest("dialog").close();
  const hit = event.target.closest("[data-card], [data-step], [data-does], [data-mark], a, #chart");
  if (!hit) return;
  const { card, step, does, mark, way } = hit.dataset;
  if (card) showCard(card);
  else if (step) go(Number(step));
  else if (does) ACTIONS[does]();
  else if (mark) goToMark(mark, Number(way));
  else if (hit.id === "chart") go(stepUnder(event));
  else if (linkedStep(hit.hash) !== null) {
    go(linkedStep(hit.hash));
    if (hit.closest("#audit")) byId("replay").scrollIntoView();
  }
});

byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
window.addEventListener("hashchange", () => go(linkedStep(location.hash) ?? current));
window.addEventListener("resize", () => {
  fitBoard();
  drawBoard(current);
});
drawChart();
fitBoard();
go(linkedStep(location.hash) ?? data.start);
