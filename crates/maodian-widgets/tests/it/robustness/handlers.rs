//! Whatever a handler does to the tree or to the input, in the middle of any widget's work.

use std::cell::Cell;
use std::rc::Rc;

use maodian_core::{Event, Key, MouseButton, Pointer, Ui, WidgetId};

use super::*;

type Mischief = fn(&mut Ui, WidgetId, &Event);

const MISCHIEF: [Mischief; 6] = [
    |ui, widget, _| _ = ui.remove(widget),
    |ui, widget, _| ui.children(widget).collect::<Vec<_>>().into_iter().for_each(|child| _ = ui.remove(child)),
    |ui, widget, _| _ = ui.detach(widget).and_then(|()| ui.add(ui.root(), widget)),
    |ui, widget, _| _ = ui.set(widget, "visible", false).and_then(|()| ui.set_data("nodes", Value::Nil)),
    |ui, _, _| _ = ui.update(1.0),
    |ui, _, event| {
        ui.pointer_up(Pointer::Mouse, event.position, MouseButton::Primary);
        ui.pointer_down(Pointer::Mouse, event.position, MouseButton::Primary);
        ui.key_down(Key::Enter);
        ui.window_blurred();
    },
];

/// Plays with a type, and calls `mischief` at the event numbered `when`. Returns how many events there were.
fn run(h: &mut Harness, name: &str, when: usize, mischief: Mischief) -> usize {
    let (widget, count) = (h.open(&sample(name)), Rc::new(Cell::new(0)));
    let events: Vec<_> = h.ui.widget_type_of(widget).unwrap().all_events().map(|event| event.name.clone()).collect();
    for event in events {
        let count = count.clone();
        let handler = move |ui: &mut Ui, event: &mut Event| {
            if count.replace(count.get() + 1) == when {
                mischief(ui, widget, event);
            }
            Ok(())
        };
        h.ui.on(widget, &event, handler).unwrap();
    }
    play(h);
    _ = h.ui.remove(widget);
    h.blur();
    assert_eq!((h.stats().widgets, h.stats().draw_calls, h.ui.focused(), h.ui.holds_keys()), (0, 0, None, false));
    count.get()
}

#[test]
fn a_handler_may_remove_move_hide_or_reenter_anything_and_nothing_is_left() {
    for name in types().iter().map(String::as_str) {
        let mut h = harness();
        let (nodes, events) = (h.ui.data("nodes"), run(&mut h, name, usize::MAX, |_, _, _| ()));
        // Each event meets two kinds of mischief, and each kind several events.
        for (when, at) in (0..events).flat_map(|when| [(when, 0), (when, 1 + when % 5)]) {
            let _doing = Doing(format!("{name}, event {when}, mischief {at}"));
            h.ui.set_data("nodes", nodes.clone()).unwrap();
            run(&mut h, name, when, MISCHIEF[at]);
        }
    }
}

#[test]
fn handlers_that_answer_each_other_for_ever_are_stopped() {
    let mut h = harness();
    let button = h.allow_diagnostics().open(r#"<Button size="40 40"/>"#);
    h.ui.on(button, "click", move |ui, _| {
        ui.emit(Event::new("click", button));
        Ok(())
    })
    .unwrap();
    h.click(button);
    assert!(h.diagnostics().to_string().contains("without end"));
}
