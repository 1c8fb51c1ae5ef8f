// A table's rules: one clause, or the whole books.

import type { GetRulesResponse } from "../../gen/kifu/v1/service_pb";
import { retrying } from "../client/api";
import type { LiveGame } from "../client/live_game";
import { openSheet } from "../ui/forms";
import { Markdown } from "../ui/markdown";

const loaded = new WeakMap<LiveGame, Promise<GetRulesResponse>>();

export function rulesOf(game: LiveGame): Promise<GetRulesResponse> {
  const fetch = () => game.api.getRules({ gameId: game.gameId });
  const rules = loaded.get(game) ?? retrying(fetch, Infinity);
  loaded.set(game, rules);
  return rules;
}

export async function openRules(game: LiveGame) {
  const { rules, dealRules } = await rulesOf(game);
  openSheet("Rules", <Markdown text={`${rules}\n\n${dealRules}`} />);
}

export async function openClause(game: LiveGame, id: string) {
  const text = (await rulesOf(game)).clauses[id];
  if (text) openSheet(`Rule ${id}`, <Markdown text={text} />);
  else await openRules(game);
}
