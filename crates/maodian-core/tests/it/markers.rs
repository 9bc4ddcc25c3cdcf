//! Markers for the game's profiler.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{Pass, Ui};

use crate::open;

#[derive(Default)]
struct Zones {
    open: Vec<Pass>,
    closed: Vec<Pass>,
}

fn mark(ui: &mut Ui) -> Rc<RefCell<Zones>> {
    let zones = Rc::new(RefCell::new(Zones::default()));
    let (beginning, ending) = (zones.clone(), zones.clone());
    let end = move |pass| {
        let mut zones = ending.borrow_mut();
        assert_eq!(zones.open.pop(), Some(pass));
        zones.closed.push(pass);
    };
    ui.set_markers(move |pass| beginning.borrow_mut().open.push(pass), end);
    zones
}

#[test]
fn every_pass_is_marked() {
    let mut test = open(r#"<Label text="{gold}"/>"#);
    let zones = mark(&mut test.ui);
    test.ui.set_data("gold", 7).unwrap();
    test.frame();
    for pass in [Pass::Input, Pass::Timers, Pass::Animation, Pass::Bindings, Pass::Layout, Pass::Paint] {
        assert!(zones.borrow().closed.contains(&pass), "{pass:?}");
    }
    assert!(zones.borrow().open.is_empty() && test.ui.profile().is_none());
}

#[test]
fn a_pass_ends_even_if_its_handler_clears_the_markers() {
    let mut test = open(r#"<Button id="stop" size="50 50"/>"#);
    test.frame();
    let zones = mark(&mut test.ui);
    let stop = |ui: &mut Ui, _: &mut _| {
        ui.clear_markers();
        Ok(())
    };
    test.ui.on(test.find("stop"), "click", stop).unwrap();
    test.click("stop");
    assert_eq!(zones.borrow().closed.last(), Some(&Pass::Input));
    assert!(zones.borrow().open.is_empty());
    assert_eq!(Rc::strong_count(&zones), 1);
}
