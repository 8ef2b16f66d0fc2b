// The pause after ball 5.

import type { Page } from "@playwright/test";
import { button, expect, field, headline, odds, open, test } from "./page.ts";

const ELIXIR =
  "1 6 7 8/9 2 10 F 11/12 13 14 15 16 17/3 18 19 F 20 21 22/23 24 4 5 25 6/7 1 9 2 10/F 11 12 3";
const GARDEN = "F1 2 3 4 5/6 7 8 9 10/F11 12 13 14 15/16 17 18 F19 20/21 22 F23 24 25";

function solved(game: string, ...args: string[]) {
  return JSON.parse(odds([game, "solve", ...args, "--format", "json"])) as { best: number };
}

async function tapKeys(page: Page, keys: (string | number)[]) {
  // A key is found by its text and tapped at once, since a card takes 37 of them.
  for (const key of keys)
    await page.locator(`.keypad button:text-is("${key}")`).tap({ force: true });
}

test("cards are entered one after another, and all are solved at the fifth ball", async ({
  page,
}) => {
  await open(page, "animalotta/elixir");
  await button(page, "Enter cards").tap();
  await button(page, "Clear every card").tap();
  const cells = ELIXIR.split(/[ /]/);
  await tapKeys(page, [25, "Erase", ...cells.map((cell) => (cell === "F" ? "FREE" : cell))]);
  // The second card is the first upside down, from a real keyboard, with 2 and 19 glowing.
  const typed = cells.toReversed().map((cell) => (["2", "19"].includes(cell) ? `g${cell}` : cell));
  await page.keyboard.type(
    typed.map((cell) => (/^g?[12]$/.test(cell) ? `${cell},` : cell)).join(""),
  );
  await button(page, "Go to the balls").tap();

  await field(page, "Card 1: Potion").selectOption("medium");
  await tapKeys(page, [1, 2, 9, 9, 3, 4]);
  await expect(headline(page)).toHaveText("Tap the balls as they fall: 1 to go.");
  await expect(page.locator(".tile [data-part]")).toHaveCount(0);
  await tapKeys(page, [5]);

  await expect(headline(page)).toHaveText("Card 1: Place on 14. It pays 46.4 bets on average.");
  const upsideDown = `${ELIXIR.split("/")
    .map((row) => row.split(" ").reverse().join(" "))
    .reverse()
    .join("/")}/glow: 2 19`;
  const { best } = solved("elixir", "--drawn", "1,2,3,4,5", "--board", upsideDown);
  const second = page.locator(".tile").last();
  await expect(second.locator(".cell").nth(best - 1)).toHaveAttribute("data-part", "chosen");
  await expect(second).toContainText("Potion: Medium");

  await button(page, "Next round").tap();
  await expect(page.locator(".tile [data-part]")).toHaveCount(0);
});

test("a mistake on a card is shown on its cell before any ball falls", async ({ page }) => {
  const card = GARDEN.replaceAll(/[ /]/g, ".");
  await open(page, `animalotta/garden?card=${card}&v=1`);
  await button(page, "Enter cards").tap();
  await button(page, "Cell 25: 25").tap();
  await tapKeys(page, [24]);
  await expect(page.getByRole("alert")).toContainText("24");
  await expect(page.locator("[data-faulty]")).toHaveAccessibleName("Cell 25: 24");

  await tapKeys(page, [25]);
  await button(page, "Go to the balls").tap();
  // The button that was pressed last has the focus, and Space must not press it again.
  await button(page, "Next round").click();
  await page.keyboard.type("3 8 12 19 25 ");
  const { best } = solved("garden", "--drawn", "3,8,12,19,25", "--board", GARDEN);
  await expect(page.locator(".move b")).toHaveText(
    best ? `Turn ${best} clockwise.` : "Leave it as it is.",
  );
});

test("a mistake is said even though the cursor has gone on to the next card", async ({ page }) => {
  await open(page, "animalotta/balloon");
  await button(page, "Enter cards").click();
  await button(page, "Clear every card").click();
  await page.keyboard.type(`${Array.from({ length: 24 }, (_, at) => at + 1).join(" ")} 8 9 `);
  await expect(page.getByRole("alert")).toContainText("Card 1: ");
  await expect(button(page, "Cell 2: empty")).toBeFocused();
});

test("each card has its own balloons", async ({ page }) => {
  await open(page, "animalotta/balloon");
  await field(page, "Card 2: Balloons").selectOption("4");
  await expect(page.locator(".tile").first().locator("[data-part=chosen]")).toHaveCount(2);
  await expect(page.locator(".tile").last().locator("[data-part=chosen]")).toHaveCount(4);
});
