//! The layout that layers give.

use super::writer::{Layer, Setting, descriptor, group, solid, text};
use super::{BLUE, RED, assert_has, convert};

#[test]
fn anchors_are_guessed_from_places() {
    let done = convert(vec![
        solid("sky", [0, 0, 120, 120], BLUE),
        solid("close", [104, 4, 116, 16], RED).hidden(),
        Layer { opacity: 51, ..solid("cross", [55, 55, 66, 66], RED) },
        group("bar", vec![solid("left", [4, 100, 14, 110], RED), solid("right", [106, 100, 116, 110], RED)]),
        solid("notes @ignore", [0, 0, 9, 9], RED),
    ]);
    assert_eq!(done.tag("document"), "Panel size='120 120' clip='true'");
    assert_eq!(done.tag("sky"), "Image src='art/sky.png' left='0' right='0' top='0' bottom='0'");
    assert_eq!(done.tag("close"), "Image src='art/close.png' side='top-right' pos='-4 4' visible='false'");
    assert_eq!(done.tag("cross"), "Image src='art/cross.png' side='center' pos='0.5 0.5' opacity='0.2'");
    assert_eq!(done.tag("bar"), "Panel left='4' right='-4' bottom='-10' height='10'");
    assert_eq!(done.tag("right"), "Image src='art/left.png' side='right'");
    assert!(!done.layout.text().contains("notes"));
}

#[test]
fn text_becomes_labels_and_rich_text() {
    let red = "/FontSize 20.0 /FillColor << /Values [ 1.0 1.0 .0 .0 ] >>";
    let done = convert(vec![
        text("title", [60.0, 30.0], "/Justification 2", &[("@{开始}\r(1)", &format!("{red} /Font 1 /Tracking 100"))]),
        text("mixed", [4.0, 110.0], "", &[("👽[a] ", red), ("b", "/FontSize 10 /Underline true /BaselineShift 2")]),
    ]);
    assert_eq!(
        done.tag("title"),
        "Label text='@@{{开始}}\n(1)' side='top' pos='0 11' bold='true' letter-spacing='2' font-size='20' \
         color='#ff0000' line-height='1.2' text-align='center' style='font_Body_Bold'"
    );
    assert_has(&done.tag("mixed"), &["RichText markup='👽[[a[] [size=10][color=#000000][u]b[/u][/color][/size]'"]);
    assert_has(&done.report(), &["the font Body-Bold", "mixed`: the text's baseline shift"]);
}

#[test]
fn names_ask_for_buttons_and_slices() {
    let edges = [10, 10, 50, 30];
    let mut frame = solid("frame ＠slice", [0, 60, 20, 70], RED);
    frame.channels[1].1[..3].fill(99);
    let done = convert(vec![
        group("OK @button", vec![solid("up @normal @slice=4,2", edges, RED), solid("Pressed", edges, BLUE).hidden()]),
        frame,
        solid("bad @slice=99 a@b", [0, 0, 9, 9], BLUE),
    ]);
    assert_has(&done.tag("OK"), &["Button", "size='40 20' background='none' page='normal'"]);
    assert_has(done.layout.text(), &[r#"<When state="pressed" page="pressed"/>"#]);
    assert_has(&done.tag("up"), &["left='0' right='0' top='0' bottom='0' pages='normal' slice='4 2'"]);
    assert!(done.tag("Pressed").ends_with("pages='pressed'"));
    assert_has(&done.tag("frame"), &["slice='3 1 0 0'"]);
    assert_has(&done.tag("bad_a_b"), &["slice='0'"]);
    assert_has(&done.report(), &["`@slice=99`"]);
}

#[test]
fn groups_of_one_name_are_one_component() {
    let slot = |name, left: i32, count, color| {
        let label = text(count, [f64::from(left) + 4.0, 20.0], "", &[(count, "/FontSize 10")]);
        group(name, vec![solid("icon", [left, 0, left + 30, 30], color), label])
    };
    let done = convert(vec![
        slot("slot @component", 0, "1", RED),
        slot("slot @component copy", 40, "2", RED),
        slot("slot copy 2 @component", 80, "1", BLUE),
        group("slot @component", vec![solid("other", [0, 50, 9, 59], RED)]),
    ]);
    assert_has(
        done.layout.text(),
        &[r#"<Component name="Slot" image="art/slot_icon.png" text="{'1'}">"#, r#"src="{image}""#],
    );
    assert_eq!(done.tag("slot_copy"), "Slot text='2' side='top' pos='-5 0' size='30 30'");
    assert_has(&done.tag("slot_copy_2"), &["image='art/slot_copy_2_icon.png'"]);
    assert_has(&done.report(), &["so it is the component `Slot_2`"]);
}

#[test]
fn an_artboard_is_a_panel_of_its_own_size() {
    let edge = |key, at| (key, Setting::Number(at));
    let rect = Setting::Record(vec![edge("Left", 0.0), edge("Top ", 0.0), edge("Rght", 50.0), edge("Btom", 40.0)]);
    let board =
        group("menu", vec![solid("a", [45, 0, 70, 5], RED)]).block(b"artb", descriptor(vec![("artboardRect", rect)]));
    assert_eq!(convert(vec![board]).tag("menu"), "Panel size='50 40' clip='true' background='#ffffff'");
}
