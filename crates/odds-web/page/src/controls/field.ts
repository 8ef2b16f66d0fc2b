// What every control shares: its value in the question, and whether an error lies in it.

import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Problem } from "../engine/types.ts";
import { edit, lastEdited, question } from "../state/current.ts";
import type { Fields } from "../state/question.ts";

/** The problem with the question that the controls inside make up. */
export const FormProblem = createContext<Problem | undefined>(undefined);

/** How many problems stand beside a field. With none, the answer's own place shows the problem. */
export const problemsBesideFields = signal(0);

export interface FieldProps {
  name: string;
  /** Which of its values, for a field that comes several times. */
  index?: number;
  /** Other fields that change with it. */
  alsoSets?: Fields;
  label: string;
  /** Whether the label is for screen readers alone. */
  hidesLabel?: boolean;
}

export interface Field {
  value: string;
  set: (value: string) => void;
  problem: Problem | undefined;
  /** The ids of the control and of its problem. */
  id: string;
  problemId: string;
  /** What ties the control to its label and its problem. */
  attributes: { id: string; "aria-invalid": boolean; "aria-describedby": string | undefined };
}

export function useField({ name, index, alsoSets }: Omit<FieldProps, "label">): Field {
  const id = useId();
  const value = question.value.get(name, index);
  const key = index === undefined ? name : `${name}.${index}`;
  const set = (next: string): void => {
    const all = question.value.all(name);
    const count = Math.max(all.length, (index ?? 0) + 1);
    const values = Array.from({ length: count }, (_, at) =>
      at === index ? next : (all[at] ?? ""),
    );
    edit({ ...alsoSets, [name]: index === undefined ? next : values }, key);
  };

  const anyProblem = useContext(FormProblem);
  const problem = anyProblem && liesIn(anyProblem, key, value) ? anyProblem : undefined;
  const problemId = `${id}-problem`;
  const attributes = {
    id,
    "aria-invalid": Boolean(problem),
    "aria-describedby": problem && problemId,
  };
  return { value, set, problem, id, problemId, attributes };
}

function liesIn({ place, isFailure }: Problem, key: string, value: string): boolean {
  if (place?.kind === "flag") return place.flag === key;
  if (place?.kind === "span") return place.text === value;
  return !isFailure && lastEdited.value === key;
}
