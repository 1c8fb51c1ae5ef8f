// Which tabs may hold a stream open. A browser keeps six connections to a host across all its tabs,
// so only those that were used last stream, and the others ask now and then.

import { randomText } from "./bytes";

const MOST_STREAMS = 3;

const self = randomText(12);
const channel = new BroadcastChannel("kifu/streams");
const usedSince = new Set<string>();

export const mayStream = () => usedSince.size < MOST_STREAMS;

export function claimStream() {
  usedSince.clear();
  channel.postMessage(self);
}

/** Calls back when another tab takes this one's stream. */
export function onStreamLost(lost: () => void, signal: AbortSignal) {
  const note = ({ data }: MessageEvent<string>) => {
    const couldStream = mayStream();
    usedSince.add(data);
    if (couldStream && !mayStream()) lost();
  };
  channel.addEventListener("message", note, { signal });
}
