// A chart as a picture that stands alone: with its title, legend and footnotes, on white.

import { download } from "../answer/download.ts";
import type { Drawn } from "./plots.ts";

const SVG = "http://www.w3.org/2000/svg";
const FONT = "system-ui, sans-serif";
const INK = "#1f2328";
const PADDING = 20;
const LINE = 22;
/** As many words as fit across a picture. */
const FOOTNOTE_LINE = /\S.{0,100}(?=\s|$)|\S{100}/g;
/** A PNG has this many pixels for each of the SVG's, so that it stays sharp on a phone. */
const PNG_SCALE = 2;

export interface Picture extends Drawn {
  title: string;
  /** How its figures are known, and what was asked. */
  footnotes: string[];
}

function element(name: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

function widthOf(text: string, font: string): number {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return 0;
  context.font = `${font} ${FONT}`;
  return context.measureText(text).width;
}

function compose({ svg, legend, title, footnotes }: Picture): {
  text: string;
  width: number;
  height: number;
} {
  const inner = Math.max(svg.width.baseVal.value, widthOf(title, "600 16px"));
  const parts = [element("text", { y: 16, "font-size": 16, "font-weight": 600 }, title)];
  let [x, y] = [0, legend.length > 0 ? 16 + LINE : 16];
  for (const { colour, label } of legend) {
    const room = 30 + widthOf(label, "13px");
    if (x > 0 && x + room > inner) [x, y] = [0, y + LINE];
    parts.push(element("rect", { x, y: y - 11, width: 12, height: 12, rx: 2, fill: colour }));
    parts.push(element("text", { x: x + 17, y }, label));
    x += room;
  }
  svg.setAttribute("y", String(y + 12));
  svg.removeAttribute("aria-hidden");
  y += 12 + svg.height.baseVal.value;
  parts.push(svg);
  for (const line of footnotes.flatMap((note) => note.match(FOOTNOTE_LINE) ?? [])) {
    y += LINE;
    parts.push(element("text", { y, opacity: 0.7, "font-size": 12 }, line));
  }

  const [width, height] = [Math.ceil(inner) + 2 * PADDING, Math.ceil(y) + 2 * PADDING];
  const whole = element("svg", {
    width,
    height,
    color: INK,
    fill: INK,
    "font-family": FONT,
    "font-size": 13,
  });
  const padded = element("g", { transform: `translate(${PADDING} ${PADDING})` });
  padded.append(...parts);
  whole.append(
    element("title", {}, title),
    element("rect", { width, height, fill: "white" }),
    padded,
  );
  return { text: new XMLSerializer().serializeToString(whole), width, height };
}

function fileName({ title }: Picture, ending: string): string {
  return `${(title.match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60)}.${ending}`;
}

export function saveSvg(picture: Picture): void {
  download(fileName(picture, "svg"), new Blob([compose(picture).text], { type: "image/svg+xml" }));
}

export async function savePng(picture: Picture): Promise<void> {
  const { text, width, height } = compose(picture);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(fileName(picture, "png"), await canvas.convertToBlob());
}
