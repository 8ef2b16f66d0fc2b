import type { Translate } from "./segments.ts";

/** A chart's other strings, such as its kind, are read by the code that draws it. */
const KEYS_OF_WORDS = new Set(["title", "label", "xLabel", "name", "categories"]);

/** Parses a chart, and translates its words at any depth. */
export function parseChart(json: string, translate: Translate): object {
  const translateIfText = (value: unknown): unknown =>
    typeof value === "string" ? translate(value) : value;
  return JSON.parse(json, (key: string, value: unknown): unknown => {
    if (!KEYS_OF_WORDS.has(key)) return value;
    return Array.isArray(value) ? value.map(translateIfText) : translateIfText(value);
  }) as object;
}
