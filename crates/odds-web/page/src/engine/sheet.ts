// The values of some rules, for a screen whose controls depend on them.

import { filesOf } from "../state/files.ts";
import type { Question } from "../state/question.ts";
import { command } from "./args.ts";
import { type Asked, useAnswer } from "./useAnswer.ts";

/** One of the `values` in the JSON of `odds rules show`. */
export interface SheetEntry {
  key: string;
  value: string;
  origin: "sourced" | "fitted" | "assumed" | "user";
}

/** Asks for the rules that a question names, or else for this preset. */
export function useSheet(question: Question, preset = ""): Asked {
  const name = question.get("rules") || preset;
  return useAnswer(name ? command("rules show", [name]) : undefined, filesOf(question));
}

export function entriesOf({ last }: Asked): SheetEntry[] {
  return (last?.answer.data.values ?? []) as SheetEntry[];
}

export function numberIn(sheet: Asked, key: string): number | undefined {
  const entry = entriesOf(sheet).find((it) => it.key === key);
  return entry && Number(entry.value);
}

/** The highest N among keys such as `copies.N`. */
export function highestIn(sheet: Asked, table: string): number | undefined {
  const keys = entriesOf(sheet).filter(({ key }) => key.startsWith(`${table}.`));
  return keys.length > 0
    ? Math.max(...keys.map(({ key }) => Number(key.slice(table.length + 1))))
    : undefined;
}
