// The icons, each one path in a square of 24. A drawing names them.

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const SWORD = "M22 2l-1 5-9.5 9.5 2 2-1.5 1.5-3-3-4.5 5-2.5-2.5 5-4.5-3-3 1.5-1.5 2 2L17 3z";
const SAMURAI =
  "M11 1l7.5 5.5H14c0 1.5-.6 2.4-1.3 2.9l3.8 1.1 2.5 2.8h1V5l-.8-1L20.8 0l1.5 4-.8 1v19H20v-8.5h-2L15 13.5v3l2 7.5h-4.7L11 19l-1.3 5H5l2-7.5v-3L5.5 17 3 16l2.5-5.5 3.8-1.1C8.6 8.9 8 8 8 6.5H3.5z";
const CARD = "M7 2h10a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2z";
const STAR = "M12 1.5l3.1 6.9 7.4.8-5.5 5 1.5 7.4L12 17.9l-6.5 3.7L7 14.2l-5.5-5 7.4-.8z";
const CROWN = "M2 6l5.5 5L12 3l4.5 8L22 6l-2 12H4zM4 19.5h16V22H4z";
const BANNER = "M4 1h2v1.5h13V18l-5.5-3L8 18V4.5H6V23H4z";
const PAGODA =
  "M12 0c1 3 4 4.5 7 5l-1 2h-2v2c2 1.5 4 2 7 2l-1.5 2.5H19V17l2 6h-7v-5h-4v5H3l2-6v-3.5H2.5L1 11c3 0 5-.5 7-2V7H6L5 5c3-.5 6-2 7-5z";
const FAN =
  "M12 21L0 9.5a17 17 0 0 1 24 0zM11.4 6v11h1.2V6zM5 8.5l4.8 8.6.9-.6L6 7.9zM19 8.5l-1-.6-4.7 8.6.9.6z";

const PATHS: Readonly<Record<string, string>> = {
  // Resources and figures
  coins: `${disc(12, 12, 10.5)}M9 9h6v6H9z`,
  gold: "M7.5 3h9l2.5 8H5zM2.5 13h8l1 8H0zM13.5 13h8l2.5 8H12.5z",
  honor: `${disc(12, 5.5, 4.6)}${disc(18.6, 10.3, 4.1)}${disc(16.2, 18.2, 4.4)}${disc(7.8, 18.2, 4.4)}${disc(5.4, 10.3, 4.1)}${disc(12, 12.6, 1.9)}`,
  points: STAR,
  life: "M12 22C5 16.5 1.5 13 1.5 8.5A5.7 5.7 0 0 1 12 5.4a5.7 5.7 0 0 1 10.5 3.1c0 4.5-3.5 8-10.5 13.5z",
  power: "M15 0L4 14h6l-1.5 10L20 9h-6.5z",
  elixir: `M8 1h8v2.5h-1.5v4.9a7.7 7.7 0 1 1-5 0V3.5H8z${disc(9, 15, 1.5)}`,
  death: `M12 1.5c5.5 0 9.5 3.5 9.5 9 0 3.5-1.5 5.5-4 6.5v5h-3v-3h-1v3h-3v-3h-1v3h-3v-5c-2.5-1-4-3-4-6.5 0-5.5 4-9 9.5-9z${disc(8, 11.5, 2.5)}${disc(16, 11.5, 2.5)}`,
  hand: "M11 2l12 3-4.5 17.5-12-3zM1 6l8-2-4 15.5z",
  card: `${CARD}M12 7l-3.5 5 3.5 5 3.5-5z`,
  spent:
    "M8 2h8l-2 4c5 2.5 7.5 7 7.5 11 0 3.5-3 5-9.5 5s-9.5-1.5-9.5-5C2.5 13 5 8.5 10 6zM8 14v2.5h8V14z",
  betrayal:
    "M2 3c6 2 14 2 20 0 1 11-3 19-10 20C5 22 1 14 2 3zM5 8.5c.5 3 3 4 5.5 3.2zM19 8.5l-5.5 3.2c2.5.8 5-.2 5.5-3.2zM7.5 15.5c2 5 7 5 9 0-3 1.5-6 1.5-9 0z",
  walls: "M2 4h4.5v3.5h3.2V4h4.6v3.5h3.2V4H22v17h-7v-4a3 3 0 0 0-6 0v4H2z",
  force: SWORD,
  chi: "M12 0c1 6 8.5 8.5 8.5 15a8.5 8.5 0 0 1-17 0c0-3 1.5-5 3-7 .5 2 1 2.5 2 3 0-4 1-8 3.5-11zM12 13c-4 4-3.5 8 0 8s4-4 0-8z",
  focus: `${disc(12, 12, 10.5)}${disc(12, 12, 7.5)}${disc(12, 12, 4)}`,
  cavalry: `M5 23c0-6 5-7 6-12l-6 3-3-3.5L9 4l1-3.5L13 3c8 1 9 10 8 20z${disc(10, 7, 1)}`,
  dishonored: `${disc(12, 12, 10.5)}M5.5 7.5l11 11 2-2-11-11z`,
  move: "M1 9h11V3l11 9-11 9v-6H1z",
  ring: `${disc(12, 12, 10.5)}${disc(12, 12, 6.3)}`,
  crown: CROWN,
  clan: BANNER,
  // Pieces
  samurai: SAMURAI,
  leader:
    "M5 0c1.5 2.5 4 3.2 7 3.2S17.5 2.5 19 0c0 3-1.5 4.5-3.5 5.2L18.5 10h-4l-.7 1L21 12l2 6-5-1-1.5-2v2l3 7h-6L12 20l-1.5 4h-6l3-7v-2L6 17l-5 1 2-6 7.2-1-.7-1h-4l3-4.8C6.5 4.5 5 3 5 0z",
  ship: "M11 0h1.6v1.5c5 1 7.5 6 7 12.5h-7v2H21l3-2c-1 5-3 8-6 8H6c-3 0-5-3-6-8l3 2h8v-2H4.5C4 9 7 5 11 3.5z",
  pawn: "M12 1a4.8 4.8 0 0 1 3 8.5h1.5V12H14.5c.3 3.5 2 6 5 8v3h-15v-3c3-2 4.7-4.5 5-8H7.5V9.5H9A4.8 4.8 0 0 1 12 1z",
  // Kinds of card
  battle:
    "M1 1l5 1 12.5 13 2-2 1.5 1.5-2.5 2.5 3.5 4-2 2-4-3.5-2.5 2.5-1.5-1.5 2-2L2 6zM23 1l-1 5-5.5 5.5-3.7-3.8L18 2zM7.4 13l3.7 3.6L9 18.5l2 2L9.5 22 7 19.5 3 23l-2-2 3.5-4L2 14.5 3.5 13l2 2z",
  bushido: FAN,
  action: FAN,
  weapon: SWORD,
  item: "M12 6c5 0 8 4 8 9l4 5-7-1-1-4H8l-1 4-7 1 4-5c0-5 3-9 8-9zM4 0c1 3 4 4.2 8 4.2S19 3 20 0c1 3-1 5.5-3 6-3-1.4-7-1.4-10 0-2-.5-4-3-3-6z",
  god: "M0 2c7 2 17 2 24 0l-1.5 4.5H19V9h3v2.5h-3V23h-3V11.5H8V23H5V11.5H2V9h3V6.5H1.5zM8 6.5V9h3V6.5zM13 6.5V9h3V6.5z",
  law: "M2 1h20v3h-2v16h2v3H2v-3h2V4H2zM7.5 7v1.6h9V7zM7.5 11v1.6h9V11zM7.5 15v1.6h6V15z",
  personality:
    "M11 0h3.5v2H13v1a4.3 4.3 0 0 1 3.2 4.3c0 2.2-1 3.9-2.4 4.7v1L12 17l-1.8-4v-1C8.8 11.2 7.8 9.5 7.8 7.3A4.3 4.3 0 0 1 11 3zM0 14.5l9-1.3L13.5 24H3l1-6.5zM15 13.2l9 1.3-4 3 1 6.5h-6l-2.3-5.5z",
  follower: BANNER,
  stronghold: PAGODA,
  holding: "M7 3h10c1 4 3 6 7 7l-1 2h-3v10h-5.5v-7h-5v7H4V12H1l-1-2c4-1 6-3 7-7z",
  event: `${disc(12, 12, 5.5)}M12 0l2 5h-4zM12 24l2-5h-4zM0 12l5 2v-4zM24 12l-5 2v-4zM3.5 3.5l5 2-3 3zM20.5 3.5l-5 2 3 3zM3.5 20.5l5-2-3-3zM20.5 20.5l-5-2 3-3z`,
  spell:
    "M10 4c1 6 4 9 10 10-6 1-9 4-10 10-1-6-4-9-10-10 6-1 9-4 10-10zM19 0c.5 3 2 4.5 5 5-3 .5-4.5 2-5 5-.5-3-2-4.5-5-5 3-.5 4.5-2 5-5z",
  creature: `M2 23c0-5 3-7 5-9-3 0-5-2-6-6 2 1.5 4 2 6 1.5C5 7 5 4 6 1c1.5 3 3.5 4.5 6.5 5L13 2l3 4.5 7.5 5-1 2.5-5.5-1 3 3.5-5-.5c-1 2 0 4.5 2 7z${disc(15.5, 9.5, 1)}`,
  artifact: "M6 3h12l5 6H1zM1 10.3h6l3.5 11.2zM8.5 10.3h7L12 22.5zM17 10.3h6l-9.5 11.2z",
  place: "M12 0l6 8h-2l1 8 5 7h-8v-4a2 2 0 0 0-4 0v4H2l5-7 1-8H6zM11 9v4h2V9z",
  mage: `M15 0l5 5-4-1 2 13 6 2c-4 4-20 4-24 0l6-2C8 10 10 4 15 0zM12 9l-2 3 2 3 2-3z`,
  composer: "M23 1c-1 8-5 14-13 16l2-3-5 2-4 7-1.5-.5C6 10 12 2 23 1z",
  work: "M8 4l14-3v16a3.8 3.3 0 1 1-2.2-3V6.5l-9.6 2V20A3.8 3.3 0 1 1 8 17z",
  patron: CROWN,
  region: "M0 21L8 5l4.5 8.5L16 8l8 13z",
  // The table and its controls
  flag: "M4 1h2v1c6-2 9 3 16 1v11c-7 2-10-3-16-1v10H4z",
  trophy:
    "M6 2h12v2h5c0 5-2 8-6 8.5-1 1.5-2 2.2-3.5 2.5v4H18v3H6v-3h4.5v-4C9 14.7 8 14 7 12.5 3 12 1 9 1 4h5zM3.3 6C3.6 8.3 4.6 9.6 6.2 10.2L6 6zM18 6l-.2 4.2c1.6-.6 2.6-1.9 2.9-4.2z",
  waiting:
    "M4 1h16v2.5h-1.5c0 4-2 6.5-4.5 8.5 2.5 2 4.5 4.5 4.5 8.5H20V23H4v-2.5h1.5c0-4 2-6.5 4.5-8.5-2.5-2-4.5-4.5-4.5-8.5H4zM8 3.5c0 1 .2 2 .6 3h6.8c.4-1 .6-2 .6-3z",
  deal: `${disc(8, 12, 7.5)}${disc(8, 12, 4.8)}${disc(16, 12, 7.5)}${disc(16, 12, 4.8)}`,
  talk: "M4 3h16a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2h-9l-6 5v-5H4a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z",
  info: `${disc(12, 12, 11)}M10.5 10v8h3v-8z${disc(12, 6.8, 1.7)}`,
  check: "M2 13l2.5-2.5L9 15 19.5 4 22 6.5 9 20z",
  close: "M3 5.5L5.5 3 12 9.5 18.5 3 21 5.5 14.5 12l6.5 6.5-2.5 2.5-6.5-6.5L5.5 21 3 18.5 9.5 12z",
  play: "M6 3l15 9-15 9z",
  pause: "M5 3h5v18H5zM14 3h5v18h-5z",
  next: "M7 5.5L9.5 3l9 9-9 9L7 18.5l6.5-6.5z",
  back: "M17 5.5L14.5 3l-9 9 9 9 2.5-2.5-6.5-6.5z",
  first: "M4 4h3v16H4zM20 4v16L8 12z",
  last: "M17 4h3v16h-3zM4 4v16l12-8z",
  link: "M10 6H6a6 6 0 0 0 0 12h4v-2.5H6a3.5 3.5 0 0 1 0-7h4zM14 6h4a6 6 0 0 1 0 12h-4v-2.5h4a3.5 3.5 0 0 0 0-7h-4zM7 10.8h10v2.4H7z",
};

/** An icon's path. A name with no picture gets a plain disc. */
export const iconPath = (name: string) => (hasIcon(name) ? PATHS[name] : disc(12, 12, 9));

export const hasIcon = (name: string) => Object.hasOwn(PATHS, name);

/** An icon, as high as the text. With no label it is decoration. */
export function Icon({ name, label }: { name: string; label?: string }) {
  return (
    <svg
      class="kb-icon"
      data-icon={name}
      viewBox="0 0 24 24"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <path d={iconPath(name)} />
    </svg>
  );
}
