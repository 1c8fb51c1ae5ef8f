// Small pieces of wording, and a clock.

import { useEffect, useState } from "preact/hooks";
import { serverNow } from "../client/api";

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (words: string[]) => new Intl.ListFormat("en").format(words);

export const PRIVATE_LEFT_OUT = "A ? or a + means that private deals are left out of the count.";

/** The terms that a player kept and broke, marked where there may be more. */
export const termCounts = (row: { kept: number; broken: number; privateLeftOut: unknown }) =>
  [row.kept, row.broken].map((count) => (row.privateLeftOut ? (count ? `${count}+` : "?") : count));

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
}

const URGENT_MS = 15_000;

/** The time to a deadline. With a time bank, that is spent from `bankFromMs` on. */
export function Clock({ deadlineMs, bankFromMs }: { deadlineMs: bigint; bankFromMs?: bigint }) {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), 500);
    return () => clearInterval(timer);
  }, []);
  if (!deadlineMs) return null;
  const [end, bankFrom] = [Number(deadlineMs), Number(bankFromMs || deadlineMs)];
  const isBanked = bankFrom < end;
  return (
    <span class={end - now < URGENT_MS ? "clock urgent" : "clock"} role="timer">
      {duration((now < bankFrom ? bankFrom : end) - now)}
      {isBanked && (
        <small> {now < bankFrom ? `+ ${duration(end - bankFrom)}` : "of the bank"}</small>
      )}
    </span>
  );
}
