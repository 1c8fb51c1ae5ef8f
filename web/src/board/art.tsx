// A card's picture: its kind's emblem in a landscape that is grown from its name.

import { iconPath } from "./icons";

/** The hues of common families. Any other gets one from its name. */
const HUES: Readonly<Record<string, number>> = {
  action: 18,
  artifact: 42,
  bushido: 4,
  card: 330,
  coins: 44,
  composer: 212,
  creature: 130,
  god: 34,
  holding: 84,
  law: 268,
  mage: 322,
  patron: 286,
  pawn: 100,
  place: 196,
  spell: 266,
  weapon: 205,
  work: 158,
};

/** Numbers from 0 to 1 that depend on a text alone. */
function seeded(text: string): () => number {
  let state = 2166136261;
  for (const letter of text) state = Math.imul(state ^ (letter.codePointAt(0) ?? 0), 16777619);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9;
    return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
}

export const hueOf = (family: string) =>
  Object.hasOwn(HUES, family) ? HUES[family] : Math.round(seeded(family)() * 360);

export function Art({ name, icon }: { name: string; icon: string }) {
  const random = seeded(name);
  const ridge = (top: number, height: number) => {
    const peaks = [0, 1, 2, 3, 4, 5, 6].map(
      (at) => `L${at * 10} ${(top + random() * height).toFixed(1)}`,
    );
    return `M0 40${peaks.join("")}V40z`;
  };
  return (
    <svg class="kb-art" viewBox="0 0 60 40" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <circle cx={8 + random() * 44} cy={9 + random() * 7} r={5 + random() * 6} />
      <path class="far" d={ridge(13, 14)} />
      <path class="near" d={ridge(27, 8)} />
      <path class="emblem" d={iconPath(icon)} transform="translate(18 8)" />
    </svg>
  );
}
