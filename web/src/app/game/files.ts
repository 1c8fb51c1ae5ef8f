// Downloading a game's record and this browser's receipts.

import type { LiveGame } from "../client/live_game";
import { receiptLines } from "../client/receipts";
import { download } from "../ui/share";

export async function downloadRecord({ api, gameId }: LiveGame) {
  const pieces: Uint8Array[] = [];
  for await (const { data } of api.exportRecord({ gameId })) pieces.push(data);
  download(`${gameId}.kifu`, pieces);
}

export async function downloadReceipts({ gameId }: LiveGame) {
  const lines = await receiptLines(gameId);
  download(`${gameId}.jsonl`, [lines.map((line) => `${line}\n`).join("")]);
}
