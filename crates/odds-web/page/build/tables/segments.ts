/** Puts one heading, paragraph, list item, table cell or chart string into a language. */
export type Translate = (segment: string) => string;

/** A segment split into the wording, which is translated, and the values, which are not. */
export interface Masked {
  /** The segment with `{0}`, `{1}` and so on in place of the values. */
  key: string;
  values: string[];
}

const LINK_TARGET = /(?<=\]\()(?:<[^>]*>|[^)\s]*)(?=\))/;
const BARE_ADDRESS = /https?:\/\/\S+/;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?%?/;
const VALUE = new RegExp([LINK_TARGET.source, BARE_ADDRESS.source, NUMBER.source].join("|"), "g");
const PLACEHOLDER = /\{(\d+)\}/g;

/** Takes out numbers and addresses, so that regenerated figures need no new translation. */
export function mask(segment: string): Masked {
  const values: string[] = [];
  const key = segment.replace(VALUE, (value) => `{${String(values.push(value) - 1)}}`);
  return { key, values };
}

export function unmask(wording: string, values: readonly string[]): string {
  return wording.replace(PLACEHOLDER, (whole, index: string) => values[Number(index)] ?? whole);
}

/** Lists the placeholders in a fixed order, since a translation may move them. */
export function placeholdersOf(wording: string): string[] {
  return (wording.match(PLACEHOLDER) ?? []).sort();
}

/** A lone letter is no word: it is a side such as `A`, a board's `F`, or the `d` of `3d6`. */
export function hasWords(key: string): boolean {
  return /[a-z]{2}/i.test(key);
}
