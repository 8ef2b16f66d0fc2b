// The page's own words. As in the engine, the English stands in the code and is the key to the
// Japanese, so `tsc` fails for words that have none.

import { signal } from "@preact/signals";
import { JAPANESE } from "./japanese.ts";

export type Language = "en" | "ja";
export type English = keyof typeof JAPANESE;

export const language = signal<Language>(navigator.language.startsWith("ja") ? "ja" : "en");

/** Words in the reader's language, with each `{name}` filled in. */
export function t(english: English, args: Record<string, string | number> = {}): string {
  const words = language.value === "ja" ? JAPANESE[english] : english;
  return words.replace(/\{(\w+)\}/g, (_, name: string) => args[name]?.toLocaleString("en") ?? "");
}
