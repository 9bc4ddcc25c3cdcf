// What the three examples share: none of it depends on the engine.

import { attach, MaodianError, type Overlay } from "maodian";

/** The engine's own input handlers call this, which shows what the UI has let through. */
export function count(ui: Overlay, what: "presses" | "keys" | "turns") {
  ui.setData(`seen.${what}`, ui.getData<number>(`seen.${what}`) + 1);
}

export async function attachHud(gl: WebGLRenderingContext | WebGL2RenderingContext, engine: string) {
  const player = { health: 40 };
  const ui = await attach(gl, {
    pack: "ui.pack",
    fonts: ["font/font.json"],
    data: { engine, player, said: "", seen: { presses: 0, keys: 0, turns: 0 } },
  }).catch((error) => {
    // This kind of error is written for the player.
    if (error instanceof MaodianError && error.kind === "browser") document.body.textContent = error.message;
    throw error;
  });

  ui.on<number>("drink", (amount) => {
    player.health = Math.min(100, player.health + amount);
    ui.setData("player", player);
  });
  ui.on<string>("say", (text) => ui.setData("said", text));

  // To try things in the browser's console.
  Object.assign(window, { ui });
  return ui;
}
