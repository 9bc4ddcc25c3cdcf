//! Where the panels are: docked around the canvas, tabbed together, floating or closed.

use std::collections::{BTreeMap, BTreeSet};

use maodian::Axis;
use serde::{Deserialize, Serialize};

/// The groups that the editor starts with. They stay when they are empty, so that a panel can go back to its own.
pub(crate) const HOMES: [&str; 5] = ["left", "lower_left", "right", "bottom", "beside"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    /// As `dock` spells it.
    pub(crate) fn name(self) -> &'static str {
        ["left", "top", "right", "bottom"][self as usize]
    }

    pub(crate) fn axis(self) -> Axis {
        if matches!(self, Self::Left | Self::Right) { Axis::X } else { Axis::Y }
    }

    /// The property that gives the size of a pane on this side.
    pub(crate) fn size_property(self) -> &'static str {
        if self.axis() == Axis::X { "width" } else { "height" }
    }
}

/// A part of the window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Region {
    #[default]
    Canvas,
    Group(String),
    Split(Box<Split>),
}

/// A pane along one side of a region, and the rest of that region. The canvas is never in the pane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Split {
    pub(crate) name: String,
    pub(crate) side: Side,
    /// A length, such as `256` or `46%`.
    pub(crate) size: String,
    pub(crate) pane: Region,
    pub(crate) rest: Region,
}

impl Region {
    fn split(name: &str, side: Side, size: &str, pane: Self, rest: Self) -> Self {
        Self::Split(Box::new(Split { name: name.into(), side, size: size.into(), pane, rest }))
    }

    /// Itself and every region in it.
    pub(crate) fn all(&self) -> Vec<&Self> {
        match self {
            Self::Split(split) => [vec![self], split.pane.all(), split.rest.all()].concat(),
            _ => vec![self],
        }
    }

    /// The panes around the canvas, from the outermost.
    pub(crate) fn outer_splits(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(self.as_split(), |split| split.rest.as_split())
    }

    fn as_split(&self) -> Option<&Split> {
        if let Self::Split(split) = self { Some(split) } else { None }
    }

    fn find(&mut self, is_wanted: &impl Fn(&Self) -> bool) -> Option<&mut Self> {
        if is_wanted(self) {
            return Some(self);
        }
        let Self::Split(split) = self else { return None };
        split.pane.find(is_wanted).or_else(|| split.rest.find(is_wanted))
    }

    /// Takes a group out, and gives its room to its neighbour.
    fn remove(&mut self, group: &Self) {
        let Self::Split(split) = self else { return };
        if split.pane == *group {
            *self = std::mem::take(&mut split.rest);
        } else if split.rest == *group {
            *self = std::mem::take(&mut split.pane);
        } else {
            split.pane.remove(group);
            split.rest.remove(group);
        }
    }
}

/// Panels that share a place as tabs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Group {
    /// Closed panels stay listed, so that they open where they were.
    panels: Vec<String>,
    front: String,
    /// Its left, top, width and height, if it floats.
    pub(crate) floating: Option<[f32; 4]>,
}

/// Where a panel can be put.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    /// In a group, before one of its panels or else after them all.
    Tab { group: String, before: Option<String> },
    /// Along one side of a region, with a length for its size.
    Beside { region: Region, side: Side, size: String },
    /// In a window of its own, with this left, top, width and height.
    Floating([f32; 4]),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrangement {
    pub(crate) root: Region,
    pub(crate) groups: BTreeMap<String, Group>,
    closed: BTreeSet<String>,
    /// How many groups the user has made, which numbers the next.
    groups_made: u32,
    /// The panels that this editor has. A stored arrangement may name others.
    #[serde(skip)]
    installed: BTreeSet<String>,
}

impl Default for Arrangement {
    fn default() -> Self {
        let docked = |name: &str, side, size, rest| Region::split(name, side, size, Region::Group(name.into()), rest);
        let middle = docked("bottom", Side::Bottom, "216", docked("beside", Side::Right, "46%", Region::Canvas));
        let left = docked("lower_left", Side::Bottom, "46%", Region::Group("left".into()));
        Self {
            root: Region::split("left", Side::Left, "256", left, docked("right", Side::Right, "300", middle)),
            groups: HOMES.map(|name| (name.to_owned(), Group::default())).into(),
            closed: BTreeSet::new(),
            groups_made: 0,
            installed: BTreeSet::new(),
        }
    }
}

impl Arrangement {
    /// Reads what [`to_text`](Self::to_text) wrote; `None` if it is damaged.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(Self::is_sound)
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Whether the canvas, each group and each panel have exactly one place.
    fn is_sound(&self) -> bool {
        let mut leaves = self.root.all();
        leaves.retain(|region| region.as_split().is_none());
        let docked: Vec<_> = self.groups.iter().filter(|(_, group)| group.floating.is_none()).collect();
        let panels: Vec<_> = self.groups.values().flat_map(|group| &group.panels).collect();
        leaves.pop() == Some(&Region::Canvas)
            && leaves.len() == docked.len()
            && docked.iter().all(|(name, _)| leaves.contains(&&Region::Group((*name).clone())))
            && HOMES.iter().all(|home| self.groups.contains_key(*home))
            && panels.iter().collect::<BTreeSet<_>>().len() == panels.len()
    }

    /// Adds a panel, which goes to the group `home` unless it has a place already.
    pub(crate) fn install(&mut self, panel: &str, home: &str, starts_open: bool) {
        self.installed.insert(panel.into());
        if self.group_of(panel).is_none() {
            self.groups.entry(home.into()).or_default().panels.push(panel.into());
            self.closed.extend((!starts_open).then(|| panel.to_owned()));
        }
    }

    pub(crate) fn group_of(&self, panel: &str) -> Option<&str> {
        self.groups.iter().find(|(_, group)| group.panels.iter().any(|it| it == panel)).map(|(name, _)| name.as_str())
    }

    pub(crate) fn is_open(&self, panel: &str) -> bool {
        self.installed.contains(panel) && !self.closed.contains(panel)
    }

    pub(crate) fn is_floating(&self, panel: &str) -> bool {
        self.group_of(panel).is_some_and(|group| self.groups[group].floating.is_some())
    }

    /// A group's open panels, in the order of their tabs.
    pub(crate) fn tabs(&self, group: &str) -> Vec<&str> {
        let panels = self.groups.get(group).into_iter().flat_map(|group| &group.panels);
        panels.map(String::as_str).filter(|panel| self.is_open(panel)).collect()
    }

    /// The panel that a group shows.
    pub(crate) fn front(&self, group: &str) -> Option<&str> {
        let tabs = self.tabs(group);
        let chosen = &self.groups.get(group)?.front;
        tabs.iter().find(|panel| **panel == chosen).or(tabs.first()).copied()
    }

    /// Whether a region holds the canvas or an open panel.
    pub(crate) fn takes_room(&self, region: &Region) -> bool {
        match region {
            Region::Canvas => true,
            Region::Group(name) => !self.tabs(name).is_empty(),
            Region::Split(split) => self.takes_room(&split.pane) || self.takes_room(&split.rest),
        }
    }

    /// The side of the canvas that a docked group is on.
    pub(crate) fn side_of(&self, group: &str) -> Option<Side> {
        let group = Region::Group(group.into());
        self.root.outer_splits().find(|split| split.pane.all().contains(&&group)).map(|split| split.side)
    }

    /// Opens a panel, in front of its group.
    pub(crate) fn show(&mut self, panel: &str) {
        self.closed.remove(panel);
        if let Some(group) = self.groups.values_mut().find(|group| group.panels.iter().any(|it| it == panel)) {
            group.front = panel.into();
        }
    }

    pub(crate) fn close(&mut self, panel: &str) {
        self.closed.insert(panel.into());
    }

    pub(crate) fn resize(&mut self, name: &str, size: String) {
        let is_it = |region: &Region| region.as_split().is_some_and(|split| split.name == name);
        if let Some(Region::Split(split)) = self.root.find(&is_it) {
            split.size = size;
        }
    }

    /// Moves a panel, and shows it.
    pub(crate) fn put(&mut self, panel: &str, place: Place) {
        let (name, before) = match place {
            Place::Tab { before, .. } if before.as_deref() == Some(panel) => return,
            Place::Tab { group, before } => (group, before),
            Place::Floating(rect) => (self.new_group(Some(rect)), None),
            Place::Beside { region, side, size } => {
                let name = self.new_group(None);
                let Some(found) = self.root.find(&|other| *other == region) else { return };
                *found = Region::split(&name, side, &size, Region::Group(name.clone()), region);
                (name, None)
            }
        };
        for group in self.groups.values_mut() {
            group.panels.retain(|other| other != panel);
        }
        let panels = &mut self.groups.entry(name).or_default().panels;
        let position = panels.iter().position(|other| Some(other) == before.as_ref());
        panels.insert(position.unwrap_or(panels.len()), panel.into());
        self.show(panel);
        let is_abandoned =
            |name: &String, group: &mut Group| group.panels.is_empty() && !HOMES.contains(&name.as_str());
        for (name, _) in self.groups.extract_if(.., is_abandoned) {
            self.root.remove(&Region::Group(name));
        }
    }

    fn new_group(&mut self, floating: Option<[f32; 4]>) -> String {
        self.groups_made += 1;
        let name = format!("group{}", self.groups_made);
        self.groups.insert(name.clone(), Group { floating, ..Group::default() });
        name
    }
}
