// The exported page: the replay above its audit, and the addresses that lead between them.

import { render } from "preact";
import "../board";
import { Replay } from "../replay";
import { type PageData, pageSource } from "./data";
import "./page.css";

/** What an entry of the history remembers, so that Back returns to it. */
interface Visit {
  step: number;
  scroll: number;
  /** The link that was followed from it, by its place among the audit's. */
  link: number;
}

const ADDRESS_MS = 300; // browsers limit how often the address may change

const element = (id: string) => document.getElementById(id) as HTMLElement;
const data: PageData = JSON.parse(element("data").textContent ?? "");
const source = pageSource(data);
const auditLinks = [...element("audit").querySelectorAll("a")];
const href = (step: number) => `#step-${step}`;
const stepIn = (hash: string) =>
  /^#step-\d+$/.test(hash) ? Math.min(source.last, Number(hash.slice(6))) : undefined;

let current = stepIn(location.hash) ?? data.start;
let addressTimer = 0;

function show(step: number) {
  current = step;
  render(<Replay source={source} step={step} onStep={onStep} href={href} />, element("replay"));
}

function onStep(step: number, jump: boolean) {
  if (jump) return follow(href(step));
  show(step);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", href(current)), ADDRESS_MS);
}

function follow(hash: string, link = -1) {
  clearTimeout(addressTimer);
  const visit: Visit = { step: current, scroll: scrollY, link };
  history.replaceState(visit, "", link < 0 ? href(current) : undefined);
  history.pushState(null, "", hash);
  arrive();
}

function arrive() {
  const visit: Visit | null = history.state;
  const step = stepIn(location.hash);
  clearTimeout(addressTimer);
  show(visit?.step ?? step ?? current);
  if (visit) {
    scrollTo(0, visit.scroll);
    auditLinks[visit.link]?.focus({ preventScroll: true });
  } else if (step === undefined && location.hash) {
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } else {
    scrollTo(0, 0);
    if (document.activeElement?.closest("#audit")) element("slider").focus({ preventScroll: true });
  }
}

document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link.hash, auditLinks.indexOf(link));
});
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
arrive();
