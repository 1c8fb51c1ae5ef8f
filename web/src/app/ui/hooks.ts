// Waiting for the server: for what a page shows, and for what a button does.

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../client/api";
import { drafts } from "../client/storage";

interface Fetched<T> {
  value?: T;
  error?: string;
}

/** What `load` last gave. It is called again when an input changes, and every `refreshMs`. */
export function useFetched<T>(load: () => Promise<T>, inputs: unknown[], refreshMs = 0) {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  const [round, setRound] = useState(0);
  const reload = () => setRound((last) => last + 1);
  useEffect(() => {
    let isWanted = true;
    let timer = 0;
    load()
      .then(
        (value) => isWanted && setFetched({ value }),
        (error) => isWanted && setFetched((last) => ({ ...last, error: messageOf(error) })),
      )
      .then(() => {
        if (isWanted && refreshMs) timer = setTimeout(reload, refreshMs);
      });
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  return { ...fetched, reload };
}

/** A value, once it has stopped changing for a moment. */
export function useSettled<T>(value: T, ms = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Text that is being typed, and that outlasts a reload. */
export const useDraft = (id: string) =>
  [
    drafts.get(id) ?? "",
    (text: string) => (text ? drafts.set(id, text) : drafts.delete(id)),
  ] as const;
