// What every part of a game's page is given.

import { type Cards, Crest, Sentence } from "../../board";
import type { GetRulesResponse } from "../../gen/kifu/v1/service_pb";
import type { Table, View } from "../../gen/kifu/v1/view_pb";
import type { LiveGame } from "../client/live_game";
import type { Seat } from "../client/seat";
import { ARBITER } from "../client/storage";
import type { Options } from "../ui/forms";

export interface Scene {
  game: LiveGame;
  view: View;
  table: Table;
  /** Once they have loaded. */
  rules: GetRulesResponse | undefined;
  cards: Cards;
  /** The bots that the server can run. */
  bots: readonly string[];
  /** A spectator has none. */
  seat: Seat | undefined;
}

export type Seated = Scene & { seat: Seat };

export const replayHref = (gameId: string, step: number) => `#/game/${gameId}/step/${step}`;

export const seatName = ({ view }: Scene, seat: number) =>
  seat === ARBITER ? "The arbiter" : view.names[seat] || `Seat ${seat}`;

/** Every seat but the viewer's own, for a menu. */
export const otherSeats = (scene: Scene): Options =>
  scene.table.seats.flatMap(({ player }, at) =>
    at === scene.seat?.number ? [] : [[at, `${seatName(scene, at)} (${player?.name ?? "free"})`]],
  );

export function SeatCrest({ scene, seat }: { scene: Scene; seat: number }) {
  const drawn = scene.view.drawing?.seats[seat];
  return drawn ? <Crest seat={drawn} /> : null;
}

/** A sentence of the server's, whose cards open and whose steps lead to the replay. */
export function Told({ scene, text }: { scene: Scene; text: string }) {
  return (
    <Sentence
      text={text}
      seats={scene.view.drawing?.seats ?? []}
      cards={scene.cards}
      link={(step, words) => <a href={replayHref(scene.game.gameId, step)}>{words}</a>}
    />
  );
}
