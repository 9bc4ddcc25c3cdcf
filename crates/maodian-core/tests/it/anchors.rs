//! Point anchors, edge anchors, limits and rounding.

use maodian_core::{Pointer, Value};

use crate::{open, stage};

/// Checks where each set of attributes puts a panel, with a 100×50 `box` at (40, 30) written after it.
#[track_caller]
fn check(cases: &[(&str, [f32; 4])]) {
    for (attributes, expected) in cases {
        let mut test =
            open(&format!(r#"<Panel id="a" {attributes}/><Panel><Panel id="box" pos="40 30" size="100 50"/></Panel>"#));
        assert_eq!(test.rect("a"), *expected, "{attributes}");
    }
}

#[test]
fn a_pivot_sits_on_a_point_of_its_target() {
    check(&[
        (r#"size="20 10""#, [0.0, 0.0, 20.0, 10.0]),
        (r#"size="20 10" side="top""#, [190.0, 0.0, 20.0, 10.0]),
        (r#"size="20 10" side="CENTER" pos="5,-5""#, [195.0, 140.0, 20.0, 10.0]),
        (r#"size="20 10" side="bottom-right" pos="-8 -8""#, [372.0, 282.0, 20.0, 10.0]),
        (r#"size="20 10" side="left" pivot="0.25 1""#, [-5.0, 140.0, 20.0, 10.0]),
        (r#"size="20 10" side="right" to="box" pivot="left" pos="10% 0""#, [150.0, 50.0, 20.0, 10.0]),
        (r#"size="50%-8 10%" to="box""#, [40.0, 30.0, 192.0, 30.0]),
        ("", [0.0, 0.0, 400.0, 300.0]),
    ]);
}

#[test]
fn relative_and_absolute_offsets_add_up() {
    let mut test = stage(1280, 720, 1.0);
    test.open(r#"<Panel id="a" side="top-left" pos="20%+100 20%+100" pivot="center" size="40 20"/>"#);
    assert_eq!(test.middle("a"), [356.0, 244.0].into());
}

#[test]
fn each_edge_has_its_own_target() {
    check(&[
        (r#"left="24" right="-24" top="box.bottom+8" height="32""#, [24.0, 88.0, 352.0, 32.0]),
        (r#"left="box.25%-4" right="50%" top="box.center" bottom="screen.bottom""#, [61.0, 55.0, 139.0, 245.0]),
        (r#"right="box.150%" bottom="box.-20%" size="20 10""#, [170.0, 10.0, 20.0, 10.0]),
        (r#"left="10" side="bottom-right" size="20 10""#, [10.0, 290.0, 20.0, 10.0]),
        (r#"left="10" right="left+110" width="5" height="5""#, [10.0, 0.0, 100.0, 5.0]),
        (r#"dock="left" left="50" side="center" width="30""#, [0.0, 0.0, 30.0, 300.0]),
    ]);
}

#[test]
fn aspect_and_limits_keep_a_lone_edge_or_else_the_pivot() {
    check(&[
        (r#"width="160" aspect="16:9""#, [0.0, 0.0, 160.0, 90.0]),
        (r#"size="5 60" aspect="1.5" aspect-from="height" side="right""#, [310.0, 120.0, 90.0, 60.0]),
        (r#"width="100" aspect="2" max-size="auto 20" bottom="-10""#, [0.0, 270.0, 100.0, 20.0]),
        (r#"right="-10" size="20 10" min-size="50 0""#, [340.0, 0.0, 50.0, 10.0]),
        (r#"left="0" right="0" height="10" max-size="100 auto" pivot="center""#, [150.0, -5.0, 100.0, 10.0]),
        (r#"left="300" right="left+100" height="10""#, [300.0, 0.0, 0.0, 10.0]),
        (r#"left="300" right="left+100" height="10" min-size="6 6""#, [300.0, 0.0, 6.0, 10.0]),
    ]);
}

#[test]
fn a_follower_moves_in_the_same_frame_and_hides_without_its_target() {
    let mut test = open(
        r#"<Panel id="c" left="b.right" top="b.top" size="5 5"/><Panel id="b" left="a.right" top="a.bottom" size="10 10"/>
           <Panel id="holder"><Panel id="a" size="20 20"/></Panel>"#,
    );
    test.set("holder", "pos", [7.0, 3.0]);
    test.set("a", "width", 50);
    assert_eq!(test.rect("c"), [67.0, 23.0, 5.0, 5.0]);
    test.ui.remove(test.find("a")).unwrap();
    test.frame();
    assert!(!test.is_shown("b"));
    test.set("b", "left", 0);
    test.set("b", "top", 0);
    test.frame();
    assert!(test.is_shown("b"));
}

#[test]
fn only_follow_drawn_sees_transforms() {
    let mut test = open(
        r#"<Panel id="a" side="center" size="100 40" rotate="90" scale="2" translate="10 0"/>
           <Panel id="plain" left="a.right" top="a.top" size="5 5"/>
           <Panel id="drawn" follow="drawn" left="a.right" top="a.top" size="5 5"/>"#,
    );
    assert_eq!(test.rect("a"), [150.0, 130.0, 100.0, 40.0]);
    assert_eq!(test.rect("plain"), [250.0, 130.0, 5.0, 5.0]);
    assert_eq!(test.rect("drawn"), [210.0, 150.0, 5.0, 5.0]);
    test.set("a", "rotate", 0);
    assert_eq!(test.rect("drawn"), [310.0, 110.0, 5.0, 5.0]);
}

#[test]
fn a_widget_can_follow_the_pointer() {
    let mut test = open(r#"<Panel id="a" to="pointer" pos="4 4" size="5 5"/>"#);
    test.ui.pointer_move(Pointer::Mouse, [30.0, 40.0]);
    assert_eq!(test.rect("a"), [34.0, 44.0, 5.0, 5.0]);
}

#[test]
fn a_cycle_names_its_members_and_leaves_a_usable_layout() {
    for xml in [
        r#"<Panel id="one" left="two.right" size="5 5"/><Panel id="two" left="one.right" size="5 5"/>"#,
        r#"<Panel id="one" left="two.right" size="5 5"><Panel id="two" size="5 5"/></Panel>"#,
    ] {
        let mut test = stage(400, 300, 1.0);
        let opened = test.allow_diagnostics().ui.open_text("main.xml", &format!("<Layout>{xml}</Layout>"));
        test.frame();
        let report = opened.err().map_or_else(|| test.diagnostics().to_string(), |error| error.to_string());
        assert!(report.contains("cycle") && report.contains("`one`") && report.contains("`two`"), "{report}");
    }

    let mut test = open(r#"<Panel id="one" size="5 5"/><Panel id="two" left="one.right" size="5 5"/>"#);
    test.allow_diagnostics().set("one", "left", "two.right");
    test.frame();
    assert!(test.diagnostics().to_string().contains("cycle"));
    assert_eq!(test.frame().laid_out, 0);
    test.set("one", "left", Value::Nil);
    assert_eq!(test.rect("two"), [5.0, 0.0, 5.0, 5.0]);
}

#[test]
fn widgets_may_depend_on_each_other_across_axes() {
    let mut test = open(
        r#"<Panel id="a" left="b.right" top="20" size="5 5"/><Panel id="b" left="10" top="a.bottom" size="5 5"/>"#,
    );
    assert_eq!([test.rect("a"), test.rect("b")], [[15.0, 20.0, 5.0, 5.0], [10.0, 25.0, 5.0, 5.0]]);
}

#[test]
fn neighbours_never_gap_and_movers_never_wobble() {
    let mut test = stage(401, 300, 1.25);
    test.open(
        r#"<Panel id="a" left="0" right="33.3%"/><Panel id="b" left="33.3%" right="71%"/>
           <Panel id="mover" size="10.3 10.3"/><Panel id="free" snap="none" pos="0.3 0" size="10.3 5"/>"#,
    );
    let pixels = |rect: [f32; 4]| rect.map(|units| (units * 1250.0).round() / 1000.0);
    assert_eq!(
        [pixels(test.rect("a"))[2], pixels(test.rect("b"))[0], pixels(test.rect("b"))[2]],
        [134.0, 134.0, 151.0]
    );
    assert_eq!(pixels(test.rect("free")), [0.375, 0.0, 12.875, 6.25]);
    for step in 0..20 {
        test.set("mover", "pos", [step as f32 * 0.17, 0.0]);
        let [x, _, width, _] = pixels(test.rect("mover"));
        assert_eq!([x.fract(), width], [0.0, 13.0]);
    }
}

#[test]
fn ngui_rounds_the_pivot_to_even() {
    check(&[
        (r#"snap="ngui" side="center" pos="0.5 1.5" size="5 5""#, [197.5, 149.5, 5.0, 5.0]),
        (r#"snap="ngui" left="0" right="left+10.5" height="4" top="0""#, [0.0, 0.0, 11.0, 4.0]),
        (r#"snap="ngui" width="5" aspect="2""#, [0.0, 0.0, 5.0, 2.0]),
    ]);
}

#[test]
fn an_anchor_is_restored_when_its_target_leaves_the_cycle() {
    let mut test = open(r#"<Panel id="outer" size="5 5"><Panel id="inner" size="30 5"/></Panel>"#);
    test.allow_diagnostics().set("outer", "left", "inner.right");
    test.frame();
    assert!(test.diagnostics().to_string().contains("cycle"));
    test.ui.add(test.ui.root(), test.find("inner")).unwrap();
    assert_eq!(test.rect("outer"), [30.0, 0.0, 5.0, 5.0]);
}

#[test]
fn a_follower_appears_when_the_widget_that_it_holds_is_added() {
    let mut test = open(r#"<Panel id="follower" side="top-right" pivot="top-left" size="5 5"/>"#);
    let target = test.ui.create("Panel").unwrap();
    test.set(target, "size", [30.0, 5.0]);
    test.set("follower", "to", target);
    test.frame();
    assert!(!test.is_shown("follower"));
    test.ui.add(test.ui.root(), target).unwrap();
    assert_eq!(test.rect("follower"), [30.0, 0.0, 5.0, 5.0]);
}
