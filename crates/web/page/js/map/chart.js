// Draws the map. Panning and zooming only shift and scale a cached bitmap, because a redraw is too slow for a frame.

import { minus, plus } from "../board/geometry.js";
import { html } from "../dom.js";
import { Viewport } from "./viewport.js";

/** @import { Point } from "../board/geometry.js" */
/** @import { StateGraph } from "./graph.js" */

/** @typedef {{canvas: HTMLCanvasElement, scale: number, origin: Point}} Bitmap With the view that it shows. */

/** From solved to farthest. Lightness falls all the way, so it reads without colour vision too. */
export const RAMP = ["#f2c230", "#7cc45a", "#24a58a", "#2f7fb0", "#5a56b5", "#7b3591"];
const LOST = "#8a8f98";
const SHADES = 40;
const REST_MS = 140;
const TAP_REACH_PIXELS = 18;
/** Long paths are slow to rasterise, so they are drawn in runs of this many. */
const RUN = 64;

export class Chart {
  /** @type {StateGraph | null} */
  #graph = null;
  /** From the state on show to a goal. @type {number[]} */
  #path = [];
  /** The player's state. */
  #own = 0;
  /** The whole map, which fills the edges while the sharp bitmap is dragged aside. @type {Bitmap | null} */
  #overview = null;
  /** @type {Bitmap | null} */
  #sharp = null;
  #frame = 0;
  #rest = 0;
  #canvas;

  /** @param {HTMLCanvasElement} canvas @param {(state: number) => void} onPick */
  constructor(canvas, onPick) {
    this.#canvas = canvas;
    this.viewport = new Viewport(canvas, this.#moved.bind(this), (pixel) => {
      const { origin, scale } = this.viewport;
      const place = plus({ x: 0, y: 0 }, minus(pixel, origin), 1 / scale);
      const state = this.#graph?.nearest(place, TAP_REACH_PIXELS / scale) ?? -1;
      if (state >= 0) onPick(state);
    });
    new ResizeObserver(() => this.fit()).observe(canvas);
    new MutationObserver(() => this.#paintSoon()).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paintSoon());
  }

  /** @param {StateGraph | null} graph */
  show(graph) {
    this.#graph = graph;
    this.#path = [];
    this.#overview = this.#sharp = null;
    this.fit();
  }

  /** @param {number[]} path @param {number} own */
  mark(path, own) {
    this.#path = path;
    this.#own = own;
    if (this.#graph) this.viewport.reveal(this.#graph.place(path[0]));
    this.#paintSoon();
  }

  fit() {
    const canvas = this.#canvas;
    if (canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!this.#graph) return;
    this.viewport.fit(this.#graph.extent);
    clearTimeout(this.#rest);
    this.#overview = this.#sharp = this.#rasterise(this.#graph);
  }

  #moved() {
    this.#paintSoon();
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => {
      this.#sharp = this.#graph && this.#rasterise(this.#graph);
      this.#paintSoon();
    }, REST_MS);
  }

  #paintSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const context = contextOf(this.#canvas);
    context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    const { scale, origin } = this.viewport;
    for (const bitmap of new Set([this.#overview, this.#sharp])) {
      if (!bitmap) continue;
      const factor = scale / bitmap.scale;
      const corner = plus(origin, bitmap.origin, -factor);
      const [width, height] = [bitmap.canvas.width, bitmap.canvas.height].map(
        (side) => (side * factor) / devicePixelRatio,
      );
      context.clearRect(corner.x, corner.y, width, height);
      context.drawImage(bitmap.canvas, corner.x, corner.y, width, height);
    }
    if (this.#graph && this.#path.length) this.#paintPath(context, this.#graph);
  }

  /** @param {CanvasRenderingContext2D} context @param {StateGraph} graph */
  #paintPath(context, graph) {
    // The style sheet passes the theme's colours in these three properties.
    const { color: ink, backgroundColor: paper, caretColor: accent } = getComputedStyle(this.#canvas);
    const pixels = this.#path.map((state) => this.viewport.toPixel(graph.place(state)));
    const [line, preview, here] = [new Path2D(), new Path2D(), new Path2D()];
    for (const { x, y } of pixels) line.lineTo(x, y);
    const [end, reach] = [pixels[pixels.length - 1], dotRadius(this.viewport.scale) + 4];
    line.rect(end.x - reach, end.y - reach, 2 * reach, 2 * reach);
    const own = this.viewport.toPixel(graph.place(this.#own));
    here.arc(own.x, own.y, Math.max(8, reach), 0, 2 * Math.PI);
    if (this.#path[0] !== this.#own) preview.arc(pixels[0].x, pixels[0].y, Math.max(8, reach), 0, 2 * Math.PI);
    /** @type {[Path2D, string, number][]} */
    const strokes = [
      [line, paper, 4.5],
      [line, ink, 2],
      [preview, paper, 7],
      [preview, ink, 3.5],
      [here, paper, 7],
      [here, accent, 3.5],
    ];
    for (const [path, strokeStyle, lineWidth] of strokes) {
      Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" }).stroke(path);
    }
  }

  /** @param {StateGraph} graph @returns {Bitmap} */
  #rasterise(graph) {
    const { scale, origin } = this.viewport;
    const { width, height, clientWidth, clientHeight } = this.#canvas;
    const canvas = html("canvas", { width, height });
    const pixels = Array.from({ length: graph.size }, (_, state) => this.viewport.toPixel(graph.place(state)));
    const isInSight = pixels.map(({ x, y }) => x > -20 && y > -20 && x < clientWidth + 20 && y < clientHeight + 20);
    drawMoves(contextOf(canvas), graph, pixels, isInSight, scale);
    drawStates(contextOf(canvas), graph, pixels, isInSight, dotRadius(scale));
    return { canvas, scale, origin };
  }
}

/** @param {number} scale */
const dotRadius = (scale) => Math.max(0.9, Math.min(0.5 * scale ** 0.55, 8));

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context @param {StateGraph} graph @param {Point[]} pixels @param {boolean[]} isInSight
 * @param {number} scale
 */
function drawMoves(context, graph, pixels, isInSight, scale) {
  Object.assign(context, { strokeStyle: `${LOST}b0`, lineWidth: Math.max(0.4, Math.min(scale / 30, 1)) });
  for (let first = 0; first < graph.size; first += RUN) {
    context.beginPath();
    for (let from = first; from < Math.min(first + RUN, graph.size); from++) {
      for (const to of graph.successors(from)) {
        if (!(isInSight[from] || isInSight[to]) || (to < from && graph.successors(to).includes(from))) continue;
        context.moveTo(pixels[from].x, pixels[from].y);
        context.lineTo(pixels[to].x, pixels[to].y);
      }
    }
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context @param {StateGraph} graph @param {Point[]} pixels @param {boolean[]} isInSight
 * @param {number} radius
 */
function drawStates(context, { data, farthest }, pixels, isInSight, radius) {
  const shadeOf = (/** @type {number | null} */ distance) =>
    distance === null ? SHADES + 1 : Math.ceil((SHADES * distance) / (farthest || 1));
  /** @type {Point[][]} */
  const byShade = Array.from({ length: SHADES + 2 }, () => []);
  for (const [state, pixel] of pixels.entries())
    if (isInSight[state]) byShade[shadeOf(data.distances[state])].push(pixel);
  // The goals go last, so that they lie on top.
  for (let shade = SHADES + 1; shade >= 0; shade--) {
    context.fillStyle = shade > SHADES ? LOST : colourAt(shade / SHADES);
    for (const { x, y } of byShade[shade]) {
      if (radius < 2) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      else fillDisc(context, x, y, radius);
    }
  }
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} radius */
function fillDisc(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @param {number} fraction From 0 to 1. */
function colourAt(fraction) {
  const along = fraction * (RAMP.length - 1);
  const before = Math.min(Math.floor(along), RAMP.length - 2);
  const channel = (/** @type {number} */ stop, /** @type {number} */ at) => Number(`0x${RAMP[stop].slice(at, at + 2)}`);
  const mixed = [1, 3, 5].map(
    (at) => channel(before, at) * (before + 1 - along) + channel(before + 1, at) * (along - before),
  );
  return `rgb(${mixed.join(" ")})`;
}
