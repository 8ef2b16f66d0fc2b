// `cargo xtask web --budget`: the page's size and speed, each against its budget.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, field, open, settled, test } from "./page.ts";

const DIST = join(import.meta.dirname, "../dist");
const RUNS = 15;

test.describe.configure({ mode: "default" });

function report(what: string, measured: number, budget: number, unit: string) {
  console.log(`${what.padEnd(44)} ${measured.toFixed(0).padStart(6)} ${unit}  of ${budget}`);
  expect.soft(measured, what).toBeLessThan(budget);
}

function gzippedKilobytes(paths: string[]): number {
  return (
    paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(DIST, path))).length, 0) / 1000
  );
}

test("size", async ({ page, baseURL }) => {
  // The first view is whatever it takes to type into the page, with the rest held back.
  const fetched = new Set<string>();
  await page.route(/\.wasm$|plots-/, () => undefined);
  page.on("response", (response) =>
    fetched.add(response.url().replace(baseURL ?? "", "") || "index.html"),
  );
  await page.goto("./");
  await field(page, "Expression 1").fill("5d8");
  await expect(page).toHaveURL(/5d8/);
  report("The first view, gzipped", gzippedKilobytes([...fetched]), 150, "kB");

  const all = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.includes("."),
  );
  const code = all.filter((path) => /\.(html|js|css|wasm)$/.test(path));
  report("All the code, gzipped", gzippedKilobytes(code), 3000, "kB");
  report("With the published tables", gzippedKilobytes(all), Infinity, "kB");
});

/** The time from a keystroke or a tap to the first frame in which every answer is drawn. */
function timeToDraw(page: Page, selector: string, typed?: string): Promise<number> {
  return page
    .locator(selector)
    .first()
    .evaluate(async (control: HTMLInputElement, text: string | undefined) => {
      const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      const start = performance.now();
      if (text === undefined) control.click();
      else
        Object.assign(control, { value: text }).dispatchEvent(
          new Event("input", { bubbles: true }),
        );
      do await painted();
      while (document.querySelector("[data-state=working], .plot:empty, .tile[data-solved=false]"));
      return performance.now() - start;
    }, typed);
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

const QUESTIONS: [name: string, link: string, typed: (run: number) => string][] = [
  ["Dice, two side by side", "dice", (run) => `4d6kh3+${run}`],
  ["Dice, 100d6 with its table", "dice?dice=1&v=1", (run) => `100d6+${run}`],
  ["A check", "coc/check", (run) => String(20 + run)],
  ["An opposed roll, on its heat map", "coc/opposed", (run) => String(20 + run)],
  ["A Sanity roll", "coc/sanity", (run) => String(50 + run)],
  ["Roll or level, with the curve", "shops", (run) => String(8 - (run % 2))],
  ["A jackpot, from the middle of a game", "animalotta/jackpots", (run) => String(30 + run)],
  ["Which quest to take", "animalotta/quests", (run) => String(4 + run)],
  ["What a goal costs", "animalotta/goal", (run) => String(50 + run)],
];

for (const [name, link, typed] of QUESTIONS) {
  test(name, async ({ page }) => {
    await open(page, link);
    const times = [];
    for (let run = 0; run < RUNS; run += 1)
      times.push(await timeToDraw(page, "input:not([type])", typed(run)));
    report(name, median(times), 100, "ms");
  });
}

test("14 Elixir cards", async ({ page }) => {
  const cell = (card: number, at: number) => (at === card ? "F" : 1 + ((at * 7 + card * 3) % 25));
  const card = (nth: number) => Array.from({ length: 37 }, (_, at) => cell(nth, at)).join(".");
  const cards = Array.from({ length: 14 }, (_, nth) => `card=${card(nth)}&setting=large`).join("&");
  await open(page, `animalotta/elixir?${cards}&balls=21.22.23.24&v=1`);
  const times = [];
  for (let ball = 6; ball < 6 + RUNS; ball += 1) {
    const key = `.keypad button:nth-child(${ball})`;
    times.push(await timeToDraw(page, key));
    await page.locator(key).dispatchEvent("click");
    await settled(page);
    await page.waitForTimeout(200);
  }
  report("14 Elixir cards, from the fifth ball", median(times), 200, "ms");
});
