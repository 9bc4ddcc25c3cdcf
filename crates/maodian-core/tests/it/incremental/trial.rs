//! A UI that is edited, beside a plain record of what it should hold.

use std::collections::BTreeMap;

use maodian_core::{Value, WidgetId, WidgetType};
use maodian_testing::{Canvas, Harness};

use super::edits::Edit;

const HEIGHT: u32 = 120;

struct Entry {
    type_name: &'static str,
    /// In the order of their last writes, since `size` and `width` overlap.
    values: Vec<(&'static str, Value)>,
    children: Vec<usize>,
    handle: WidgetId,
}

pub(super) struct Trial {
    live: Harness,
    entries: BTreeMap<usize, Entry>,
}

fn stage(width: u32, scale: f32) -> Harness {
    let mut test = crate::stage(width, HEIGHT, scale);
    test.allow_diagnostics().image("a.png", [12, 12], |x, y| [x as u8 * 20, y as u8 * 20, 90, 255]);
    test.image("b.png", [20, 8], |x, _| [0, x as u8 * 6, 0, 128]);
    test
}

impl Trial {
    pub(super) fn new() -> Self {
        let live = stage(160, 1.0);
        let screen = Entry { type_name: "", values: Vec::new(), children: Vec::new(), handle: live.ui.root() };
        Self { live, entries: [(0, screen)].into() }
    }

    pub(super) fn subtree(&self, root: usize) -> Vec<usize> {
        [root].into_iter().chain(self.entries[&root].children.iter().flat_map(|child| self.subtree(*child))).collect()
    }

    pub(super) fn type_of(&self, at: usize) -> &WidgetType {
        self.live.ui.widget_type_of(self.entries[&at].handle).unwrap()
    }

    /// An edit that no longer makes sense, since others were left out, does nothing.
    pub(super) fn apply(&mut self, edit: &Edit) {
        let has = |at| self.entries.get(at).is_some_and(|entry| self.live.ui.is_alive(entry.handle));
        match edit {
            &Edit::Create(at, type_name) => {
                let handle = self.live.ui.create(type_name).unwrap();
                self.entries.insert(at, Entry { type_name, values: Vec::new(), children: Vec::new(), handle });
                self.apply(&Edit::Set(at, "id", format!("w{at}").into()));
            }
            Edit::Set(at, name, value) if has(at) => {
                let entry = self.entries.get_mut(at).unwrap();
                self.live.set(entry.handle, name, value.clone());
                entry.values.retain(|(known, _)| known != name);
                entry.values.push((name, value.clone()));
            }
            Edit::Insert { child, parent, index }
                if has(child) && has(parent) && !self.subtree(*child).contains(parent) =>
            {
                let handle = self.unlink(*child);
                let parent = self.entries.get_mut(parent).unwrap();
                let index = parent.children.len().min(*index);
                parent.children.insert(index, *child);
                self.live.ui.insert(parent.handle, handle, index).unwrap();
            }
            Edit::Remove(at) if has(at) => {
                let handle = self.unlink(*at);
                self.live.ui.remove(handle).unwrap();
            }
            Edit::Resize(width) => self.live.ui.resize(*width, HEIGHT),
            Edit::Scale(scale) => self.live.ui.set_device_scale(*scale),
            Edit::Frame => {
                self.live.ui.update(0.0);
                self.live.ui.widget_at([20.0, 20.0].into());
            }
            _ => {}
        }
    }

    fn unlink(&mut self, at: usize) -> WidgetId {
        self.entries.values_mut().for_each(|entry| entry.children.retain(|child| *child != at));
        self.entries[&at].handle
    }

    fn build(&self, fresh: &mut Harness, parent: WidgetId, at: usize) {
        for child in &self.entries[&at].children {
            let widget = fresh.ui.create(self.entries[child].type_name).unwrap();
            self.entries[child].values.iter().for_each(|(name, value)| fresh.set(widget, name, value.clone()));
            fresh.ui.add(parent, widget).unwrap();
            self.build(fresh, widget, *child);
        }
    }

    /// Gives whether there was anything to compare: where a cycle is cut may depend on its history.
    pub(super) fn compare(&mut self) -> Result<bool, String> {
        let mut fresh = stage(self.live.ui.window_size()[0], self.live.ui.device_scale());
        let root = fresh.ui.root();
        self.build(&mut fresh, root, 0);
        let pictures = [self.live.render(), fresh.render()];
        if fresh.diagnostics().to_string().contains("cycle") {
            return Ok(false);
        }
        for at in self.subtree(0).into_iter().skip(1) {
            let id = format!("w{at}");
            let [found, expected] = [&mut self.live, &mut fresh].map(|test| test.is_shown(&id).then(|| test.rect(&id)));
            let is_near = |(a, b): ([f32; 4], [f32; 4])| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.01);
            if !found.zip(expected).map_or(found == expected, is_near) {
                return Err(format!("{id} is at {found:?}, not {expected:?}"));
            }
        }
        for point in (0..16).map(|at| [(at * 23 % 80) as f32 + 0.37, (at * 37 % 60) as f32 + 0.41]) {
            let hit_in = |test: &mut Harness| test.ui.widget_at(point.into()).map(|hit| test.string(hit, "id"));
            let [found, expected] = [&mut self.live, &mut fresh].map(hit_in);
            if found != expected {
                return Err(format!("{point:?} hits {found:?}, not {expected:?}"));
            }
        }
        difference(&pictures).map_or(Ok(true), Err)
    }
}

/// Moving vertices rounds differently from making them anew, which may tip a pixel on a slanted edge.
fn difference([found, expected]: &[Canvas; 2]) -> Option<String> {
    let pairs = found.pixels.chunks(4).zip(expected.pixels.chunks(4)).enumerate();
    let wrong: Vec<_> =
        pairs.filter(|(_, (a, b))| a != b && a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).collect();
    let (at, colors) = wrong.get(2)?;
    Some(format!(
        "{} pixels differ, as at {}, {}: {colors:?}",
        wrong.len(),
        *at as u32 % found.width,
        *at as u32 / found.width
    ))
}
