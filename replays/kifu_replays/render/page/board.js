// The board at a step. Each part's value is looked up in its own history.

function drawBoard(step) {
  const marked = new Set(data.marked[step]);

  function valueOf(part) {
    const history = data.histories[part];
    return data.values[history[2 * countUpTo(history.length / 2, (at) => history[2 * at], step) - 1]];
  }

  function tileOf(part) {
    const [name, note, seat, state, card, under, pieces] = valueOf(part);
    return { name, note, seat, state, card, under, pieces, changed: marked.has(part) };
  }

  function drawRow(part) {
    const [look, held] = valueOf(part);
    const [title, , form, rank, layout, legend, inline] = data.values[look];
    const tiles = held.map(tileOf), key = legend && el("p", { class: "legend" }, legend);
    if (layout) return [drawMap(layout, tiles), key];
    if (form === "track") return [el("ol", { class: "track" }, tiles.map(drawSpace)), key];
    if (!tiles.length) return null;
    return el("div", { class: classes("row", form, `rank${rank}`, inline && form === "words" && "inline") },
      el("h4", { class: classes(marked.has(part) && "changed") }, title),
      el("ul", {}, tiles.map((tile) => drawTile(tile, form === "cards" && rank === 0))));
  }

  function drawPanel(part) {
    const [title, seat, note, waiting, held] = valueOf(part);
    const [rows, stats] = data.values[held];
    const drawn = rows.map(drawRow).filter(Boolean), player = seat === null ? "" : seats[seat].player;
    const inline = drawn[0]?.classList?.contains("inline") && drawn.shift();
    if (seat === null && !drawn.length && !stats.length) return null;
    return el("section", { class: classes("panel", seat !== null && "seated", waiting && "waiting"), seat },
      el("header", {},
        el("h3", {}, waiting && "▶ ", title),
        note !== "empty" && el("bdi", { class: "player" }, player),
        note && el("bdi", { class: classes("note", marked.has(part) && "changed") }, note),
        stats.length > 0 && el("dl", {}, stats.map((stat) =>
          el("div", { class: classes(marked.has(stat) && "changed") },
            el("dt", {}, valueOf(stat)[0]), el("dd", {}, String(valueOf(stat)[1]))))),
        inline,
        waiting && el("span", { class: "asked" }, `to ${waiting}`)),
      drawn);
  }

  const [status, panels] = valueOf(0);
  byId("status").textContent = status;
  byId("board").replaceChildren(...panels.map(drawPanel).filter(Boolean));
}

// The roomiest look in which a sample of the game's boards fit, so that it holds from step to step.
function fitBoard() {
  const board = byId("board"), outcomes = data.marks.outcome ?? [];
  const samples = [0.2, 0.4, 0.6, 0.8, 1].flatMap((part) =>
    [Math.round(part * last), outcomes[Math.round(part * (outcomes.length - 1))] ?? 0]);
  const fits = (step) => {
    drawBoard(step);
    return board.scrollHeight <= board.clientHeight;
  };
  if (getComputedStyle(board).overflowY === "visible") board.className = "plain"; // the page scrolls
  else ["shared-texts seat-texts", "shared-texts", "plain", "plain tight"].some((look) => {
    board.className = look;
    return samples.every(fits);
  });
}

function drawTile(tile, withText) {
  const text = cardTexts.get(tile.card);
  const state = { spent: "bowed or used", hidden: "face down", lost: "destroyed" }[tile.state];
  return el("li", { class: classes("tile", tile.state, tile.changed && "changed"), title: text ?? state },
    el("span", { class: "name", ...opens(tile.card) },
      tile.seat !== null && el("span", { class: "seat", seat: tile.seat }, `${seats[tile.seat].name} `),
      tile.name),
    state && el("span", { class: "unseen" }, ` (${state}) `),
    tile.note && el("span", { class: "figure" }, tile.note),
    tile.under.map((name) => el("span", { class: "under", ...opens(name) }, `+ ${name}`)),
    withText && text && el("span", { class: "text", "data-card": tile.card }, cardSummaries.get(tile.card)));
}

function drawSpace(tile) {
  return el("li", { class: classes("tile", tile.changed && "changed") },
    el("span", { class: "name" }, tile.name),
    el("span", { class: "figure" }, tile.note),
    el("span", { class: "pawns" }, tile.pieces.map(([seat, , kind, count]) =>
      el("span", { class: "pawn", seat, title: `${seats[seat].name} ${kind}: ${count}` },
        seats[seat].initial + (count > 1 ? count : "")))));
}
