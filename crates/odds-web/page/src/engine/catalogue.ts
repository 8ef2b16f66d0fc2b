// The commands, games and presets that the engine knows. They are empty until it has come.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Language, language } from "../words/index.ts";
import { request } from "./queue.ts";
import type { Catalogue, Problem } from "./types.ts";

const catalogue = signal<Catalogue>({ forms: [], games: [], families: [] });
/** Why it has not come, if it was asked for and did not. */
export const catalogueProblem = signal<Problem | undefined>(undefined);
let askedIn: Language | undefined;

export async function loadCatalogue(): Promise<void> {
  askedIn = language.peek();
  const reply = await request<Catalogue>({ call: "catalogue" });
  if ("ok" in reply) {
    catalogue.value = reply.ok;
    catalogueProblem.value = undefined;
  } else {
    askedIn = undefined;
    catalogueProblem.value ??= reply.problem;
  }
}

export function useCatalogue(): Catalogue {
  const wanted = language.value;
  // This runs after every drawing, so that a load that failed is tried again.
  useEffect(() => {
    if (askedIn !== wanted) void loadCatalogue();
  });
  return catalogue.value;
}

/** The games of `odds game` or `odds jpc`, as the choices of a menu. */
export function useGames(command: "game" | "jpc"): [name: string, title: string][] {
  const games = useCatalogue().games.filter((game) => game.command === command);
  return games.map(({ name, title }) => [name, title]);
}
