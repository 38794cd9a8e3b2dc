// What the page has to tell the game, which hears it at its next frame.

import { canCallProgram } from "./cover.js";

/**
 * @typedef {{ kind: "hidden" | "windowed" }
 *   | { kind: "notice" | "link" | "insets", text: string }
 *   | { kind: "file", text: string, bytes: Uint8Array }
 *   | { kind: "summary", answer: (json: string) => void }} PageEvent
 */

/** @type {PageEvent[]} */
const waiting = [];

/** @param {PageEvent} event */
export function tell(event) {
  waiting.push(event);
}

export function nextEvent() {
  return waiting.shift();
}

/**
 * A page that is hidden or closed may never have another frame, so the game is called at once instead of told.
 * One departure may call it twice.
 * @param {() => void} callback which saves before it returns
 */
export function onLeaving(callback) {
  const leave = () => canCallProgram() && callback();
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
}

/** @returns {Promise<unknown>} the state of the game, as `tidewell simulate` prints it */
export function askForSummary() {
  return new Promise((resolve) => tell({ kind: "summary", answer: (json) => resolve(JSON.parse(json)) }));
}
