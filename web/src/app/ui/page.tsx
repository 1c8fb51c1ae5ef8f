// The frame of every page, and moving between pages.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../board";
import { apiFor, retrying } from "../client/api";
import { useFetched } from "./hooks";

/** What follows the "#" of the address. */
export const place = signal(location.hash.slice(1));

addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  place.value = location.hash.slice(1);
});

export function go(to: string) {
  location.hash = to;
}

/** Goes on without leaving the present address in the history, as after an invitation. */
export const redirect = (to: string) => location.replace(`#${to}`);

export function useTitle(title: string) {
  useEffect(() => {
    document.title = title ? `${title} · kifu` : "kifu";
  }, [title]);
}

const USUAL_BOT = "honest"; // a menu starts with it

async function fetchCatalog() {
  const api = apiFor();
  const [{ games }, { bots }] = await Promise.all([api.listGames({}), api.getServer({})]);
  return {
    games,
    bots: bots.toSorted((a, b) => Number(b === USUAL_BOT) - Number(a === USUAL_BOT)),
  };
}

let catalog: ReturnType<typeof fetchCatalog> | undefined;

function loadCatalog() {
  catalog ??= retrying(fetchCatalog, Infinity);
  return catalog;
}

/** The server's games and bots. */
export function useCatalog() {
  const { games = [], bots = [] } = useFetched(loadCatalog, []).value ?? {};
  const titleOf = (name = "") => games.find((game) => game.name === name)?.title ?? name;
  return { games, bots, titleOf };
}

const EMBLEMS: Readonly<Record<string, string>> = {
  "rising-sun": "samurai",
  l5r: "ring",
  lacrimosa: "work",
  "res-arcana": "elixir",
};

export const Emblem = ({ game }: { game: string }) => (
  <span class="emblem" data-game={game}>
    <Icon name={EMBLEMS[game] ?? "card"} />
  </span>
);

export function TopBar({ children }: { children?: ComponentChildren }) {
  return (
    <header class="top">
      <a class="brand" href="#/" aria-label="kifu: your games">
        kifu
      </a>
      {children}
    </header>
  );
}

const LINKS = [
  ["/", "Games"],
  ["/leagues", "Leagues"],
  ["/standings", "Standings"],
  ["/keys", "Keys"],
] as const;

export function Page(props: { title: string; narrow?: boolean; children: ComponentChildren }) {
  useTitle(props.title);
  return (
    <>
      <TopBar>
        <nav aria-label="Pages">
          {LINKS.map(([to, label]) => (
            <a key={to} href={`#${to}`} aria-current={to === (place.value || "/") && "page"}>
              {label}
            </a>
          ))}
        </nav>
      </TopBar>
      <main class={props.narrow ? "page narrow" : "page"}>{props.children}</main>
    </>
  );
}

export function Grid(props: { label: string; head: string[]; rows: ComponentChildren[][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
    <section class="grid" aria-label={props.label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {props.head.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
