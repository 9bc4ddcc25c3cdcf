//! What the user does in the inspector.

use maodian::props::ID;
use maodian::{Event, Kind, MouseButton, Side, Target, Value, Vec2, WidgetId};
use maodian_document::NodeId;

use super::fields::{Line, type_of};
use super::rows::{self, Row};
use super::{Field, Inspector, choices, colors, numbers, plain, show};
use crate::{Cargo, Changes, Choice, Command, Editor, Fault, Phase, Result, Track};

pub(super) fn install(editor: &mut Editor) -> Result {
    let (list, id) = (editor.find("inspector")?, editor.find("inspector_id")?);
    for widget in [list, id] {
        editor.on(widget, "submit", |editor, _| {
            editor.ui.clear_focus();
            Ok(())
        })?;
    }
    editor.on(id, "blur", move |editor, _| {
        let typed = editor.read(id, "text");
        let node = editor.state::<Inspector>().nodes.last().copied();
        let renamed = node.filter(|node| {
            editor.document().node(*node).is_some_and(|it| it.get("id").unwrap_or_default() != typed.trim())
        });
        editor.changed(Changes::SELECTION);
        renamed.map_or(Ok(()), |node| editor.rename(node, typed.trim()))
    })?;
    editor.on(list, "change", change)?;
    editor.on(list, "click", click)?;
    editor.on(list, "press", press)?;
    editor.on(list, "context", |editor, event| {
        let field = row_at(editor, event.target).and_then(|row| row.field().cloned());
        let is_typing = editor.ui.type_name(event.target) == Some("Edit");
        field.filter(|_| !is_typing).map_or(Ok(()), |field| open_menu(editor, field, event.position))
    })?;
    editor.on_keys(list, &["up", "down", "page-up", "page-down", "escape"], key)?;
    editor.accept(list, receive);
    let is_written = |editor: &Editor| {
        editor
            .field()
            .is_some_and(|field| editor.sheet.selection.iter().any(|node| editor.written(*node, &field.name).is_some()))
    };
    let commands = [
        Command::new("field-reset", |editor| {
            editor.field().map_or(Ok(()), |field| editor.set_attribute(&field.name, None))
        })
        .when(is_written),
        Command::new("field-bind", bind)
            .when(|editor| editor.field().is_some_and(|field| !field.name.starts_with("on-"))),
    ];
    editor.add_commands("field", commands.map(Command::unlisted))
}

impl Editor {
    /// The inspector's field whose menu was last opened.
    pub(crate) fn field(&self) -> Option<Field> {
        self.peek::<Inspector>()?.subject.clone().filter(|_| self.can_edit_selection())
    }
}

fn row_at(editor: &Editor, widget: WidgetId) -> Option<Row> {
    editor.peek::<Inspector>()?.rows.iter().find(|row| editor.ui.is_within(widget, row.root)).cloned()
}

/// Writes what was typed into a field, if it differs from what the field was given.
pub(super) fn commit(editor: &mut Editor, input: WidgetId) -> Result {
    let Some(row) = row_at(editor, input) else { return Ok(()) };
    let (index, typed) = (row.inputs.iter().position(|other| *other == input).unwrap_or(0), editor.read(input, "text"));
    if typed == row.shown[index] {
        return Ok(());
    }
    let nodes = editor.state::<Inspector>().nodes.clone();
    editor.changed(Changes::SELECTION);
    let is_name = |node: NodeId| {
        let attribute = editor.document().node(node).map(crate::names::naming_attribute);
        row.field().is_some_and(|field| attribute == Some(&field.name))
    };
    if let [node] = nodes[..]
        && is_name(node)
    {
        return editor.rename(node, typed.trim());
    }
    editor.edit("step-property", |editor| {
        let Some(field) = row.field() else {
            return nodes.iter().try_for_each(|node| Ok(editor.document_mut()?.set_content(*node, &typed)?));
        };
        let is_text = matches!(field.kind, Kind::Text | Kind::Markup) && !field.name.starts_with("on-");
        let typed = if is_text { typed.replace("\\n", "\n") } else { typed.trim().to_owned() };
        for node in nodes {
            let value = match row.inputs.len() {
                // A gap or a scale is mostly the same both ways, and its first field then sets both.
                2 if field.kind == Kind::Pair
                    && index == 0
                    && editor.written(node, &field.name).is_none_or(|it| !it.contains(' ')) =>
                {
                    Some(typed.clone()).filter(|typed| !typed.is_empty())
                }
                2 if !typed.contains([' ', '{']) => {
                    let word = if typed.is_empty() { numbers::word(&field.default, index) } else { &typed };
                    let pair = numbers::with_word(&rows::current(editor, node, field), index, word);
                    Some(pair)
                        .filter(|pair| !typed.is_empty() || field.kind.parse(pair) != field.kind.parse(&field.default))
                }
                _ => Some(typed.clone()).filter(|typed| !typed.is_empty()),
            };
            editor.write(node, &field.name, value.as_deref())?;
        }
        Ok(())
    })
}

fn change(editor: &mut Editor, event: &Event) -> Result {
    let Some(field) = row_at(editor, event.target).and_then(|row| row.field().cloned()) else { return Ok(()) };
    let value = match editor.ui.type_name(event.target) {
        Some("CheckBox") => editor.read(event.target, "checked"),
        Some("Dropdown") => editor.read(event.target, "value"),
        _ => return Ok(()),
    };
    editor.changed(Changes::SELECTION);
    editor.ui.clear_focus();
    let widgets = editor.selected_widgets();
    let side = Side::KIND.parse(&value).ok().filter(|_| field.name == "side" && !widgets.is_empty());
    let Some(side) = side.map(|side| maodian::FromValue::from_value(&side)) else {
        return editor.set_attribute(&field.name, Some(&value));
    };
    editor.edit("step-anchor", |editor| {
        widgets.into_iter().try_for_each(|node| {
            let target = editor.attribute(node, "to").and_then(Target::parse).unwrap_or(Target::Parent);
            editor.anchor_to_point(node, target, side)
        })
    })
}

fn click(editor: &mut Editor, event: &Event) -> Result {
    let (Some(row), id) = (row_at(editor, event.target), editor.ui.get(event.target, ID)) else { return Ok(()) };
    let corner = editor.ui.rect(event.target).unwrap_or_default();
    match (row.line, id.split('_').next()) {
        (Line::Section { name, is_open, .. }, _) => {
            editor.settings.set(&format!("section.{name}"), !is_open);
            show(editor)
        }
        (Line::Field(field), Some("more")) => open_menu(editor, field, corner.end()),
        (Line::Field(field), Some("pick")) => choices::pick(editor, field),
        (Line::Field(field), Some("swatch")) => colors::open(editor, field, corner),
        (Line::Add(true, _), Some("add")) => add_handler(editor),
        (Line::Add(false, _), Some("add")) => {
            editor.prompt("name-entry", "", |editor, name| editor.set_attribute(name, Some("")))
        }
        _ => Ok(()),
    }
}

fn open_menu(editor: &mut Editor, field: Field, at: Vec2) -> Result {
    editor.state::<Inspector>().subject = Some(field);
    editor.changed(Changes::TABS);
    editor.ui.call(editor.find("menu_field")?, "open", &[at.x.into(), at.y.into()])?;
    Ok(())
}

fn add_handler(editor: &mut Editor) -> Result {
    let events = editor.selected().and_then(|node| type_of(editor, node)).into_iter().flat_map(|ty| ty.all_events());
    let choices = events
        .map(|event| Choice::new(format!("on-{}", event.name), &*event.name).detail(plain(&event.doc)).icon("zap"));
    editor.pick("pick-event", choices.collect(), |editor, name| {
        editor.state::<Inspector>().added.push(name.to_owned());
        show(editor)?;
        editor.start_typing(editor.find(&format!("prop_{}", name.replace('-', "_")))?, "")
    })
}

fn bind(editor: &mut Editor) -> Result {
    let (field, node) =
        editor.field().zip(editor.selected().map(|node| node.id())).ok_or(Fault::refused("misplaced"))?;
    let choices = choices::names_in_scope(editor, node);
    editor.pick_or_type("pick-binding", choices, move |editor, typed| {
        let is_spelt = typed.contains('{') || typed.starts_with('@');
        editor.set_attribute(&field.name, Some(&if is_spelt { typed.to_owned() } else { format!("{{{typed}}}") }))
    })
}

fn press(editor: &mut Editor, event: &Event) -> Result {
    let field = row_at(editor, event.target).and_then(|row| row.field().cloned());
    let Some(field) = field.filter(|field| !field.is_bound && event.button == MouseButton::Primary) else {
        return Ok(());
    };
    let id = editor.ui.get(event.target, ID);
    let part = match id.split('_').collect::<Vec<_>>()[..] {
        ["name", ..] => None,
        ["drag", role, ..] => Some(usize::from(role == "second")),
        _ => return Ok(()),
    };
    editor.ui.clear_focus();
    numbers::scrub(editor, field, part, event.position);
    Ok(())
}

fn key(editor: &mut Editor, key: &str, event: &Event) -> Result {
    let Some(row) = row_at(editor, event.target) else { return Ok(()) };
    let index = row.inputs.iter().position(|input| *input == event.target);
    if key == "escape" {
        index.into_iter().for_each(|index| _ = editor.ui.set(event.target, "text", &row.shown[index]));
        editor.ui.clear_focus();
        return Ok(());
    }
    let Some(field) = row.field().filter(|field| !field.is_bound) else { return Ok(()) };
    let steps = if key.ends_with("up") { 1.0 } else { -1.0 } * if key.starts_with("page") { 10.0 } else { 1.0 };
    editor.edit_on("step-property", |editor| {
        for node in editor.sheet.selection.clone() {
            let (from, part) = (rows::current(editor, node, field), index.filter(|_| row.inputs.len() > 1));
            if let Some(value) = numbers::stepped(editor, node, field, &from, part, steps) {
                editor.write(node, &field.name, Some(&value))?;
            }
        }
        Ok(())
    })
}

/// Takes a file that is dropped on a property.
fn receive(editor: &mut Editor, cargo: &Cargo, track: Track) -> Result {
    let Cargo::File(path) = cargo else { return Ok(()) };
    let mut found = None;
    for row in editor.state::<Inspector>().rows.clone() {
        let Some(field) = row.field().filter(|field| choices::takes_file(field, path)) else { continue };
        let is_over =
            track.phase != Phase::Cancelled && editor.ui.rect(row.root).is_some_and(|it| it.contains(track.position));
        let glow = (is_over && track.phase == Phase::Moved).then(|| editor.ui.palette_color("accent_soft"));
        editor.ui.set(row.root, "background", Value::from(glow))?;
        found = found.or(is_over.then(|| field.name.clone()));
    }
    found.filter(|_| track.phase == Phase::Ended).map_or(Ok(()), |name| editor.set_file(&name, path))
}
