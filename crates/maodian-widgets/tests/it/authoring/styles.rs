use maodian_core::{Color, Origin, Value};

use super::{harness, open};

#[test]
fn each_source_overrides_the_weaker_ones() {
    let mut test = open(
        r#"<Style name="a" radius="3"/><Style name="b" radius="4"><When state="lit" radius="6"/></Style>
           <Gadget id="g" size="50 50" pos="100 100"><When state="own" radius="7"/></Gadget>"#,
    );
    let gadget = test.find("g");
    let mut expect = |radius: f64, origin: &str, step: &dyn Fn(&mut maodian_testing::Harness)| {
        step(&mut test);
        let found = format!("{:?}", test.ui.origin(gadget, "radius").unwrap());
        assert!(test.number("g", "radius") == radius && found.starts_with(origin), "{radius}: {found}");
    };
    expect(1.0, "Theme", &|_| {});
    expect(2.0, "Theme", &|test| _ = test.hover("g"));
    expect(3.0, "Style(\"a\"", &|test| test.set("g", "style", "b a"));
    expect(4.0, "Style(\"b\"", &|test| test.set("g", "style", "a b"));
    expect(5.0, "Own", &|test| test.set("g", "radius", 5));
    expect(6.0, "Style(\"b\"", &|test| test.ui.set_state(gadget, "lit", true).unwrap());
    expect(7.0, "When", &|test| test.ui.set_state(gadget, "own", true).unwrap());
    expect(8.0, "Animation", &|test| test.ui.set_animated(gadget, "radius", 8).unwrap());
    expect(7.0, "When", &|test| test.ui.set_animated(gadget, "radius", Value::Nil).unwrap());
    expect(6.0, "Style", &|test| test.ui.set_state(gadget, "own", false).unwrap());
    expect(5.0, "Own", &|test| test.ui.set_state(gadget, "lit", false).unwrap());
}

#[test]
fn origins_name_ancestors_and_bindings() {
    let mut test = open(r#"<Panel id="p" font-size="20"><Label id="a" text="{name}"/></Panel>"#);
    let (panel, label) = (test.find("p"), test.find("a"));
    assert!(matches!(test.ui.origin(label, "font-size"), Some(Origin::Inherited(from)) if from == panel));
    assert!(matches!(test.ui.origin(label, "text"), Some(Origin::Binding(text)) if text == "{name}"));
    assert!(matches!(test.ui.origin(label, "color"), Some(Origin::Theme(_))));
    assert!(matches!(test.ui.origin(label, "z"), Some(Origin::Default)));
}

#[test]
fn a_condition_joins_states_negation_data_and_pages() {
    let mut test = open(
        r#"<Panel id="book" page="one"><Label id="two" pages="two three"/>
             <Gadget id="g" z="0"><When state="checked !locked" z="1"/><When if="{hp &lt; 10}" if-page="two" z="{hp}"/></Gadget>
           </Panel>"#,
    );
    let gadget = test.find("g");
    test.ui.set_state(gadget, "checked", true).unwrap();
    assert_eq!((test.number("g", "z"), test.value("g", "checked")), (1.0, true.into()));
    test.ui.set_state(gadget, "locked", true).unwrap();
    test.ui.set_data("hp", 5).unwrap();
    assert_eq!((test.number("g", "z"), test.is_shown("two")), (0.0, false));
    test.set("book", "page", "two");
    assert_eq!((test.number("g", "z"), test.is_shown("two")), (5.0, true));
    for (hp, z) in [(7, 7.0), (50, 0.0)] {
        test.ui.set_data("hp", hp).unwrap();
        assert_eq!(test.number("g", "z"), z);
    }
}

#[test]
fn disabling_reaches_descendants_styles() {
    let mut test = open(
        r#"<Style for="Label"><When state="disabled" opacity="0.5"/></Style><Panel id="p"><Label id="a"/></Panel>"#,
    );
    test.ui.set_state(test.find("p"), "disabled", true).unwrap();
    assert_eq!((test.number("a", "opacity"), test.value("p", "enabled")), (0.5, false.into()));
}

#[test]
fn a_state_repaints_only_the_widget_whose_look_differs() {
    let cells = r#"<Panel style="cell" size="20 20"/>"#.repeat(50);
    let mut test = open(&format!(
        r#"<Style name="cell" background="gray"><When state="hover" background="red"/></Style><Panel layout="row">{cells}</Panel>"#
    ));
    test.move_to([10.0, 10.0]);
    assert_eq!((test.stats().painted, test.stats().laid_out, test.pixel(10, 10)), (1, 0, [255, 0, 0, 255]));
    test.move_to([30.0, 10.0]);
    assert_eq!((test.stats().painted, test.stats().laid_out), (2, 0));
}

#[test]
fn parts_are_skinned_and_follow_their_owner() {
    let mut test = open(
        r#"<Style name="round" radius="9"/>
           <Style name="skin"><Part name="frame" z="1"><When state="selected" z="2"/></Part>
             <Part name="knob" style="round" z="1"><When state="selected" z="2"/><When state="locked" z="3"/></Part>
             <When state="checked"><Part name="knob" opacity="0.5"/></When></Style>
           <Gadget id="g" style="skin"><Part name="frame" radius="4"/></Gadget>"#,
    );
    let (gadget, frame, knob) = (test.find("g"), test.part("g", "frame"), test.part("g", "knob"));
    assert_eq!([test.number(frame, "radius"), test.number(knob, "radius")], [4.0, 9.0]);
    test.ui.set_state(gadget, "selected", true).unwrap();
    assert_eq!([test.number(frame, "z"), test.number(knob, "z")], [2.0, 1.0]);
    test.ui.set_state(gadget, "locked", true).unwrap();
    test.set("g", "checked", true);
    assert_eq!([test.number(knob, "z"), test.number(knob, "opacity")], [3.0, 0.5]);
    test.set("g", "style", "");
    assert_eq!([test.number(frame, "z"), test.number(knob, "z"), test.number(frame, "radius")], [0.0, 0.0, 4.0]);
}

#[test]
fn a_layouts_own_style_comes_before_another_layouts() {
    let mut test = open(r#"<Style name="a" z="1"/><Style name="b" z="2"/><Style for="Label" opacity="0.5"/>"#);
    test.file(
        "bag.xml",
        r#"<Layout><Style name="a" z="3"/><Label id="x" style="a"/><Label id="y" style="b"/></Layout>"#,
    );
    test.open_file("bag.xml");
    assert_eq!([test.number("x", "z"), test.number("y", "z"), test.number("x", "opacity")], [3.0, 2.0, 1.0]);
    test.allow_diagnostics().set("x", "style", "c");
    assert!(test.diagnostics().to_string().contains("there is no style `c`"));
}

#[test]
fn themes_and_palettes_swap_at_run_time() {
    let mut test = harness();
    test.file("skin.xml", r#"<Layout><Palette base="light" accent="red" round="12"/><Style for="Gadget" radius="{palette.round}"/></Layout>"#);
    test.open(
        r#"<Palette name="night" surface="navy" text="{palette.accent}"/><Style name="card" background="{palette.surface}"/>
           <Panel style="card" size="10 10"/><Panel pos="10 0" size="10 10" background="{palette.accent}"/><Label id="a"/><Gadget id="g" pos="50 50"/>"#,
    );
    let rgba = |color: Color| [color.r, color.g, color.b, color.a];
    let mut seen = Vec::new();
    for (theme, radius) in [("light", 1.0), ("skin.xml", 12.0), ("night", 1.0), ("dark", 1.0)] {
        test.ui.set_theme(theme).unwrap();
        test.frame();
        let colors = ["surface", "accent", "text"].map(|name| test.ui.palette_color(name));
        assert_eq!([test.pixel(5, 5), test.pixel(15, 5)], [rgba(colors[0]), rgba(colors[1])], "{theme}");
        assert_eq!(
            (test.ui.get(test.find("a"), maodian_core::props::COLOR), test.number("g", "radius")),
            (colors[2], radius)
        );
        assert_eq!(test.ui.theme(), theme);
        seen.push(colors);
    }
    assert_eq!((seen[1][0], seen[1][1], seen[2][2]), (seen[0][0], Color::rgb(255, 0, 0), seen[3][1]));
    assert_ne!(seen[0][0], seen[3][0]);
    assert!(test.ui.set_theme("ligth").unwrap_err().to_string().contains("did you mean `light`?"));
    assert!(test.ui.set_theme("gone.xml").is_err());
    assert_eq!(test.ui.theme(), "dark");
}

#[test]
fn styles_can_read_data() {
    let mut test = open(r#"<Style for="Label" font-size="{size}"><When if="{bold}" z="1"/></Style><Label id="a"/>"#);
    test.ui.set_data("size", 30).unwrap();
    test.ui.set_data("bold", true).unwrap();
    assert_eq!([test.number("a", "font-size"), test.number("a", "z")], [30.0, 1.0]);
}

#[test]
fn rules_that_feed_on_themselves_end() {
    let mut test =
        open(r#"<Style name="a" style="a a b" z="1"/><Style name="b" style="a b"/><Panel id="p" style="a"/>"#);
    assert_eq!(test.number("p", "z"), 1.0);
    let opened = test.ui.open_text(
        "loop.xml",
        r#"<Layout><Panel enabled="false"><When state="disabled" enabled="true"/></Panel></Layout>"#,
    );
    assert!(opened.is_ok() && test.diagnostics().to_string().contains("undoing its own condition"));
}

#[test]
fn a_style_orders_parts() {
    let mut test = open(
        r#"<Slider size="100 32" value="50"><Part name="thumb" z="-1" background="red"/><Part name="fill" background="blue"/></Slider>"#,
    );
    assert_eq!([test.pixel(46, 16), test.pixel(50, 11)], [[0, 0, 255, 255], [255, 0, 0, 255]]);
}

#[test]
fn a_texture_of_the_games_is_drawn_once_it_is_given() {
    let mut test = harness();
    test.allow_diagnostics().open(r#"<Image id="map" src="host:map" radius="50%"/>"#);
    assert!(test.diagnostics().to_string().contains("the game has given no texture `map`"));
    test.ui.set_host_texture("map", 7, [64, 48]);
    assert_eq!((test.frame().draw_calls, test.rect("map")), (1, [0.0, 0.0, 64.0, 48.0]));
    assert_eq!(format!("{:?}", test.ui.frame().draws()[0].texture), "Host(7)");
}
