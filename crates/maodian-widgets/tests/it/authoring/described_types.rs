//! The game's own types, as `maodian.toml` describes them.

use maodian_core::{Affects, Color, Kind, Painter, PropertyInfo, Ui, Value, Widget, WidgetType, keyword_kind};
use maodian_testing::Harness;

use crate::harness;

const SETTINGS: &str = r#"[widgets.Minimap]
doc = "The world from above."
defaults = { size = [120, 80] }
events = { ping = "A player marked a place." }
methods = { center_on = "Moves the view." }

[widgets.Minimap.properties]
zoom = { kind = "number", default = 1.5, doc = "How near it is." }
frame_shape = "round|square"
"#;

const LAYOUT: &str = r#"<Layout><Style for="Minimap" zoom="2"/><Minimap id="map" frame-shape="square"/></Layout>"#;

struct Minimap;

impl Widget for Minimap {
    fn paint(&mut self, painter: &mut Painter) {
        painter.fill(painter.bounds(), Color::rgb(0, 255, 0));
    }
}

fn real_type(zoom: Kind) -> WidgetType {
    let shapes = keyword_kind(&["square", "round"]).expect("two words");
    WidgetType::new("Minimap", "", || Minimap)
        .property(PropertyInfo::owned("zoom", zoom, "1.5", "").affecting(Affects::PAINT))
        .property(PropertyInfo::owned("frame-shape", shapes, "", ""))
        .default(maodian_core::props::SIZE, "120 80")
        .event("ping", "")
        .method("center_on", "")
        .theme(r#"<Layout><Style for="Minimap" pos="10 0"/></Layout>"#)
}

fn project(settings: &str) -> Harness {
    let mut h = harness();
    h.file("maodian.toml", settings).file("main.xml", LAYOUT);
    h
}

fn open_project(ui: &mut Ui) -> maodian_core::Result {
    ui.open_project(ui.files().clone(), None).map(drop)
}

fn lines(faults: &maodian_core::Diagnostics) -> Vec<String> {
    faults.iter().map(|fault| format!("{}: {}", fault.place().map_or(0, |it| it.line()), fault.message())).collect()
}

#[test]
fn a_description_gives_a_placeholder_with_its_properties() {
    let mut h = project(SETTINGS);
    open_project(&mut h.ui).expect("it opens");
    assert_eq!((h.number("map", "zoom"), h.string("map", "frame-shape")), (2.0, "square".into()));
    assert_eq!(h.rect("map"), [0.0, 0.0, 120.0, 80.0]);
    assert_eq!(h.call("map", "center_on", &[]), Value::Nil);
    h.record("map", &["ping"]);
    assert_ne!(h.pixel(20, 10), h.pixel(200, 10));
    let faults = h.ui.check_text("other.xml", r#"<Layout><Minimap zom="1" frame-shape="oval"/></Layout>"#);
    assert_eq!(faults.len(), 2, "{faults}");
}

#[test]
fn the_games_type_takes_its_place_whenever_it_is_registered() {
    for is_early in [true, false] {
        let mut h = project(SETTINGS);
        if is_early {
            h.ui.register(real_type(Kind::Number)).expect("it is new");
        }
        open_project(&mut h.ui).expect("it opens");
        h.frame();
        if !is_early {
            h.ui.register(real_type(Kind::Number)).expect("it replaces the description");
        }
        for _ in 0..2 {
            assert_eq!((h.rect("map"), h.number("map", "zoom")), ([10.0, 0.0, 120.0, 80.0], 2.0));
            assert_eq!(h.pixel(20, 10), [0, 255, 0, 255]);
            assert!(h.diagnostics().is_empty());
            h.ui.reload().expect("it reloads");
        }
        assert_eq!(h.ui.widget_types().filter(|ty| ty.name() == "Minimap").count(), 1);
        assert!(h.ui.register(real_type(Kind::Number)).is_err());
    }
}

#[test]
fn each_difference_from_the_games_type_is_reported_in_the_description() {
    let settings = SETTINGS.replace("ping =", "pong =").replace("120, 80", "90, 80") + "tilt = 'angle'\n";
    for is_early in [true, false] {
        let mut h = project(&settings);
        let real = || real_type(Kind::Distance).part("frame", "");
        if is_early {
            h.ui.register(real()).expect("it is new");
        }
        open_project(&mut h.ui).expect("it opens");
        if !is_early {
            h.ui.register(real()).expect("it replaces the description");
        }
        let found =
            lines(&h.diagnostics()).join("\n").replace("the game's `Minimap` differs from this description: ", "");
        let expected = [
            "8: it gives `zoom` the kind `distance`",
            "10: it has no property `tilt`",
            "3: it gives `size` the default `120 80`",
            "4: it has no event `pong`",
            "1: it also has the event `ping`",
            "1: it also has the part `frame`",
        ];
        assert_eq!(found, expected.join("\n"));
    }
}

#[test]
fn each_fault_in_a_description_has_its_place() {
    let mut h = project(
        r#"[widgets.Minimap]
scrpt = "map.lua"
defaults = { size = "wide", sise = 1 }
[widgets.Minimap.properties]
zoom = "nubmer"
opacity = "number"
tilt = { kind = "angle", default = "steep" }
on-ping = "text"
mood = { doc = "No kind." }
[widgets.Style]
[widgets."two words"]
[widgets.Button]
script = "button.lua"
"#,
    );
    let error = h.ui.load_project(h.ui.files().clone()).expect_err("it has faults");
    let mut places: Vec<_> = error.diagnostics().iter().filter_map(|fault| Some(fault.place()?.line())).collect();
    places.sort_unstable();
    assert_eq!(places, [2, 3, 3, 5, 6, 7, 8, 9, 10, 11, 12], "{error}");
    assert!(error.to_string().contains("did you mean `number`?"), "{error}");
}

#[test]
fn a_reload_follows_the_description_and_a_failed_one_keeps_the_old() {
    let mut h = project(SETTINGS);
    open_project(&mut h.ui).expect("it opens");
    h.file("maodian.toml", "");
    assert!(h.ui.reload().expect_err("the layout needs the type").to_string().contains("Minimap"));
    assert_eq!(h.number("map", "zoom"), 2.0);
    h.ui.create("Minimap").expect("the type is still there");

    h.file("maodian.toml", format!("{SETTINGS}tilt = {{ kind = 'angle', default = 30 }}\n[look]\ntheme = 'theme.xml'"));
    h.file("theme.xml", r#"<Layout><Style for="Minimap" tilt="45"/></Layout>"#);
    h.ui.reload().expect("it reloads");
    assert_eq!(h.number("map", "tilt"), 45.0);

    h.file("maodian.toml", "").file("main.xml", "<Layout><Panel/></Layout>");
    h.ui.reload().expect("it reloads");
    assert!(h.ui.create("Minimap").is_err() && h.ui.widget_types().all(|ty| ty.name() != "Minimap"));
}
