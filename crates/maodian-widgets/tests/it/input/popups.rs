//! Popups are placed by where their owners are drawn.

use maodian_core::{Rect, Vec2, WidgetId};

use super::*;

/// Parents that draw a child in their middle near the middle of the screen.
const PARENTS: [&str; 6] = [
    r#"<Panel size="2000 2000" translate="-760 -840">OWNER</Panel>"#,
    r#"<Panel size="2000 2000" pos="-2000 -2000" translate="1240 1160">OWNER</Panel>"#,
    r#"<Panel size="960 640" scale="0.5">OWNER</Panel>"#,
    r#"<Panel size="480 320" pos="480 320" rotate="180">OWNER</Panel>"#,
    r#"<Panel size="320 480" pos="480 0" rotate="90">OWNER</Panel>"#,
    r#"<ScrollView size="480 320" scroll-x="760" scroll-y="840"><Panel size="2000 2000">OWNER</Panel></ScrollView>"#,
];
const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 320.0);

fn in_each_parent(owner: &str, check: impl Fn(&mut Harness, &str)) {
    for parent in PARENTS {
        for direction in ["ltr", "rtl"] {
            let owner = format!(r#"<Panel direction="{direction}">{owner}</Panel>"#);
            check(&mut open(&parent.replace("OWNER", &owner)), &format!("{direction} in {parent}"));
        }
    }
}

fn drawn(h: &mut Harness, widget: WidgetId) -> Rect {
    h.ui.drawn_rect(widget).unwrap()
}

/// Checks that a popup is on the screen, next to its owner and not over it.
#[track_caller]
fn check_beside(h: &mut Harness, popup: WidgetId, owner: WidgetId, what: &str) {
    let (popup, owner) = (drawn(h, popup), drawn(h, owner));
    let gaps = (popup.origin - owner.end()).max(owner.origin - popup.end());
    assert!(SCREEN.encloses(popup) && (0.0..=8.0).contains(&gaps.x.max(gaps.y)), "{popup:?} by {owner:?}: {what}");
}

#[test]
fn a_tooltip_is_upright_beside_its_owner() {
    for side in ["top", "bottom", "left", "right"] {
        let owner = format!(r#"<Button id="a" side="center" size="60 30" tooltip="tip" tooltip-side="{side}"/>"#);
        in_each_parent(&owner, |h, what| {
            h.hover("a");
            h.wait(0.5);
            check_beside(h, h.ui.tooltip().unwrap(), h.find("a"), what);
        });
    }
}

#[test]
fn a_tooltip_follows_its_owner_and_keeps_to_the_part_that_shows() {
    let mut h = open(r#"<ScrollView id="v" size="200 99"><Button id="a" size="2000 30" tooltip="tip"/></ScrollView>"#);
    h.move_to([150.0, 20.0]);
    h.wait(0.5);
    let tip = h.ui.tooltip().unwrap();
    assert!((drawn(&mut h, tip).center().x - 100.0).abs() <= 0.5);
    h.set("v", "translate", "40 10");
    h.frame();
    assert!((drawn(&mut h, tip).center().x - 140.0).abs() <= 0.5 && drawn(&mut h, tip).origin.y == 46.0);
}

#[test]
fn lists_that_drop_down_stay_with_their_owners_and_on_the_screen() {
    let owners = [
        (r#"<Dropdown id="a" side="center" width="90" items="a, b"/>"#, "list"),
        (r#"<Dropdown id="a" side="center" pos="0 120" width="90" items="a, b, c"/>"#, "list"),
        (r#"<Menu id="a" side="center" pos="0 120" text="m"><MenuItem text="i"/><MenuItem text="j"/></Menu>"#, "list"),
        (
            r#"<Button id="a" side="center" size="60 30"/><Panel id="own" popup="true" to="a" side="bottom" pivot="top" size="50 20"/>"#,
            "",
        ),
    ];
    for (owner, part) in owners {
        in_each_parent(owner, |h, what| {
            h.click("a");
            let popup = if part.is_empty() { h.find("own") } else { h.part("a", part) };
            check_beside(h, popup, h.find("a"), &format!("{owner} {what}"));
        });
    }
}

#[test]
fn a_submenu_flips_at_the_edge_of_the_screen_as_it_is_drawn() {
    let mut h = open(
        r#"<Panel translate="290 0"><Menu id="a" text="m"><Menu id="sub" text="s"><MenuItem text="i"/></Menu></Menu></Panel>"#,
    );
    h.click("a");
    h.click("sub");
    let (list, submenu) = (h.part("sub", "list"), h.find("sub"));
    check_beside(&mut h, list, submenu, "a submenu");
}

#[test]
fn a_context_menu_opens_at_the_pointer() {
    let owner =
        r#"<Button id="a" side="center" size="60 30"><ContextMenu id="m"><MenuItem text="i"/></ContextMenu></Button>"#;
    in_each_parent(owner, |h, what| {
        let pointer = h.middle("a");
        h.right_click("a");
        let list = drawn(h, h.part("m", "list"));
        let nearest = pointer.max(list.origin).min(list.end());
        assert!(SCREEN.encloses(list) && (nearest - pointer).length() <= 1.0, "{list:?} {what}");
    });
}

#[test]
fn what_follows_the_pointer_is_drawn_at_it() {
    in_each_parent(r#"<Panel id="a" to="pointer" pivot="center" size="10 10"/>"#, |h, what| {
        h.move_to([100.0, 200.0]);
        assert_eq!(h.middle("a"), Vec2::new(100.0, 200.0), "{what}");
    });
}

#[test]
fn a_ghost_looks_as_its_source_is_drawn() {
    let style = r#"<Style for="DragGhost" opacity="1"/>"#;
    let owner = r#"<Panel id="a" side="center" size="80 40" draggable="true" background="red">
          <Panel pos="8 8" size="24 8" pivot="center" rotate="90" background="blue"/>
        </Panel>"#;
    for parent in PARENTS {
        for direction in ["ltr", "rtl"] {
            let owner = format!(r#"<Panel direction="{direction}">{owner}</Panel>"#);
            let mut h = open(&format!("{style}{}", parent.replace("OWNER", &owner)));
            let (before, grip) = (h.render(), h.middle("a") + Vec2::new(4.0, 2.0));
            h.down(grip);
            h.move_to(grip + Vec2::new(100.0, 0.0));
            let after = h.render();
            for (x, y) in (190..290).flat_map(|x| (110..210).map(move |y| (x, y))) {
                assert_eq!(after.pixel(x + 100, y), before.pixel(x, y), "{x}, {y}: {direction} in {parent}");
            }
        }
    }
}

#[test]
fn a_tutorials_hole_surrounds_its_widget() {
    for parent in PARENTS {
        let parent = parent.replace("OWNER", r#"<Button id="a" side="center" size="60 30"/>"#);
        let mut h = open(&format!(r#"{parent}<TutorialMask id="mask" for="a" hole-margin="0"/>"#));
        let (hole, owner) = (h.part("mask", "hole"), h.find("a"));
        let (hole, owner) = (drawn(&mut h, hole), drawn(&mut h, owner));
        assert!(
            (hole.origin - owner.origin).length() + (hole.size - owner.size).length() < 2.0,
            "{hole:?} in {parent}"
        );
    }
}

#[test]
fn the_input_method_gets_the_caret_where_it_is_drawn() {
    in_each_parent(r#"<Edit id="a" side="center" width="90"/>"#, |h, what| {
        h.click("a");
        let (field, caret) = (drawn(h, h.find("a")), h.ui.text_request().unwrap().caret);
        assert!(field.encloses(caret), "{caret:?} in {field:?}: {what}");
    });
}
