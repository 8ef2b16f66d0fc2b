// Draws each kind of chart. All of Observable Plot is behind this module, which is fetched late.

import * as Plot from "@observablehq/plot";
import type { Bars, BoardMap, Chart, HeatMap, Lines, Scale } from "../engine/types.ts";
import { type Spot, seriesColour, show, xsOf } from "./values.ts";

/** Past this many bars side by side, lines are easier to tell apart. */
const MOST_GROUPED_BARS = 30;
/** About the width of a Latin letter at the charts' size. */
const LETTER_PIXELS = 7;
const MARGINS = { marginLeft: 46, marginRight: 14, marginTop: 24, marginBottom: 40 };
const STYLE = { fontSize: "12px", fontFamily: "inherit", overflow: "visible" };
const UNDER_THE_FINGER = { maxRadius: Infinity, stroke: "currentColor" };

/** The player's own place on a chart. */
export interface Marker {
  x: number;
  y?: number;
}

export interface Drawn {
  /** It fires `input` as the finger moves, and its `value` is then the spot. */
  svg: SVGSVGElement & { value?: Spot | null };
  legend: { colour: string; label: string }[];
}

export function draw(chart: Chart, width: number, marker: Marker | undefined): Drawn {
  const { options, legend } = planFor(chart, width, marker);
  const height = Math.round(Math.min(340, Math.max(220, 0.55 * width)));
  const svg = Plot.plot({ width, height, style: STYLE, ...MARGINS, ...options }) as Drawn["svg"];
  // The figure around it has the name, and the table under it has the values.
  svg.setAttribute("aria-hidden", "true");
  return { svg, legend };
}

interface Plan {
  options: Plot.PlotOptions;
  legend: Drawn["legend"];
}

function planFor(chart: Chart, width: number, marker: Marker | undefined): Plan {
  switch (chart.kind) {
    case "bars":
      return { options: bars(chart, width), legend: seriesLegend(chart) };
    case "lines":
      return { options: lines(chart, width, marker), legend: seriesLegend(chart) };
    case "heatMap":
      return heatMap(chart, width, marker);
    case "boardMap":
      return { options: boardMap(chart, width), legend: [] };
  }
}

function seriesLegend({ series }: Bars | Lines): Drawn["legend"] {
  if (series.length < 2) return [];
  return series.map(({ name }, at) => ({ colour: seriesColour(at, series.length), label: name }));
}

function axis(scale: Scale): Plot.ScaleOptions {
  return {
    label: scale.label,
    labelArrow: "none",
    tickFormat: (value: number) => show(value, scale),
  };
}

function across(label: string): Plot.ScaleOptions {
  return { label, labelAnchor: "center", labelArrow: "none", labelOffset: 36 };
}

function bars({ categories, series, xLabel, y }: Bars, width: number): Plot.PlotOptions {
  const spots = categories.map((_, row) => ({ row }));
  const asLines = series.length > 1 && series.length * categories.length > MOST_GROUPED_BARS;
  const thickness = 0.84 / series.length;
  const marks = series.flatMap(({ values }, index): Plot.Markish[] => {
    const colour = seriesColour(index, series.length);
    const points = values.map((value, at) => [at, value]);
    if (asLines) {
      const r = categories.length > 40 ? 0 : 2.5;
      return [
        Plot.line(points, { stroke: colour, strokeWidth: 2 }),
        Plot.dot(points, { fill: colour, r }),
      ];
    }
    const left = ([at]: [number]): number => at - 0.42 + index * thickness;
    const right = (point: [number]): number => left(point) + thickness;
    return [Plot.rectY(points, { x1: left, x2: right, y: "1", fill: colour })];
  });

  const letters = Math.max(...categories.map((name) => name.replace(/[^ -~]/g, "xx").length));
  const every = Math.ceil((categories.length * (letters + 1.5) * LETTER_PIXELS) / (width - 60));
  // A missing number is easily inferred, and a missing name is not.
  const isSlanted =
    every > 1 && categories.length <= 12 && categories.some((name) => !/^-?\d/.test(name));
  return {
    ...(isSlanted && { marginBottom: 24 + 4.5 * letters }),
    x: {
      ...across(xLabel),
      ...(isSlanted && { label: null, tickRotate: -35 }),
      domain: [-0.5, categories.length - 0.5],
      ticks: spots.map(({ row }) => row).filter((row) => isSlanted || row % every === 0),
      tickFormat: (row: number) => categories[row] ?? "",
    },
    y: { ...axis(y), grid: true, nice: true, zero: true, ticks: 5 },
    marks: [
      ...marks,
      Plot.ruleY([0], { strokeOpacity: 0.5 }),
      Plot.ruleX(spots, Plot.pointerX({ x: "row", ...UNDER_THE_FINGER })),
    ],
  };
}

function lines(
  { series, x, y }: Lines,
  width: number,
  marker: Marker | undefined,
): Plot.PlotOptions {
  const spots = xsOf(series).map((at, row) => ({ at, row }));
  const marks = series.flatMap(({ values }, index) => {
    const colour = seriesColour(index, series.length);
    const own = values.filter(([at]) => at === marker?.x);
    return [
      series.length === 1
        ? Plot.areaY(values, { x: "0", y: "1", fill: colour, fillOpacity: 0.12 })
        : null,
      Plot.line(values, { stroke: colour, strokeWidth: 2 }),
      Plot.ruleX(own, { x: "0", y: "1", stroke: colour, strokeDasharray: "3 3" }),
      Plot.dot(own, { r: 5, fill: colour }),
    ];
  });
  return {
    x: { ...axis(x), ...across(x.label), ticks: Math.min(spots.length - 1, width / 70) },
    y: { ...axis(y), grid: true, nice: true, zero: true, ticks: 5 },
    marks: [
      ...marks,
      Plot.ruleY([0], { strokeOpacity: 0.5 }),
      Plot.ruleX(spots, Plot.pointerX({ x: "at", ...UNDER_THE_FINGER })),
    ],
  };
}

/** Viridis, as in the command's charts, for a heat from 0 to 1. */
function shade(heat: number): string {
  return VIRIDIS.apply(heat) as string;
}
const VIRIDIS = Plot.scale({ color: { scheme: "viridis", domain: [0, 1] } });

/** The place of a number among evenly spaced ones, which may lie between two. */
function placeAmong(numbers: number[], number: number): number {
  const [first = 0, second = first + 1] = numbers;
  return Math.max(0, Math.min(numbers.length - 1, (number - first) / (second - first)));
}

function heatMap(chart: HeatMap, width: number, marker: Marker | undefined): Plan {
  const { columns, rows, cells, edges, scale } = chart;
  // A value that is on an edge but for rounding belongs above it.
  const bandOf = (value: number | null): number =>
    value === null ? -1 : edges.filter((edge) => edge <= value + 1e-12).length;
  const colourOf = (band: number): string => shade(band / Math.max(1, edges.length));
  // One rectangle for a run of one colour keeps a large map quick.
  const runs = cells.flatMap((values, row) => {
    const bands = values.map(bandOf);
    const starts = bands.flatMap((band, at) => (band === bands[at - 1] ? [] : [{ band, at }]));
    return starts.map(({ band, at }, nth) => {
      const end = starts[nth + 1]?.at ?? bands.length;
      return { band, x1: at - 0.5, x2: end - 0.5, y1: row - 0.5, y2: row + 0.5 };
    });
  });
  const spots = cells.flatMap((values, row) => values.map((_, column) => ({ row, column })));
  const side = Math.min(width, 520);
  const ticks = ({ numbers }: HeatMap["rows"]): Plot.ScaleOptions => {
    const isRound = (step: number) => (number: number) => number % step === 0;
    const step =
      [1, 2, 5, 10, 20].find((it) => numbers.filter(isRound(it)).length * 28 < side - 60) ?? 50;
    return {
      domain: [-0.5, numbers.length - 0.5],
      ticks: numbers.filter(isRound(step)).map((number) => numbers.indexOf(number)),
      tickFormat: (at: number) => String(numbers[at]),
    };
  };
  const own = marker
    ? [[placeAmong(columns.numbers, marker.x), placeAmong(rows.numbers, marker.y ?? 0)]]
    : [];
  const corners = { x1: "x1", x2: "x2", y1: "y1", y2: "y2", shapeRendering: "crispEdges" };
  const options = {
    width: side,
    height: Math.min(side, 64 + 30 * rows.numbers.length),
    marginLeft: 32,
    x: { ...across(columns.label), ...ticks(columns) },
    y: { label: rows.label, labelArrow: "none" as const, ...ticks(rows) },
    color: { type: "identity" as const },
    marks: [
      Plot.rect(
        runs.filter(({ band }) => band >= 0),
        { ...corners, fill: ({ band }: { band: number }) => colourOf(band) },
      ),
      Plot.dot(own, { r: 6, fill: "#d55e00", stroke: "white", strokeWidth: 2.5 }),
      Plot.dot(
        spots,
        Plot.pointer({ x: "column", y: "row", r: 7, stroke: "white", strokeWidth: 2 }),
      ),
    ],
  };
  const legend = [undefined, ...edges].map((edge, band) => ({
    colour: colourOf(band),
    label: edge === undefined ? `<${show(edges[0], scale)}` : `${show(edge, scale)}+`,
  }));
  return { options, legend: edges.length > 0 ? legend : [] };
}

function boardMap({ rows, scale }: BoardMap, width: number): Plot.PlotOptions {
  const longest = Math.max(...rows.map((row) => row.length));
  const pitch = Math.min(width, 460) / longest;
  // Hexagons that are one apart stand in rows that are √3/2 apart.
  const rise = Math.sqrt(3) / 2;
  const cells = rows
    .flatMap((row, down) =>
      row.map((cell, at) => ({ ...cell, x: at + (longest - row.length) / 2, y: down * rise })),
    )
    .map((cell, row) => ({
      ...cell,
      row,
      fill: shade(cell.heat),
      ink: cell.heat > 0.55 ? "#14181d" : "white",
    }));
  const hexagon = { x: "x", y: "y", symbol: "hexagon", r: pitch / 2 - 1.5 } as const;
  const text = { x: "x", y: "y", fill: "ink" };
  const depth = (rows.length - 1) * rise + 1.3;
  const brief = ({ value }: { value: number }): string => show(Number(value.toPrecision(3)), scale);
  return {
    width: pitch * longest,
    height: pitch * depth,
    ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
    x: { axis: null, domain: [-0.5, longest - 0.5] },
    y: { axis: null, domain: [depth - 0.65, -0.65] },
    color: { type: "identity" },
    marks: [
      Plot.dot(cells, { ...hexagon, fill: "fill" }),
      Plot.dot(
        cells.filter(({ isBest }) => isBest),
        { ...hexagon, stroke: "#d55e00", strokeWidth: 4 },
      ),
      Plot.text(cells, {
        ...text,
        text: "label",
        dy: -0.15 * pitch,
        fontSize: 0.3 * pitch,
        fontWeight: 700,
      }),
      Plot.text(cells, { ...text, text: brief, dy: 0.18 * pitch, fontSize: 0.23 * pitch }),
      Plot.dot(cells, Plot.pointer({ ...hexagon, stroke: "currentColor", strokeWidth: 2 })),
    ],
  };
}
