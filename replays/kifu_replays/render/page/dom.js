// The page's data, and making elements. Text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const last = data.told.length - 1;
const seats = data.seats.map(([name, initial, colour, player]) => ({ name, initial, colour, player }));
const cardTexts = new Map(data.cards.map(([name, text]) => [name, text]));
const cardSummaries = new Map(data.cards.map(([name, , summary]) => [name, summary]));
const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name === "seat") node.style.setProperty("--seat", seats[value].colour);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svgNames = byId("chart").namespaceURI;
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(svgNames, tag), attributes, children);
const classes = (...names) => names.filter(Boolean).join(" ");

// How many of `count` rising values are at most `limit`.
function countUpTo(count, valueAt, limit) {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else count = middle;
  }
  return low;
}

// A sentence with each seat's name in its colour.
function coloured(text) {
  return text.split(/(\p{L}[\p{L}\d]*)/u).reduce((parts, word) => {
    const seat = seats.findIndex(({ name }) => name === word);
    if (seat >= 0) parts.push(el("span", { class: "seat", seat }, word), "");
    else parts[parts.length - 1] += word;
    return parts;
  }, [""]);
}

// What makes an element open a card's text.
const opens = (card) =>
  cardTexts.has(card) ? { "data-card": card, tabindex: 0, role: "button" } : {};
