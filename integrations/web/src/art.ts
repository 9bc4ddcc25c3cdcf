// The examples' art, which each engine makes into textures of its own.

function paint(size: number, draw: (pen: CanvasRenderingContext2D) => void) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  draw(canvas.getContext("2d")!);
  return canvas;
}

function disc(pen: CanvasRenderingContext2D, color: string, x: number, y: number, radius: number) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, Math.PI * 2);
  pen.fill();
}

/** A yellow face with a red cap. */
export const hero = paint(128, (pen) => {
  disc(pen, "#ffcc44", 64, 64, 60);
  for (const x of [44, 84]) disc(pen, "#302010", x, 68, 7);
  pen.globalCompositeOperation = "source-atop";
  pen.fillStyle = "#dd3344";
  pen.fillRect(0, 0, 128, 44);
});

/** Four tiles of grass. */
export const grass = paint(128, (pen) => {
  pen.fillStyle = "#2f7050";
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = "#3f8860";
  pen.fillRect(0, 0, 64, 64);
  pen.fillRect(64, 64, 64, 64);
});
