import Phaser from "phaser";
import * as art from "./art";
import { attachHud, count } from "./hud";

class Meadow extends Phaser.Scene {
  async create() {
    this.textures.addCanvas("grass", art.grass);
    this.textures.addCanvas("hero", art.hero);
    this.add.tileSprite(0, 0, 4096, 4096, "grass").setOrigin(0);
    const hero = this.add.image(this.scale.width / 2, this.scale.height / 2, "hero");

    const { gl } = this.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
    const ui = await attachHud(gl, "Phaser");
    this.game.events.on(Phaser.Core.Events.POST_RENDER, () => ui.draw());
    this.events.once(Phaser.Scenes.Events.SHUTDOWN, () => ui.dispose());

    const { source } = hero.frame;
    ui.setTexture("portrait", {
      texture: () => source.glTexture?.webGLTexture,
      width: source.width,
      height: source.height,
      flipped: source.flipY,
    });

    this.input.on("pointerdown", (pointer: Phaser.Input.Pointer) => {
      hero.setPosition(pointer.x, pointer.y);
      count(ui, "presses");
    });
    this.input.on("wheel", () => count(ui, "turns"));
    this.input.keyboard?.on("keydown", () => count(ui, "keys"));
  }
}

new Phaser.Game({ type: Phaser.WEBGL, scene: Meadow, scale: { mode: Phaser.Scale.RESIZE }, banner: false });
