// A question as the end of an address: `#/shops?gold=60&level=7&v=1`.
//
// The version comes last, so that a link that was cut short anywhere is known to be.

import type { English } from "../words/index.ts";
import { Question } from "./question.ts";
import type { Screen } from "./screen.ts";

const VERSION = 1;
/** Twice the fields of 50 cards, the most that any screen takes. */
const MOST_FIELDS = 200;
/** Over the 64 KiB that the engine reads of a rules file. */
export const MOST_CHARACTERS = 100_000;

export interface Opened {
  screen: Screen | undefined;
  /** The link's question, if it has one that can be trusted. */
  question?: Question;
  fault?: English;
}

export function linkTo(question: Question): string {
  const { screen, query } = question;
  return `#/${screen}?${query}${query && "&"}v=${VERSION}`;
}

export function openLink(hash: string, screens: readonly Screen[]): Opened {
  const [, id = "", query] = /^#?\/?([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
  const screen = screens.find((known) => known.id === id);
  if (!screen) {
    return id
      ? { screen, fault: "This link names no screen. It may have been cut short." }
      : { screen };
  }
  if (query === undefined) return { screen };

  const [, fields = "", version] = /^(?:(.*)&)?v=(\d+)$/s.exec(query) ?? [];
  if (version === undefined) {
    return { screen, fault: "This link was cut short, so it was not opened. Copy all of it." };
  }
  if (Number(version) > VERSION) {
    return {
      screen,
      fault: "This link is from a newer version. Reload while online, and open it again.",
    };
  }
  const question = new Question(screen.id, fields);
  return isWellEncoded(fields) && fits(question, screen)
    ? { screen, question }
    : {
        screen,
        fault: "This link holds something that this screen cannot take, so it was not opened.",
      };
}

/** Whether a screen can take every field of a question. */
export function fits(question: Question, { fields, lists = [] }: Screen): boolean {
  const entries = question.entries();
  const takes = ([name, value]: [string, string]): boolean =>
    value.length <= MOST_CHARACTERS &&
    (question.all(name).length === 1 || lists.includes(name) || lists.includes("*")) &&
    (fields[Object.hasOwn(fields, name) ? name : "*"]?.test(value) ?? false);
  return entries.length <= MOST_FIELDS && entries.every(takes);
}

/** `URLSearchParams` would put a replacement character for a broken escape, and say nothing. */
function isWellEncoded(query: string): boolean {
  try {
    decodeURIComponent(query);
    return true;
  } catch {
    return false;
  }
}
