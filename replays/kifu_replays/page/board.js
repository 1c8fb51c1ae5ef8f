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
    const [title, , form, rank, chart, legend] = data.values[look];
    const tiles = held.map(tileOf), key = legend && el("p", { class: "legend" }, legend);
    if (chart) return [drawMap(chart, tiles), key];
    if (form === "track") return [el("ol", { class: "track" }, tiles.map(drawSpace)), key];
    if (!tiles.length && !marked.has(part)) return null;
    return el("div", { class: `row ${form} rank${rank}` },
      el("h4", { class: classes(marked.has(part) && "changed") }, title),
      el("ul", {}, tiles.map((tile) => drawTile(tile, form === "cards" && rank === 0))));
  }

  function drawPanel(part) {
    const [title, seat, note, waiting, held] = valueOf(part);
    const [rows, figures] = data.values[held];
    const drawn = rows.map(drawRow).filter(Boolean), player = seat === null ? "" : seats[seat].player;
    if (seat === null && !drawn.length && !figures.length) return null;
    return el("section", { class: classes("panel", seat !== null && "seated", waiting && "waiting"), seat },
      el("header", {},
        el("h3", {}, title),
        player !== note && el("bdi", { class: "player" }, player),
        note && el("bdi", { class: classes("note", marked.has(part) && "changed") }, note),
        waiting && el("span", { class: "asked" }, `▶ to ${waiting}`)),
      figures.length > 0 && el("dl", {}, figures.map((figure) =>
        el("div", { class: classes(marked.has(figure) && "changed") },
          el("dt", {}, valueOf(figure)[0]), el("dd", {}, String(valueOf(figure)[1]))))),
      drawn);
  }

  const [status, panels] = valueOf(0);
  byId("status").textContent = status;
  byId("board").replaceChildren(...panels.map(drawPanel).filter(Boolean));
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
    withText && text && el("span", { class: "text", "data-card": tile.card }, text));
}

function drawSpace(tile) {
  return el("li", { class: classes("tile", tile.changed && "changed") },
    el("span", { class: "name" }, tile.name),
    el("span", { class: "figure" }, tile.note),
    el("span", { class: "pawns" }, tile.pieces.map(([seat, , kind, count]) =>
      el("span", { class: "pawn", seat, title: `${seats[seat].name} ${kind}: ${count}` },
        seats[seat].initial + (count > 1 ? count : "")))));
}
