// Gives a UI the gamepads that have the browser's standard layout.

/** @import { Session } from "./session.js" */

/** The UI's names for the standard layout's buttons, in its order. */
const BUTTONS = (
  "south east west north left-shoulder right-shoulder left-trigger right-trigger " +
  "select start left-stick right-stick up down left right home"
).split(" ");

/**
 * Browsers send no event for a button, so gamepads are polled in each frame while there are any.
 * @param {Session} session
 */
export function listenToGamepads(session) {
  let isPolling = false;
  let lastState = "";
  const poll = () => {
    if (session.signal.aborted) return;
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    const pressed = BUTTONS.map((_, at) => pads.some((pad) => pad.buttons[at]?.pressed));
    const tilts = [0, 1, 2, 3].map((at) => pads.reduce((sum, pad) => sum + (pad.axes[at] ?? 0), 0));
    // Rounding lets the UI sleep while a stick only trembles.
    const state = [...pressed, ...tilts.map((tilt) => Math.round(tilt * 20))].join();
    if (state !== lastState && session.sharing.isEnabled) {
      lastState = state;
      session.input((ui) => {
        BUTTONS.forEach((name, at) => ui.pad_button(name, pressed[at]));
        ui.pad_stick(true, tilts[0], tilts[1]);
        ui.pad_stick(false, tilts[2], tilts[3]);
      });
    }
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => isPolling || poll(), { signal: session.signal });
  // Browsers have gamepads only on secure pages.
  if ("getGamepads" in navigator && navigator.getGamepads().some(Boolean)) {
    isPolling = true;
    requestAnimationFrame(poll);
  }
}
