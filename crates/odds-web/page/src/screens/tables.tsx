// The published tables. `build/published-tables.ts` makes their pages from `docs/tables/`.

import type { JSX } from "preact";
import { useCallback, useEffect } from "preact/hooks";
import { ChartFigure } from "../charts/ChartFigure.tsx";
import { Icon } from "../controls/Icon.tsx";
import { useLoaded } from "../controls/useLoaded.ts";
import type { Chart } from "../engine/types.ts";
import { question } from "../state/current.ts";
import { type Screen, oneOf } from "../state/screen.ts";
import { language, t } from "../words/index.ts";

/** The name of each page, which the build fills in. */
declare const TABLE_TOPICS: string[];

interface Page {
  title: string;
  blocks: ({ kind: "html"; html: string } | { kind: "chart"; chart: Chart })[];
}

export const TABLES: Screen = {
  id: "tables",
  title: "Published tables",
  fields: { topic: oneOf(...TABLE_TOPICS) },
  example: {},
  isReadOnly: true,
  View: Tables,
};

function Tables(): JSX.Element {
  const topic = question.value.get("topic") || "index";
  const address = `tables/${language.value}/${topic}.json`;
  const page = useLoaded(
    useCallback(async () => (await (await fetch(address)).json()) as Page, [address]),
  );
  useEffect(() => scrollTo(0, 0), [topic]);
  return (
    <article class="panel article" aria-busy={!page}>
      {topic !== "index" && (
        <a href="#/tables" class="back">
          <Icon name="previous" />
          {t("All the tables")}
        </a>
      )}
      {page && <h2 class="title">{page.title}</h2>}
      {page?.blocks.map((block, at) =>
        block.kind === "chart" ? (
          <ChartFigure key={at} chart={block.chart} basis={null} />
        ) : (
          // The build made this from the project's own pages, and lets no raw HTML through.
          <div key={at} dangerouslySetInnerHTML={{ __html: block.html }} />
        ),
      )}
    </article>
  );
}
