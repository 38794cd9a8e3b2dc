// Shares the keyboard and the mouse between the game and the browser.

import { canvas } from "./cover.js";
import { tell } from "./events.js";

const MODIFIERS = ["Control", "Alt", "AltGraph", "Meta"];
/** Reload, the address bar, fullscreen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];

/** With Control or Command, the workshop and its text fields use these keys. */
const EDITING_KEYS = ["z", "y", "x", "c", "v", "a", "d", "s", "arrowleft", "arrowright", "backspace", "delete"];

let areEditingShortcutsTaken = false;

/** @param {boolean} areTaken */
export function takeEditingShortcuts(areTaken) {
  areEditingShortcutsTaken = areTaken;
}

/** @param {KeyboardEvent} event */
function isShortcut(event) {
  // AltGr, which some systems report as Control and Alt, types letters.
  const isEditing = EDITING_KEYS.includes(event.key.toLowerCase()) || event.getModifierState("AltGraph");
  if (areEditingShortcutsTaken && isEditing) {
    return false;
  }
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
  // Safari ignores `touch-action` for a long press and a double tap, and would magnify the page.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  // With that prevented, a finger would not give the game the focus, which it needs to tell when it is left.
  canvas.addEventListener("pointerdown", () => HTMLElement.prototype.focus.call(canvas, { preventScroll: true }));

  document.addEventListener("visibilitychange", () => document.hidden && tell({ kind: "hidden" }));
}
