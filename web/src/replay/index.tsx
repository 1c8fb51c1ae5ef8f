// The replay: a board with its story, deals and chart, over any source of steps.

import type { Client } from "@connectrpc/connect";
import type { KifuService } from "../gen/kifu/v1/service_pb";

export interface Source {
  readonly last: number;
}

/** A game's steps so far, from a client whose calls carry the caller's token. */
export async function apiSource(
  client: Client<typeof KifuService>,
  gameId: string,
  viewer?: number,
): Promise<Source> {
  const { view } = await client.getView({ gameId, viewer });
  return { last: view?.step ?? 0 };
}

export interface ReplayProps {
  source: Source;
  step: number;
  /** Asked to show another step. A `jump` follows a link, so it belongs in the browser's history. */
  onStep: (step: number, jump: boolean) => void;
  /** The address of a step. */
  href: (step: number) => string;
}

export const Replay = ({ source, step }: ReplayProps) => (
  <p>
    {step} / {source.last}
  </p>
);
