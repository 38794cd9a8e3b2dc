// Has the service worker keep the whole game, so that it can be installed, and played with no network.

import { askToPersist } from "./eviction.js";

/** Whether it was opened from a home screen or as an app, and not in a browser's tab. */
const isInstalled = () => !matchMedia("(display-mode: browser)").matches && !document.fullscreenElement;

function register() {
  // It needs HTTPS, and a browser may forbid it. The game then simply needs the network each time.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}

/** It waits for the title, since the worker fetches all of the sound too. A portal's frame is left alone. */
export function keepForOffline() {
  if (window.top !== window) {
    return;
  }
  addEventListener("gameshown", register, { once: true });
  addEventListener("appinstalled", () => askToPersist({ mayPrompt: true }));
  if (isInstalled()) {
    askToPersist({ mayPrompt: true });
  }
}
