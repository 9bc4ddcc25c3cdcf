import * as THREE from "three";
import * as art from "./art";
import { attachHud, count } from "./hud";

function textureOf(canvas: HTMLCanvasElement) {
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
}

async function main() {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(50);
  camera.position.set(0, 6, 6);
  camera.lookAt(0, 0, 0);
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  fit();
  addEventListener("resize", fit);

  const grass = textureOf(art.grass);
  grass.wrapS = grass.wrapT = THREE.RepeatWrapping;
  grass.repeat.set(40, 40);
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(80, 80), new THREE.MeshBasicMaterial({ map: grass }));
  ground.rotation.x = -Math.PI / 2;
  const face = textureOf(art.hero);
  const hero = new THREE.Sprite(new THREE.SpriteMaterial({ map: face, depthTest: false }));
  hero.scale.setScalar(2);
  const scene = new THREE.Scene().add(ground, hero);

  const ui = await attachHud(renderer.getContext(), "three.js");
  renderer.setAnimationLoop(() => {
    renderer.render(scene, camera);
    ui.draw();
  });

  ui.setTexture("portrait", {
    texture: () => {
      renderer.initTexture(face);
      return (renderer.properties.get(face) as { __webglTexture?: WebGLTexture }).__webglTexture;
    },
    width: face.image.width,
    height: face.image.height,
    flipped: face.flipY,
    straight: !face.premultiplyAlpha,
    linear: face.colorSpace === THREE.SRGBColorSpace,
  });

  renderer.domElement.addEventListener("pointerdown", ({ clientX, clientY }) => {
    const ray = new THREE.Raycaster();
    ray.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera);
    for (const { point } of ray.intersectObject(ground)) hero.position.copy(point);
    count(ui, "presses");
  });
  renderer.domElement.addEventListener("wheel", () => count(ui, "turns"), { passive: true });
  addEventListener("keydown", () => count(ui, "keys"));
}

main();
