//! Editing text with links and images.

use super::*;

const SWORD: &str = "[link=item:7][color=#ffd700][[Sword[][/color][/link]";

fn rich_edit(attributes: &str) -> Harness {
    let mut h = field("RichEdit", attributes);
    h.image("smile.png", [16, 16], |_, _| [255; 4]);
    h
}

#[test]
fn links_and_emotes_are_single_units() {
    let mut h = rich_edit(r#"markup="ab" caret="1""#);
    [SWORD, SWORD, "[img=smile.png]"].into_iter().for_each(|unit| call(&mut h, "insert_markup", unit));
    h.type_text("!");
    assert_eq!(h.string("e", "markup"), format!("a{SWORD}{SWORD}[img=smile.png]!b"));
    let carets = [(); 4].map(|()| (h.key("left"), caret(&mut h)).1);
    assert_eq!(carets, [16, 15, 8, 1]);
    h.key("shift+right");
    assert_eq!(selected(&mut h), "[Sword]");
    keys(&mut h, "right backspace delete delete");
    assert_eq!(h.string("e", "markup"), "a!b");
    h.key("ctrl+z");
    assert_eq!(h.text("e"), "a[Sword][Sword]!b");
}

#[test]
fn neither_a_click_nor_a_limit_nor_a_phone_splits_a_link() {
    let mut h = rich_edit(r#"max-length="10""#);
    [SWORD, SWORD].into_iter().for_each(|unit| call(&mut h, "insert_markup", unit));
    assert_eq!(h.string("e", "markup"), SWORD);
    h.click_at([30.0, 10.0]);
    assert!([0, 7].contains(&caret(&mut h)));
    h.ui.ime(maodian_core::Ime::Replace(maodian_core::TextState::new("[Sword".into(), 6..6, None)));
    assert_eq!(h.string("e", "markup"), "");
}

#[test]
fn what_is_typed_or_pasted_stays_text() {
    let mut h = rich_edit("");
    let changes = h.record("e", &["change"]);
    h.type_text("[b]x[/b]\u{FFFC}");
    h.ui.clipboard().write("[img=a.png]");
    h.key("ctrl+v");
    let markup = changes.take().pop().unwrap().field("markup").clone();
    h.open(r#"<RichText id="log"/>"#);
    h.call("log", "append", &[markup]);
    assert_eq!(h.text("log"), "[b]x[/b][img=a.png]");
}

#[test]
fn formats_continue_toggle_and_survive_the_clipboard() {
    let mut h = rich_edit(r#"markup="[b]ab[/b]cd" caret="2""#);
    h.type_text("x");
    select(&mut h, 2, 4);
    call(&mut h, "toggle", "u");
    assert_eq!(h.string("e", "markup"), "[b]ab[u]x[/u][/b][u]c[/u]d");
    keys(&mut h, "ctrl+x end ctrl+v");
    assert_eq!(h.string("e", "markup"), "[b]ab[/b]d[b][u]x[/u][/b][u]c[/u]");
    h.key("ctrl+a");
    ["u", "u"].into_iter().for_each(|tag| call(&mut h, "toggle", tag));
    assert_eq!(h.string("e", "markup"), "[b]ab[/b]d[b]x[/b]c");
}

#[test]
fn appends_and_drops_paragraphs() {
    let mut h = rich_edit(r#"multiline="true" max-paragraphs="2""#);
    let changes = h.record("e", &["change"]);
    ["one", "[i]two[/i]", "three"].into_iter().for_each(|line| call(&mut h, "append", line));
    assert_eq!((h.string("e", "markup"), changes.take().len()), ("[i]two[/i]\nthree".into(), 0));
}
