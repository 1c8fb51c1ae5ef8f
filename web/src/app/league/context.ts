// What every part of a league's page is given.

import type { League } from "../../gen/kifu/v1/league_pb";
import type { Api } from "../client/api";

export interface LeagueScene {
  league: League;
  /** Its calls are the organiser's, a member's or the public's. */
  api: Api;
  /** Waits for a change, and then shows the league anew. */
  change: (call: Promise<unknown>) => Promise<void>;
}
