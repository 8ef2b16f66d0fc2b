import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import type { Block, Page } from "../build/tables/page.ts";
import { type Publication, publish } from "../build/tables/publish.ts";

/** Publishes a made-up front page, with its Japanese and any other files of its folder. */
function publishSample(
  markdown: string,
  japanese: Record<string, string> = {},
  others: Record<string, string> = {},
): Publication {
  const root = mkdtempSync(join(tmpdir(), "published-tables-"));
  const files = { "README.md": markdown, "ja/index.json": JSON.stringify(japanese), ...others };
  try {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), contents);
    }
    return publish({ tables: root, japanese: join(root, "ja") });
  } finally {
    rmSync(root, { recursive: true });
  }
}

function pageAt({ files }: Publication, path: string): Page {
  return JSON.parse(files.get(path) ?? "") as Page;
}

function frontPageHtml(publication: Publication, language = "en"): string {
  return pageAt(publication, `tables/${language}/index.json`)
    .blocks.map((block) => (block.kind === "html" ? block.html : ""))
    .join("");
}

/** Splits a page into its cells, paragraphs and chart values, which pair up across languages. */
function passagesOf({ title, blocks }: Page): string[] {
  const split = (block: Block): string[] =>
    block.kind === "html"
      ? block.html.split(/<\/(?:t[dh]|p|li|h\d|pre)>/).map((html) => html.replace(/<.*?>/g, ""))
      : JSON.stringify(block.chart).split('"');
  return [title, ...blocks.flatMap(split)];
}

/** Japanese writes in digits the small counts that English spells out. */
const SPELLED_OUT: Record<string, RegExp> = {
  // Japanese also counts what English leaves to an article: "a round" is 1ゲーム.
  1: /./,
  2: /\b(?:two|second|twice|doubled?)\b/i,
  3: /\b(?:three|third)\b/i,
  4: /\b(?:four|fourth)\b/i,
  5: /\bfive\b/i,
  6: /\bsix\b/i,
  7: /\bseven\b/i,
  8: /\beight\b/i,
  9: /\bnine\b/i,
  10: /\bten\b/i,
  11: /\beleven\b/i,
};

/** Lists the numbers that are in only one of a passage and its Japanese. */
function unmatchedNumbers(english: string, japanese: string): string[] {
  const numbersOf = (text: string): string[] => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
  const lost: string[] = [];
  const added = numbersOf(japanese);
  for (const number of numbersOf(english)) {
    if (added.includes(number)) added.splice(added.indexOf(number), 1);
    else lost.push(number);
  }
  return [...lost, ...added.filter((number) => !SPELLED_OUT[number]?.test(english))];
}

test.describe("the project's tables", () => {
  let publication: Publication;
  test.beforeAll(() => {
    publication = publish();
  });

  test("every segment has Japanese", () => {
    expect(publication.problems.missing).toEqual([]);
  });

  test("every entry has the placeholders of its key", () => {
    expect(publication.problems.mismatched).toEqual([]);
  });

  test("every entry is used", () => {
    expect(publication.problems.unused).toEqual([]);
  });

  test("every Japanese page has the numbers of the English one", () => {
    const paths = [...publication.files.keys()].filter((path) => path.startsWith("tables/en/"));
    expect(paths).toContain("tables/en/index.json");
    for (const path of paths) {
      const english = passagesOf(pageAt(publication, path));
      const japanese = passagesOf(pageAt(publication, path.replace("/en/", "/ja/")));
      expect(japanese, path).toHaveLength(english.length);
      const differing = english
        .map((passage, index): [string, string] => [passage, japanese[index] ?? ""])
        .filter((pair) => unmatchedNumbers(...pair).length > 0);
      expect.soft(differing, path).toEqual([]);
    }
  });
});

test("a missing, a mismatched and an unused entry are each named, with their file", () => {
  const { problems } = publishSample("# Odds of 3\n\nIt pays 5.", {
    "It pays {0}.": "配当は5です。",
    Gone: "なし",
  });
  expect(problems).toEqual({
    missing: [expect.stringContaining('index.json: "Odds of {0}"')],
    mismatched: [expect.stringContaining('index.json: "It pays {0}."')],
    unused: [expect.stringContaining('index.json: "Gone"')],
  });
});

test("the Japanese takes its figures from the English, in its own order", () => {
  const publication = publishSample("# A\n\n3.339e-5% (1 in 2,995,000)", {
    "{0} ({1} in {2})": "{0}（{2}回に{1}回）",
  });
  expect(frontPageHtml(publication, "ja")).toBe("<p>3.339e-5%（2,995,000回に1回）</p>\n");
});

test("HTML in a source or a translation stays text", () => {
  const publication = publishSample(
    '<!-- Generated. -->\n\n# A\n\n<script>go()</script>\n\n## "><b>\n\n| <i> |\n|---|\n\nSafe',
    { Safe: "<img src=x>" },
  );
  const html = frontPageHtml(publication, "ja");
  expect(html).toContain("&lt;script&gt;go()&lt;/script&gt;");
  expect(html).toContain("&lt;img src=x&gt;");
  expect(html).toContain('aria-label="&quot;&gt;&lt;b&gt;"');
  expect(html).not.toMatch(/<(?:script|b|i|img)\b|Generated/);
});

test("links lead to topics, downloads and other sites, but not to the manual", () => {
  const publication = publishSample(
    "# A\n\n[a](coc.md#top) [b](README.md) [c](coc/x.csv) [d](../method.md) [e](https://example.com/)",
    {},
    { "coc/x.csv": "1,2\n" },
  );
  expect(frontPageHtml(publication)).toBe(
    '<p><a href="#/tables?topic=coc&amp;v=1">a</a> <a href="#/tables?topic=index&amp;v=1">b</a> ' +
      '<a href="tables/data/coc/x.csv" download="">c</a> d ' +
      '<a href="https://example.com/" target="_blank" rel="noreferrer">e</a></p>\n',
  );
  expect(publication.files.get("tables/data/coc/x.csv")).toBe("1,2\n");
});

test("a table is labelled by its caption, or else by the nearest heading", () => {
  const table = "| | N |\n|---|--:|\n| x | 1 |\n\n";
  const html = frontPageHtml(publishSample(`# A\n\n## B\n\n**C**\n\n${table}${table}`));
  expect(html.match(/(?<=aria-label=")\w+/g)).toEqual(["C", "B"]);
  expect(html).toContain('<td></td>\n<th class="number" scope="col">N</th>');
  expect(html).toContain('<td>x</td>\n<td class="number">1</td>');
});

test("a picture becomes its chart, with only the words translated", () => {
  const chart = (word: string): object => ({
    kind: "bars",
    categories: [word, "[12]"],
    series: [{ name: word, values: [0.5] }],
  });
  const publication = publishSample(
    "# A\n\n![Bars](coc/x.svg)",
    { bars: "棒" },
    { "coc/x.json": JSON.stringify(chart("bars")) },
  );
  expect(pageAt(publication, "tables/ja/index.json")).toEqual({
    title: "A",
    blocks: [{ kind: "chart", chart: chart("棒") }],
  });
});
