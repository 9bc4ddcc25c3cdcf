//! A UI that is edited, beside the record of what it should hold.

use maodian_core::{Pointer, Tween, Value, WidgetId, WidgetType};
use maodian_testing::Harness;

use super::record::{Edit, Entry, Record, Source};

const HEIGHT: u32 = 120;

pub(super) struct Trial {
    pub live: Harness,
    pub record: Record,
}

/// A screen with the styles, components and files that edits use.
pub(super) fn stage(width: u32, scale: f32) -> Harness {
    let mut test = crate::stage(width, HEIGHT, scale);
    test.allow_diagnostics().image("a.png", [12, 12], |x, y| [x as u8 * 20, y as u8 * 20, 90, 255]);
    test.image("b.png", [20, 8], |x, _| [0, x as u8 * 6, 0, 128]).file("font.ttf", maodian_text::test_font());
    test.ui.set_data("rows", Value::list([Value::Nil; 0])).unwrap();
    test.ui.set_data("number", 3).unwrap();
    test.file("main.xml", include_str!("stage.xml")).ui.open("main.xml").unwrap();
    test
}

/// Makes a widget of the stage's layout, so that its styles apply.
pub(super) fn create(test: &mut Harness, type_name: &str) -> WidgetId {
    let scope = test.ui.scope_of(test.find("keeps_it_open")).unwrap();
    test.ui.create_in(&scope, type_name).unwrap()
}

/// The points at which hits are compared, in logical units.
pub(super) fn probes() -> impl Iterator<Item = [f32; 2]> {
    (0..24).map(|at| [(at * 23 % 80) as f32 + 0.37, (at * 37 % 60) as f32 + 0.41])
}

impl Trial {
    pub(super) fn new() -> Self {
        let live = stage(160, 1.0);
        let record = Record { entries: [(0, Entry::new("", live.ui.root()))].into(), pointer: None };
        Self { live, record }
    }

    pub(super) fn type_of(&self, at: usize) -> &WidgetType {
        self.live.ui.widget_type_of(self.record.entries[&at].handle).unwrap()
    }

    pub(super) fn scrolls(&self, at: usize) -> bool {
        self.live.ui.has_property(self.record.entries[&at].handle, "scroll-y")
    }

    fn has(&self, at: usize) -> bool {
        self.record.entries.get(&at).is_some_and(|entry| self.live.ui.is_alive(entry.handle))
    }

    fn rows(&self) -> Vec<Value> {
        self.live.ui.data("rows").as_list().unwrap_or_default().to_vec()
    }

    /// An edit that no longer makes sense, since others were left out, does nothing.
    pub(super) fn apply(&mut self, edit: &Edit) {
        match *edit {
            Edit::Create(at, type_name) => {
                self.record.entries.insert(at, Entry::new(type_name, create(&mut self.live, type_name)));
                self.apply(&Edit::Set(at, "id".into(), format!("w{at}").into()));
            }
            Edit::Crowd { parent, first, count } if self.has(parent) => self.add_crowd(parent, first, count),
            Edit::Set(at, ref property, ref value) if self.has(at) => {
                let entry = self.record.entry(at);
                self.live.set(entry.handle, property, value.clone());
                entry.write(property, Source::Value(value.clone()));
            }
            Edit::Animate(at, property, to) if self.has(at) => {
                let entry = self.record.entry(at);
                let tween = self.live.ui.tween(entry.handle, Tween::new(1.0).to(property, to)).unwrap();
                for _ in 0..2 {
                    self.live.ui.update(0.2);
                }
                self.live.ui.pause(tween);
                entry.animated.insert(property, self.live.value(entry.handle, property));
            }
            Edit::Bind(at, property, expression) if self.has(at) => {
                let entry = self.record.entry(at);
                self.live.ui.bind(entry.handle, property, expression).unwrap();
                entry.write(property, Source::Expression(expression));
            }
            Edit::State(at, state, is_on) if self.has(at) => {
                let entry = self.record.entry(at);
                self.live.ui.set_state(entry.handle, state, is_on).unwrap();
                entry.states.remove(state);
                entry.states.extend(is_on.then_some(state));
            }
            Edit::Insert { child, parent, index }
                if self.has(child) && self.has(parent) && !self.record.subtree(child).contains(&parent) =>
            {
                let handle = self.record.unlink(child);
                let parent = self.record.entry(parent);
                let index = parent.children.len().min(index);
                parent.children.insert(index, child);
                self.live.ui.insert(parent.handle, handle, index).unwrap();
            }
            Edit::Remove(at) if self.has(at) => self.live.ui.remove(self.record.unlink(at)).unwrap(),
            Edit::Scroll(at, [x, y]) if self.has(at) => {
                self.live.call(self.record.entries[&at].handle, "scroll_to", &[x.into(), y.into()]);
            }
            Edit::Focus(at) if self.has(at) => {
                self.live.ui.focus(self.record.entries[&at].handle);
            }
            Edit::Hover(point) => {
                let point = point.map(|units| units * self.live.ui.device_scale());
                self.live.ui.pointer_move(Pointer::Mouse, point);
                self.record.pointer = Some(point);
            }
            Edit::Data(ref path, ref value) => self.live.ui.set_data(path.as_str(), value.clone()).unwrap(),
            Edit::InsertRow(index, ref row) if index <= self.rows().len() => {
                self.live.ui.insert_data("rows", index, row.clone()).unwrap();
            }
            Edit::RemoveRow(index) if index < self.rows().len() => {
                self.live.ui.remove_data("rows", index).unwrap();
            }
            Edit::RowField(index, field, ref value) if index < self.rows().len() => {
                self.apply(&Edit::Data(format!("rows[{}].{field}", index + 1), value.clone()));
            }
            Edit::ReverseRows => self.apply(&Edit::Data("rows".into(), Value::list(self.rows().into_iter().rev()))),
            Edit::Theme(theme) => self.live.ui.set_theme(theme).unwrap(),
            Edit::Resize(width) => self.live.ui.resize(width, HEIGHT),
            Edit::Scale(scale) => self.live.ui.set_device_scale(scale),
            Edit::Frame => {
                come_to_rest(&mut self.live);
                // These fill the cached bounds and grids that later edits have to invalidate.
                for point in probes() {
                    self.live.ui.widget_at(point.into());
                }
            }
            _ => {}
        }
    }

    /// Six to a line, so that a large crowd runs far out of a view.
    fn add_crowd(&mut self, parent: usize, first: usize, count: usize) {
        for place in 0..count {
            let at = first + place;
            self.apply(&Edit::Create(at, "Panel"));
            self.apply(&Edit::Set(at, "pos".into(), format!("{} {}", place % 6 * 12, place / 6 * 9).into()));
            self.apply(&Edit::Set(at, "size".into(), "11 8".into()));
            self.apply(&Edit::Set(at, "background".into(), format!("#{:03x}", 0x137 + place * 13).into()));
            self.record.entry(at).is_in_crowd = true;
            self.record.entry(parent).children.push(at);
            self.live.ui.add(self.record.entries[&parent].handle, self.record.entries[&at].handle).unwrap();
        }
    }
}

/// Lets transitions, glides and delays run out, also those that the end of another starts.
pub(super) fn come_to_rest(test: &mut Harness) {
    for seconds in [0.0, 5.0, 5.0, 5.0] {
        test.ui.update(seconds);
    }
}
