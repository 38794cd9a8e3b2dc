// Tells the game what a phone's notch and rounded corners hide, and whether fingers are all that it has.

import { tell } from "./events.js";

/** Whether the device has a touch screen, and no mouse or touchpad. */
export function hasOnlyTouch() {
  return matchMedia("(any-pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches;
}

export function watchSafeArea() {
  // A script cannot read `env()`, so the style sheet gives it to this element as its padding.
  const probe = /** @type {HTMLElement} */ (document.getElementById("safe-area"));
  const report = () => {
    const style = getComputedStyle(probe);
    const [top, right, bottom, left] = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft]
      .map(parseFloat);
    tell({ kind: "insets", text: JSON.stringify({ top, right, bottom, left }) });
  };
  new ResizeObserver(report).observe(probe);
  // Turning a phone over moves its notch to the other side, and changes no size.
  screen.orientation?.addEventListener("change", () => requestAnimationFrame(report));
}
