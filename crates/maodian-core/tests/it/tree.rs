//! Handles, and changes to the tree.

use crate::{BLUE, CLEAR, RED, open};

#[test]
fn a_removed_subtrees_handles_never_name_another_widget() {
    let mut test = open(r#"<Panel id="a"><Label id="b"/></Panel>"#);
    let old = ["a", "b"].map(|id| test.find(id));
    test.ui.remove(old[0]).unwrap();
    let new = [(); 2].map(|()| test.ui.create("Label").unwrap());
    assert!(old.iter().all(|old| !test.ui.is_alive(*old) && !new.contains(old) && test.ui.set(*old, "z", 1).is_err()));
    assert_eq!(test.ui.find("b"), None);
}

#[test]
fn a_handle_from_another_ui_is_an_error() {
    let [mut first, mut second] = [(); 2].map(|()| open(r#"<Label id="a" text="mine"/>"#));
    let mut strangers = vec![first.ui.root(), first.find("a")];
    // Both use the same slot again and again.
    for _ in 0..300 {
        let [theirs, ours] = [&mut first, &mut second].map(|test| test.ui.create("Label").unwrap());
        assert!(!second.ui.is_alive(theirs) && !first.ui.is_alive(ours));
        first.ui.remove(theirs).unwrap();
        second.ui.remove(ours).unwrap();
        assert!(second.ui.check_alive(ours).unwrap_err().to_string().contains("has been removed"));
        strangers.push(theirs);
    }
    let root = second.ui.root();
    for stranger in strangers {
        let refusals =
            [second.ui.set(stranger, "text", "theirs"), second.ui.add(root, stranger), second.ui.remove(stranger)];
        for refusal in refusals {
            assert!(refusal.unwrap_err().to_string().contains("not one of this UI's"));
        }
    }
    assert_eq!(second.string("a", "text"), "mine");
}

#[test]
fn children_are_inserted_reordered_and_moved() {
    let mut test = open(r#"<Panel id="p"><Panel id="a"/><Panel id="b"/></Panel><Panel id="c"/>"#);
    let [p, a, b, c] = ["p", "a", "b", "c"].map(|id| test.find(id));
    test.ui.insert(p, c, 1).unwrap();
    test.ui.insert(p, b, 0).unwrap();
    assert_eq!(test.ui.children(p).collect::<Vec<_>>(), [b, a, c]);
    assert_eq!([test.ui.previous_sibling(a), test.ui.next_sibling(a), test.ui.parent(c)], [b, c, p].map(Some));
    assert!(test.ui.add(a, p).is_err() && test.ui.add(a, a).is_err());
}

#[test]
fn a_handler_may_remove_its_own_window() {
    let mut test = open(r#"<Panel id="window"><Button id="close" text="x"/></Panel>"#);
    let window = test.find("window");
    let heard = test.record("window", &["click"]);
    test.ui.on(test.find("close"), "click", move |ui, _| ui.remove(window)).unwrap();
    assert!(test.click("close"));
    assert_eq!((heard.take().len(), test.pixel(9, 9), test.stats().widgets), (0, CLEAR, 0));
}

#[test]
fn re_parenting_under_a_press_updates_drawing_and_hits_together() {
    let mut test = open(
        r#"<Panel id="low"><Panel id="a" size="20 20" background="red"/></Panel><Panel background="blue"/><Panel id="high" layer="window"/>"#,
    );
    let [a, high] = ["a", "high"].map(|id| test.find(id));
    test.down([5.0, 5.0]);
    assert_eq!(test.pixel(5, 5), BLUE);
    test.ui.add(high, a).unwrap();
    assert_eq!(test.ui.widget_at([5.0, 5.0].into()), Some(a));
    test.up([5.0, 5.0]);
    assert_eq!(test.pixel(5, 5), RED);
}

#[test]
fn only_what_is_solid_takes_the_pointer() {
    for (xml, is_taken) in [
        (r#"<Panel><Label text="text"/></Panel>"#, false),
        (r#"<Panel background="red"/>"#, true),
        (r#"<Panel hit="self"/>"#, true),
        (r#"<Label text="text" tooltip="tip"/>"#, true),
        (r#"<Panel hit="children" background="red"/>"#, false),
        (r#"<Panel hit="children"><Button text="text"/></Panel>"#, true),
        (r#"<Panel hit="none"><Button text="text"/></Panel>"#, false),
        (r#"<Button text="text" enabled="false"/>"#, true),
    ] {
        let mut test = open(xml);
        assert_eq!([test.down([8.0, 8.0]), test.up([399.0, 299.0])], [is_taken; 2], "{xml}");
    }
}
