// A position as a player says it, turned into the flags of `odds chess`.

import { flag, flags, switches } from "../../engine/args.ts";
import { type Question, range, wholeNumber } from "../../state/question.ts";

/** Each field of a unit, with its value in a new one. */
export const FRESH_UNIT = { cost: "4", own: "0", rivals: "0", stars: "2" };
export const MOST_COSTS = 10;

/** Three copies make a star more. */
export function copiesFor(stars: string): number {
  return 3 ** (Number(stars || "1") - 1);
}

/** The copies of a unit that are still to buy, if its fields are numbers. */
export function copiesNeeded(question: Question, unit: number): number | undefined {
  const own = count(question.get("own", unit));
  return own === undefined ? undefined : Math.max(0, copiesFor(question.get("stars", unit)) - own);
}

export function count(typed: string): number | undefined {
  const number = typed.trim() === "" ? 0 : wholeNumber(typed);
  return number !== undefined && number >= 0 ? number : undefined;
}

export function othersField(cost: string | number): string {
  return `others-${cost}`;
}

/** The flags of a position, or nothing if no unit is still wanted. */
export function positionFlags(question: Question): string[] | undefined {
  const units = range(0, question.all("cost").length - 1).map((unit) => ({
    cost: question.get("cost", unit),
    need: copiesNeeded(question, unit),
    taken: Number(count(question.get("own", unit))) + Number(count(question.get("rivals", unit))),
  }));
  const wanted = units.filter(({ need }) => need !== 0);
  if (wanted.length === 0) return undefined;

  const others = [...new Set(wanted.map(({ cost }) => cost))].flatMap((cost) => {
    // The copies of a unit that is complete are out of the pool like any other unit's.
    const complete = units.filter((unit) => unit.cost === cost && unit.need === 0);
    const taken = complete.reduce(
      (sum, unit) => sum + unit.taken,
      Number(count(question.get(othersField(cost)))),
    );
    return taken === 0 ? [] : flag("others", `${cost}:${taken}`);
  });
  return [
    ...flags(question, "rules", "units", "level"),
    ...wanted.flatMap(({ cost, need, taken }) => flag("want", `${cost}:${need ?? ""}:${taken}`)),
    ...others,
    ...(wanted.length > 1 ? switches(question, "any") : []),
  ];
}

/** The counts that the page adds up itself, and so must check itself: the first that is no number. */
export function badCount(question: Question): string | undefined {
  const costs = question.all("cost");
  const typed = [
    ...question.all("own"),
    ...question.all("rivals"),
    ...costs.map((cost) => question.get(othersField(cost))),
  ];
  return typed.find((text) => count(text) === undefined);
}
