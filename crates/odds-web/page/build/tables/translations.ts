import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { hasWords, mask, placeholdersOf, unmask } from "./segments.ts";

/** What is wrong with the translations. Each message names the file and the segment. */
export interface Problems {
  missing: string[];
  mismatched: string[];
  unused: string[];
}

interface Entry {
  wording: string;
  isUsed: boolean;
}

/** The file of what several topics share. A topic's own file takes precedence over it. */
const COMMON = "common";

/** A folder of translations, which keeps track of what was asked of it. */
export class Translations {
  readonly #folder: string;
  readonly #entriesByTopic = new Map<string, Map<string, Entry>>();
  readonly #missing = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
    for (const name of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
      this.#entriesByTopic.set(basename(name, ".json"), readEntries(join(folder, name)));
    }
  }

  /** A segment with no entry is noted and left in English, so that one run finds them all. */
  translate(topic: string, segment: string): string {
    const { key, values } = mask(segment);
    const entry =
      this.#entriesByTopic.get(topic)?.get(key) ?? this.#entriesByTopic.get(COMMON)?.get(key);
    if (entry !== undefined) {
      entry.isUsed = true;
      return unmask(entry.wording, values);
    }
    if (hasWords(key)) this.#missing.add(`${this.#name(topic, key)} has no Japanese; add it there`);
    return segment;
  }

  /** Call this after every page is translated, or their entries count as unused. */
  problems(): Problems {
    const problems: Problems = { missing: [...this.#missing], mismatched: [], unused: [] };
    for (const [topic, entries] of this.#entriesByTopic) {
      for (const [key, { wording, isUsed }] of entries) {
        const name = this.#name(topic, key);
        if (placeholdersOf(wording).join() !== placeholdersOf(key).join()) {
          problems.mismatched.push(`${name} has other placeholders in Japanese; use each once`);
        }
        if (!isUsed) problems.unused.push(`${name} is used by no page; remove it`);
      }
    }
    return problems;
  }

  /** The key is quoted as JSON, so that it can be pasted into the file. */
  #name(topic: string, key: string): string {
    return `${relative(".", join(this.#folder, `${topic}.json`))}: ${JSON.stringify(key)}`;
  }
}

function readEntries(path: string): Map<string, Entry> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(readFileSync(path, "utf8"));
  } catch (cause) {
    throw new Error(`${path} cannot be read as JSON: ${String(cause)}`, { cause });
  }
  if (typeof parsed !== "object" || parsed === null) {
    throw new Error(`${path} must be an object from English to Japanese`);
  }
  const entries = new Map<string, Entry>();
  for (const [key, wording] of Object.entries(parsed)) {
    if (typeof wording !== "string" || wording.trim() === "") {
      throw new Error(`${path}: ${JSON.stringify(key)} has no Japanese; give it as a string`);
    }
    entries.set(key, { wording, isUsed: false });
  }
  return entries;
}
