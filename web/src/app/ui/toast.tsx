// A short message that goes away: a refusal, or word that something was copied.

import { signal } from "@preact/signals";
import { messageOf } from "../client/api";

const SHOWN_MS = 7000;
const message = signal<{ text: string; isError: boolean } | undefined>(undefined);
let timer = 0;

function clear() {
  message.value = undefined;
}

addEventListener("hashchange", clear);

export function toast(text: string, isError = false) {
  message.value = { text, isError };
  clearTimeout(timer);
  timer = setTimeout(clear, SHOWN_MS);
}

/** Does something, and says so if it fails. */
export async function attempt(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    toast(messageOf(error), true);
  }
}

export function Toast() {
  const shown = message.value;
  return (
    <div class="toasts" role="status">
      {shown && <p class={shown.isError ? "toast bad" : "toast"}>{shown.text}</p>}
    </div>
  );
}
