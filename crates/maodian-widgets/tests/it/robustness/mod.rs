//! Limits, absurd values, damaged files and handlers that pull the tree apart.

mod damage;
mod extremes;
mod handlers;
mod limits;
mod memory;
mod monkey;

use maodian_core::{PadAction, Value};
use maodian_testing::Harness;

/// The attributes and children that give a type something to do. Any other type gets a label as its child.
const SAMPLES: [(&str, &str, &str); 18] = [
    ("Image", r#"src="a.png" slice="2""#, ""),
    ("Clip", r#"src="a.png""#, ""),
    ("Label", r#"text="一二 three""#, ""),
    ("Button", r#"text="一二" tooltip="a" draggable="true" accepts="any""#, ""),
    ("Edit", r#"text="一二 three&#10;four" multiline="true""#, ""),
    ("RichEdit", r#"markup="[link=a]一二[/link] [img=a.png]""#, ""),
    ("RichText", r#"markup="[link=a]一二 three four five[/link] [img=a.png]" selectable="true""#, ""),
    ("ScrollView", "", r#"<Button size="400 400"/>"#),
    ("List", r#"count="50" select="multiple""#, r#"<Button text="{index}"/>"#),
    ("Repeat", r#"count="2""#, r#"<Button text="{index}"/>"#),
    ("Tree", r#"items="{nodes}""#, ""),
    ("Table", r#"items="{nodes}" select="single""#, r#"<Column field="name"/><Column><Button/></Column>"#),
    ("Dialog", r#"title="a" resizable="true" closable="true""#, "<Edit/>"),
    ("Dropdown", "", r#"<Option text="a"/><Option text="b"/>"#),
    ("Tabs", "", r#"<Tab text="a"><Button/></Tab><Tab text="b"/>"#),
    ("MenuBar", "", r#"<Menu text="a"><MenuItem text="b"/></Menu>"#),
    ("Menu", r#"text="a""#, r#"<MenuItem text="b"/><Menu text="c"><MenuItem text="d"/></Menu>"#),
    ("Splitter", "", "<Button/><Button/>"),
];

fn harness() -> Harness {
    let mut h = Harness::with(maodian_widgets::register_all).screen(240, 160, 1.0);
    h.ui.limits_mut().atlas_page = 256;
    let node = Value::map([("name", Value::from("a")), ("children", Value::list(["b", "c"]))]);
    h.ui.set_data("nodes", Value::list(vec![node; 9])).unwrap();
    h.image("a.png", [8, 8], |_, _| [255; 4]);
    h
}

/// Every type that a layout can show.
fn types() -> Vec<String> {
    let mut h = harness();
    let mut names: Vec<_> = h.ui.widget_types().map(|ty| ty.name().to_owned()).collect();
    names.retain(|name| !["Tooltip", "DragGhost"].contains(&name.as_str()));
    names.retain(|name| h.ui.open_text("main.xml", &format!("<Layout><{name}/></Layout>")).is_ok());
    assert!(names.len() > 25, "{names:?}");
    names
}

/// A widget `w` of a type, at the screen's corner.
fn sample(name: &str) -> String {
    let (_, more, inside) =
        SAMPLES.into_iter().find(|(known, ..)| *known == name).unwrap_or(("", "", r#"<Label text="a"/>"#));
    format!(r#"<{name} id="w" side="top-left" size="100 60" {more}>{inside}</{name}>"#)
}

/// Uses the sample in most ways that a player can.
fn play(h: &mut Harness) {
    h.click_at([12.0, 12.0]);
    h.wheel(0.0, 1.0);
    h.down([50.0, 30.0]);
    h.move_to([90.0, 50.0]);
    h.up([90.0, 50.0]);
    ["tab", "down", "right"].into_iter().for_each(|key| _ = h.key(key));
    h.type_text("1");
    h.pad(PadAction::Accept);
    h.key("escape");
}

/// Back ends can draw the frame.
#[track_caller]
fn assert_drawable(h: &Harness, context: &dyn std::fmt::Debug) {
    let frame = h.ui.frame();
    let listed = frame.draws().iter().filter(|draw| draw.is_for(maodian_draw::Tier::Baseline));
    assert_eq!(frame.valid_draws().count(), listed.count(), "{context:?}");
    for draw in frame.draws() {
        let corners = frame.quads(draw).iter().flat_map(|quad| quad.0);
        let mut numbers = corners.flat_map(|corner| corner.position.into_iter().chain(corner.uv)).chain(draw.transform);
        assert!(numbers.all(f32::is_finite), "{context:?}");
    }
}

/// Says what a test was doing when something below it panicked.
struct Doing(String);

impl Drop for Doing {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("while: {}", self.0);
        }
    }
}
