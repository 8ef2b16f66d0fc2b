// Rules: changed, imported, exported, used on other screens, and carried in links.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, button, expect, field, headline, open, saved, sentence, test } from "./page.ts";

const ROLL = "shops?ask=roll&level=8&gold=20&cost=4&stars=1&rules=tft-18&v=1";

test("a changed value makes a file, which a screen uses and a link carries", async ({
  page,
  browser,
}) => {
  await open(page, "rules");
  await field(page, "odds_percent.8").fill("[15, 20, 37, 25, 4]");
  await field(page, "odds_percent.8").press("Enter");
  await expect(field(page, "odds_percent.8")).toHaveAccessibleDescription(/sum to 101%/);
  await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
  await field(page, "odds_percent.8").fill("[15, 20, 37, 25, 3]");
  await field(page, "odds_percent.8").press("Enter");
  await expect(page.locator("li", { has: field(page, "odds_percent.8") })).toContainText("user");
  const files = { "my-tft-18.toml": String(await saved(button(page, "Export"))) };
  expect(files["my-tft-18.toml"]).toContain("odds_percent.8 = [15, 20, 37, 25, 3]");

  await page.reload();
  await open(page, ROLL);
  await field(page, "Rules").selectOption("my-tft-18.toml");
  const expected = sentence(
    "chess roll --rules my-tft-18.toml --level 8 --want 4:1 --gold 20".split(" "),
    files,
  );
  await expect(headline(page)).toHaveText(expected);

  const stranger = await browser.newPage({ locale: "en", serviceWorkers: "block" });
  await stranger.goto(page.url());
  await expect(headline(stranger)).toHaveText(expected);
  await stranger.close();
});

test("a file is imported in any encoding, and never replaces another", async ({ page }) => {
  await open(page, "rules");
  const choose = (buffer: Buffer) =>
    field(page, "Import a file").setInputFiles({
      name: "patch.toml",
      mimeType: "text/plain",
      buffer,
    });
  for (const encoding of ["shift-jis", "utf-16le", "utf-8-bom"]) {
    await field(page, "Rules").selectOption("heaven");
    await choose(
      readFileSync(join(ROOT, `crates/odds-cli/tests/released/files/rules.${encoding}.toml`)),
    );
    await expect(headline(page)).toHaveText("The rules of パッチ１８．２.");
  }
  await choose(Buffer.from('format = 1\nextends = "heaven"\n'));
  await expect(field(page, "Rules")).toHaveValue("patch-2.toml");

  await choose(Buffer.alloc(300_000, "#"));
  await expect(page.getByRole("alert")).toContainText("patch.toml: it is over the limit");
  await choose(readFileSync(join(import.meta.dirname, "../public/icon-192.png")));
  await expect(page.getByRole("alert")).toContainText("it is not text");
});

test("the text of a file can be edited, and Back undoes its deletion", async ({ page }) => {
  await open(page, "rules?rules=heaven&v=1");
  await field(page, "balls").fill("11");
  await field(page, "balls").press("Enter");
  await field(page, "The text of the file").press("Control+End");
  await page.keyboard.type("extra_balls = 6 # seen");
  await expect(field(page, "extra_balls")).toHaveValue("6");

  await button(page, "Delete").click();
  await expect(field(page, "balls")).toHaveValue("10");
  await page.goBack();
  await button(page, "Keep this file").click();
  await expect(field(page, "The text of the file")).toContainText("extra_balls = 6 # seen");
  await expect(button(page, "Delete")).toBeVisible();
});
