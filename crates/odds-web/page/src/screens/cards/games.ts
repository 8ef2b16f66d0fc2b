// The three bingo games in which the player has a choice after ball 5.

import type { English } from "../../words/index.ts";

export interface CardGame {
  /** The command that solves it, and the preset of its rules. */
  command: string;
  preset: string;
  /** The cells in each row. */
  rows: readonly number[];
  /** Whether its rows are staggered, as hexagons are. */
  isStaggered: boolean;
  /** Whether a FREE cell has no number. */
  hasBlankFree: boolean;
  /** Whether a number may come twice on a card. */
  repeatsNumbers: boolean;
  /** The mark that a numbered cell can carry. */
  mark?: { letter: "F" | "G"; key: English; hint: English };
  /** What the player says of each card once the balls are in. */
  setting?: { name: string; label: English; choices: readonly (readonly [string, English])[] };
  /** What the colours of a solved card mean. */
  legend: { chosen?: English; changed?: English };
}

export const ELIXIR: CardGame = {
  command: "elixir",
  preset: "bingo-elixir",
  rows: [4, 5, 6, 7, 6, 5, 4],
  isStaggered: true,
  hasBlankFree: true,
  repeatsNumbers: true,
  mark: {
    letter: "G",
    key: "Glows",
    hint: "For each of the two glowing numbers, tap Glows and then the number. The potion's form then follows from the balls.",
  },
  setting: {
    name: "form",
    label: "Potion",
    choices: [
      ["small", "Small"],
      ["medium", "Medium"],
      ["large", "Large"],
    ],
  },
  legend: { chosen: "Put the potion here", changed: "It also covers" },
};

export const GARDEN: CardGame = {
  command: "garden",
  preset: "bingo-garden",
  rows: [5, 5, 5, 5, 5],
  isStaggered: false,
  hasBlankFree: false,
  repeatsNumbers: false,
  mark: {
    letter: "F",
    key: "FREE",
    hint: "For each of the four FREE cells besides the centre, tap FREE and then its number.",
  },
  legend: { changed: "The ring, after the turn" },
};

export const BALLOON: CardGame = {
  command: "balloon",
  preset: "bingo-balloon",
  rows: [1, 3, 5, 7, 5, 3, 1],
  isStaggered: false,
  hasBlankFree: false,
  repeatsNumbers: false,
  setting: {
    name: "balloons",
    label: "Balloons",
    choices: [
      ["1", "1 balloon"],
      ["2", "2 balloons"],
      ["3", "3 balloons"],
      ["4", "4 balloons"],
    ],
  },
  legend: { chosen: "Put a balloon here" },
};
