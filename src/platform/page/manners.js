// Shares the keyboard and the mouse between the game and the browser.

import { canvas } from "./cover.js";
import { tell } from "./events.js";

const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
/** Reload, the address bar, fullscreen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !MODIFIERS.includes(event.key);
  return isChord || BROWSER_KEYS.includes(event.code);
}

export function behaveAsAPage() {
  // These listen on the way down, so that what is the browser's never reaches the game.
  addEventListener("keydown", (event) => {
    if (isShortcut(event)) {
      event.stopPropagation();
    } else if (event.target === canvas) {
      event.preventDefault();
    }
  }, { capture: true });
  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), { capture: true });
  // Safari would pass the wheel on to the page around a frame, whatever `overscroll-behavior` says.
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  document.addEventListener("visibilitychange", () => document.hidden && tell({ kind: "hidden" }));
}
