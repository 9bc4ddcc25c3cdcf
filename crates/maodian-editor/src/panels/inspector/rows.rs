//! A line's widgets, and the values that they show.

use maodian::{Color, Kind, Origin, Value, WidgetId};
use maodian_document::NodeId;

use super::fields::Line;
use super::widgets::Widgets;
use super::{Inspector, choices, colors, controls, details, input, numbers, pairs, typing};
use crate::context::Context;
use crate::context::handles::Handles;
use crate::model::attributes::{is_image, number};
use crate::model::fault::Result;
use crate::model::field::Field;

#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: Line,
    pub(super) root: WidgetId,
    /// One control, or a field for each of a pair's numbers.
    pub(super) inputs: Vec<WidgetId>,
    /// What each text field was last given, to tell whether it has been edited.
    pub(super) shown: Vec<String>,
    /// The dot and the caption.
    labels: Vec<WidgetId>,
    swatch: Option<WidgetId>,
}

impl Row {
    pub(super) fn field(&self) -> Option<&Field> {
        if let Line::Field(field) = &self.line { Some(field) } else { None }
    }

    pub(super) fn build(context: &mut Context, list: WidgetId, line: Line) -> Result<Self> {
        let root = match &line {
            Line::Presets => Widgets::of(context).presets,
            Line::Section { name, title, is_open } => {
                let id = format!("section_{}", name.replace('-', "_"));
                context.make(
                    list,
                    "Section",
                    &[("id", id.into()), ("caption", title.into()), ("open", (*is_open).into())],
                )?
            }
            Line::Detail(_) => context.make(list, "Panel", &[("style", "detail".into())])?,
            _ => context.make(list, "Panel", &[("style", "property".into())])?,
        };
        let mut row =
            Self { line: line.clone(), root, inputs: Vec::new(), shown: Vec::new(), labels: Vec::new(), swatch: None };
        match line {
            Line::Field(field) => row.add_controls(context, &field)?,
            Line::Detail(detail) => detail.build(context, root)?,
            Line::Add(_, text) => {
                context.make(root, "Panel", &[("width", 96.into())])?;
                context.make(
                    root,
                    "Button",
                    &[("id", "add_entry".into()), ("text", text.into()), ("style", "small".into())],
                )?;
            }
            Line::Code => {
                context.ui.set(root, "height", 360)?;
                let properties = [
                    ("id", "prop_code".into()),
                    ("style", "code input".into()),
                    ("height", 352.into()),
                    ("undo", true.into()),
                ];
                row.inputs.push(context.make(root, "Edit", &properties)?);
            }
            _ => {}
        }
        for input in
            row.inputs.iter().copied().filter(|input| context.ui.type_name(*input) == Some("Edit")).collect::<Vec<_>>()
        {
            context.on(input, "blur", move |context, _| input::commit(context, input))?;
        }
        row.shown.resize(row.inputs.len(), String::new());
        Ok(row)
    }

    fn add_controls(&mut self, context: &mut Context, field: &Field) -> Result {
        let root = self.root;
        let id = |role: &str| ("id", Value::from(format!("{role}_{}", field.name.replace(['-', '.'], "_"))));
        let style = |name: &str| ("style", Value::from(name));
        let kind = if field.is_bound { Kind::Text } else { field.kind };
        let cursor = ("cursor", numbers::can_scrub(kind).then_some("resize-ew").into());
        let caption = context.property_term(&field.name, &field.doc).name;
        self.labels.push(context.make(root, "Panel", &[style("origin")])?);
        self.labels.push(context.make(
            root,
            "Label",
            &[id("name"), style("caption"), ("text", caption.into()), cursor],
        )?);
        if colors::has_swatch(field) {
            self.swatch = Some(context.make(root, "Panel", &[id("swatch"), style("swatch")])?);
        }
        match kind {
            Kind::Bool => {
                self.inputs.push(context.make(root, "CheckBox", &[id("prop")])?);
                context.make(root, "Panel", &[style("input")])?;
            }
            Kind::Keyword(names) => {
                let items = ("items", context.keyword_items(&field.name, names));
                self.inputs.push(context.make(root, "Dropdown", &[id("prop"), style("input"), items])?);
            }
            _ if let Some(prefixes) = pairs::prefixes(field) => {
                for (role, prefix) in ["prop", "second"].into_iter().zip(prefixes) {
                    let is_wide = prefixes[0] == "least";
                    let input =
                        context.make(root, "Edit", &[id(role), style(if is_wide { "part range" } else { "part" })])?;
                    let look = style(if is_wide { "prefix range-prefix" } else { "prefix" });
                    let prefix = context.text(&format!("number-{prefix}"));
                    context.make(input, "Label", &[id(&format!("drag_{role}")), look, ("text", prefix.into())])?;
                    self.inputs.push(input);
                }
            }
            _ => {
                let input = context.make(root, "Edit", &[id("prop"), style("input")])?;
                context.ui.set_state(input, "bound", field.is_bound)?;
                self.inputs.push(input);
            }
        }
        if let Some(glyph) = details::icon(field) {
            let hint = context.text(&format!("expand-{glyph}"));
            context.make(
                root,
                "Tool",
                &[id("expand"), style("mini"), ("glyph", glyph.into()), ("tooltip", hint.into())],
            )?;
        }
        if let Some(glyph) = choices::icon(field) {
            context.make(root, "Tool", &[id("pick"), style("mini"), ("glyph", glyph.into())])?;
        }
        context.make(
            root,
            "Tool",
            &[id("more"), style("mini"), ("glyph", "ellipsis-vertical".into()), ("width", 16.into())],
        )?;
        Ok(())
    }
}

/// What an attribute amounts to on the canvas, as a layout would spell it.
pub(super) fn effective(context: &mut Context, node: NodeId, field: &Field) -> String {
    let model = &mut context.stage.model;
    match model.widget(node).and_then(|widget| model.ui.value(widget, field.name.as_str()).ok()) {
        Some(Value::Nil | Value::Unset) | None => {
            context.attribute(node, &field.name).unwrap_or(&field.default).to_owned()
        }
        Some(Value::Sides(sides)) if sides == maodian::Sides::all(sides.left) => sides.left.to_string(),
        // A value between two keys of a timeline has a long tail of decimals.
        Some(Value::Pair(pair)) if field.kind != Kind::Pivot => format!("{} {}", number(pair.x), number(pair.y)),
        Some(value) => value.to_string(),
    }
}

/// The value that the inspector's controls start from: what is written, or else what is in effect.
pub(super) fn current(context: &mut Context, node: NodeId, field: &Field) -> String {
    context.written(node, &field.name).map(str::to_owned).unwrap_or_else(|| effective(context, node, field))
}

/// Shows the values of the fields that are `wanted`.
pub(super) fn refresh(context: &mut Context, wanted: impl Fn(&Field) -> bool) -> Result {
    let mut rows = std::mem::take(&mut context.state::<Inspector>().rows);
    let nodes = context.state::<Inspector>().nodes.clone();
    let result = rows.iter_mut().try_for_each(|row| match (&row.line, nodes.last()) {
        (Line::Field(field), Some(last)) if wanted(field) => show_field(context, &field.clone(), row, &nodes, *last),
        (Line::Code, Some(last)) => {
            row.shown[0] =
                context.document().node(*last).and_then(|node| node.content()).unwrap_or_default().to_owned();
            Ok(context.ui.set(row.inputs[0], "text", &row.shown[0])?)
        }
        _ => Ok(()),
    });
    context.state::<Inspector>().rows = rows;
    result.and_then(|()| controls::refresh(context))
}

fn show_field(context: &mut Context, field: &Field, row: &mut Row, nodes: &[NodeId], last: NodeId) -> Result {
    let written: Vec<_> = nodes.iter().map(|node| context.written(*node, &field.name).map(str::to_owned)).collect();
    let effect = effective(context, last, field);
    let is_written = written.iter().any(Option::is_some);
    let is_pair = row.inputs.len() > 1;
    for (index, input) in row.inputs.iter().copied().enumerate() {
        let part = |text: &str| match field.kind {
            _ if is_pair => pairs::halves(field, text)[index].clone(),
            Kind::Stroke if !field.is_bound => numbers::stroke_width(text),
            _ => text.to_owned(),
        };
        let own = written[nodes.len() - 1].as_deref().map(part);
        let is_mixed = written.iter().any(|other| other.as_deref().map(part) != own);
        let (own, hint) = if is_mixed { (None, context.text("mixed")) } else { (own, part(&effect)) };
        let keyword = context.keyword_name(&field.name, &hint);
        let ui = &mut context.ui;
        match ui.type_name(input) {
            Some("CheckBox") => {
                ui.set(input, "checked", own.unwrap_or(hint).eq_ignore_ascii_case("true"))?;
                ui.set(input, "mixed", is_mixed)?;
            }
            Some("Dropdown") => {
                ui.set(input, "value", own.map(|own| own.to_lowercase()))?;
                ui.set(input, "placeholder", keyword)?;
                ui.set_state(input, "unset", !is_written)?;
            }
            _ => {
                let is_keyword = ["none", "auto"].contains(&hint.as_str()) && field.kind != Kind::Text;
                ui.set(input, "placeholder", if is_keyword { keyword } else { hint })?;
                typing::show(context, input, &mut row.shown[index], own.unwrap_or_default().replace('\n', "\\n"))?;
            }
        }
    }
    if let Some(swatch) = row.swatch {
        let value = if field.is_bound { effect } else { current(context, last, field) };
        let value = context.resolved(&value);
        let image = is_image(&value).then(|| choices::from_root(context, last, &field.name, &value)).flatten();
        let fill = image.map(|path| Context::chrome_path(&path).into());
        context.ui.set(swatch, "background", fill.unwrap_or(colors::sample(field, &value)))?;
    }
    let (color, source) = source(context, last, field, is_written);
    context.ui.set(row.labels[0], "background", color)?;
    context.ui.set_state(row.labels[1], "written", is_written)?;
    let term = context.property_term(&field.name, &field.doc);
    // A translated caption also says what a layout calls the property.
    let spelling = if term.name == field.name { "" } else { &field.name };
    Ok(context.ui.set(row.labels[1], "tooltip", format!("{spelling}\n{}\n{source}", term.help).trim())?)
}

/// Where a value comes from: the colour of its dot, and words.
fn source(context: &mut Context, node: NodeId, field: &Field, is_written: bool) -> (Color, String) {
    let model = &mut context.stage.model;
    let origin = model.widget(node).and_then(|widget| model.ui.origin(widget, field.name.as_str()));
    let (color, message, name) = match origin {
        _ if field.is_bound => ("success", "from-binding", effective(context, node, field)),
        _ if is_written => ("accent_hover", "from-own", String::new()),
        Some(Origin::Style(name, place)) => ("warning", "from-style", format!("{name} ({place})")),
        Some(Origin::Theme(place)) => ("text_disabled", "from-theme", place.to_string()),
        Some(Origin::Inherited(widget)) => {
            let id = model.ui.get(widget, maodian::props::ID).to_string();
            (
                "text_disabled",
                "from-ancestor",
                if id.is_empty() { model.ui.type_name(widget).unwrap_or_default().into() } else { id },
            )
        }
        Some(Origin::Default) | None => ("", "from-default", String::new()),
        Some(_) => ("warning", "from-elsewhere", String::new()),
    };
    (context.ui.palette_color(color), context.text_with(message, Value::map([("name", name)])))
}
