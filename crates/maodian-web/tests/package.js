// Uses the installed package with no bundler. usage: node tests/package.js PACKAGE PACK FONT_FOLDER

/* global colors, flag, gl, heard, maodian, start, thrown -- from game.html */

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, newPage } from "./chromium.js";
import { serve } from "./site.js";

const [installed, pack, font] = process.argv.slice(2);
const [RED, BLUE, GAME] = ["255,0,0", "0,0,255", "0,128,0"];
let site, browser, page;

before(async () => {
  const game = fileURLToPath(new URL("game.html", import.meta.url));
  site = await serve({ "/maodian/": installed, "/ui.pack": pack, "/font/": font, "/index.html": game });
  browser = await launch();
  page = await newPage(browser, [400, 200]);
  await page.goto(site.address);
});
afterEach(() => assert.deepEqual(page.faults.splice(0), []));
after(() => browser?.close());

const run = (code, ...args) => page.evaluate(code, ...args);

/** Gives the context the least helpful state that an engine could leave, and returns a function that reads all state. */
function disturb() {
  const is2 = gl instanceof WebGL2RenderingContext;
  const program = gl.createProgram();
  for (const [stage, result] of [
    [gl.VERTEX_SHADER, "gl_Position"],
    [gl.FRAGMENT_SHADER, "gl_FragColor"],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `void main() { ${result} = vec4(1.0); }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const arrays = is2 ? undefined : gl.getExtension("OES_vertex_array_object");
  if (is2) gl.bindVertexArray(gl.createVertexArray());
  else arrays.bindVertexArrayOES(arrays.createVertexArrayOES());
  for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER]) gl.bindBuffer(target, gl.createBuffer());
  gl.vertexAttribPointer(1, 3, gl.SHORT, true, 12, 4);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.activeTexture(gl.TEXTURE3);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  for (const name of [gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST]) gl.enable(name);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.depthFunc(gl.NEVER);
  gl.blendEquation(gl.FUNC_REVERSE_SUBTRACT);
  gl.blendFunc(gl.DST_COLOR, gl.SRC_ALPHA);
  gl.colorMask(false, true, false, true);
  gl.clearColor(0.25, 0.5, 0.75, 1);
  gl.viewport(1, 2, 3, 4);
  gl.scissor(4, 3, 2, 1);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  if (is2) {
    gl.bindSampler(0, gl.createSampler());
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 3);
    gl.enable(gl.RASTERIZER_DISCARD);
  }

  const state =
    /^(?!MAX_|FRAMEBUFFER_ATTACHMENT|UNIFORM_BLOCK|VERTEX_ATTRIB|TEXTURE_COMPARE).*(_BINDING|_TEST|MASK|_CLEAR_VALUE)$|^(UNPACK_|BLEND|CURRENT_PROGRAM|ACTIVE_TEXTURE|VIEWPORT|SCISSOR_BOX|CULL_FACE|DITHER|RASTERIZER_)/;
  const names = Object.keys(gl.constructor).filter((name) => state.test(name));
  return () => {
    const values = Object.fromEntries(names.map((name) => [name, gl.getParameter(gl[name])]));
    gl.activeTexture(gl.TEXTURE0);
    values.texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
    values.sampler = is2 && gl.getParameter(gl.SAMPLER_BINDING);
    values.array = is2 || gl.getParameter(arrays.VERTEX_ARRAY_BINDING_OES);
    values.attribute = [
      gl.getVertexAttribOffset(1, gl.VERTEX_ATTRIB_ARRAY_POINTER),
      gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED),
    ];
    gl.activeTexture(values.ACTIVE_TEXTURE);
    return values;
  };
}

for (const kind of ["webgl", "webgl2"]) {
  test(`${kind}: the game's state is kept, and doesn't change the picture`, async () => {
    await run(async (kind) => void (await start(kind)), kind);
    const read = await page.evaluateHandle(disturb);
    const outcome = await run((read) => {
      ui.setTexture("flag", flag());
      ui.get("picture").set("src", "host:flag");
      const before = read();
      ui.draw();
      ui.draw();
      const after = read();
      const isSame = (one, other) => one === other || (one?.length > 0 && one.join() === other.join());
      const changed = Object.keys(before).filter((name) => !isSame(before[name], after[name]));
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      const row = new Uint8Array(320 * 4);
      gl.readPixels(0, 110, 320, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
      const shown = [80, 120, 160].map((x) => row.subarray(x * 4, x * 4 + 3).join());
      return { changed, shown, error: gl.getError(), heard, isThorough: Object.keys(before).length > 30 };
    }, read);
    assert.deepEqual(outcome, { changed: [], shown: [RED, BLUE, RED], error: 0, heard: [], isThorough: true });
  });
}

test("data, scripts, layouts and widgets", async () => {
  const outcome = await run(async () => {
    await start();
    ui.setData("bag", ["sword"]);
    ui.insertData("bag", 0, { id: 2n ** 60n });
    const data = [
      ui.removeData("bag", 1),
      String(ui.getData("bag")[0].id),
      ui.getData("absent"),
      ui.callScript("twice", 4),
    ];
    ui.register("echo", (value) => value);
    ui.register("bar", () => ui.get("bar"));
    const crossed = [
      [...ui.runLua("host.echo('\\255\\0')")],
      ui.runLua("host.bar().id"),
      ui.runLua("ui.find('bar')") === ui.get("buy").parent,
    ];

    const title = ui.open("window.xml", { title: "Bag" }, { single: true });
    const opened = [
      title.type,
      title.get("text"),
      title === ui.find("window:title"),
      ui.close("window.xml"),
      title.alive,
    ];
    const plate = ui.screen.add("Panel", { size: [20, 10], background: "blue" });
    ui.placeMany([plate], [250, 60]);
    const { x, y, width } = plate.getBoundingClientRect();
    const placed = [x, y, width, ui.widgetAt({ clientX: 255, clientY: 65 }) === plate, ...colors([255, 65], [245, 65])];
    await ui.mount(await (await fetch("/ui.pack")).arrayBuffer());
    return {
      data,
      crossed,
      opened,
      placed,
      file: new TextDecoder().decode(ui.readFile("window.xml")).includes("title"),
      heard,
    };
  });
  assert.deepEqual(outcome, {
    data: ["sword", "1152921504606846976", null, 8],
    crossed: [[255, 0], "bar", true],
    opened: ["Label", "Bag", true, true, false],
    placed: [250, 60, 20, true, BLUE, GAME],
    file: true,
    heard: [],
  });
});

test("errors have a kind, and faults a place", async () => {
  const errors = await run(async () => {
    const faults = [];
    await start("webgl2", { onFault: (fault) => faults.push(fault) });
    const gone = ui.screen.add("Panel");
    gone.remove();
    ui.register("fail", () => ui.get("bar").set("width", "wide"));
    ui.open("window.xml", { title: "\u0e01" });
    ui.setMaterial("broken", "return nothing;");
    ui.draw();
    const calls = [
      () => ui.get("bux"),
      () => gone.get("id"),
      () => ui.runLua("host.fail()"),
      () => ui.screen.add("Panel", { colour: "red" }),
      () => ui.setTexture("empty", new Image()),
      () => maodian.attach(gl, { pack: "/absent.pack" }),
      () => maodian.attach(gl, { pack: Uint8Array.of(1, 2, 3) }),
      () => maodian.attach(gl, { pack: "/ui.pack", fonts: ["/ui.pack"] }),
      () => maodian.attach(flag().getContext("2d"), { pack: "/ui.pack" }),
    ];
    return [
      ...(await Promise.all(calls.map(thrown))),
      ...faults.map(({ file, line, message }) => `${file}:${line} ${message}`),
    ];
  });
  const expected = [
    /^unknown: .*bux.*buy/s,
    /^removed: /,
    /^(other|value): .*wide/s,
    /^unknown: .*colour/s,
    /^value: `empty`/,
    /^file: .*absent.pack: 404/,
    /^file: .*the given bytes/,
    /^file: can't use \/ui.pack/,
    /^value: this is not a WebGL context/,
    /the material `broken`/,
    /window.xml:2 no font has a glyph/,
  ];
  assert.equal(errors.length, expected.length, errors.join("\n"));
  expected.forEach((pattern, at) => assert.match(errors[at], pattern));
});

test("handlers and functions run at once, and may use the UI", async () => {
  await run(async () => {
    const price = (count) => (ui.setData("text", "asked"), count * 10);
    await start("webgl2", { functions: { price }, onSound: (name) => heard.push(name) });
    ui.on("bought", (value) => heard.push(value, ui.get("text").get("text")));
    ui.get("bar").on("click", (event) => heard.push(`bubbled from ${event.target.get("id")}`));
    ui.draw();
  });
  await page.mouse.click(20, 20);
  assert.deepEqual(await run(() => heard.splice(0)), ["bubbled from buy", "coin", 30, "asked"]);
  await run(() => void (window.off = ui.get("buy").on("click", (event) => event.stop())));
  await page.mouse.click(20, 20);
  await run(() => window.off());
  await page.mouse.click(20, 20);
  assert.equal((await run(() => heard)).filter((it) => it === "bubbled from buy").length, 1);
});

async function listenAsGame(options) {
  await run(async (options) => {
    await start("webgl2", { ...options, onKeysHeld: (isHeld) => heard.push(`held ${isHeld}`) });
    ui.draw();
    window.listening?.abort();
    const { signal } = (window.listening = new AbortController());
    for (const type of ["pointerdown", "pointerup", "click", "keydown", "keyup"]) {
      addEventListener(type, (event) => heard.push(`${type}${event.key ?? ""}${ui.took(event) ? " taken" : ""}`), {
        signal,
      });
    }
  }, options);
}
const takeHeard = () => run(() => heard.splice(0));

test("a press or key that began in the game ends there", async () => {
  await listenAsGame({});
  await page.mouse.move(250, 100);
  await page.mouse.down();
  await page.mouse.move(80, 20);
  await page.mouse.up();
  assert.deepEqual(await takeHeard(), ["pointerdown", "pointerup", "click"]);
  await page.mouse.down();
  await page.mouse.move(380, 180);
  assert(await run(() => ui.holdsPointer));
  await page.mouse.up();
  await page.keyboard.down("w");
  await page.mouse.click(50, 65);
  await page.keyboard.up("w");
  await page.keyboard.type("ab");
  await page.keyboard.press("Escape");
  await page.keyboard.press("s");
  assert.deepEqual(await takeHeard(), ["keydownw", "held true", "keyupw", "held false", "keydowns", "keyups"]);
  assert.equal(await run(() => ui.get("field").get("text")), "ab");

  await run(() => void (ui.inputEnabled = false));
  await page.mouse.click(80, 20);
  assert.deepEqual(await takeHeard(), ["pointerdown", "pointerup", "click"]);
});

test("a game may hear every event, and ask", async () => {
  await listenAsGame({ hidesInput: false });
  await page.mouse.click(80, 20);
  assert.deepEqual(await takeHeard(), ["pointerdown taken", "pointerup taken", "click taken"]);
  await run(() => window.listening.abort());
});

test("a game that draws on demand is told when to, and a stretched buffer gets its clicks", async () => {
  await run(async () => {
    const onChange = () => (window.shown = colors([80, 20], [160, 10]).join(" "));
    await start("webgl", { onChange, scale: 1, functions: { price: () => 1 }, onMessage: (name) => heard.push(name) });
    gl.canvas.style = "width: 160px; height: 60px; border: 20px solid; margin: 10px";
    ui.setTexture("flag", flag());
    ui.get("picture").set("src", "host:flag");
  });
  const shows = (expected) => page.until((expected) => window.shown === expected, expected);
  await shows(`${RED} ${RED}`);
  await run(() => ui.runLua("do ui.after(0.3, function() ui.find('bar').background = 'blue' end) end"));
  await shows(`${BLUE} ${RED}`);
  await run(() => void (window.shown = undefined));
  await page.loseAndRestoreContext();
  await shows(`${BLUE} ${RED}`);
  for (const x of [58, 62]) await page.mouse.click(x, 48);
  assert.deepEqual(await takeHeard(), ["bought"]);
});

test("textures are requested, flipped, restored and released", async () => {
  await run(async () => {
    const request = async (name) => {
      heard.push(`request ${name}`);
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, flag());
      gl.generateMipmap(gl.TEXTURE_2D);
      return { texture, width: 8, height: 8, flipped: true, region: [0, 0, 8, 6] };
    };
    await start("webgl2", { textures: { request, release: (name) => heard.push(`release ${name}`) } });
    ui.get("picture").set("src", "host:flag");
    ui.setMaterial("swap", "return picture(place).bgra;");
    ui.get("bar").set("material", "host:swap");
  });
  const isShown = (expected) => colors([160, 20], [160, 36], [80, 20]).join(" ") === expected;
  await page.until(isShown, `${BLUE} ${RED} ${BLUE}`);
  await page.loseAndRestoreContext();
  await page.until(isShown, `${BLUE} ${RED} ${BLUE}`);
  await run(() => ui.dispose());
  assert.deepEqual(await takeHeard(), ["request flag", "release flag", "request flag", "release flag"]);
});

test("a font's pieces come as they are needed, and a failed one is tried again", async () => {
  let failures = 2;
  // The second failure is a damaged file.
  site.answer = (path) => (path.endsWith(".gz") && failures > 0 ? (failures-- > 1 ? 503 : "damaged") : undefined);
  const pieces = () => site.served.filter(({ path, body }) => path.endsWith(".gz") && body !== "damaged").length;
  await run(async () => {
    await start("webgl2", { fonts: ["/font/font.json"], data: { text: "Latin" } });
    /** How many of the pixels of each character's square have ink. */
    window.ink = () =>
      [0, 20].map((left) => {
        colors();
        const pixels = new Uint8Array(20 * 30 * 4);
        gl.readPixels(left, 0, 20, 30, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return pixels.filter((value, at) => at % 4 === 0 && value > 100).length;
      });
    colors();
  });
  assert.equal(pieces(), 0);
  assert.deepEqual(await run(() => (ui.setData("text", "一齉"), window.ink())), [0, 0]);
  // Two boxes would have as much ink as each other.
  await page.until(() => window.ink()[0] > 10 && window.ink()[1] > window.ink()[0] * 3);
  assert.equal(pieces(), 2);
  const faults = (await takeHeard()).sort();
  assert.equal(faults.length, 2);
  assert.match(faults[0], /can't load .*\.gz: 503.*tried again/);
  assert.match(faults[1], /can't use .*\.gz: .*not a usable font.*tried again/);

  await run(() => (ui.setData("text", "\u{10fff0}"), colors(), colors()));
  assert.match((await takeHeard()).join(), /no font has a glyph/);
});

test("`open` sizes a canvas of its own, takes a whole font, and hides no event", async () => {
  await run(async () => {
    ui.dispose();
    const canvas = Object.assign(document.createElement("canvas"), { style: "width: 300px; height: 130px" });
    document.body.replaceChildren(canvas);
    canvas.addEventListener("pointerdown", (event) => heard.push(event.defaultPrevented));
    const { pieces } = await (await fetch("/font/font.json")).json();
    window.ui = await maodian.open(canvas, {
      pack: "/ui.pack",
      fonts: [`/font/${pieces[0].file}`],
      functions: { price: (count) => count * 2 },
      onMessage: (name, value) => heard.push(`${name} ${value} ${canvas.height}`),
    });
    ui.setData("text", "青莲");
  });
  await page.nextFrames();
  for (const x of [20, 280]) await page.mouse.click(x, 20);
  assert.deepEqual(await takeHeard(), [true, "bought 6 130", false]);
});

test("disposing, even in a handler, leaves nothing behind", async () => {
  await run(async () => {
    await start();
    window.made = [];
    for (const kind of ["Texture", "Buffer", "Program", "Framebuffer", "VertexArray"]) {
      const create = gl[`create${kind}`].bind(gl);
      gl[`create${kind}`] = (object = create()) => (window.made.push(() => gl[`is${kind}`](object)), object);
    }
    ui.setTexture("flag", flag());
    ui.get("field").focus();
    colors();
    ui.get("bar").on("press", () => ui.dispose());
  });
  await page.mouse.click(80, 20);
  const outcome = await run(async () => ({
    isThorough: window.made.length > 5,
    left: window.made.filter((exists) => exists()).length,
    page: document.body.innerHTML,
    later: [await thrown(() => ui.setData("a", 1)), heard],
  }));
  assert.deepEqual(outcome, {
    isThorough: true,
    left: 0,
    page: '<canvas width="320" height="120" style=""></canvas>',
    later: ["disposed: this UI has been disposed", []],
  });
});
