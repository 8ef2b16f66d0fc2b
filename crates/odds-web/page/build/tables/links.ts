import type { Token } from "markdown-it";

/** Where the built site keeps the files that a reader can download. */
export const DATA_FOLDER = "tables/data";

const EXTERNAL = /^https?:\/\//;
const DATA_FILE = /^(?:[\w-]+\/)*[\w-]+\.(?:csv|json)$/;

/** The topic of a path from `docs/tables`, if that is one of its pages. */
export function topicOf(path: string): string | undefined {
  const stem = /^([\w-]+)\.md(?:#.*)?$/.exec(path)?.[1];
  return stem === "README" ? "index" : stem;
}

/** Points the links of one segment at the built site, and returns the data files among them. */
export function rewriteLinks(inline: readonly Token[]): string[] {
  const downloads: string[] = [];
  for (const [index, link] of inline.entries()) {
    if (link.type !== "link_open") continue;
    const target = String(link.attrGet("href"));
    const topic = topicOf(target);
    if (EXTERNAL.test(target)) {
      link.attrSet("target", "_blank");
      link.attrSet("rel", "noreferrer");
    } else if (topic !== undefined) {
      link.attrSet("href", `#/tables?topic=${topic}&v=1`);
    } else if (DATA_FILE.test(target)) {
      link.attrSet("href", `${DATA_FOLDER}/${target}`);
      link.attrSet("download", "");
      downloads.push(target);
    } else {
      // The rest of the manual is not on the site, so only the link's text is kept.
      const close = inline.slice(index).find(({ type }) => type === "link_close");
      link.hidden = true;
      if (close !== undefined) close.hidden = true;
    }
  }
  return downloads;
}
