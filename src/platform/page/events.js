// What the page has to tell the game, which hears it at its next frame.

/**
 * @typedef {{ kind: "hidden" | "windowed" }
 *   | { kind: "notice", text: string }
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

/** @returns {Promise<unknown>} the state of the game, as `tidewell simulate` prints it */
export function askForSummary() {
  return new Promise((resolve) => tell({ kind: "summary", answer: (json) => resolve(JSON.parse(json)) }));
}
