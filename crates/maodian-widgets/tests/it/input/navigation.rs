//! Keys and the gamepad.

use maodian_core::PadAction;

use super::*;

/// `a b c` above `d e f`, with more attributes for each.
fn grid(more: [&str; 6]) -> String {
    let button = |(at, id): (usize, char)| {
        format!(r#"<Button id="{id}" pos="{} {}" size="80 40" {}/>"#, at % 3 * 100, at / 3 * 60, more[at])
    };
    "abcdef".chars().enumerate().map(button).collect()
}

/// Where the focus is after each key.
fn walk(h: &mut Harness, keys: &str) -> String {
    keys.split(' ').map(|key| (h.key(key), focus(h)).1).collect::<Vec<_>>().join(" ")
}

fn steer(h: &mut Harness, actions: &[PadAction]) -> String {
    actions.iter().map(|action| (h.pad(*action), focus(h)).1).collect::<Vec<_>>().join(" ")
}

#[test]
fn tab_goes_by_index_then_tree_order_and_skips_what_cannot_be_used() {
    let more = [r#"tab-index="1""#, r#"enabled="false""#, "", r#"visible="false""#, r#"tab-index="-1""#, ""];
    let mut h = open(&grid(more));
    assert_eq!(walk(&mut h, "tab tab tab tab shift+tab shift+tab"), "c f a c a f");
}

#[test]
fn directions_go_to_the_nearest_widget_unless_one_is_named() {
    use PadAction::*;
    let mut h = open(&grid(["", r#"autofocus="true""#, r#"nav-right="d""#, r#"nav-up="d""#, "", ""]));
    assert_eq!(steer(&mut h, &[Down, Down, Right, Right, Up, Right, Up]), "b e f f c d d");
    assert_eq!(walk(&mut h, "right up left"), "e b a");
}

#[test]
fn accept_enter_and_space_click_the_focus() {
    let mut h = open(&grid([""; 6]));
    let log = h.record("a", &["click"]);
    assert!(!h.pad(PadAction::Accept));
    h.key("tab");
    assert!(h.pad(PadAction::Accept) && h.key("enter") && h.key("space") && !h.key("w"));
    assert_eq!(log.take().len(), 3);
}

#[test]
fn the_ring_shows_only_while_the_player_uses_no_pointer() {
    let mut h = open(&grid([""; 6]));
    let ring = |h: &mut Harness| (h.wait(0.3), h.pixel(140, 40)[3] > 0 || h.pixel(140, 41)[3] > 0).1;
    h.click("b");
    assert_eq!((focus(&h), ring(&mut h)), ("-".into(), false));
    h.ui.focus(h.find("b"));
    assert!(!ring(&mut h));
    h.pad(PadAction::Up);
    assert!(ring(&mut h));
    h.click("b");
    assert!(!ring(&mut h));
}

#[test]
fn a_modal_traps_the_focus_and_gives_it_back() {
    use PadAction::*;
    let mut h = open(&format!(
        r#"{}<Dialog id="m" modal="true" visible="false" pos="0 120" size="300 150">
             <Button id="yes" size="80 40"/><Button id="no" pos="100 0" size="80 40"/>
           </Dialog>"#,
        grid([""; 6])
    ));
    assert_eq!(steer(&mut h, &[Down, Down]), "a d");
    h.set("m", "visible", true);
    h.frame();
    assert_eq!(steer(&mut h, &[Up, Right, Right]), "yes no no");
    assert_eq!(walk(&mut h, "tab tab"), "yes no");
    assert!(h.key("w") && !h.ui.focus(h.find("a")));
    assert_eq!((steer(&mut h, &[Back]), h.is_shown("m")), ("d".into(), false));
}

#[test]
fn the_focus_comes_back_near_a_widget_that_was_removed() {
    let mut h = open(&format!("<Panel>{}</Panel>", grid([""; 6])));
    walk(&mut h, "shift+tab");
    h.ui.remove(h.find("f")).unwrap();
    assert_eq!(steer(&mut h, &[PadAction::Down]), "c");
}

#[test]
fn the_focus_scrolls_into_view() {
    let rows: String = (0..9).map(|at| format!(r#"<Button id="b{at}" height="50"/>"#)).collect();
    let mut h = open(&format!(
        r#"<ScrollView id="v" size="200 120" layout="column">{rows}</ScrollView><Button id="ok" pos="0 130" size="80 40"/>"#
    ));
    assert_eq!(steer(&mut h, &[PadAction::Down; 5]), "b0 b1 b2 b3 b4");
    assert_eq!(h.rect("b4")[1], 66.0);
    assert_eq!(steer(&mut h, &[PadAction::Down; 5]), "b5 b6 b7 b8 ok");
}

#[test]
fn a_gamepad_passes_through_a_text_field() {
    use PadAction::*;
    let mut h =
        open(r#"<Panel layout="column" width="200"><Button id="a"/><Edit id="e" text="x"/><Button id="b"/></Panel>"#);
    assert_eq!(steer(&mut h, &[Down, Down, Down, Up, Up]), "a e b e a");
    assert_eq!(walk(&mut h, "tab tab"), "e b");
}
