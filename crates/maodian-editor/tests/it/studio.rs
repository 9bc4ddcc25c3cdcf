//! Assets, publishing, and whole projects.

use std::path::{Path, PathBuf};

use maodian::Value;
use maodian::markup::Source;

use crate::{Desk, play, read_script};

pub(crate) fn picture([width, height]: [u32; 2], color: [u8; 4]) -> Vec<u8> {
    maodian_sprites::encode_png(width, height, &color.repeat((width * height) as usize))
}

pub(crate) fn showcase() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../maodian-cli/showcase")
}

fn desk_with_art() -> Desk {
    let atlas = br#"<TextureAtlas imagePath="icons.png"><SubTexture name="gem" x="0" y="0" width="16" height="16"/></TextureAtlas>"#;
    let blue = picture([48, 48], [40, 80, 200, 255]);
    let gold = picture([64, 32], [220, 170, 40, 255]);
    Desk::new(&[
        ("art/frame.png", &blue),
        ("art/ok.png", &gold),
        ("art/ok_pressed.png", &gold),
        ("art/spare@2x.png", &blue),
        ("art/icons.png", &gold),
        ("art/icons.xml", atlas),
        ("main.xml", b"<Layout/>"),
        ("../outside/plan.png", &picture([320, 180], [200, 60, 60, 255])),
    ])
}

pub(crate) fn run_with_art(name: &str) -> Desk {
    let desk = desk_with_art();
    play(
        desk.open(),
        name,
        &format!("OUTSIDE = [[{}]] {}", desk.root().join("../outside").display(), read_script(name)),
    );
    desk
}

#[test]
fn assets() {
    let desk = run_with_art("assets");
    assert!(desk.root().join("skin/extra@2x.png").exists() && !desk.root().join("art/spare@2x.png").exists());
}

#[test]
fn skins() {
    run_with_art("skins");
}

#[test]
fn publishing() {
    let pack = maodian::find_project(run_with_art("publishing").root().join("dist/game.pack")).expect("the pack").vfs;
    assert!(pack.exists("art/frame.png") && pack.list(".editor").is_empty() && pack.folders(".editor").is_empty());
}

#[cfg(unix)]
#[test]
fn a_script_opens_in_the_users_code_editor() {
    let desk =
        Desk::new(&[("main.xml", br#"<Layout><Script src="my logic.lua"/></Layout>"#), ("my logic.lua", b"x = 1")]);
    let script =
        "command('Choose my code') answer('cp FILE FILE.LINE') click(editor.row('Script')) play.key('ctrl+shift+e')";
    play(desk.open(), "outside", script);
    let is_copied = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        desk.root().join("my logic.lua.1").exists()
    };
    assert!((0..500).any(is_copied));
}

/// Builds the shop of the manual's tutorial from `art`, a Lua table, and runs the pack.
fn build_shop(art: &str) {
    let desk = Desk::new(&[]);
    play(desk.open(), "shop", &format!("ART = {art} {}", read_script("shop")));
    let mut game = maodian::new_ui();
    game.set_system_fonts(false);
    game.add_font(maodian_text::test_font()).expect("the font");
    maodian::open_in(&mut game, desk.root().join("dist/game.pack")).expect("the pack");
    let item = |name: &str| Value::map([("name", Value::from(name)), ("price", 5.into())]);
    game.set_data("shop.goods", Value::list(["Tea", "Rice"].map(item))).expect("a path");
    game.set_language("zh-CN");
    let script =
        "play.frame() assert(ui.find('window').opacity < 0.5) play.wait(1) assert(ui.find('window').opacity == 1)
        assert(ui.find('title').text == '商店' and ui.find('goods').count == 2)
        local row = ui.find('goods'):row(2)
        assert(row.caption == 'Rice' and row.scale[1] == 1)
        play.move(row) play.wait(0.5) assert(row.scale[1] > 1)
        play.click('buy') assert(play.sent()[1].name == 'buy')";
    maodian::lua::play(&mut game, &Source::new("game", script.into())).expect("the game");
    assert_eq!(game.take_diagnostics().to_string(), "");
}

#[test]
fn the_tutorials_shop_is_built_in_the_editor_and_its_pack_runs() {
    let names = "window = 'window.png', border = 28, slot = 'window.png', buttons = { 'button.png' }, ink = '#3a2608',
        icons = 'items', goods = { 'elixir.png', 'iron_sword.png', 'moon_crown.png', 'peach.png', 'ruby_ring.png', 'wind_boots.png' }";
    // The showcase's art, as an artist would hand it over.
    let art = Desk::new(&[]);
    for folder in ["frames", "items"] {
        for file in std::fs::read_dir(showcase().join("art").join(folder)).expect("the art").flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let bytes = std::fs::read(file.path()).expect("a file");
            let image = maodian_sprites::decode_image(&bytes, &name, &Default::default()).expect("an image");
            let png = maodian_sprites::encode_png(image.width, image.height, &image.pixels);
            art.write(&format!("{folder}/{}", name.replace(".webp", ".png")), &png);
        }
    }
    build_shop(&format!(
        "{{ from = [[{}]], folders = {{ 'frames', 'items' }}, {} }}",
        art.root().display(),
        names.replace('\n', "")
    ));
}

#[test]
#[ignore = "needs the sample files in MAODIAN_SHARED"]
fn a_shop_is_built_from_real_art() {
    let names = "window = 'panel_brown.png', border = 16, ink = 'white', slot = 'panelInset_blue.png', buttons = { 'buttonLong_blue.png', 'buttonLong_blue_pressed.png' },
        icons = 'items', goods = { 'potion_ruby.png', 'weapon_dagger.png', 'armour_helmet1.png', 'food_apple.png', 'ring_ruby.png', 'misc_horn.png' }";
    let art = Path::new(&std::env::var_os("MAODIAN_SHARED").expect("MAODIAN_SHARED")).join("data/art");
    build_shop(&format!(
        "{{ from = [[{}]], folders = {{ 'kenney/rpg', 'crawl/items' }}, {} }}",
        art.display(),
        names.replace('\n', "")
    ));
}

#[test]
fn every_showcase_file_opens_and_is_editable() {
    // Nothing is saved, so the showcase itself can be opened.
    let desk = Desk::new(&[]);
    let mut editor = desk.start();
    editor.open(&showcase()).expect("the showcase");
    let paths = editor.layout_paths();
    assert!(paths.len() > 10);
    for path in paths {
        editor.open_document(&path).expect("the file");
        editor.update(0.0);
        let errors: Vec<_> =
            editor.stage.problems().iter().filter(|problem| problem.is_error()).map(ToString::to_string).collect();
        assert!(errors.is_empty(), "{path}: {}", errors.join("\n"));
        let before = editor.document().text().to_owned();
        let is_styled =
            |node: &maodian_document::Node<'_>| ["Panel", "Label", "Dialog", "Button", "Style"].contains(&node.name());
        let root = editor.document().root().expect("a root").id();
        let node = editor.document().nodes().find(is_styled).map(|it| it.id());
        editor.add_widget("Label", root, usize::MAX, None).unwrap_or_else(|fault| panic!("{path}: {fault}"));
        editor.run("undo").expect("undo");
        if let Some(node) = node {
            editor.select(vec![node]);
            editor.update(0.0);
            editor.set_attribute("rotate", Some("3")).unwrap_or_else(|fault| panic!("{path}: {fault}"));
            assert_eq!(editor.document().text().len(), before.len() + r#" rotate="3""#.len(), "{path}");
            editor.run("undo").expect("undo");
        }
        assert_eq!(editor.document().text(), before);
    }
    play(
        editor,
        "showcase",
        "play.key('ctrl+p') answer('screens/bag.xml') click(editor.row('gold')) same(editor.value('bag', 'visible'), true) editor.picture('showcase')",
    );
}
