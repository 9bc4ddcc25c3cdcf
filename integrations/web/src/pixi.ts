import { Application, Sprite, Texture, TilingSprite, UPDATE_PRIORITY, type WebGLRenderer } from "pixi.js";
import * as art from "./art";
import { attachHud, count } from "./hud";

async function main() {
  const app = new Application<WebGLRenderer>();
  await app.init({ preference: "webgl", resizeTo: window, resolution: devicePixelRatio, autoDensity: true });
  document.body.append(app.canvas);

  const ground = app.stage.addChild(new TilingSprite({ texture: Texture.from(art.grass), width: 8192, height: 8192 }));
  const hero = app.stage.addChild(new Sprite({ texture: Texture.from(art.hero), anchor: 0.5 }));
  hero.position.set(app.screen.width / 2, app.screen.height / 2);

  const ui = await attachHud(app.renderer.gl, "PixiJS");
  // PixiJS renders at the priority LOW, and this comes after it.
  app.ticker.add(() => ui.draw(), undefined, UPDATE_PRIORITY.UTILITY);

  const { source } = hero.texture;
  ui.setTexture("portrait", {
    texture: () => app.renderer.texture.getGlSource(source).texture,
    width: source.pixelWidth,
    height: source.pixelHeight,
  });

  app.stage.eventMode = ground.eventMode = "static";
  app.stage.on("pointerdown", (event) => hero.position.copyFrom(event.global));
  app.stage.on("pointerup", () => count(ui, "presses"));
  app.stage.on("wheel", () => count(ui, "turns"));
  addEventListener("keydown", () => count(ui, "keys"));
}

main();
