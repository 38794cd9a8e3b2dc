// Checks that this browser can run the game, then downloads and starts it.

import { canvas, crashed, fail, say } from "./cover.js";
import { downloadGame } from "./download.js";
import { askForSummary, tell } from "./events.js";
import { acceptDrops } from "./files.js";
import { manageFocus } from "./focus.js";
import { watchFullscreen } from "./fullscreen.js";
import { tuneGraphics } from "./graphics.js";
import { sharedMission } from "./link.js";
import { behaveAsAPage } from "./manners.js";
import { keepForOffline } from "./offline.js";
import { recoverLostGraphics } from "./recovery.js";
import { watchSafeArea } from "./screen.js";
import { startSoundOnAGesture } from "./sound.js";

/** The smallest module that uses WebAssembly's vector instructions. */
const VECTOR_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

/** @returns {string | undefined} why the game cannot run here */
function lack() {
  if (!globalThis.WebAssembly?.validate(VECTOR_PROBE) || !globalThis.DecompressionStream) {
    return "This browser is too old for Tidewell, or has WebAssembly switched off.";
  }
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) {
    return "Tidewell needs WebGL2, which this browser lacks or has switched off.";
  }
  const hasFloats = graphics.getExtension("EXT_color_buffer_float");
  graphics.getExtension("WEBGL_lose_context")?.loseContext();
  return hasFloats ? undefined : "Tidewell needs WebGL2 with float colours, which this device lacks.";
}

async function start() {
  const missing = lack();
  if (missing) {
    return fail(missing);
  }
  startSoundOnAGesture();

  let run;
  try {
    run = await downloadGame();
  } catch (error) {
    return fail("The game could not be downloaded. Check the connection, and reload.", String(error));
  }
  recoverLostGraphics();
  // Running out of memory, for one, is no panic.
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      crashed(event.message);
    }
  });
  behaveAsAPage();
  manageFocus(canvas);
  watchFullscreen();
  watchSafeArea();
  keepForOffline();
  tuneGraphics(canvas);
  acceptDrops();
  // A link that differs only after its `#` does not load the page again.
  addEventListener("hashchange", () => sharedMission() && tell({ kind: "link", text: location.hash }));
  Object.assign(globalThis, { tidewell: { summary: askForSummary } });
  say("Filling the seas", 1);
  await run().catch((error) => crashed(String(error)));
}

start();
