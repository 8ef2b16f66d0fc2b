import type { Choices } from "../../controls/choices.tsx";
import { command } from "../../engine/args.ts";
import { useAnswer } from "../../engine/useAnswer.ts";

/** A game's quests, each with its condition, as the choices of a menu. */
export function useQuests(game: string): Choices {
  // Only the names are wanted, so a simulated game needs hardly any trials.
  const { last, isStale } = useAnswer(
    game ? command("quests", [game], ["--trials", "100"]) : undefined,
  );
  const table = last?.answer.blocks.find((block) => block.kind === "table");
  if (!table || isStale) return [];
  const [name = 0, condition = 0] = ["quest", "description"].map((key) =>
    table.columns.findIndex((column) => column.key === key),
  );
  const choices = table.rows.map(
    (row) => [row[name]?.text ?? "", row[condition]?.text ?? ""] as const,
  );
  return [...new Map(choices)].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
}
