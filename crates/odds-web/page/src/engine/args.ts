// Fields as the arguments of `odds`, which are what the engine is asked.

import type { Question } from "../state/question.ts";

/** A flag with its value, or nothing if the value is empty. */
export function flag(name: string, value: string): string[] {
  if (value.trim() === "") return [];
  // Apart from its flag, such a value would be read as another flag.
  return /^[-－]/.test(value) ? [`--${name}=${value}`] : [`--${name}`, value];
}

/** A flag for each of these fields that has a value, under the field's own name. */
export function flags(question: Question, ...names: string[]): string[] {
  return names.flatMap((name) => flag(name, question.get(name)));
}

/** A flag for each of these switches that is on. */
export function switches(question: Question, ...names: string[]): string[] {
  return names.filter((name) => question.get(name)).map((name) => `--${name}`);
}

/** A whole question. `name` may be two words, such as `coc check`. */
export function command(name: string, positionals: string[], ...options: string[][]): string[] {
  return positionals.some((value) => /^[-－]/.test(value))
    ? [...name.split(" "), ...options.flat(), "--", ...positionals]
    : [...name.split(" "), ...positionals, ...options.flat()];
}

/** The same arguments with a flag set to this value, whether or not they had it. */
export function withFlag(args: readonly string[], name: string, value: number): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const given = args.slice(0, end).indexOf(`--${name}`);
  return given < 0
    ? args.toSpliced(end, 0, `--${name}`, String(value))
    : args.with(given + 1, String(value));
}

/** A seed that is short enough to type again. */
export function freshSeed(): number {
  const [bits = 0] = crypto.getRandomValues(new Uint32Array(1));
  return bits % 1_000_000_000;
}
