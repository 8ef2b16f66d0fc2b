import type { Token } from "markdown-it";
import { parseChart } from "./chart.ts";
import { rewriteLinks } from "./links.ts";
import { inlineTokens, parseElements, toHtml, toPlainText, translateSegments } from "./markdown.ts";
import type { Translate } from "./segments.ts";
import { renderTable } from "./table.ts";

export type Block = { kind: "html"; html: string } | { kind: "chart"; chart: object };

export interface Page {
  title: string;
  blocks: Block[];
}

/** Renders one Markdown file in one language, and lists the data files that it links to. */
export function renderPage(
  name: string,
  read: (path: string) => string,
  translate: Translate,
): { page: Page; downloads: string[] } {
  const [titleElement, ...elements] = parseElements(read(name));
  if (titleElement?.[0]?.tag !== "h1") throw new Error(`${name} must start with a title`);
  translateSegments(titleElement, translate);

  const page: Page = { title: toPlainText(titleElement), blocks: [] };
  const downloads: string[] = [];
  let heading = page.title;
  let caption: string | undefined;
  for (const element of elements) {
    const chartPath = chartPathOf(element, name);
    if (chartPath !== undefined) {
      page.blocks.push({ kind: "chart", chart: parseChart(read(chartPath), translate) });
      caption = undefined;
      continue;
    }
    translateSegments(element, translate);
    downloads.push(...rewriteLinks(inlineTokens(element)));
    const type = element[0]?.type;
    const html = type === "table_open" ? renderTable(element, caption ?? heading) : toHtml(element);
    appendHtml(page.blocks, html);
    if (type === "heading_open") heading = toPlainText(element);
    caption = isCaption(element) ? toPlainText(element) : undefined;
  }
  return { page, downloads };
}

/** Each picture has its chart's data beside it, from which the page draws its own. */
function chartPathOf(element: readonly Token[], pageName: string): string | undefined {
  const inline = inlineTokens(element);
  const image = inline.find(({ type }) => type === "image");
  if (image === undefined) return undefined;
  const path = String(image.attrGet("src"));
  if (inline.length > 1 || !path.endsWith(".svg")) {
    throw new Error(`${pageName}: ${path} must be an SVG chart in a paragraph of its own`);
  }
  return path.replace(/\.svg$/, ".json");
}

/** Markdown has no captions, so the pages put a bold paragraph over a table. */
function isCaption(element: readonly Token[]): boolean {
  const inline = inlineTokens(element);
  return (
    element[0]?.type === "paragraph_open" &&
    inline[0]?.type === "strong_open" &&
    inline.at(-1)?.type === "strong_close"
  );
}

function appendHtml(blocks: Block[], html: string): void {
  const last = blocks.at(-1);
  if (last?.kind === "html") last.html += html;
  else blocks.push({ kind: "html", html });
}
