//! The quick ways of resizing, loading and drawing text give what the general ones do.

use fastrand::Rng;
use maodian_core::{Storage, Ui, Value, WidgetId};
use maodian_testing::Harness;

use crate::stage;

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn subtree(ui: &Ui, root: WidgetId) -> Vec<WidgetId> {
    [root].into_iter().chain(ui.children(root).flat_map(|child| subtree(ui, child))).collect()
}

/// The rectangle of each widget, and which of them some points hit.
fn geometry(test: &mut Harness) -> (Vec<[f32; 4]>, Vec<Option<usize>>) {
    let widgets = subtree(&test.ui, test.ui.root());
    let rects = widgets.iter().map(|widget| test.rect(*widget)).collect();
    let hit = |at: u16| {
        let hit = test.ui.widget_at([f32::from(at * 37 % 120) + 0.5, f32::from(at * 23 % 90) + 0.5].into());
        widgets.iter().position(|widget| Some(*widget) == hit)
    };
    (rects, (0..60).map(hit).collect())
}

/// Boxes within boxes, most of which stretch with their parents or keep to one of their sides.
fn random_boxes(random: &mut Rng, depth: u32) -> String {
    const PLACES: [&str; 10] = [
        r#"left="0%" top="0%" right="55%" bottom="60%""#,
        r#"left="33.3%" top="10% + 2" right="100% - 1" bottom="100%""#,
        r#"left="50%" top="50%" right="100%" bottom="100%""#,
        r#"left="40" top="3" right="100% - 60" bottom="90%""#,
        r#"left="10%" right="80%" height="12""#,
        r#"side="bottom-right" pos="-3 -2" size="14 9""#,
        r#"side="center" size="11 11""#,
        r#"pos="20% 70%" size="20 8""#,
        r#"pos="2 2" size="9 9""#,
        r#"side="right" size="30% 10""#,
    ];
    const FILLS: [&str; 4] = [
        r#"background="nine.png" slice="3""#,
        r##"background="#c83" border="1 white""##,
        r##"background="#38c8" radius="3""##,
        "",
    ];
    const ODDITIES: [&str; 7] = [
        r#"clip="true""#,
        r#"translate="10% 1""#,
        r#"z="-1""#,
        r#"opacity="{opacity}""#,
        r#"direction="rtl""#,
        r#"scale="1 -1""#,
        r#"visible="{opacity > 0.3}""#,
    ];
    let children = |random: &mut Rng| -> String {
        let count = if depth == 0 { 0 } else { random.u32(..=depth + 1) };
        (0..count).map(|_| random_boxes(random, depth - 1)).collect()
    };
    if random.u8(..4) == 0 {
        return r#"<Label side="bottom-right" font-size="9" text="{count}/9"/>"#.into();
    }
    let oddity = if random.u8(..3) == 0 { pick(random, &ODDITIES) } else { "" };
    format!(
        r#"<Panel hit="self" {} {} {oddity}>{}</Panel>"#,
        pick(random, &PLACES),
        pick(random, &FILLS),
        children(random)
    )
}

#[test]
fn a_resized_screen_is_as_a_fresh_one() {
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let boxes: String = (0..5).map(|_| random_boxes(&mut random, 2)).collect();
        let write = |test: &mut Harness, (count, opacity): (u32, f32)| {
            test.ui.set_data("count", count).unwrap();
            test.ui.set_data("opacity", opacity).unwrap();
        };
        let opened = |boxes: &str, [width, height]: [u32; 2], data| {
            let mut test = stage(width, height, [1.0, 1.25][seed as usize % 2]);
            test.image("nine.png", [12, 12], |x, y| [x as u8 * 20, y as u8 * 20, 200, 255]);
            write(&mut test, data);
            test.open(&format!("<Panel>{boxes}</Panel>"));
            test
        };
        let mut data = (1, 1.0);
        let mut live = opened(&boxes, [120, 90], data);
        for step in 0..12 {
            let size = [random.u32(90..130), random.u32(70..100)];
            if random.u8(..3) == 0 {
                data = (random.u32(..200), [0.25, 0.5, 1.0][random.usize(..3)]);
                write(&mut live, data);
            }
            live.resize(size[0], size[1]);
            live.frame();
            let found = geometry(&mut live);
            if step % 4 == 3 {
                // A limit on its size, though it changes nothing, has a widget solved the general way.
                let mut fresh = opened(&boxes.replace("<Label ", r#"<Label min-size="0 0" "#), size, data);
                assert_eq!(found, geometry(&mut fresh), "seed {seed}, step {step}: {boxes}");
                let [found, expected] = [&mut live, &mut fresh].map(|test| test.render().pixels);
                let wrong = found.iter().zip(&expected).filter(|(a, b)| a.abs_diff(**b) > 1).count();
                assert_eq!(wrong, 0, "seed {seed}, step {step}: {boxes}");
            }
        }
    }
}

/// What is stored for each property of each widget under `root`.
fn stored_values(ui: &mut Ui, root: WidgetId) -> Vec<(String, Value)> {
    let mut values = Vec::new();
    for widget in subtree(ui, root) {
        let properties = ui.widget_type_of(widget).unwrap().all_properties();
        let stored = properties.filter(|info| !info.storage.contains(Storage::COMPUTED) && ui.is_set(widget, info.key));
        for name in stored.map(|info| info.name.to_string()).collect::<Vec<_>>() {
            let value = ui.value(widget, name.as_str()).unwrap();
            values.push((name, value));
        }
    }
    values
}

/// A preview parses every attribute, and a component's widgets get copies of their values.
#[test]
fn repeated_attributes_give_what_each_would_alone() {
    const ATTRIBUTES: [(&str, [&str; 3]); 7] = [
        ("pos", ["1 2", "1 2", "50% 3"]),
        ("size", ["4 5", "auto 5", "6"]),
        ("width", ["6", "auto", "{3 + 4}"]),
        ("background", ["red", "none", "#123"]),
        ("opacity", ["0.5", "50%", "{1 / 4}"]),
        ("padding", ["6", "1 2", "0"]),
        ("tooltip", ["6", "red", "1 2"]),
    ];
    let mut random = Rng::with_seed(1);
    let mut element = |_| {
        let mut attributes = ATTRIBUTES.to_vec();
        attributes.rotate_left(random.usize(..3));
        attributes.retain(|_| random.u8(..5) > 0);
        let name = pick(&mut random, &["Panel", "Label", "Image"]);
        let written = attributes.iter().map(|(name, values)| format!(r#" {name}="{}""#, pick(&mut random, values)));
        format!("<{name}{}/>", written.collect::<String>())
    };
    let body = format!("<Panel>{}</Panel>", (0..150).map(&mut element).collect::<String>());
    let mut previewed = stage(50, 50, 1.0).ui;
    previewed.preview("main.xml", &format!(r#"<Layout><Component name="All">{body}</Component><All/></Layout>"#));
    let root = previewed.root();
    let expected = stored_values(&mut previewed, root);
    assert!(expected.len() > 600, "{}", expected.len());

    let mut opened = stage(50, 50, 1.0).ui;
    opened.open_text("main.xml", &format!("<Layout>{body}</Layout>")).unwrap();
    let root = opened.root();
    assert_eq!(stored_values(&mut opened, root), expected);
    let twice = r#"<Layout><Label id="same"/><Label id="same"/></Layout>"#;
    assert!(opened.open_text("twice.xml", twice).unwrap_err().to_string().contains("two widgets have the id"));
}

#[test]
fn a_theme_that_is_read_late_gives_the_same_look() {
    let names: Vec<String> = stage(50, 50, 1.0).ui.widget_types().map(|ty| ty.name().into()).collect();
    let look_of = |test: &mut Harness, name: &str| {
        let widget = test.ui.create(name).unwrap();
        test.ui.add(test.ui.root(), widget).unwrap();
        test.set(widget, "size", "60 40");
        test.frame();
        let look = (stored_values(&mut test.ui, widget), test.render().pixels);
        test.ui.remove(widget).unwrap();
        look
    };
    let mut all_read = stage(60, 40, 1.0);
    assert!(all_read.ui.check_text("empty.xml", "<Layout/>").is_empty());
    let mut looks: Vec<_> = names.iter().map(|name| (name, look_of(&mut all_read, name))).collect();
    for seed in 0..3 {
        Rng::with_seed(seed).shuffle(&mut looks);
        let mut test = stage(60, 40, 1.0);
        test.ui.limits_mut().file_bytes = 100;
        for (name, look) in &looks {
            assert!(look_of(&mut test, name) == *look, "seed {seed}: {name}");
        }
    }
}

/// A glyph's entry is guessed from an earlier look-up, and may since have been evicted or moved.
#[test]
fn changed_text_is_as_fresh_text_while_the_atlas_turns_over() {
    let opened = |count: u32, size: u32| {
        let mut test = stage(150, 40, 1.0);
        test.ui.limits_mut().atlas_page = 128;
        test.ui.limits_mut().atlas_bytes = 128 * 128 * 4;
        test.open(&format!(r#"<Label id="count" font-size="{size}" text="{count}"/>"#));
        test
    };
    let mut random = Rng::with_seed(1);
    let mut live = opened(0, 20);
    for step in 0..80 {
        let count = random.u32(..100_000);
        let size = random.u32(20..26);
        live.set("count", "text", count);
        live.set("count", "font-size", size);
        live.frame();
        if step % 8 == 7 {
            assert!(live.render().pixels == opened(count, size).render().pixels, "step {step}");
        }
    }
}
