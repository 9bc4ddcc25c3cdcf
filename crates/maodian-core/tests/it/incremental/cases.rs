//! Edits that random ones seldom make.

use maodian_core::Value;

use super::record::Edit;
use super::replay;
use crate::open;

fn add(at: usize, type_name: &'static str, parent: usize, properties: &[(&'static str, &str)]) -> Vec<Edit> {
    let settings = properties.iter().map(|(name, value)| set(at, name, value));
    let insertion = Edit::Insert { child: at, parent, index: usize::MAX };
    [Edit::Create(at, type_name)].into_iter().chain(settings).chain([insertion]).collect()
}

fn set(at: usize, property: &'static str, value: &str) -> Edit {
    Edit::Set(at, property.into(), value.into())
}

#[test]
fn a_border_or_clip_that_comes_later_cuts_scrolling_content() {
    let row = |id: i64| Value::map([("id", Value::from(id)), ("name", "a".into()), ("color", "teal".into())]);
    let rows = Edit::Data("rows".into(), Value::list((0..30).map(row)));
    let tall_child = add(2, "Panel", 1, &[("size", "60 150"), ("background", "red")]);
    let views = [
        add(1, "Rows", 0, &[]),
        add(1, "Sheet", 0, &[]),
        add(1, "RichText", 0, &[("size", "70 30"), ("markup", "one two three four five six seven")]),
        [add(1, "ScrollView", 0, &[("size", "70 60")]), tall_child].concat(),
    ];
    for view in views {
        let mut edits = [vec![rows.clone()], view, vec![Edit::Scroll(1, [0.0, 8.0]), Edit::Frame]].concat();
        for edit in [set(1, "border", "3 #00f8"), set(1, "clip", "false")] {
            edits.extend([edit, Edit::Frame]);
            assert_eq!(replay(&edits), Ok(()), "{:?}", &edits[1..]);
        }
    }
}

#[test]
fn an_anchor_sees_the_offset_of_a_hidden_view() {
    let mut test = open(
        r#"<ScrollView id="view" size="70 60" visible="false" scroll-y="40"><Panel id="c" pos="0 50" size="20 90"/></ScrollView>
           <Panel id="follower" to="c" size="5 5"/>"#,
    );
    assert_eq!(test.rect("follower")[1], 10.0);
    test.set("view", "visible", true);
    assert_eq!(test.rect("follower")[1], 10.0);
}

#[test]
fn a_child_that_is_anchored_outside_its_view_gives_nothing_to_scroll_to() {
    let mut test = open(
        r#"<ScrollView id="view" size="70 60">
             <Panel id="fixed" to="screen" pos="0 50" size="20 90"/><Panel top="fixed.bottom" size="9 9"/>
             <Panel left="screen.left" top="0" size="200 80"/>
           </ScrollView>"#,
    );
    for _ in 0..2 {
        test.call("view", "scroll_by", &[0.into(), 100.into()]);
        test.frame();
        assert_eq!(["scroll-max-x", "scroll-max-y"].map(|name| test.number("view", name)), [0.0, 20.0]);
        assert_eq!(test.rect("fixed")[1], 50.0);
    }
}

#[test]
fn a_grid_that_fits_without_the_bar_beside_it_has_none() {
    let mut test =
        open(r#"<List id="grid" count="9" size="70 60" layout="grid" bar-place="beside"><Panel size="20 14"/></List>"#);
    // Four lines fit, of three cells without the bar and two with it.
    for (count, overflow) in [(9, 0.0), (20, 80.0), (12, 0.0), (13, 38.0), (10, 0.0), (4, 0.0), (13, 38.0), (10, 0.0)] {
        test.set("grid", "count", count);
        test.frame();
        assert_eq!(test.number("grid", "scroll-max-y"), overflow, "{count} cells");
    }
}

#[test]
fn what_a_panel_far_larger_than_the_screen_left_out_comes_into_view() {
    let panel = add(1, "Panel", 0, &[("size", "75 400")]);
    let crowd = Edit::Crowd { parent: 1, first: 10, count: 260 };
    let far = add(2, "Panel", 1, &[("pos", "0 350")]);
    let inner = add(3, "Panel", 2, &[("size", "30 30"), ("background", "red")]);
    let start = [panel, vec![crowd], far, inner, vec![Edit::Frame]].concat();
    let changes = [
        vec![set(260, "pos", "80 9"), set(3, "translate", "90 -300")],
        vec![set(2, "pos", "90 10%")],
        vec![set(1, "pos", "0 -20"), Edit::Frame, set(1, "pos", "0 -280")],
        vec![set(1, "size", "75 100"), Edit::Frame, set(1, "scale", "0.3")],
    ];
    for change in changes {
        assert_eq!(replay(&[start.clone(), change.clone()].concat()), Ok(()), "{change:?}");
    }
}
