// A rule book, as elements. A plug-in's book is someone else's text, so no HTML or link is taken from it.

import { Lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChild, h } from "preact";

const TAGS: Readonly<Record<string, string>> = {
  paragraph: "p",
  strong: "b",
  em: "i",
  list_item: "li",
  blockquote: "blockquote",
};

const drawAll = (tokens: Token[] = []) => tokens.map((token) => draw(token as MarkedToken));

function draw(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "heading":
      return h(`h${Math.min(6, token.depth + 1)}`, {}, drawAll(token.tokens));
    case "list":
      return h(token.ordered ? "ol" : "ul", {}, drawAll(token.items));
    case "code":
    case "codespan":
      return <code>{token.text}</code>;
    case "table": {
      const rows = [token.header, ...token.rows].map((cells, at) =>
        h("tr", {}, ...cells.map((cell) => h(at ? "td" : "th", {}, drawAll(cell.tokens)))),
      );
      return h("table", {}, h("tbody", {}, rows));
    }
    default: {
      if (!("tokens" in token && token.tokens)) return "text" in token ? token.text : "";
      const tag = TAGS[token.type];
      return tag ? h(tag, {}, drawAll(token.tokens)) : drawAll(token.tokens);
    }
  }
}

export const Markdown = ({ text }: { text: string }) => (
  <div class="markdown">{drawAll(Lexer.lex(text))}</div>
);
