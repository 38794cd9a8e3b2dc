// Gives the game the keyboard, without taking it from a page that shows the game in a frame.

const isFramed = window.top !== window;

/**
 * In a frame it does nothing until the player has chosen the frame, and it never scrolls the host's page.
 * @param {HTMLElement} element
 */
export function focusPolitely(element) {
  if (!isFramed || document.hasFocus()) {
    HTMLElement.prototype.focus.call(element, { preventScroll: true });
  }
}

/** @param {HTMLElement} canvas */
export function manageFocus(canvas) {
  // Winit focuses the canvas as it starts, and has to be as polite as the page.
  canvas.focus = () => focusPolitely(canvas);
  // A host that focuses the frame reaches only its window, and the game hears keys only on its canvas.
  addEventListener("focus", () => document.activeElement === document.body && canvas.focus());
  document.body.classList.toggle("framed", isFramed);
}
