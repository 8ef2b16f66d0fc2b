import markdownIt, { type Token } from "markdown-it";
import type { Translate } from "./segments.ts";

// The page inserts the result as HTML, so any HTML in a source must come out as text.
const markdown = markdownIt({ html: false, linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const LEADING_COMMENT = /^\s*<!--.*?-->/s;

/** Parses a page into its top-level elements, each as a run of tokens. */
export function parseElements(source: string): Token[][] {
  const elements: Token[][] = [];
  for (const token of markdown.parse(source.replace(LEADING_COMMENT, ""), {})) {
    if (token.level === 0 && token.nesting !== -1) elements.push([]);
    elements.at(-1)?.push(token);
  }
  return elements;
}

export function translateSegments(element: readonly Token[], translate: Translate): void {
  for (const token of element) {
    if (token.type === "inline") {
      token.content = translate(token.content);
      token.children = markdown.parseInline(token.content, {})[0]?.children ?? [];
    } else if (token.type === "code_block") {
      // The pages indent a formula that is written in words.
      token.content = translate(token.content.trimEnd());
    }
  }
}

/** The text, links and emphasis of an element, without the empty text around emphasis. */
export function inlineTokens(element: readonly Token[]): Token[] {
  return element
    .flatMap(({ children }) => children ?? [])
    .filter(({ type, content }) => type !== "text" || content !== "");
}

export function toPlainText(element: readonly Token[]): string {
  return inlineTokens(element)
    .map(({ content }) => content)
    .join("");
}

export function toHtml(element: Token[]): string {
  return markdown.renderer.render(element, markdown.options, {});
}

export function escapeHtml(text: string): string {
  return markdown.utils.escapeHtml(text);
}
