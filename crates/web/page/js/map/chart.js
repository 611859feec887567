// Draws the map. While it is being moved, a finished picture is only shifted and scaled; it is redrawn at rest.

import { minus, plus } from "../board/geometry.js";
import { html } from "../dom.js";
import { Viewport } from "./viewport.js";

/** @import { Point } from "../types.js" */
/** @import { Atlas } from "./atlas.js" */

/** @typedef {{canvas: HTMLCanvasElement, scale: number, origin: Point}} Plate A picture, and the view that it shows. */

/** From solved to farthest. Lightness falls all the way, so it reads without colour vision too. */
export const RAMP = ["#f2c230", "#7cc45a", "#24a58a", "#2f7fb0", "#5a56b5", "#7b3591"];
const LOST = "#8a8f98";
const SHADES = 40;
const REST_MS = 140;
const TAP_REACH_PIXELS = 18;
/** Long paths are slow to rasterise, so they are drawn in runs of this many. */
const RUN = 64;

export class Chart {
  /** @type {Atlas | null} */
  #atlas = null;
  /** From the state on show to a goal. @type {number[]} */
  #way = [];
  /** The player's state. */
  #own = 0;
  /** The whole map, which fills the edges while the sharp plate is dragged aside. @type {Plate | null} */
  #overview = null;
  /** @type {Plate | null} */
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
      const state = this.#atlas?.nearest(place, TAP_REACH_PIXELS / scale) ?? -1;
      if (state >= 0) onPick(state);
    });
    new ResizeObserver(() => this.fit()).observe(canvas);
    new MutationObserver(() => this.#paintSoon()).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paintSoon());
  }

  /** @param {Atlas | null} atlas */
  show(atlas) {
    this.#atlas = atlas;
    this.#way = [];
    this.#overview = this.#sharp = null;
    this.fit();
  }

  /** @param {number[]} way @param {number} own */
  mark(way, own) {
    this.#way = way;
    this.#own = own;
    if (this.#atlas) this.viewport.reveal(this.#atlas.place(way[0]));
    this.#paintSoon();
  }

  fit() {
    const canvas = this.#canvas;
    if (canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!this.#atlas) return;
    this.viewport.fit(this.#atlas.extent);
    clearTimeout(this.#rest);
    this.#overview = this.#sharp = this.#engrave(this.#atlas);
  }

  #moved() {
    this.#paintSoon();
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => {
      this.#sharp = this.#atlas && this.#engrave(this.#atlas);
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
    for (const plate of new Set([this.#overview, this.#sharp])) {
      if (!plate) continue;
      const factor = scale / plate.scale;
      const corner = plus(origin, plate.origin, -factor);
      const [width, height] = [plate.canvas.width, plate.canvas.height].map(
        (side) => (side * factor) / devicePixelRatio,
      );
      context.clearRect(corner.x, corner.y, width, height);
      context.drawImage(plate.canvas, corner.x, corner.y, width, height);
    }
    if (this.#atlas && this.#way.length) this.#paintWay(context, this.#atlas);
  }

  /** @param {CanvasRenderingContext2D} context @param {Atlas} atlas */
  #paintWay(context, atlas) {
    // The style sheet passes the theme's colours in these three properties.
    const { color: ink, backgroundColor: paper, caretColor: accent } = getComputedStyle(this.#canvas);
    const pixels = this.#way.map((state) => this.viewport.toPixel(atlas.place(state)));
    const [line, preview, here] = [new Path2D(), new Path2D(), new Path2D()];
    for (const { x, y } of pixels) line.lineTo(x, y);
    const [end, reach] = [pixels[pixels.length - 1], dotRadius(this.viewport.scale) + 4];
    line.rect(end.x - reach, end.y - reach, 2 * reach, 2 * reach);
    const own = this.viewport.toPixel(atlas.place(this.#own));
    here.arc(own.x, own.y, Math.max(8, reach), 0, 2 * Math.PI);
    if (this.#way[0] !== this.#own) preview.arc(pixels[0].x, pixels[0].y, Math.max(8, reach), 0, 2 * Math.PI);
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

  /** @param {Atlas} atlas @returns {Plate} */
  #engrave(atlas) {
    const { scale, origin } = this.viewport;
    const { width, height, clientWidth, clientHeight } = this.#canvas;
    const canvas = html("canvas", { width, height });
    const pixels = Array.from({ length: atlas.size }, (_, state) => this.viewport.toPixel(atlas.place(state)));
    const isInSight = pixels.map(({ x, y }) => x > -20 && y > -20 && x < clientWidth + 20 && y < clientHeight + 20);
    drawMoves(contextOf(canvas), atlas, pixels, isInSight, scale);
    drawStates(contextOf(canvas), atlas, pixels, isInSight, dotRadius(scale));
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
 * @param {CanvasRenderingContext2D} context @param {Atlas} atlas @param {Point[]} pixels @param {boolean[]} isInSight
 * @param {number} scale
 */
function drawMoves(context, atlas, pixels, isInSight, scale) {
  Object.assign(context, { strokeStyle: `${LOST}b0`, lineWidth: Math.max(0.4, Math.min(scale / 30, 1)) });
  for (let first = 0; first < atlas.size; first += RUN) {
    context.beginPath();
    for (let from = first; from < Math.min(first + RUN, atlas.size); from++) {
      for (const to of atlas.successors(from)) {
        if (!(isInSight[from] || isInSight[to]) || (to < from && atlas.successors(to).includes(from))) continue;
        context.moveTo(pixels[from].x, pixels[from].y);
        context.lineTo(pixels[to].x, pixels[to].y);
      }
    }
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context @param {Atlas} atlas @param {Point[]} pixels @param {boolean[]} isInSight
 * @param {number} radius
 */
function drawStates(context, { graph, farthest }, pixels, isInSight, radius) {
  const shadeOf = (/** @type {number | null} */ distance) =>
    distance === null ? SHADES + 1 : Math.ceil((SHADES * distance) / (farthest || 1));
  /** @type {Point[][]} */
  const byShade = Array.from({ length: SHADES + 2 }, () => []);
  for (const [state, pixel] of pixels.entries())
    if (isInSight[state]) byShade[shadeOf(graph.distances[state])].push(pixel);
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
