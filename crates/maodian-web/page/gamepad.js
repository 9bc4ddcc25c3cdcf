// Gives a UI the gamepads that have the browser's standard layout.

/** @import { WebUi } from "./bindings.js" */
/** @import { Act } from "./input.js" */

/** The UI's names for the standard layout's buttons, in its order. */
const BUTTONS = (
  "south east west north left-shoulder right-shoulder left-trigger right-trigger " +
  "select start left-stick right-stick up down left right home"
).split(" ");

/**
 * Browsers send no event for a button, so gamepads are polled in each frame while there are any.
 * @type {(ui: WebUi, act: Act) => void}
 */
export function listenToGamepads(ui, act) {
  let isPolling = false;
  let lastState = "";
  const poll = () => {
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
    const pressed = BUTTONS.map((_, at) => pads.some((pad) => pad.buttons[at]?.pressed));
    const tilts = [0, 1, 2, 3].map((at) => pads.reduce((sum, pad) => sum + (pad.axes[at] ?? 0), 0));
    // Rounding lets the UI sleep while a stick only trembles.
    const state = [...pressed, ...tilts.map((tilt) => Math.round(tilt * 20))].join();
    if (state !== lastState) {
      lastState = state;
      act(() => {
        BUTTONS.forEach((name, at) => ui.pad_button(name, pressed[at]));
        ui.pad_stick(true, tilts[0], tilts[1]);
        ui.pad_stick(false, tilts[2], tilts[3]);
      });
    }
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => isPolling || poll());
  // Browsers have gamepads only on secure pages.
  if ("getGamepads" in navigator && navigator.getGamepads().some(Boolean)) poll();
}
