// A move in the words that a player can act on at once: by the numbers that the machine shows.

import type { Answer } from "../../engine/types.ts";
import { t } from "../../words/index.ts";

export interface Advice {
  move: string;
  worth: string;
}

export function adviceIn({ card, data, blocks }: Answer): Advice {
  // The first table ranks the moves, from the best down.
  const table = blocks.find((block) => block.kind === "table");
  const best = (key: string): string | undefined =>
    table?.rows[0]?.[table.columns.findIndex((column) => column.key === key)]?.text;
  const [chance, mean = "", medals] = ["chance", "mean", "medals"].map(best);
  const worth = chance
    ? t("It reaches your aim {chance} of the time.", { chance })
    : medals
      ? t("It pays {medals} medals on average.", { medals })
      : t("It pays {mean} bets on average.", { mean });

  const chosen = (card ?? []).filter(({ part }) => part === "chosen");
  if (chosen.length > 0) {
    const numbers = chosen.map(({ number }) => number ?? t("FREE")).join(t(", "));
    return { move: t("Place on {numbers}.", { numbers }), worth };
  }
  const steps = typeof data.best === "number" ? data.best : 0;
  return {
    move: steps > 0 ? t("Turn {steps} clockwise.", { steps }) : t("Leave it as it is."),
    worth,
  };
}
