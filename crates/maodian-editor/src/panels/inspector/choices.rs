//! What can be picked for a field: images, fonts, styles, targets, names to bind to.

use maodian::files::{extension, resolve};
use maodian::{Easing, Kind, Target, Value};
use maodian_document::NodeId;

use super::{fonts, masks};
use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::attributes::is_image;
use crate::model::display::icon_of;
use crate::model::fault::{Fault, Result};
use crate::model::field::Field;

const THEME_STYLES: [&str; 4] = ["primary", "danger", "ghost", "switch"];

pub(super) fn takes_file(field: &Field, path: &str) -> bool {
    match field.kind {
        Kind::Image | Kind::Icon | Kind::Fill => is_image(path),
        Kind::Font => fonts::EXTENSIONS.contains(&extension(path).as_str()),
        _ => false,
    }
}

/// An image's path from the root, if it exists. A value that is not written here is from the root already.
pub(super) fn from_root(context: &Context, node: NodeId, name: &str, value: &str) -> Option<String> {
    let is_own = context.written(node, name) == Some(value);
    resolve(if is_own { &context.tab.path } else { "" }, value).ok().filter(|path| context.has_asset(path))
}

/// The icon of a field's button for picking, if it has one.
pub(super) fn icon(field: &Field) -> Option<&'static str> {
    match field.kind {
        Kind::Image | Kind::Icon | Kind::Fill => Some("image"),
        Kind::Font => Some("a-large-small"),
        Kind::Edge(..) | Kind::Target => Some("crosshair"),
        Kind::Easing | Kind::Pivot => Some("chevron-down"),
        Kind::Names if field.name == "style" => Some("palette"),
        _ => None,
    }
}

pub(super) fn pick(context: &mut Context, field: Field) -> Result {
    let name = field.name;
    let plain = |name: &str| Choice::new(name, name);
    let (hint, choices): (_, Vec<_>) = match field.kind {
        Kind::Target if name == "mask-by" => return masks::pick(context),
        Kind::Edge(..) | Kind::Target => return pick_target(context, name),
        Kind::Easing => ("pick-value", Easing::NAMES.iter().copied().map(plain).collect()),
        Kind::Pivot => {
            let Kind::Keyword(sides) = maodian::Side::KIND else { return Ok(()) };
            let choices = sides.iter().map(|side| Choice::new(*side, context.keyword_name("side", side))).collect();
            return context.pick_or_type("pick-value", choices, move |context, value| set_pivot(context, &name, value));
        }
        Kind::Names => {
            let mut names: Vec<_> = context.styles().into_iter().map(|style| style.name).collect();
            names.extend(THEME_STYLES.map(str::to_owned));
            ("pick-style", names.iter().map(|name| plain(name).icon("palette")).collect())
        }
        Kind::Font => return fonts::pick(context, name),
        _ => return context.pick_image("pick-image", move |context, path| context.set_file(&name, path)),
    };
    context.pick_or_type(hint, choices, move |context, value| context.set_attribute(&name, Some(value)))
}

/// Sets a point of the selected elements. A widget whose own pivot it is stays where it is.
fn set_pivot(context: &mut Context, name: &str, value: &str) -> Result {
    context.edit("step-property", |context| {
        let widgets = if name == "pivot" { context.selected_widgets() } else { Vec::new() };
        let rects = context.rects(&widgets);
        context.set_attribute(name, Some(value))?;
        context.place(&rects, [true; 2])
    })
}

/// Picks what an anchor is attached to. The widget stays where it is.
fn pick_target(context: &mut Context, name: String) -> Result {
    let own = context.selected().ok_or(Fault::refused("misplaced"))?;
    let model = &context.stage.model;
    let mut choices: Vec<_> =
        ["parent", "screen", "safe", "keyboard", "pointer"].map(|it| Choice::new(it, it).icon("frame")).into();
    let others = context.document().nodes().filter(|node| !own.contains(*node) && model.widget(node.id()).is_some());
    choices.extend(
        others.filter_map(|it| {
            Some(Choice::new(it.get("id")?, it.get("id")?).detail(it.name()).icon(icon_of(it.name())))
        }),
    );
    context.pick("pick-target", choices, move |context, picked| {
        let widgets = context.selected_widgets();
        match Target::parse(picked)
            .filter(|_| !widgets.is_empty() && ["to", "left", "top", "right", "bottom"].contains(&&*name))
        {
            Some(target) => context.edit("step-anchor", |context| {
                widgets.into_iter().try_for_each(|node| context.retarget(node, &name, target.clone()))
            }),
            None => context.set_attribute(&name, Some(picked)),
        }
    })
}

/// What an expression in an element can name: parameters, the row's item, data and messages.
pub(super) fn names_in_scope(context: &Context, node: NodeId) -> Vec<Choice> {
    fn add(path: String, value: &Value, choices: &mut Vec<Choice>) {
        if !path.is_empty() {
            let detail = if value.is_table() { value.describe().into() } else { value.to_string() };
            choices.push(Choice::new(&path, &path).detail(detail).icon("braces"));
        }
        if matches!(value, Value::Map(_) | Value::Table(_)) {
            for (key, inner) in value.entries() {
                let key = key.to_string();
                let dot = if path.is_empty() || key.starts_with('[') { "" } else { "." };
                add(format!("{path}{dot}{key}"), inner, choices);
            }
        }
    }
    let model = &context.stage.model;
    let mut choices = Vec::new();
    if let Some(scope) = model.widget(node).and_then(|widget| model.ui.scope_of(widget)) {
        for (name, named) in model.ui.names(&scope).iter().filter_map(|name| Some((name, model.ui.name(&scope, name)?)))
        {
            add(name.to_string(), model.ui.named_value(&named), &mut choices);
        }
    }
    add(String::new(), &model.ui.data(""), &mut choices);
    choices.extend(
        model
            .ui
            .message_names()
            .iter()
            .map(|name| Choice::new(format!("@{name}"), format!("@{name}")).icon("languages")),
    );
    choices
}
