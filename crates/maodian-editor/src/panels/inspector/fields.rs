//! Which lines the inspector has for a selection.

use maodian::{ELEMENTS, ElementInfo, Kind, PropertyInfo, Storage, Takes, props};
use maodian_document::{Node, NodeId};

use super::Inspector;
use super::details::{self, Detail};
use super::widgets::Widgets;
use crate::context::Context;
use crate::context::handles::Handles;
use crate::edits::styles::type_of;
use crate::model::attributes::is_bound;
use crate::model::fault::Result;
use crate::model::field::Field;

/// The common properties by section, with whether that starts open. Those that none names go under `more`.
const SECTIONS: [(&str, bool, &str); 9] = [
    ("place", true, "pos size width height to left top right bottom"),
    ("look", true, "style background slice slice-tile radius border shadow opacity tint visible"),
    ("text", true, "font font-size color"),
    ("effects", true, "mask mask-by mask-invert effects backdrop blend"),
    ("flow", false, "layout gap padding align justify wrap columns grow clip"),
    ("transform", false, "rotate scale skew pivot translate rotate-x rotate-y perspective backface transition"),
    (
        "limits",
        false,
        "side dock min-size max-size aspect aspect-from keep-on-screen follow snap direction z layer popup",
    ),
    (
        "input",
        false,
        "enabled hit tooltip cursor focusable autofocus tab-index modal draggable drag-data drag-kind accepts",
    ),
    ("more", false, ""),
];
/// A type with more properties than this has the rest in a section that starts closed.
const MOST_OWN: usize = 7;
/// These come first among a type's own.
const LISTED_FIRST: &str = "text title field markup placeholder src items count value min max password multiline row-height \
    column-width select key sort-by where max-length accept read-only selectable max-paragraphs text-align scroll-axes scroll-bars";
/// An emitter's properties that are in view at first. There is more to tune in one than in other widgets.
const OF_PARTICLES: &str = "src emitter playing rate burst life speed angle spread gravity drag particle-size size-curve \
    color-curve colors spin";
/// A shape's are few, since its fill and line come further down.
const OF_SHAPES: &str = "form stroke-cap stroke-join dash";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Line {
    Section {
        name: &'static str,
        title: String,
        is_open: bool,
    },
    Presets,
    Field(Field),
    Detail(Detail),
    /// A button that adds a handler, or with `false` an attribute of any name.
    Add(bool, String),
    /// A script's code.
    Code,
}

pub(super) fn element_info(node: Node<'_>) -> Option<&'static ElementInfo> {
    ELEMENTS.iter().find(|info| info.name == node.name() && info.name != "Tooltip")
}

type Group = (&'static str, bool, Vec<Field>);

fn groups(context: &mut Context, id: NodeId) -> Vec<Group> {
    let model = &mut context.stage.model;
    let names = model.widget(id).map(|widget| (widget, model.ui.parameter_names(widget)));
    let mut parameters = Vec::new();
    for (widget, name) in names.iter().flat_map(|(widget, names)| names.iter().map(|name| (*widget, name))) {
        parameters.push(Field::like(name, &model.ui.value(widget, name.as_str()).unwrap_or_default().to_string()));
    }
    // A component whose root is an instance may pass a parameter on under the same name.
    let mut seen = rustc_hash::FxHashSet::default();
    parameters.retain(|field| seen.insert(field.name.clone()));
    let Some(node) = context.document().node(id) else { return Vec::new() };
    // In a component's own definition, its parameters belong to the instance.
    parameters.retain(|_| context.top() != Some(node));
    let ty = type_of(context, node);
    let element = element_info(node);
    let mut groups = vec![("parameters", true, parameters)];
    if let Some(element) = element {
        let mut own: Vec<_> = element.attributes.iter().map(Field::of).collect();
        let others = node.attributes().filter(|(name, _)| element.takes == Takes::Names && *name != "name");
        own.extend(others.map(|(name, value)| Field { name: name.into(), ..Field::like(name, value) }));
        groups = vec![("element", true, own)];
        if element.takes != Takes::Properties {
            return groups;
        }
    }
    let is_writable = |info: &&PropertyInfo| !info.storage.contains(Storage::READ_ONLY);
    let mut own: Vec<_> = ty.iter().flat_map(|ty| ty.own_properties()).filter(is_writable).map(Field::of).collect();
    let (first, most) = match ty.map(|ty| ty.name()) {
        Some("Particles") => (OF_PARTICLES, OF_PARTICLES.split(' ').count()),
        Some("Shape") => (OF_SHAPES, OF_SHAPES.split(' ').count()),
        _ => (LISTED_FIRST, MOST_OWN),
    };
    own.sort_by_key(|field| first.split(' ').position(|name| name == field.name).unwrap_or(usize::MAX));
    let rest = own.split_off(own.len().min(most));
    groups.extend([("own", true, own), ("own-more", false, rest)]);
    let is_split = ["width", "height"].iter().any(|name| context.attribute(id, name).is_some());
    let is_offered = |field: &Field| match field.name.as_str() {
        "id" => false,
        "size" => !is_split || context.attribute(id, "size").is_some(),
        name => is_split || !["width", "height"].contains(&name),
    };
    let mut common: Vec<_> = props::COMMON.iter().map(|info| Field::of(info)).filter(is_offered).collect();
    for (section, is_open, names) in SECTIONS {
        let take = |name| common.iter().position(|field| field.name == name).map(|at| common.remove(at));
        let fields =
            if names.is_empty() { std::mem::take(&mut common) } else { names.split(' ').filter_map(take).collect() };
        groups.push((section, is_open && (element.is_none() || section != "place"), fields));
    }
    if element.is_none() {
        let mut events: Vec<_> =
            node.attributes().map(|(name, _)| name).filter(|name| name.starts_with("on-")).collect();
        let added = context.peek::<Inspector>().iter().flat_map(|it| &it.added).map(String::as_str).collect::<Vec<_>>();
        events.extend(added.into_iter().chain(["on-click"]).filter(|name| name.starts_with("on-")));
        events.sort_unstable();
        events.dedup();
        groups.insert(7, ("events", true, events.into_iter().map(|name| Field::named(name, Kind::Text)).collect()));
        // An attribute that is both a parameter and a property gives the parameter.
        if let [(_, _, parameters), properties @ ..] = &mut groups[..] {
            for (_, _, fields) in properties {
                fields.retain(|field| parameters.iter().all(|parameter| parameter.name != field.name));
            }
        }
    }
    groups
}

/// What every selected element has. A closed section still shows what is written.
pub(super) fn lines(context: &mut Context) -> Result<Vec<Line>> {
    let search = context.read(Widgets::of(context).inspector_search, "text").trim().to_lowercase();
    let nodes = context.tab.selection.clone();
    let mut seen = Vec::new();
    let mut all = nodes.last().map(|node| groups(context, *node)).unwrap_or_default();
    for node in nodes.iter().rev() {
        let name = context.document().node(*node).map(|node| node.name().to_owned());
        if !seen.contains(&name) && !seen.is_empty() {
            let theirs: Vec<_> = groups(context, *node).into_iter().flat_map(|group| group.2).collect();
            let is_shared = |field: &Field| theirs.iter().any(|it| (&it.name, it.kind) == (&field.name, field.kind));
            for group in &mut all {
                group.2.retain(is_shared);
            }
        }
        seen.push(name);
    }
    let mut lines = Vec::new();
    let Some(node) = context.selected() else { return Ok(Vec::new()) };
    let id = node.id();
    let ty = context.type_term(type_of(context, node).map_or(node.name(), |ty| ty.name()), "").name;
    let element = context.type_term(node.name(), "").name;
    let has_file = node.get("src").is_some();
    let takes = element_info(node).map(|it| it.takes);
    for (name, is_open, mut fields) in all {
        fields.retain(|field| {
            field.name.contains(&search) || context.property_term(&field.name, &field.doc).name.contains(&search)
        });
        if fields.is_empty() {
            continue;
        }
        let is_open = !search.is_empty() || context.settings.get(&format!("section.{name}")).unwrap_or(is_open);
        let subject = if name == "element" { &element } else { &ty };
        let title = context.text_with(&format!("section-{name}"), maodian::Value::map([("name", subject)]));
        lines.push(Line::Section { name, title, is_open });
        let is_whole = is_open && search.is_empty();
        if name == "place" && is_whole && takes.is_none() {
            lines.push(Line::Presets);
        }
        if ["own", "element"].contains(&name) && is_whole {
            lines.extend(details::leading(context, id).map(Line::Detail));
        }
        for mut field in fields {
            let written = || nodes.iter().filter_map(|node| context.written(*node, &field.name));
            if is_open || written().next().is_some() {
                // The controls for colours know the palette's entries.
                let has_colors = matches!(
                    field.kind,
                    Kind::Color | Kind::Colors | Kind::Fill | Kind::Stroke | Kind::Shadow | Kind::Effects
                );
                let is_computed = |value| if has_colors { context.is_computed(value) } else { is_bound(value) };
                field.is_bound = !field.name.starts_with("on-") && written().any(is_computed);
                let detail = details::following(context, id, &field);
                lines.push(Line::Field(field));
                lines.extend(detail.map(Line::Detail));
            }
        }
        lines.extend(match (name, takes) {
            _ if !is_whole => None,
            ("events", _) => Some(Line::Add(true, context.text("add-handler"))),
            (_, Some(Takes::Names)) => Some(Line::Add(false, context.text("add-entry"))),
            (_, Some(Takes::Code)) if !has_file => Some(Line::Code),
            _ => None,
        });
    }
    Ok(lines)
}
