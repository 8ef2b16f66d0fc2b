// The question on the screen, kept in step with the address and the store.

import { batch, signal } from "@preact/signals";
import { withFileInside, withoutOwnFile } from "./files.ts";
import { MOST_CHARACTERS, fits, linkTo, openLink } from "./link.ts";
import { notify } from "./notices.ts";
import { type Fields, Question } from "./question.ts";
import type { Screen } from "./screen.ts";
import * as store from "./store.ts";

/** An edit after a pause this long is a step of its own for Back. */
const PAUSE_MS = 1200;

/** What an entry of the history knows of itself. One with none is a link that was just opened. */
interface Entry {
  isBorrowed: boolean;
}

export const question = signal(new Question(""));
/** Whether it came in a link, and is kept out of the store so as not to replace the player's own. */
export const isBorrowed = signal(false);
/** The field that was changed last, which is where a new error most likely lies. */
export const lastEdited = signal<string | undefined>(undefined);

let screens: readonly Screen[] = [];
let lastEditAt = -Infinity;

export function followAddress(all: readonly Screen[]): void {
  screens = all;
  addEventListener("popstate", openAddress);
  openAddress();
}

export function screenOf({ screen }: Pick<Question, "screen">): Screen | undefined {
  return screens.find(({ id }) => id === screen);
}

/** Changes some fields. `field` is the one that the player touched. */
export function edit(changes: Fields, field?: string): void {
  const isNewStep = performance.now() - lastEditAt > PAUSE_MS;
  lastEditAt = performance.now();
  const values = Object.values(changes).flat();
  if (values.every(isShortEnough)) {
    show(question.value.with(changes), { isBorrowed: isBorrowed.value }, isNewStep);
    lastEdited.value = field;
  } else {
    // An equal question draws the field again, with what it held before the paste.
    question.value = question.value.with({});
  }
}

/** Changes some fields in a step of its own, so that Back undoes it. */
export function step(changes: Fields): void {
  lastEditAt = -Infinity;
  edit(changes);
  lastEditAt = -Infinity;
}

/** Goes to the player's own question on a screen. */
export function visitOwn(id: string): void {
  const screen = screenOf({ screen: id });
  if (screen) show(ownQuestion(screen), { isBorrowed: false }, true);
}

/** Makes a borrowed question the player's own. */
export function keepBorrowed(): void {
  show(question.value, { isBorrowed: false }, false);
}

/** Refuses a huge paste, with a notice. */
export function isShortEnough(text: string): boolean {
  if (text.length <= MOST_CHARACTERS) return true;
  notify(
    "That is over 100,000 characters, so it was not put in. Paste only the part that you need.",
  );
  return false;
}

function openAddress(): void {
  const opened = openLink(location.hash, screens);
  const screen =
    opened.screen ?? screenOf({ screen: store.read("setting", "screen") ?? "" }) ?? screens[0];
  if (!screen) return;
  if (opened.fault) notify(opened.fault);

  const stored = storedQuestion(screen);
  const linked = opened.question && withoutOwnFile(opened.question);
  const wouldReplace = Boolean(stored && linked && stored.query !== linked.query);
  const entry = (history.state as Entry | null) ?? { isBorrowed: wouldReplace };
  lastEditAt = -Infinity;
  lastEdited.value = undefined;
  show(linked ?? ownQuestion(screen), entry, false);
}

function storedQuestion(screen: Screen): Question | undefined {
  const query = store.read("question", screen.id);
  const stored = new Question(screen.id, query);
  return query !== undefined && fits(stored, screen) ? stored : undefined;
}

function exampleOf(screen: Screen): Question {
  return new Question(screen.id).with(screen.example);
}

function ownQuestion(screen: Screen): Question {
  return storedQuestion(screen) ?? exampleOf(screen);
}

function show(next: Question, entry: Entry, isNewStep: boolean): void {
  batch(() => {
    question.value = next;
    isBorrowed.value = entry.isBorrowed;
    const screen = screenOf(next);
    if (screen && !screen.isReadOnly && !entry.isBorrowed) {
      // An example is not the player's work, and need not be guarded from links.
      const isExample = next.query === exampleOf(screen).query;
      store.write("question", screen.id, isExample ? undefined : next.query);
      store.write("setting", "screen", screen.id);
    }
  });
  try {
    history[isNewStep ? "pushState" : "replaceState"](entry, "", linkTo(withFileInside(next)));
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next edit brings the address up.
  }
}
