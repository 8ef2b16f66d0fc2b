// What survives a reload. `docs/page.md` has the format, which every later release must open.
//
// Each item has a key of its own, so two tabs never undo each other's work, and plain text for a
// value, so that none can be corrupt.

import { signal } from "@preact/signals";
import { notify } from "./notices.ts";

type Shelf = "setting" | "question" | "file";

const PREFIX = "odds/1/";

/** What the browser would not take, which lasts as long as the tab. `undefined` is a deletion. */
const unsaved = new Map<string, string | undefined>();
/** Whoever reads the store reads this too, and so is drawn again when it changes. */
const revision = signal(0);
addEventListener("storage", () => (revision.value += 1));

function saved(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function read(shelf: Shelf, name: string): string | undefined {
  revision.valueOf();
  const key = `${PREFIX}${shelf}/${name}`;
  return unsaved.has(key) ? unsaved.get(key) : (saved()?.getItem(key) ?? undefined);
}

export function names(shelf: Shelf): string[] {
  revision.valueOf();
  const start = `${PREFIX}${shelf}/`;
  const keys = new Set([...Object.keys(saved() ?? {}), ...unsaved.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(start.length))
    .filter((name) => read(shelf, name) !== undefined)
    .sort();
}

/** Stores a text, or with `undefined` deletes it. */
export function write(shelf: Shelf, name: string, text: string | undefined): void {
  const key = `${PREFIX}${shelf}/${name}`;
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) {
      notify(
        "The browser's storage is full or blocked, so your work lasts only while this tab is open. Copy the link, or export your rules, to keep it.",
      );
    }
    unsaved.set(key, text);
  }
  revision.value += 1;
}
