// Tells the game when it is no longer in fullscreen, and the player when the browser refuses it.

import { canvas } from "./cover.js";
import { tell } from "./events.js";

function whyRefused() {
  if (document.fullscreenEnabled) {
    return "The browser refused fullscreen. Ask for it with a key or a click.";
  }
  return window.top === window
    ? "This browser does not allow fullscreen."
    : "This site does not allow fullscreen. Open the game in a tab of its own.";
}

function refused() {
  tell({ kind: "windowed" });
  tell({ kind: "notice", text: whyRefused() });
}

export function watchFullscreen() {
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || tell({ kind: "windowed" }));
  document.addEventListener("fullscreenerror", refused);
  // An iPhone has no such method, and winit would stop on calling it.
  canvas.requestFullscreen ??= async () => refused();
}
