//! The tree, and the chosen widget's properties, as data for the panel.

use std::hash::{DefaultHasher, Hash, Hasher};

use maodian_core::{Affects, Axis, Kind, Origin, Place, PropertyInfo, Storage, Target, Ui, Value, WidgetId, props};

/// Data has a nesting limit, so deeper widgets are left out of the tree.
const MAX_DEPTH: usize = 48;
const MAX_VALUE_CHARS: usize = 300;

pub(super) fn title(ui: &Ui, widget: WidgetId) -> String {
    format!("{} {}", ui.type_name(widget).unwrap_or_default(), ui.get(widget, props::ID)).trim_end().to_owned()
}

/// A hash of all that the tree's items show, to tell when they must be built again.
pub(super) fn tree_hash(ui: &Ui) -> u64 {
    let mut hasher = DefaultHasher::new();
    for widget in ui.descendants(ui.root()) {
        (widget, ui.parent(widget), ui.is_shown(widget), ui.get(widget, props::ID)).hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn tree_items(ui: &Ui) -> Value {
    items_below(ui, ui.root(), 0)
}

fn items_below(ui: &Ui, parent: WidgetId, depth: usize) -> Value {
    let item = |widget: WidgetId| {
        Value::map([
            ("key", Value::Int(widget.to_bits().cast_signed())),
            ("type", ui.type_name(widget).into()),
            ("id", Value::Text(ui.get(widget, props::ID))),
            ("shown", ui.is_shown(widget).into()),
            ("children", (depth < MAX_DEPTH).then(|| items_below(ui, widget, depth + 1)).into()),
        ])
    };
    Value::list(ui.children(parent).map(item))
}

fn line_of(place: &Place) -> String {
    format!("{}:{}", place.source.path(), place.line())
}

/// Where a value comes from: a short form for its row, and a full one for its tooltip.
fn origin_text(ui: &Ui, origin: &Origin) -> (String, String) {
    let both = |text: &str| (text.to_owned(), text.to_owned());
    match origin {
        Origin::Inherited(from) => ("inherited".into(), format!("inherited from {}", title(ui, *from))),
        Origin::Theme(place) => ("theme".into(), format!("the theme, at {}", line_of(place))),
        Origin::Style(name, place) => (format!("style {name}"), format!("the style {name}, at {}", line_of(place))),
        Origin::Binding(text) => both(text),
        Origin::Own => (String::new(), "its attribute, or a write".into()),
        Origin::When => both("When"),
        Origin::Animation => both("animation"),
        _ => both("default"),
    }
}

/// A value as layouts usually write it. An anchor's place is given by its name, such as `left`.
fn format_value(info: &PropertyInfo, value: &Value) -> String {
    let (Kind::Edge(axis, is_end), Value::Edge(edge)) = (info.kind, value) else { return value.to_string() };
    let names = if axis == Axis::X { ["left", "center", "right"] } else { ["top", "center", "bottom"] };
    let Some(place) = [0.0, 0.5, 1.0].iter().position(|it| *it == edge.place.fraction) else {
        return value.to_string();
    };
    let offset = if edge.place.units == 0.0 { String::new() } else { format!("{:+}", edge.place.units) };
    match &edge.target {
        Target::Parent if place == 2 * usize::from(is_end) => edge.place.units.to_string(),
        target => format!("{}.{}{offset}", target.name(), names[place]),
    }
}

/// A property's row and its sort order: anchors and sizes come first, and then what the widget itself sets.
fn row(ui: &mut Ui, widget: WidgetId, info: &PropertyInfo, with_defaults: bool) -> Option<(u8, Value)> {
    let origin = ui.origin(widget, info.key)?;
    let is_computed = info.storage.contains(Storage::COMPUTED);
    let value = ui.value(widget, info.key).ok()?;
    let is_secret = info.name == "text" && ui.value(widget, "password").is_ok_and(|it| it.is_truthy());
    let value: String =
        if is_secret { "•••".into() } else { format_value(info, &value).chars().take(MAX_VALUE_CHARS).collect() };
    let is_default = matches!(origin, Origin::Default)
        && (!is_computed || ["", "nil", "{}", &info.default].contains(&value.as_str()));
    let places = info.affects.contains(Affects::PLACE) && !is_default;
    let rank = match origin {
        _ if is_default && !with_defaults => return None,
        _ if is_default => 3,
        _ if places => 0,
        Origin::Theme(_) | Origin::Inherited(_) => 2,
        _ => 1,
    };
    let (short, full) = if is_computed && matches!(origin, Origin::Default) {
        (String::new(), "its present state".into())
    } else {
        origin_text(ui, &origin)
    };
    let tip = format!("{value}\nFrom: {full}");
    let texts = [("name", info.name.to_string()), ("value", value.replace('\n', " ")), ("origin", short), ("tip", tip)];
    Some((
        rank,
        Value::map(texts.map(|(name, text)| (name, Value::from(text))).into_iter().chain([("places", places.into())])),
    ))
}

pub(super) fn details(ui: &mut Ui, widget: WidgetId, with_defaults: bool) -> Option<Value> {
    let infos: Vec<_> = ui
        .widget_type_of(widget)?
        .all_properties()
        .filter(|it| it.key != props::ID && it.key != props::SIZE)
        .cloned()
        .collect();
    let mut rows: Vec<_> = infos.iter().filter_map(|info| row(ui, widget, info, with_defaults)).collect();
    for name in ui.parameter_names(widget) {
        let value = ui.value(widget, name.as_str()).unwrap_or_default().to_string();
        rows.push((1, Value::map([("name", name.as_str()), ("value", &value), ("origin", "parameter")])));
    }
    rows.sort_by_key(|(rank, _)| *rank);
    let rect = ui.rect(widget)?;
    let [x, y, width, height] =
        [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y].map(|it| (it * 100.0).round() / 100.0);
    Some(Value::map([
        ("title", title(ui, widget).into()),
        ("source", ui.place_of(widget).map_or_else(|| "Made by a script or the game".into(), line_of).into()),
        ("rect", format!("{width} × {height} at {x}, {y}").into()),
        ("rows", Value::list(rows.into_iter().map(|(_, row)| row))),
    ]))
}
