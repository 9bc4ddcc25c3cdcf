//! One entry of a component's display list.

use super::{Effect, Gear, Node, Relation};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::fairygui) struct Rect {
    pub start: [f32; 2],
    pub size: [f32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fairygui) enum Kind {
    Image,
    Clip,
    Graph,
    Loader,
    Label,
    RichText,
    Edit,
    List,
    Group,
    /// An instance of the component with this number.
    Instance(usize),
    /// Keeps the place of something that is missing or can't be shown.
    Placeholder,
}

pub(in crate::fairygui) struct Object<'p> {
    pub node: &'p Node,
    pub kind: Kind,
    pub source_id: &'p str,
    pub name: &'p str,
    /// Its widget's id.
    pub id: String,
    /// The id of the `Panel` that is placed in its stead and holds its widget, if it needs one.
    pub holder: Option<String>,
    /// The URL of its `src`.
    pub url: Option<String>,
    pub xy: [f32; 2],
    pub size: [f32; 2],
    /// The size that its widget has when none is written.
    pub natural_size: Option<[f32; 2]>,
    /// By axis, whether its content decides its size.
    pub is_auto: [bool; 2],
    pub pivot: [f32; 2],
    /// Whether `xy` is the place of the pivot, and not of the corner.
    pub is_anchored: bool,
    /// The nearest advanced group that it is in.
    pub group: Option<usize>,
    pub relations: [Vec<Relation>; 2],
    pub gears: Vec<Gear<'p>>,
    /// The items of transitions that have it as their target.
    pub animations: Vec<&'p Node>,
    /// For the bar of a slider or a progress bar, the axis along which the value resizes it.
    pub bar_axis: Option<usize>,
    /// For a loader, whether any URL that it is given is a clip's.
    pub shows_clips: bool,
}

impl Kind {
    pub(super) fn of(node: &Node) -> Option<Self> {
        Some(match node.name.as_str() {
            "image" => Self::Image,
            "movieclip" | "jta" => Self::Clip,
            "graph" => Self::Graph,
            "loader" => Self::Loader,
            "text" | "richtext" | "inputtext" if node.name == "inputtext" || node.is_on("input") => Self::Edit,
            "richtext" => Self::RichText,
            "text" => {
                // Only a `Label` can shrink or end in an ellipsis.
                let has_tags = node.get("text").is_some_and(|text| text.contains('['));
                let must_fit = matches!(node.get("autoSize"), Some("shrink" | "ellipsis"));
                if node.is_on("ubb") && (has_tags || !must_fit) { Self::RichText } else { Self::Label }
            }
            "list" | "tree" => Self::List,
            "group" => Self::Group,
            _ => return None,
        })
    }

    pub(in crate::fairygui) fn is_text(self) -> bool {
        matches!(self, Self::Label | Self::RichText | Self::Edit)
    }
}

impl<'p> Object<'p> {
    pub(in crate::fairygui) fn gear(&self, name: &str) -> Option<&Gear<'p>> {
        self.gears.iter().find(|gear| gear.node.name == name)
    }

    pub(in crate::fairygui) fn animations_of(&self, kind: &str) -> impl Iterator<Item = &'p Node> {
        self.animations.iter().copied().filter(move |item| item.is("type", kind))
    }

    pub(in crate::fairygui) fn is_animated(&self, kind: &str) -> bool {
        self.animations_of(kind).next().is_some()
    }

    /// Whether a gear or a transition moves it.
    pub(in crate::fairygui) fn is_moved(&self) -> bool {
        self.gear("gearXY").is_some() || self.is_animated("XY")
    }

    /// Whether a gear or a transition resizes it.
    pub(in crate::fairygui) fn is_resized(&self) -> bool {
        self.gear("gearSize").is_some() || self.is_animated("Size")
    }

    /// Whether its relations change its size on an axis.
    pub(in crate::fairygui) fn is_stretched(&self, axis: usize) -> bool {
        self.relations[axis].iter().any(|relation| relation.effect != Effect::Moves)
    }

    /// Whether it is ever hidden by what the source says.
    pub(in crate::fairygui) fn can_be_hidden(&self) -> bool {
        self.gear("gearDisplay").is_some() || self.is_animated("Visible") || self.node.is_off("visible")
    }

    /// For a group with a layout, the axis along which it lines its members up.
    pub(in crate::fairygui) fn flow_axis(&self) -> Option<usize> {
        let layout = (self.kind == Kind::Group).then(|| self.node.get("layout")).flatten()?;
        ["hz", "vt"].iter().position(|name| *name == layout)
    }

    /// The id of the widget that has its place and size.
    pub(in crate::fairygui) fn placed_id(&self) -> &str {
        self.holder.as_deref().unwrap_or(&self.id)
    }

    /// The id that the objects which follow it are anchored to.
    pub(in crate::fairygui) fn anchor_id(&self) -> &str {
        if self.bar_axis.is_some() { &self.id } else { self.placed_id() }
    }

    /// The point that stays in place when its size changes, as a fraction of the size.
    pub(in crate::fairygui) fn fixed_point(&self, axis: usize, keeps_pivot: bool) -> f32 {
        let pivot = if keeps_pivot || self.is_anchored { self.pivot[axis] } else { 0.0 };
        let moving = self.relations[axis].iter().filter(|it| it.effect == Effect::Moves && it.own_side > 0.0);
        pivot + moving.map(|relation| relation.own_side - pivot).sum::<f32>()
    }

    /// Its rectangle as it was saved.
    pub(in crate::fairygui) fn rect(&self) -> Rect {
        self.rect_with(self.xy, self.size, true)
    }

    /// Its rectangle once it has been given another position and then another size.
    pub(in crate::fairygui) fn rect_with(&self, xy: [f32; 2], size: [f32; 2], keeps_pivot: bool) -> Rect {
        let start = [0, 1].map(|axis| {
            let corner = xy[axis] - if self.is_anchored { self.pivot[axis] * self.size[axis] } else { 0.0 };
            corner - self.fixed_point(axis, keeps_pivot) * (size[axis] - self.size[axis])
        });
        Rect { start, size }
    }
}
