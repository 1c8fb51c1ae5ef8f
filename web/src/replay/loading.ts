// Waiting for a source that may answer at once or later.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";

interface Loaded<T> {
  value?: T;
  error?: string;
}

/** What `load` gives. While that is on its way, it is what it gave last. */
export function useLoaded<T>(load: () => T | Promise<T>, inputs: unknown[]): Loaded<T> {
  const latest = useRef<Loaded<T>>({});
  const [, refresh] = useState({});
  const result = useMemo(load, inputs);
  if (!(result instanceof Promise)) latest.current = { value: result };
  useEffect(() => {
    if (!(result instanceof Promise)) return;
    let isWanted = true;
    const settle = (loaded: Loaded<T>) => {
      if (!isWanted) return;
      latest.current = loaded;
      refresh({});
    };
    result.then(
      (value) => settle({ value }),
      (error: Error) => settle({ ...latest.current, error: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [result]);
  return latest.current;
}
