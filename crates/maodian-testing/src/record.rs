//! A log of events.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::Event;

use crate::{Harness, Locator, expect};

/// The events that a widget has received since they were last taken.
#[derive(Clone, Default)]
pub struct Recording(Rc<RefCell<Vec<Event>>>);

impl Recording {
    /// Takes the events, oldest first.
    pub fn take(&self) -> Vec<Event> {
        self.0.take()
    }

    /// Takes the events, and gives their names.
    pub fn take_names(&self) -> Vec<String> {
        self.take().iter().map(|event| event.name.to_string()).collect()
    }
}

impl Harness {
    /// Records these events as they happen to a widget or bubble up to it. This gives the widget handlers, so a plain
    /// `Panel` starts to take the pointer.
    #[track_caller]
    pub fn record(&mut self, widget: impl Locator, events: &[&str]) -> Recording {
        let recording = Recording::default();
        self.record_into(&recording, widget, events);
        recording
    }

    /// Adds another widget's events to a recording, so that their order shows.
    #[track_caller]
    pub fn record_into(&mut self, recording: &Recording, widget: impl Locator, events: &[&str]) {
        let widget = widget.locate(&self.ui);
        for name in events {
            let log = recording.clone();
            expect(self.ui.on(widget, name, move |_, event| {
                log.0.borrow_mut().push(event.clone());
                Ok(())
            }));
        }
    }
}
