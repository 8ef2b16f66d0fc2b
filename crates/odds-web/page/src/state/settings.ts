// The language and the colours, which belong to the reader and are no part of a link.

import { computed, effect } from "@preact/signals";
import { language } from "../words/index.ts";
import * as store from "./store.ts";

export const theme = computed(() => store.read("setting", "theme") ?? "");

/** `light` or `dark`, or nothing to follow the system. */
export function chooseTheme(name: string): void {
  store.write("setting", "theme", name || undefined);
}

export function switchLanguage(): void {
  store.write("setting", "language", language.value === "ja" ? "en" : "ja");
}

effect(() => {
  const chosen = store.read("setting", "language");
  if (chosen === "en" || chosen === "ja") language.value = chosen;
});

// Setting either of these restyles the whole page, so each waits for a real change.
effect(() => {
  document.documentElement.lang = language.value;
});
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
