//! Builds a trial's state from nothing, and compares the two.

use std::collections::BTreeMap;

use maodian_core::{Pointer, WidgetId};
use maodian_testing::{Canvas, Harness, save_png};

use super::record::{Record, Source};
use super::trial::{Trial, come_to_rest, create, probes, stage};

pub(super) struct Fresh {
    pub test: Harness,
    /// The widget of each number in the record.
    pub handles: BTreeMap<usize, WidgetId>,
    /// How many widgets its first frame painted, and how many of the record's were shown then.
    pub painted_and_shown: [usize; 2],
}

impl Fresh {
    pub(super) fn of(trial: &mut Trial) -> Self {
        let live = &trial.live.ui;
        let mut test = stage(live.window_size()[0], live.device_scale());
        test.ui.set_theme(live.theme()).unwrap();
        for path in ["rows", "flag", "number"] {
            test.ui.set_data(path, live.data(path)).unwrap();
        }
        let mut fresh = Self { handles: [(0, test.ui.root())].into(), test, painted_and_shown: [0; 2] };
        fresh.build_children(&trial.record, 0);
        fresh.test.ui.update(0.0);
        let shown = fresh.handles.values().filter(|widget| fresh.test.is_shown(**widget)).count();
        fresh.painted_and_shown = [fresh.test.stats().painted, shown];
        fresh.copy_what_the_player_did(trial);
        fresh
    }

    fn build_children(&mut self, record: &Record, parent: usize) {
        for child in &record.entries[&parent].children {
            let entry = &record.entries[child];
            let widget = create(&mut self.test, entry.type_name);
            for (property, source) in &entry.properties {
                match source {
                    Source::Value(value) => self.test.set(widget, property, value.clone()),
                    Source::Expression(expression) => self.test.ui.bind(widget, property, expression).unwrap(),
                }
            }
            for (property, value) in &entry.animated {
                self.test.ui.set_animated(widget, *property, value.clone()).unwrap();
            }
            for state in &entry.states {
                self.test.ui.set_state(widget, state, true).unwrap();
            }
            self.test.ui.add(self.handles[&parent], widget).unwrap();
            self.handles.insert(*child, widget);
            self.build_children(record, *child);
        }
    }

    /// The focus and the scroll offsets rightly depend on what went before, so they are taken as they are.
    fn copy_what_the_player_did(&mut self, trial: &mut Trial) {
        come_to_rest(&mut self.test);
        self.test.ui.clear_focus();
        for (at, widget) in &self.handles {
            if trial.live.ui.focused() == Some(trial.record.entries[at].handle) {
                self.test.ui.focus(*widget);
            }
        }
        come_to_rest(&mut self.test);
        for (at, widget) in &self.handles {
            if trial.scrolls(*at) {
                for offset in ["scroll-x", "scroll-y"] {
                    self.test.set(*widget, offset, trial.live.value(trial.record.entries[at].handle, offset));
                }
            }
        }
        if let Some(point) = trial.record.pointer {
            self.test.ui.pointer_move(Pointer::Mouse, point);
        }
        come_to_rest(&mut self.test);
    }

    /// Whether the state rightly depends on what went before, and so can't be compared: a cycle of anchors may be cut
    /// at another place, and a tooltip stays on the side that was chosen when it appeared.
    pub(super) fn depends_on_history(&mut self, trial: &mut Trial) -> bool {
        if self.test.diagnostics().to_string().contains("cycle") {
            return true;
        }
        let tooltip_side = |test: &mut Harness| test.ui.tooltip().map(|tooltip| test.value(tooltip, "side"));
        tooltip_side(&mut trial.live).zip(tooltip_side(&mut self.test)).is_some_and(|(live, fresh)| live != fresh)
    }

    /// Describes the first difference in rectangles, hits or pixels.
    pub(super) fn compare(&mut self, trial: &mut Trial) -> Result<(), String> {
        for (at, widget) in &self.handles {
            let rect_in = |test: &mut Harness, widget: WidgetId| test.is_shown(widget).then(|| test.rect(widget));
            let found = rect_in(&mut trial.live, trial.record.entries[at].handle);
            let expected = rect_in(&mut self.test, *widget);
            let is_near = |(a, b): ([f32; 4], [f32; 4])| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.01);
            if !found.zip(expected).map_or(found == expected, is_near) {
                return Err(format!("w{at} is at {found:?}, not {expected:?}"));
            }
        }
        for point in probes() {
            let [found, expected] = [&mut trial.live, &mut self.test].map(|test| describe_hit(test, point));
            if found != expected {
                return Err(format!("{point:?} hits {found:?}, not {expected:?}"));
            }
        }
        compare_pixels(&trial.live.render(), &self.test.render())
    }
}

/// Rows have no id of their own, so a hit is also told by its type and place.
fn describe_hit(test: &mut Harness, point: [f32; 2]) -> Option<String> {
    let hit = test.ui.widget_at(point.into())?;
    let [x, y, ..] = test.rect(hit).map(|units| (units + 0.01).floor());
    let id = test.value(hit, "id");
    Some(format!("{} {id:?} at {x}, {y}", test.ui.type_name(hit)?))
}

/// Moving vertices rounds differently from making them anew, which may tip a pixel or two on a slanted edge.
fn compare_pixels(found: &Canvas, expected: &Canvas) -> Result<(), String> {
    let pairs = found.pixels.chunks(4).zip(expected.pixels.chunks(4)).enumerate();
    let wrong: Vec<_> =
        pairs.filter(|(_, (a, b))| a != b && a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).collect();
    let Some((at, colors)) = wrong.get(2) else { return Ok(()) };
    let (x, y) = (*at as u32 % found.width, *at as u32 / found.width);
    let folder = env!("CARGO_TARGET_TMPDIR");
    save_png(found, format!("{folder}/edited.png"));
    save_png(expected, format!("{folder}/fresh.png"));
    Err(format!("{} pixels differ, as at {x}, {y}: {colors:?}; see edited.png and fresh.png in {folder}", wrong.len()))
}
