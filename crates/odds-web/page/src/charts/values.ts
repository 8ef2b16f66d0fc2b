// A chart's values in words: under the finger, and as a table for those who cannot point or see.

import type { Chart, Scale } from "../engine/types.ts";
import { t } from "../words/index.ts";

/** Okabe and Ito's palette, as in the command's charts, and two more for eight expressions. */
const COLOURS = [
  "#1f83c4",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#8d6fd1",
  "#8a8f98",
];

export function seriesColour(index: number, count: number): string {
  if (count > COLOURS.length) return `hsl(${265 - (245 * index) / (count - 1)} 65% 50%)`;
  return COLOURS[index] ?? "currentColor";
}

const FOUR_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** A value to four digits. A chance is never rounded to all or nothing. */
export function show(
  value: number | null | undefined,
  { percent }: Pick<Scale, "percent">,
): string {
  if (value === null || value === undefined) return "";
  const scaled = percent ? 100 * value : value;
  if (percent && value < 1 && scaled >= 99.995) return ">99.99%";
  const isTiny = scaled !== 0 && Math.abs(scaled) < 1e-4;
  return (isTiny ? scaled.toExponential(2) : FOUR_DIGITS.format(scaled)) + (percent ? "%" : "");
}

export interface Values {
  headings: string[];
  /** Each begins with its name. */
  rows: string[][];
}

/** Every x at which some line has a point, in order. */
export function xsOf(series: { values: [number, number][] }[]): number[] {
  return [...new Set(series.flatMap(({ values }) => values.map(([x]) => x)))].sort((a, b) => a - b);
}

export function valuesOf(chart: Chart): Values {
  switch (chart.kind) {
    case "bars": {
      const { series, y } = chart;
      return {
        headings: [chart.xLabel, ...series.map(({ name }) => name || y.label)],
        rows: chart.categories.map((name, at) => [
          name,
          ...series.map(({ values }) => show(values[at], y)),
        ]),
      };
    }
    case "lines": {
      const lines = chart.series.map(({ values }) => new Map(values));
      return {
        headings: [chart.x.label, ...chart.series.map(({ name }) => name || chart.y.label)],
        rows: xsOf(chart.series).map((x) => [
          show(x, chart.x),
          ...lines.map((line) => show(line.get(x), chart.y)),
        ]),
      };
    }
    case "heatMap": {
      const { rows, columns, scale } = chart;
      return {
        headings: [`${rows.label} ＼ ${columns.label}`, ...columns.numbers.map(String)],
        rows: chart.cells.map((row, at) => [
          String(rows.numbers[at]),
          ...row.map((it) => show(it, scale)),
        ]),
      };
    }
    case "boardMap":
      return {
        headings: [t("Cell"), t("Shows"), chart.scale.label],
        rows: chart.rows
          .flat()
          .map((cell, at) => [String(at + 1), cell.label, show(cell.value, chart.scale)]),
      };
  }
}

/** Where the finger is: a row of a chart's values, and in a heat map a column too. */
export interface Spot {
  row: number;
  column?: number;
}

/** The values at one spot, each after its name. */
export function readout(chart: Chart, { headings, rows }: Values, spot: Spot): [string, string][] {
  const row = rows[spot.row] ?? [];
  if (chart.kind !== "heatMap") return row.map((text, at) => [headings[at] ?? "", text]);
  const column = 1 + (spot.column ?? 0);
  return [
    [chart.columns.label, headings[column] ?? ""],
    [chart.rows.label, row[0] ?? ""],
    [chart.scale.label, row[column] ?? ""],
  ];
}
