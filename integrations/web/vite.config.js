// Maodian needs no setting. This only lists the pages.
export default {
  base: "./",
  build: {
    chunkSizeWarningLimit: 10_000,
    rolldownOptions: { input: ["index.html", "pixi.html", "three.html", "phaser.html"] },
  },
};
