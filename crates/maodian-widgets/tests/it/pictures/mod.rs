//! Every widget, in both default themes, looks as its stored picture does.
//!
//! `MAODIAN_UPDATE=1` rewrites the pictures in `stored`. Look at them before committing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use maodian_core::{Candidates, PadAction, Ui, Value, WidgetId};
use maodian_sprites::{ImageLimits, decode_image};
use maodian_testing::{Canvas, Harness, save_png};

/// Floating point differs a little between processors.
const TOLERANCE: u8 = 3;

struct Scene {
    name: &'static str,
    xml: &'static str,
    /// Brings it into the state to picture.
    pose: fn(&mut Harness),
}

const SCENES: [Scene; 12] = [
    Scene { name: "controls", xml: include_str!("controls.xml"), pose: hover_and_focus },
    Scene { name: "text", xml: include_str!("text.xml"), pose: select_text },
    Scene { name: "containers", xml: include_str!("containers.xml"), pose: |_| {} },
    Scene { name: "table", xml: include_str!("table.xml"), pose: |_| {} },
    Scene { name: "menus", xml: include_str!("menus.xml"), pose: open_a_submenu },
    Scene { name: "dropdown", xml: include_str!("menus.xml"), pose: open_the_dropdown },
    Scene { name: "context-menu", xml: include_str!("menus.xml"), pose: open_the_context_menu },
    Scene { name: "overlays", xml: include_str!("overlays.xml"), pose: rest_on_a_tooltip },
    Scene { name: "toasts", xml: include_str!("toasts.xml"), pose: push_toasts },
    Scene { name: "shapes", xml: include_str!("shapes.xml"), pose: draw_in_the_canvas },
    Scene { name: "drag", xml: include_str!("drag.xml"), pose: drag_to_the_slot },
    Scene { name: "candidates", xml: include_str!("candidates.xml"), pose: compose_pinyin },
];

fn hover_and_focus(test: &mut Harness) {
    test.pad(PadAction::Down);
    test.hover("hovered");
    test.call("cooldown", "start", &[20.into(), 13.into()]);
}

fn select_text(test: &mut Harness) {
    test.click("selected");
    test.call("selected", "select", &[0.into(), 4.into()]);
}

fn compose_pinyin(test: &mut Harness) {
    test.click("chat");
    test.preedit("ni hao");
    let mut candidates = Candidates::new(["你好", "拟好", "你", "尼", "泥"], Some(0));
    candidates.page_count = 9;
    test.ui.set_ime_candidates(&candidates).unwrap();
}

fn open_a_submenu(test: &mut Harness) {
    test.call("game", "open", &[]);
    test.frame();
    test.hover("load");
}

fn open_the_dropdown(test: &mut Harness) {
    test.click("quality");
}

fn open_the_context_menu(test: &mut Harness) {
    test.call("actions", "open", &[340.into(), 200.into()]);
}

fn rest_on_a_tooltip(test: &mut Harness) {
    test.hover("bag");
}

fn push_toasts(test: &mut Harness) {
    for text in ["Your game has been saved", "Level 28", "Still waiting"] {
        test.call("toasts", "push", &[text.into()]);
    }
}

fn drag_to_the_slot(test: &mut Harness) {
    let from = test.middle("gem");
    test.down(from);
    test.hover("slot");
}

fn draw_in_the_canvas(test: &mut Harness) {
    let mesh = Value::map([("points", "170,90 210,6 250,90"), ("colors", "red lime blue")]);
    test.call("drawing", "draw_circle", &[44.into(), 48.into(), 40.into(), "radial-gradient(gold, teal)".into()]);
    test.call("drawing", "draw_image", &["gem.png".into(), 100.into(), 6.into(), 48.into(), 48.into()]);
    test.call("drawing", "draw_text", &["你好".into(), 108.into(), 64.into(), "tomato".into()]);
    test.call("drawing", "draw_mesh", &[mesh]);
}

fn posed(scene: &Scene, theme: &str, scale: f32) -> Harness {
    let [width, height] = [480.0, 320.0].map(|units| (units * scale) as u32);
    let mut test = Harness::with(maodian_widgets::register_all).screen(width, height, scale);
    test.ui.set_theme(theme).unwrap();
    test.image("gem.png", [32, 32], |x, y| {
        let is_inside = x.abs_diff(16) + y.abs_diff(16) < 15;
        if is_inside { [40 + x as u8 * 6, 90, 250 - y as u8 * 4, 255] } else { [0; 4] }
    });
    let branch = |text: &str, children: &[&str]| {
        let children = children.iter().map(|text| Value::map([("text", *text)]));
        Value::map([("text", Value::from(text)), ("children", Value::list(children))])
    };
    test.ui.set_data("market", Value::list([branch("Arms", &["Swords", "Bows"]), branch("Food", &["Tea"])])).unwrap();
    test.open(scene.xml);
    (scene.pose)(&mut test);
    test.wait(1.0);
    test
}

/// Describes how a picture differs from the stored one, and leaves it in the build folder to look at.
fn compare(name: &str, picture: &Canvas) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/pictures/stored").join(name);
    if std::env::var_os("MAODIAN_UPDATE").is_some() {
        save_png(picture, &path);
    }
    let stored = decode_image(&std::fs::read(&path).unwrap(), name, &ImageLimits::default()).unwrap();
    assert_eq!([stored.width, stored.height], [picture.width, picture.height], "{name}");
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > TOLERANCE);
    let wrong = picture.pixels.chunks(4).zip(stored.pixels.chunks(4)).filter(differs).count();
    if wrong == 0 {
        return None;
    }
    let found = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    save_png(picture, &found);
    Some(format!("{wrong} pixels differ from {name}; see {}", found.display()))
}

#[test]
fn every_scene_looks_as_stored() {
    let mut differences = Vec::new();
    for scene in &SCENES {
        // One theme has a fractional scale, where rounding shows.
        for (theme, scale) in [("dark", 1.0), ("light", 1.25)] {
            let picture = posed(scene, theme, scale).render();
            differences.extend(compare(&format!("{}-{theme}.png", scene.name), &picture));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn collect_types(ui: &Ui, widget: WidgetId, types: &mut BTreeSet<String>) {
    for child in ui.parts_and_children(widget) {
        types.extend(ui.type_name(child).map(str::to_owned));
        collect_types(ui, child, types);
    }
}

#[test]
fn the_scenes_hold_every_widget_type() {
    let mut pictured = BTreeSet::new();
    for scene in &SCENES {
        let ui = posed(scene, "dark", 1.0).ui;
        collect_types(&ui, ui.root(), &mut pictured);
    }
    let ui = crate::harness().ui;
    let root_type = ui.type_name(ui.root());
    let mut missing: Vec<_> = ui.widget_types().map(|ty| ty.name()).collect();
    missing.retain(|name| !pictured.contains(*name) && Some(*name) != root_type);
    assert_eq!(missing, [""; 0]);
}
