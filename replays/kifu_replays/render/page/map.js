// A map: seas, then borders, then regions with their pieces.

const CELL = { x: 132, y: 94 }, REGION = { x: 114, y: 76 }, SHORE = 26;

function drawMap([positions, borders, seas], tiles) {
  const axes = [0, 1].map((axis) => [...new Set(positions.map((p) => p[axis]))].sort((a, b) => a - b));
  const points = positions.map(([x, y]) => [axes[0].indexOf(x) * CELL.x, axes[1].indexOf(y) * CELL.y]);
  const size = [(axes[0].length - 1) * CELL.x, (axes[1].length - 1) * CELL.y];
  const margin = [REGION.x / 2 + SHORE, REGION.y / 2 + SHORE];
  const box = [-margin[0], -margin[1], size[0] + 2 * margin[0], size[1] + 2 * margin[1]];
  return svg("svg", { class: "map", viewBox: box.join(" "), role: "group", "aria-label": "Map" },
    seas.map(([name, coasts], at) => drawSea(name, coasts.map((coast) => points[coast]), at, size)),
    borders.map(([a, b]) => svg("path", { class: "border", d: `M${points[a]}L${points[b]}` })),
    tiles.map((tile, at) => drawRegion(tile, points[at],
      seas.filter(([, coasts]) => coasts.includes(at)).map(([name]) => name))));
}

// Water lies around a sea's coasts, and its name by the one that is nearest their middle.
function drawSea(name, coasts, number, size) {
  const middle = [0, 1].map((axis) => coasts.reduce((sum, p) => sum + p[axis], 0) / coasts.length);
  const away = ([x, y]) => Math.hypot(x - middle[0], y - middle[1]);
  const [x, y] = [...coasts].sort((a, b) => away(a) - away(b))[0];
  const [wide, high] = [REGION.x / 2 + SHORE / 2 - 2, REGION.y / 2 + SHORE / 2 - 2];
  const place = y === 0 ? `${x} ${-high})` : x === 0 ? `${-wide} ${y}) rotate(-90)`
    : x === size[0] ? `${x + wide} ${y}) rotate(90)` : `${x} ${y + high})`;
  return svg("g", { class: `sea sea${number % 3}` },
    svg("g", { class: "water" }, coasts.map(([x, y]) => svg("rect", {
      x: x - REGION.x / 2 - SHORE + 2, y: y - REGION.y / 2 - SHORE + 2, rx: 30,
      width: REGION.x + 2 * SHORE - 4, height: REGION.y + 2 * SHORE - 4,
    }))),
    svg("text", { transform: `translate(${place}`, y: 4 }, `≈ ${name}`));
}

function drawRegion(tile, [x, y], seas) {
  const held = [...new Set(tile.pieces.map(([seat]) => seat))];
  const across = held.length > 2 ? 2 : 1;
  const forces = held.map((seat, at) => {
    const own = tile.pieces.filter((piece) => piece[0] === seat);
    const signs = own.map(([, sign, , count]) => (count < 4 - across ? sign.repeat(count) : sign + count));
    return svg("text", {
      class: classes("force", across > 1 && "small"), seat,
      x: 7 + (at % across) * 53, y: across > 1 ? 38 + (at >> 1) * 15 : 45 + at * 20,
    }, svg("tspan", { class: "initial" }, seats[seat].initial), signs.join(""));
  });
  const owner = tile.seat === null ? null : seats[tile.seat];
  const words = [`${tile.name}, worth ${tile.note}`, owner && `controlled by ${owner.name}`,
    ...tile.pieces.map(([seat, , kind, count]) => `${seats[seat].name} ${kind}: ${count}`),
    tile.state === "contested" && "fought over", tile.changed && "changed"].filter(Boolean).join("; ");
  const title = (owner ? `${owner.initial}:` : "") + tile.name;
  return svg("g", {
    class: classes("region", tile.state, owner && "held", tile.changed && "changed"),
    transform: `translate(${x - REGION.x / 2} ${y - REGION.y / 2})`,
    seat: tile.seat, "aria-label": words, ...opens(tile.card),
  },
    svg("title", {}, words),
    svg("rect", { width: REGION.x, height: REGION.y, rx: 10 }),
    svg("text", { class: "name", x: 7, y: 21, textLength: title.length > 8 && 80, lengthAdjust: "spacingAndGlyphs" }, title),
    svg("circle", { cx: REGION.x - 14, cy: 15, r: 10 }),
    svg("text", { class: "worth", x: REGION.x - 14, y: 20 }, tile.note),
    across === 1 && seas.length > 0 && svg("text", { class: "coast", x: REGION.x - 6, y: REGION.y - 7 },
      `≈${seas.map((name) => name[0]).join("")}`),
    forces,
    tile.changed && svg("text", { class: "star", x: REGION.x - 2, y: 6 }, "✱"));
}
