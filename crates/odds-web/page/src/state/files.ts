// The player's rules files, and the ones that come in links.

import type { Question } from "./question.ts";
import * as store from "./store.ts";

export type Files = Readonly<Record<string, string>>;

/** The text of the rules that a question names, if they are a file and not a preset. */
export function rulesText(question: Question): string | undefined {
  return question.get("rules-text") || store.read("file", question.get("rules"));
}

/** The files that the engine needs to answer a question. */
export function filesOf(question: Question): Files {
  const text = rulesText(question);
  return text === undefined ? {} : { [question.get("rules")]: text };
}

/** The question with its rules file inside it, so that a link to it works for anyone. */
export function withFileInside(question: Question): Question {
  return question.with({ "rules-text": rulesText(question) ?? "" });
}

/** The question without its copy of a file that the player has, so that it follows the file. */
export function withoutOwnFile(question: Question): Question {
  const isOwn = question.get("rules-text") === store.read("file", question.get("rules"));
  return isOwn ? question.with({ "rules-text": "" }) : question;
}

/** Stores a file without replacing another, and gives the name that it got. */
export function addFile(wanted: string, text: string): string {
  const stem =
    wanted
      .replace(/\.\w+$/, "")
      .replace(/^-+|[/\\]/g, "")
      .slice(0, 60) || "rules";
  for (let copy = 1; ; copy += 1) {
    const name = copy === 1 ? `${stem}.toml` : `${stem}-${copy}.toml`;
    if ((store.read("file", name) ?? text) !== text) continue;
    store.write("file", name, text);
    return name;
  }
}
