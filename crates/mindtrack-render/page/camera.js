// Pans and zooms the map, by mouse, wheel, touch or call.

import { byId } from "./dom.js";

/** @import { Area } from "./layout.js" */
/** @typedef {{ x: number, y: number }} Spot */

const MIN_SCALE = 0.05;
const MAX_SCALE = 3;
/** The room kept free around what is brought into view. */
const PADDING = 16;
/** A pointer that moves less than this is clicking. */
const DRAG = 5;

export class Camera {
  #viewport = byId("viewport");
  #world = byId("world");
  #x = 0;
  #y = 0;
  #scale = 1;
  /** @type {Map<number, Spot>} */
  #pointers = new Map();
  #travelled = 0;
  /** @type {Area} What there is to see. Some of it always stays in sight. */
  bounds = { x: 0, y: 0, width: 0, height: 0 };

  constructor() {
    const viewport = this.#viewport;
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    viewport.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (this.#pointers.size === 0) this.#travelled = 0;
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    const endsDrag = (/** @type {Event} */ event) => {
      if (this.#travelled > DRAG) event.stopPropagation();
      this.#travelled = 0;
    };
    viewport.addEventListener("click", endsDrag, { capture: true });
  }

  get scale() {
    return this.#scale;
  }

  /**
   * Shows everything, or its top left where that would take a scale under `minScale`.
   * @param {number} minScale
   * @param {number} maxScale
   */
  fit(minScale = MIN_SCALE, maxScale = 1.25) {
    const [width, height] = this.#room();
    const { bounds } = this;
    const across = width / bounds.width;
    // A tall map is scrolled anyway, so it may as well be easy to read.
    const whole = Math.min(across, height / bounds.height);
    const scale = whole >= minScale ? whole : Math.max(minScale, Math.min(across, 1));
    this.#scale = Math.min(scale, maxScale);
    this.#x = PADDING + Math.max(0, width - bounds.width * this.#scale) / 2;
    this.#y = PADDING + Math.max(0, height - bounds.height * this.#scale) / 2;
    this.#apply(false);
  }

  /**
   * Moves as little as brings `area` into view; its top left, if it is too large.
   * @param {Area} area
   */
  show(area) {
    const [width, height] = this.#room();
    /** @type {(at: number, start: number, length: number, room: number) => number} */
    const nearest = (at, start, length, room) =>
      Math.max(
        PADDING - start * this.#scale,
        Math.min(at, PADDING + room - (start + length) * this.#scale),
      );
    this.#x = nearest(this.#x, area.x, area.width, width);
    this.#y = nearest(this.#y, area.y, area.height, height);
    this.#apply(true);
  }

  /**
   * Where a spot of the map is in the viewport.
   * @param {Spot} spot
   */
  onScreen({ x, y }) {
    return { x: this.#x + x * this.#scale, y: this.#y + y * this.#scale };
  }

  /**
   * Puts a spot of the map at a place in the viewport.
   * @param {Spot} spot
   * @param {Spot} onScreen
   */
  pin(spot, onScreen) {
    this.#x = onScreen.x - spot.x * this.#scale;
    this.#y = onScreen.y - spot.y * this.#scale;
    this.#apply(false);
    // Settles the move now, or a glide that follows would start from the old place.
    this.#world.getBoundingClientRect();
  }

  /** @param {number} factor */
  zoom(factor) {
    const { left, top, width, height } = this.#viewport.getBoundingClientRect();
    this.#zoomAt(factor, left + width / 2, top + height / 2);
    this.#apply(true);
  }

  #room() {
    const { clientWidth, clientHeight } = this.#viewport;
    return [clientWidth - 2 * PADDING, clientHeight - 2 * PADDING];
  }

  /**
   * @param {number} factor
   * @param {number} clientX
   * @param {number} clientY
   */
  #zoomAt(factor, clientX, clientY) {
    const { left, top } = this.#viewport.getBoundingClientRect();
    const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.#scale * factor));
    const growth = scale / this.#scale - 1;
    this.#x -= (clientX - left - this.#x) * growth;
    this.#y -= (clientY - top - this.#y) * growth;
    this.#scale = scale;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    if (event.ctrlKey || event.metaKey) {
      const step = Math.max(-25, Math.min(25, event.deltaY * unit));
      this.#zoomAt(Math.exp(-step / 100), event.clientX, event.clientY);
    } else {
      this.#x -= event.deltaX * unit;
      this.#y -= event.deltaY * unit;
    }
    this.#apply(false);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += Math.hypot(now.x - before.x, now.y - before.y);
    this.#x += (now.x - before.x) / this.#pointers.size;
    this.#y += (now.y - before.y) / this.#pointers.size;
    if (other) {
      const [was, is] = [before, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
      this.#zoomAt(is / was, (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
    this.#apply(false);
  }

  /** @param {boolean} glides */
  #apply(glides) {
    const [width, height] = this.#room();
    this.#x = Math.min(width, Math.max(2 * PADDING - this.bounds.width * this.#scale, this.#x));
    this.#y = Math.min(height, Math.max(2 * PADDING - this.bounds.height * this.#scale, this.#y));
    this.#world.classList.toggle("gliding", glides);
    this.#world.style.transform = `translate(${this.#x}px, ${this.#y}px) scale(${this.#scale})`;
  }
}
