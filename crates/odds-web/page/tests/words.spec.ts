// `tsc` fails for words with no Japanese. These catch what it cannot.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { JAPANESE } from "../src/words/japanese.ts";
import { expect, test } from "./page.ts";

test("the Japanese has the same arguments as the English", () => {
  const args = (words: string) => (words.match(/\{\w+\}/g) ?? []).sort();
  for (const [english, japanese] of Object.entries(JAPANESE)) {
    expect(args(japanese), english).toEqual(args(english));
  }
});

test("no Japanese is left over", () => {
  const folder = join(import.meta.dirname, "../src");
  const source = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.tsx?$/.test(path) && !path.endsWith("japanese.ts"))
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .join();
  expect(Object.keys(JAPANESE).filter((english) => !source.includes(`"${english}"`))).toEqual([]);
});
