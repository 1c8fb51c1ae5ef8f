// Moves what a step moved: each card or piece glides from where it was to where it is.

const GLIDE = { duration: 420, easing: "cubic-bezier(.2,.7,.2,1)" };
const MOST_MOVED = 24; // more than this is a jump to another part of the game

interface Spot {
  element: HTMLElement | SVGGraphicsElement;
  /** Its middle, from the board's corner. */
  x: number;
  y: number;
  row: Element | null;
  /** Things of one kin can be taken for each other: two copies of a card, or a seat's ships. */
  kin: string | undefined;
  number: number;
}

export type Spots = ReadonlyMap<string, Spot>;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function measure(board: HTMLElement): Spots {
  const corner = board.getBoundingClientRect();
  const spots = new Map<string, Spot>();
  for (const element of board.querySelectorAll<Spot["element"]>("[data-kin]")) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const { id, piece, kin, number } = element.dataset;
    spots.set(id ?? piece ?? "", {
      element,
      x: left + width / 2 - corner.left,
      y: top + height / 2 - corner.top,
      row: element.closest("[data-row]"),
      kin,
      number: Number(number ?? 1),
    });
  }
  return spots;
}

export function animate(before: Spots, after: Spots) {
  const outnumbers = (spot: Spot, other: Spot | undefined) =>
    !other || other.kin !== spot.kin || other.row !== spot.row || other.number < spot.number;
  const left = [...before].filter(([key, spot]) => outnumbers(spot, after.get(key)));
  const arrived = [...after].filter(([key, spot]) => outnumbers(spot, before.get(key)));
  if (arrived.length > MOST_MOVED) return;
  for (const [key, { element, x, y, kin }] of arrived) {
    const distance = (spot: Spot) => Math.hypot(spot.x - x, spot.y - y);
    const kindred = left
      .filter(([, spot]) => spot.kin === kin)
      .sort((a, b) => distance(a[1]) - distance(b[1]));
    const source = kindred.find(([other]) => other === key) ?? kindred[0];
    if (!source) {
      element.animate({ opacity: [0, 1], scale: [1.35, 1] }, GLIDE);
      continue;
    }
    left.splice(left.indexOf(source), 1);
    const zoom = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
    const from = `${(source[1].x - x) / zoom}px ${(source[1].y - y) / zoom}px`;
    element.animate({ translate: [from, "0 0"], zIndex: [4, 4] }, GLIDE);
  }
}
