// Each seat's score over time. Its line ends in its initial, so that it reads without colour.

const PLOT = { left: 26, right: 336, top: 10, bottom: 108 };
const across = (step) => PLOT.left + ((PLOT.right - PLOT.left) * step) / Math.max(1, last);
const chartCursor = svg("path", { class: "cursor" });

function drawChart() {
  const runs = data.scores.filter(([, scores]) => scores.length);
  if (!runs.length) return;
  const all = runs.flatMap(([, scores]) => scores);
  const least = all.reduce((a, b) => Math.min(a, b), 0);
  const most = all.reduce((a, b) => Math.max(a, b), least + 1);
  const up = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - least)) / (most - least);
  const gap = [1, 2, 5, 10, 20, 50].find((gap) => most - least <= 5 * gap) ?? most - least;
  const ticks = [];
  for (let tick = Math.ceil(least / gap) * gap; tick <= most; tick += gap) ticks.push(tick);
  const finals = runs.at(-1)[1], rounds = data.marks.round ?? [];
  let labelled = -Infinity;
  const leadersFirst = seats.map((_, seat) => seat).sort((a, b) => finals[b] - finals[a]);
  const ends = leadersFirst.map((seat) => (labelled = Math.max(up(finals[seat]) + 3, labelled + 10)));
  const overhang = Math.max(0, labelled - PLOT.bottom - 10);
  fill(byId("chart"), {}, [
    ticks.map((tick) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${up(tick)}H${PLOT.right}` }),
      svg("text", { class: "tick", x: PLOT.left - 5, y: up(tick) + 3 }, String(tick))]),
    rounds.length <= 30 && rounds.map((step) =>
      svg("path", { class: "grid", d: `M${across(step)} ${PLOT.top}V${PLOT.bottom + 4}` })),
    (data.marks.betrayal ?? []).map((step) =>
      svg("text", { class: "betrayal", x: across(step), y: PLOT.bottom + 13 }, "✗")),
    leadersFirst.map((seat, place) => {
      const nudge = (seat - seats.length / 2) * 0.7; // so that level seats do not hide each other
      const d = runs.map(([step, scores], at) =>
        `${at ? "H" : "M"}${across(step).toFixed(1)}${at ? "V" : " "}${(up(scores[seat]) + nudge).toFixed(1)}`);
      return [svg("path", { class: "line", seat, d: `${d.join("")}H${PLOT.right}` }),
        svg("text", { class: "end", seat, x: PLOT.right + 4, y: ends[place] - overhang }, seats[seat].initial)];
    }),
    chartCursor]);
}

function moveChart(step) {
  chartCursor.setAttribute("d", `M${across(step)} ${PLOT.top - 6}V${PLOT.bottom + 4}`);
  const [, scores] = data.scores[countUpTo(data.scores.length, (at) => data.scores[at][0], step) - 1];
  byId("scores").replaceChildren(...scores.map((score, seat) =>
    el("li", {}, el("span", { class: "seat", seat }, seats[seat].name), ` ${score}`)));
}

function stepUnder(event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
  return Math.round(((point.x - PLOT.left) / (PLOT.right - PLOT.left)) * last);
}
