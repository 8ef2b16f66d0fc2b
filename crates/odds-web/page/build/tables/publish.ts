import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DATA_FOLDER, topicOf } from "./links.ts";
import { renderPage } from "./page.ts";
import type { Translate } from "./segments.ts";
import { type Problems, Translations } from "./translations.ts";

/** Where the Markdown and its Japanese are read from. */
export interface Folders {
  tables: string;
  japanese: string;
}

export interface Publication {
  /** The contents of each file, by its path in the built site. */
  files: Map<string, string>;
  problems: Problems;
}

const PROJECT_FOLDERS: Folders = {
  tables: fileURLToPath(new URL("../../../../../docs/tables", import.meta.url)),
  japanese: fileURLToPath(new URL("../../locales/tables", import.meta.url)),
};

/** The name of each page of the tables. */
export function tableTopics(): string[] {
  return readdirSync(PROJECT_FOLDERS.tables).flatMap((name) => topicOf(name) ?? []);
}

/** Renders every topic in both languages, and gathers the data files that the topics link to. */
export function publish(folders: Folders = PROJECT_FOLDERS): Publication {
  const read = (path: string): string => readFileSync(join(folders.tables, path), "utf8");
  const japanese = new Translations(folders.japanese);
  const files = new Map<string, string>();

  for (const name of readdirSync(folders.tables).sort()) {
    const topic = topicOf(name);
    if (topic === undefined) continue;
    const languages: Record<string, Translate> = {
      en: (segment: string): string => segment,
      ja: (segment: string): string => japanese.translate(topic, segment),
    };
    for (const [language, translate] of Object.entries(languages)) {
      const { page, downloads } = renderPage(name, read, translate);
      files.set(`tables/${language}/${topic}.json`, JSON.stringify(page));
      for (const path of downloads) files.set(`${DATA_FOLDER}/${path}`, read(path));
    }
  }
  return { files, problems: japanese.problems() };
}
