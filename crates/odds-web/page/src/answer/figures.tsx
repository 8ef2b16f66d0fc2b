// Figures in a list and in a table, each with how it is known.

import type { JSX } from "preact";
import { Icon } from "../controls/Icon.tsx";
import type { Cell, Table } from "../engine/types.ts";
import { t } from "../words/index.ts";
import { downloadCsv } from "./download.ts";

/** Text past this length is a sentence, which may wrap. */
const LONGEST_LABEL = 16;
/** A table with more is shown row by row there. A column of sentences counts as two. */
const MOST_COLUMNS_ON_A_PHONE = 4;

function Bar({ share }: { share: number }): JSX.Element {
  return <span class="bar" style={{ "--share": Math.max(0, Math.min(1, share)) }} />;
}

/** What follows a figure in brackets, such as "1 in 2,243", gets a line of its own. */
function Value({ text }: { text: string }): JSX.Element {
  const [figure, ...rest] = text.split(/(?=[(（])/);
  return (
    <span class="value">
      {figure}
      {rest.length > 0 && <small>{rest}</small>}
    </span>
  );
}

export function FigureList({ fields }: { fields: { label: string; cell: Cell }[] }): JSX.Element {
  return (
    <dl class="figure-list">
      {fields.map(({ label, cell }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <Value text={cell.text} />
            {cell.figure && <span class="basis">{cell.figure.basis}</span>}
            {cell.figure?.isChance && <Bar share={cell.figure.value} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function FigureTable({ table, bars }: { table: Table; bars?: string }): JSX.Element {
  const { title, columns, rows, legend } = table;
  const barred = table.bars ?? columns.findIndex(({ key }) => key === bars);
  const longest = Math.max(...rows.map((row) => row[barred]?.figure?.value ?? 0));
  const name =
    title ??
    columns
      .map(({ label }) => label)
      .filter(Boolean)
      .join(", ");
  const style = (at: number, text = ""): string | undefined =>
    columns[at]?.isNumeric ? "number" : text.length > LONGEST_LABEL ? "sentence" : undefined;
  const hasSentence = rows.some((row) =>
    row.some(({ text }, at) => style(at, text) === "sentence"),
  );
  const isWide = columns.length + Number(hasSentence) > MOST_COLUMNS_ON_A_PHONE;
  return (
    <div class="table" data-wide={isWide}>
      {title && <p class="caption">{title}</p>}
      <div class="scroll" tabIndex={0} role="group" aria-label={name}>
        <table>
          <thead>
            <tr>
              {columns.map(({ label }, at) =>
                label ? (
                  <th key={at} scope="col" class={style(at)}>
                    {label}
                  </th>
                ) : (
                  <td key={at} />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map(({ text, figure }, at) => (
                  <td
                    key={at}
                    class={style(at, text)}
                    title={figure?.basis}
                    data-label={columns[at]?.label}
                  >
                    {text}
                    {at === barred && figure && <Bar share={figure.value / longest || 0} />}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="under">
        <span>{legend}</span>
        <button
          type="button"
          class="quiet"
          aria-label={t("Save this table as CSV")}
          onClick={() => downloadCsv("odds-table.csv", table.csv)}
        >
          <Icon name="download" />
          CSV
        </button>
      </div>
    </div>
  );
}
