use crate::sandbox::Sandbox;

#[test]
fn what_no_widget_covers_is_transparent() {
    let sandbox = Sandbox::with_project(
        r##"<Panel pos="10 10" size="20 20" background="red"/><Panel pos="30 10" size="8 8" background="#00ff0080"/>"##,
    );
    let picture = sandbox.render("ui --size 100x80 --scale 2");
    assert_eq!([picture.width, picture.height], [100, 80]);
    assert_eq!([19, 20, 59].map(|x| picture.pixel(x, 20)), [[0; 4], [255, 0, 0, 255], [255, 0, 0, 255]]);
    assert_eq!(picture.pixel(60, 20), [0, 128, 0, 128]);
}

#[test]
fn the_picture_is_taken_after_the_play_script() {
    let sandbox = Sandbox::with_project(r#"<Panel id="a" background="red" on-click="self.background = 'blue'"/>"#);
    sandbox.file("play.lua", "play.resize(30, 20) play.click('a')");
    let picture = sandbox.render("ui --play play.lua");
    assert_eq!(([picture.width, picture.height], picture.pixel(29, 19)), ([30, 20], [0, 0, 255, 255]));
}

#[test]
fn a_missing_image_warns_once_and_the_rest_is_drawn() {
    let sandbox = Sandbox::with_project(
        r#"<Panel background="blue"/><Image src="gone.png" size="8 8"/><Image src="gone.png" size="8 8"/>"#,
    );
    let run = sandbox.run("render ui -o a.png --size 20x20").passed();
    assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
    let picture = sandbox.render("ui --size 20x20");
    assert_eq!(picture.pixel(15, 15), [0, 0, 255, 255]);
    assert_ne!(picture.pixel(2, 2), [0, 0, 255, 255]);
}

#[test]
fn a_faulty_layout_writes_nothing() {
    let sandbox = Sandbox::with_project("<Buton/>");
    sandbox.run("render ui -o a.png").failed(1, &["ui/main.xml:2:2"]);
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn no_input_is_written_over_however_it_is_named() {
    let sandbox = Sandbox::with_project(r#"<Image src="art/shown.png"/>"#);
    sandbox.file("ui/art/shown.png", maodian_sprites::encode_png(1, 1, &[255; 4]));
    sandbox.file("ui/art/painted.png", include_bytes!("../frozen/v1/project/art/dot.png"));
    sandbox.file("play.lua", "play.wait(0)").run("pack ui -o a.pack").passed();
    let inputs = ["ui/main.xml", "ui/maodian.toml", "ui/art/shown.png", "ui/art/painted.png", "play.lua", "a.pack"];
    let before = inputs.map(|path| sandbox.read(path));
    let mut outputs = inputs[..5].to_vec();
    outputs.extend(["./ui/art/../main.xml", "ui/MAIN.XML", "ui/Art/Painted.png"]);
    #[cfg(unix)]
    for (target, link, output) in [("ui/main.xml", "link.png", "link.png"), ("ui", "door", "door/main.xml")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        outputs.push(output);
    }
    for output in outputs {
        sandbox.run(&format!("render ui/main.xml --size 8x8 --play play.lua -o {output}")).failed(1, &["it is"]);
    }
    sandbox.run("render a.pack --size 8x8 -o a.pack").failed(1, &["one of the command's inputs"]);
    sandbox.run("edit ui --size 64x64 -o ui/main.xml").failed(1, &["the project's file `main.xml`"]);
    std::fs::hard_link(sandbox.path("ui/main.xml"), sandbox.path("twin.png")).unwrap();
    sandbox.run("render ui --size 8x8 -o twin.png").passed();
    assert_eq!(inputs.map(|path| sandbox.read(path)), before);
}

#[test]
fn an_earlier_picture_in_the_project_is_replaced() {
    let sandbox = Sandbox::with_project(r##"<Panel background="#12345678"/>"##);
    for width in [8_u32, 9] {
        sandbox.run(&format!("render ui --size {width}x8 -o ui/out.png")).passed();
        assert_eq!(sandbox.read("ui/out.png")[16..20], width.to_be_bytes());
    }
}
