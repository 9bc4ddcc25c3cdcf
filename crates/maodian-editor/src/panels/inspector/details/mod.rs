//! Controls under a field's own row, which take its value apart so that none of its syntax need be typed.

mod columns;
mod entries;
mod particles;
mod sides;
mod tilt;

use maodian::{Kind, WidgetId};
use maodian_document::NodeId;

use super::{Inspector, controls, rows};
use crate::context::Context;
use crate::model::fault::Result;
use crate::model::field::Field;
use crate::model::looks::entries::Entries;
use crate::model::looks::words::words;

/// A block of controls. It holds all that decides which controls there are, so it is built again when that changes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Detail {
    /// Shadows or effects, with the name of each.
    Entries(Field, Vec<String>),
    /// The four corners or sides.
    Sides(Field),
    Dashes(Field),
    /// This many colours.
    Colors(Field, usize),
    SizeCurve(Field),
    Tilt,
    ParticlePresets,
    /// A table, and its columns.
    Columns(NodeId, Vec<NodeId>),
    /// A button that runs a command, with its icon.
    Command(&'static str, &'static str),
}

/// What comes before the properties of an element's own type.
pub(super) fn leading(context: &Context, node: NodeId) -> Option<Detail> {
    let element = context.document().node(node)?;
    let is_alone = context.tab.selection.len() == 1;
    match element.name() {
        "Particles" => Some(Detail::ParticlePresets),
        "Table" if is_alone => {
            let columns = element.children().filter(|child| child.name() == "Column");
            Some(Detail::Columns(node, columns.map(|column| column.id()).collect()))
        }
        "Shape" if is_alone => Some(Detail::Command("pen-edit", "pen-tool")),
        "Track" if is_alone && element.get("path").is_some() => Some(Detail::Command("pen-edit", "pen-tool")),
        _ => None,
    }
}

/// What comes after a field's row.
pub(super) fn following(context: &mut Context, node: NodeId, field: &Field) -> Option<Detail> {
    if field.is_bound {
        return None;
    }
    let is_widget = context.stage.model.widget(node).is_some();
    let field = field.clone();
    match (field.kind, field.name.as_str()) {
        (Kind::Shadow | Kind::Effects, _) => {
            let entries = Entries::parse(&rows::current(context, node, &field), field.kind).all;
            let names: Vec<_> = entries.into_iter().map(|entry| entry.name).collect();
            (!names.is_empty()).then_some(Detail::Entries(field, names))
        }
        (Kind::Radius | Kind::Sides, name) => {
            let is_uneven = context.written(node, name).is_some_and(|value| words(value).len() == 4);
            let is_toggled = context.state::<Inspector>().toggled.contains(&field.name);
            (is_uneven != is_toggled).then_some(Detail::Sides(field))
        }
        (Kind::Colors, _) => {
            let count = words(&rows::current(context, node, &field)).len();
            Some(Detail::Colors(field, count))
        }
        (Kind::Numbers, "size-curve") => Some(Detail::SizeCurve(field)),
        (Kind::Numbers, "dash") => Some(Detail::Dashes(field)),
        (Kind::Angle, "rotate-y") => Some(Detail::Tilt),
        (Kind::Lengths, "translate") if is_widget => Some(Detail::Command("motion-path", "spline")),
        _ => None,
    }
}

/// The icon of the button in a field's row that adds to its controls, or shows them.
pub(super) fn icon(field: &Field) -> Option<&'static str> {
    match field.kind {
        _ if field.is_bound => None,
        Kind::Shadow | Kind::Effects => Some("plus"),
        Kind::Radius | Kind::Sides => Some("scan"),
        _ => None,
    }
}

/// Does what the button with that [`icon`] is for.
pub(super) fn expand(context: &mut Context, field: Field) -> Result {
    if matches!(field.kind, Kind::Shadow | Kind::Effects) {
        return entries::add_entry(context, field);
    }
    let toggled = &mut context.state::<Inspector>().toggled;
    match toggled.iter().position(|name| *name == field.name) {
        Some(at) => drop(toggled.remove(at)),
        None => toggled.push(field.name),
    }
    super::show(context)
}

impl Detail {
    pub(super) fn build(&self, context: &mut Context, root: WidgetId) -> Result {
        match self {
            Self::Entries(field, names) => entries::build(context, root, field, names),
            Self::Sides(field) => sides::build_sides(context, root, field),
            Self::Dashes(field) => sides::build_dashes(context, root, field),
            Self::Colors(field, count) => particles::build_colors(context, root, field, *count),
            Self::SizeCurve(field) => particles::build_size_curve(context, root, field),
            Self::Tilt => tilt::build(context, root),
            Self::ParticlePresets => particles::build_presets(context, root),
            Self::Columns(table, columns) => columns::build(context, root, *table, columns),
            &Self::Command(name, icon) => {
                let line = controls::line(context, root)?;
                let caption = format!("cmd-{name}");
                controls::wide_button(context, line, &format!("run_{name}"), (icon, &caption), move |context| {
                    context.run(name)
                })
            }
        }
    }
}
