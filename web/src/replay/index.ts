// The replay: a board with its story, deals and chart, over any source of steps.

import "./replay.css";

export { apiSource } from "./api_source";
export { Replay, type ReplayProps } from "./replay";
export type * from "./source";
