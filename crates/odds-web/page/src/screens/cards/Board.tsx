import type { ComponentChildren, JSX } from "preact";
import type { CardCell } from "../../engine/types.ts";
import { inRows } from "./card.ts";
import type { CardGame } from "./games.ts";

/** What the style sheet needs to know of a cell. */
export function cellAttributes(
  cell: CardCell,
  isGlowing: boolean,
): Record<string, string | boolean | undefined> {
  return {
    class: "cell",
    "data-hit": cell.isHit || undefined,
    "data-free": cell.isFree || undefined,
    "data-glows": isGlowing || undefined,
    "data-part": cell.part ?? undefined,
  };
}

export function cellText({ number, isFree }: CardCell): string {
  return number?.toString() ?? (isFree ? "F" : "");
}

/** Cells, laid out as the machine shows them. */
export function Board({
  game,
  children,
}: {
  game: CardGame;
  children: ComponentChildren[];
}): JSX.Element {
  return (
    <span
      class="board"
      data-staggered={game.isStaggered}
      style={{ "--across": Math.max(...game.rows) }}
    >
      {inRows(game, children).map((row, at) => (
        <span key={at} class="board-row">
          {row}
        </span>
      ))}
    </span>
  );
}
