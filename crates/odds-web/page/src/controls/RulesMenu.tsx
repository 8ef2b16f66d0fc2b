import type { JSX } from "preact";
import { useCatalogue } from "../engine/catalogue.ts";
import type { Family } from "../engine/types.ts";
import { question } from "../state/current.ts";
import type { Fields } from "../state/question.ts";
import * as store from "../state/store.ts";
import { t } from "../words/index.ts";
import { type Choices, Menu } from "./choices.tsx";

/** The preset that a rules file extends. */
export function extended(text: string): string | undefined {
  return /^\s*extends\s*=\s*["']([\w.-]+)["']/m.exec(text)?.[1];
}

interface Props {
  /** A preset or a command. Only rules for the same game, or for that command, are offered. */
  like?: string;
  /** Whether the field may be left empty, for the game's own rules. */
  isOptional?: boolean;
  /** Other fields that change with it. */
  alsoSets?: Fields;
}

/** A menu of presets and of the player's own files, for the field `rules`. */
export function RulesMenu({ like, isOptional, alsoSets }: Props): JSX.Element {
  const { families } = useCatalogue();
  const has = (family: Family, preset?: string): boolean =>
    family.presets.some(({ name }) => name === preset);
  const fitting = families.filter(
    (family) => !like || family.command === like || has(family, like),
  );
  const files = store.names("file").filter((name) => {
    const preset = extended(store.read("file", name) ?? "");
    const family = families.find((it) => has(it, preset));
    return !family || fitting.includes(family);
  });
  const current = question.value.get("rules");
  const isLinked = question.value.get("rules-text") !== "";
  const choices: Choices = [
    ...(isOptional ? [["", t("The game's own")] as const] : []),
    ...(isLinked ? [[current, t("{name} (from the link)", { name: current })] as const] : []),
    ...files.filter((name) => !isLinked || name !== current).map((name) => [name, name] as const),
    ...fitting.flatMap(({ presets }) =>
      presets.map(({ name, alias }) => [name, alias ? `${alias}（${name}）` : name] as const),
    ),
  ];
  return (
    <Menu
      name="rules"
      label={t("Rules")}
      choices={choices}
      alsoSets={{ ...alsoSets, "rules-text": "" }}
    />
  );
}
