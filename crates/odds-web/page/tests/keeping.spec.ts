// Links, Back, the store, and working offline.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LOCALES, SCREENS, button, expect, field, headline, open, settled, test } from "./page.ts";

test("Back goes through questions and screens, and undoes nothing in the store", async ({
  page,
}) => {
  await open(page, "coc/check");
  await field(page, "Skill").fill("70");
  await field(page, "Difficulty").selectOption("hard");
  await page.getByRole("link", { name: "Dice" }).click();
  await page.goBack();
  await expect(field(page, "Difficulty")).toHaveValue("hard");
  await page.goBack();
  await expect(field(page, "Difficulty")).toHaveValue("");
  await page.goBack();
  await expect(field(page, "Skill")).toHaveValue("55");

  await page.goto("about:blank");
  await open(page, "coc/check");
  await expect(headline(page)).toContainText("Skill 70 with 1 bonus die, hard difficulty");
});

test("a link does not replace what the player had", async ({ page }) => {
  await open(page, "dice");
  await field(page, "Expression 1").fill("5d8");
  await open(page, "dice?dice=1d4&v=1");
  await field(page, "Expression 1").fill("1d6");
  await page.reload();
  await expect(field(page, "Expression 1")).toHaveValue("1d6");
  await button(page, "Back to mine").click();
  await expect(field(page, "Expression 1")).toHaveValue("5d8");

  await open(page, "dice?dice=1d4&v=1");
  await button(page, "Keep this instead").click();
  await page.goto("./");
  await expect(field(page, "Expression 1")).toHaveValue("1d4");
});

// The second promise. Add to these files at a release, and never change what is in them.
const released = (name: string) =>
  JSON.parse(readFileSync(join(import.meta.dirname, "released", name), "utf8")) as Record<
    string,
    string
  >;

test("every link of version 1 asks what it asked", async ({ page }) => {
  for (const [link, command] of Object.entries(released("links-1.json"))) {
    await page.goto(`./${link}`);
    await expect(page.locator(".command code", { hasText: command })).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a store of version 1 opens whole", async ({ page }) => {
  await open(page, "about");
  await page.evaluate((items) => {
    for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
  }, released("store-1.json"));
  await page.goto("./");
  await expect(headline(page)).toHaveText("カード1：14に置きます。 期待値はBETの46.4倍です。");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await open(page, "shops");
  await expect(headline(page)).toContainText("8.644%");
});

for (const locale of Object.values(LOCALES)) {
  test.describe(`offline, ${locale}`, () => {
    test.use({ serviceWorkers: "allow", locale });

    test("every screen works, though only one was seen online", async ({ page, context }) => {
      await open(page, "about");
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const session = await context.newCDPSession(page);
      expect((await session.send("Page.getAppManifest")).errors).toEqual([]);
      await session.send("Network.clearBrowserCache");

      await context.setOffline(true);
      await page.reload();
      for (const screen of [
        ...SCREENS,
        "tables?topic=honey&v=1",
        "rules?rules=a.toml&rules-text=format%3D1%0Aextends%3D'heaven'&v=1",
      ]) {
        await page.goto(`./#/${screen}`);
        // A draft is enough, where the whole simulation is long.
        if (screen.endsWith("games")) await expect(page.locator(".table").first()).toBeVisible();
        else await settled(page);
        await expect(page.locator(".details, .article .title").first()).toBeVisible();
        await expect(page.getByRole("alert")).toHaveCount(0);
      }
    });
  });
}
