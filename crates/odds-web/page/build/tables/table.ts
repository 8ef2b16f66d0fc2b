import type { Token } from "markdown-it";
import { escapeHtml, toHtml } from "./markdown.ts";

/** Renders a table inside a labelled box, which the keyboard can reach and scroll. */
export function renderTable(table: Token[], label: string): string {
  for (const [index, token] of table.entries()) {
    if (token.type !== "th_open" && token.type !== "td_open") continue;
    token.attrs = token.attrGet("style") === "text-align:right" ? [["class", "number"]] : null;
    if (token.type === "td_open") continue;
    const [text, close] = table.slice(index + 1, index + 3);
    if (text?.content === "" && close !== undefined) {
      // A screen reader would announce an empty header for every cell under it.
      token.tag = close.tag = "td";
    } else {
      token.attrSet("scope", "col");
    }
  }
  const box = `<div class="scroll" tabindex="0" role="group" aria-label="${escapeHtml(label)}">`;
  return `${box}\n${toHtml(table)}</div>\n`;
}
