// What the page has to say apart from any answer.

import { signal } from "@preact/signals";
import type { English } from "../words/index.ts";

/** Each stays until the reader dismisses it. */
export const notices = signal<readonly English[]>([]);

export function notify(notice: English): void {
  if (!notices.peek().includes(notice)) notices.value = [...notices.peek(), notice];
}

export function dismiss(notice: English): void {
  notices.value = notices.value.filter((other) => other !== notice);
}
