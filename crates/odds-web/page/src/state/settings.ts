// The language and the colours, which belong to the reader and are no part of a link.

import { effect } from "@preact/signals";
import { language } from "../words/index.ts";
import * as store from "./store.ts";

export function theme(): string {
  return store.read("setting", "theme") ?? "";
}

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
  document.documentElement.lang = language.peek();
  document.documentElement.dataset.theme = theme();
});
