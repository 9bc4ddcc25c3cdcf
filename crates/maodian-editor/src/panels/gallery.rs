//! The styles and the theme, shown live on sample widgets in each state.

use maodian::props::TAG;
use maodian::{Input, Sides, Ui, Value, Vec2, WidgetId};
use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::context::picker::Choice;
use crate::edits::{styles, toml_files};
use crate::model::attributes::is_bound;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::preview::Preview;
use crate::model::project::EMPTY_LAYOUT;
use crate::model::stage;

const STATES: [&str; 4] = ["normal", "hover", "pressed", "disabled"];
const TYPES: [&str; 9] = ["Button", "CheckBox", "Radio", "Edit", "Dropdown", "Slider", "Progress", "Spinner", "Label"];
/// A sample shows a word in the first of these that it can be given.
const CAPTIONS: [&str; 3] = ["text", "title", "placeholder"];

/// One row: a type, and a style's name and file if it shows one.
#[derive(Clone)]
struct SampleRow {
    ty: String,
    style: Option<(String, String)>,
}

#[derive(Default)]
struct Gallery {
    preview: Option<(Preview, WidgetId)>,
    rows: Vec<SampleRow>,
}

handles! {
    pub(crate) struct Widgets {
        gallery,
        gallery_view,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Beside, "styles", "styles.xml")?;
    Widgets::install(context)?;
    context.on_input(Widgets::of(context).gallery, input);
    context.watch(Changes::DOCUMENT | Changes::PANELS | Changes::LANGUAGE, load);
    context.watch(Changes::FRAME | Changes::DOCUMENT | Changes::PANELS, draw);
    context.add_commands("window", [Command::panel("show-styles")])?;
    let commands = [
        Command::new("new-style", new_style).when(Context::can_edit),
        Command::new("edit-theme", edit_theme).when(|context| context.project.is_open()),
        Command::new("add-part", add_part).when(Context::can_edit_selection),
    ];
    context.add_commands("arrange", commands)
}

fn add(ui: &mut Ui, parent: WidgetId, ty: &str, properties: &[(&str, Value)]) -> Result<WidgetId> {
    let scope = ui.layouts().next().map_or(ui.host_scope(), |layout| layout.scope()).clone();
    let widget = ui.create_in(&scope, ty)?;
    for (name, value) in properties {
        ui.set(widget, *name, value.clone())?;
    }
    ui.add(parent, widget)?;
    Ok(widget)
}

fn load(context: &mut Context, _: Changes) -> Result {
    let old = context.state::<Gallery>().preview.take();
    if !context.shows_panel("styles") {
        return Ok(());
    }
    let mut preview = old.map_or_else(|| Preview::new(&context.options), |(preview, _)| preview);
    preview.load(&context.scene());
    let styles = context.styles().into_iter().map(|style| {
        let user = || {
            context
                .document()
                .nodes()
                .find(|node| node.get("style").is_some_and(|all| all.split(' ').any(|it| it == style.name)))
        };
        let used_on = user().and_then(|node| preview.ui.type_name(preview.widget(node.id())?)).map(str::to_owned);
        SampleRow { ty: style.ty.or(used_on).unwrap_or("Button".into()), style: Some((style.name, style.path)) }
    });
    let rows: Vec<_> = styles.chain(TYPES.map(|ty| SampleRow { ty: ty.into(), style: None })).collect();
    let ui = &mut preview.ui;
    let root = ui.root();
    let muted = Value::from(ui.palette_color("text_muted"));
    for top in ui.children(root).collect::<Vec<_>>() {
        _ = ui.set_animated(top, "visible", false);
    }
    let background = ("background", Value::from(ui.palette_color("window")));
    let page = add(
        ui,
        root,
        "Panel",
        &[("width", "100%".into()), ("layout", "column".into()), ("gap", 6.into()), ("padding", 12.into()), background],
    )?;
    let caption = |text: String| {
        [("text", text.into()), ("font-size", 12.into()), ("color", muted.clone()), ("wrap", false.into())]
    };
    let line = [("layout", "row".into()), ("gap", 10.into()), ("align", "center".into())];
    let cell = [("width", 0.into()), ("grow", 1.into())];
    let header = add(ui, page, "Panel", &line)?;
    for state in STATES {
        add(ui, header, "Label", &[&caption(context.state_name(state))[..], &cell].concat())?;
    }
    for (index, SampleRow { ty, style }) in rows.iter().enumerate() {
        let title = style.as_ref().map_or(ty.clone(), |(name, _)| format!("{name} · {ty}"));
        add(
            ui,
            page,
            "Label",
            &[&caption(title)[..], &[("padding", "0 8 0 0".into()), ("tag", Value::list([index, 0]))]].concat(),
        )?;
        let row = add(ui, page, "Panel", &line)?;
        for (column, state) in STATES.into_iter().enumerate() {
            let own = [
                ("style", style.as_ref().map(|(name, _)| name).into()),
                ("tag", Value::list([index, column])),
                ("min-size", "0 8".into()),
                ("max-size", "auto 90".into()),
            ];
            // A style for a type that needs a particular parent is still listed.
            let Ok(widget) = add(ui, row, ty, &[&own[..], &cell].concat()) else { break };
            if ui.has_property(widget, "max") {
                _ = ui.set(widget, "value", 50);
            } else if !CAPTIONS.into_iter().any(|name| ui.set(widget, name, "Text").is_ok()) {
                _ = ui.set(widget, "min-size", "0 48");
            }
            _ = ui.set(widget, "transition", "none");
            _ = ui.set_state(widget, state, true);
        }
    }
    *context.state() = Gallery { preview: Some((preview, page)), rows };
    Ok(())
}

fn draw(context: &mut Context, _: Changes) -> Result {
    let Some((mut preview, page)) = context.state::<Gallery>().preview.take() else { return Ok(()) };
    let picture = Widgets::of(context).gallery;
    let size = context.ui.rect(picture).unwrap_or_default().size.max(Vec2::splat(8.0));
    stage::embed(&mut context.ui, picture, &mut preview.ui, size, Sides::all(0.0), 1.0);
    context.ui.put(picture, "height", preview.ui.rect(page).unwrap_or_default().size.y.ceil());
    context.state::<Gallery>().preview = Some((preview, page));
    Ok(())
}

/// A click on a sample selects its style in that state. A type with no style here is given one.
fn input(context: &mut Context, input: &Input) -> Result {
    let at = match input {
        Input::Up(at) => at.local,
        Input::Wheel(maodian::Wheel::Notches(turn) | maodian::Wheel::Pixels(turn), _) => {
            let step = if matches!(input, Input::Wheel(maodian::Wheel::Pixels(_), _)) { 1.0 } else { 64.0 };
            context.ui.call(Widgets::of(context).gallery_view, "scroll_by", &[0.into(), (turn.y * step).into()])?;
            return Ok(());
        }
        _ => return Ok(()),
    };
    let Some((index, column)) = samples(context).into_iter().find(|(_, rect)| rect.contains(at)).map(|(cell, _)| cell)
    else {
        return Ok(());
    };
    let SampleRow { ty, style } = context.state::<Gallery>().rows[index].clone();
    if let Some((_, path)) = &style {
        context.open_document(path)?;
    }
    let is_ours = |node: &Node<'_>| {
        node.name() == "Style"
            && node.get("name") == style.as_ref().map(|(name, _)| name.as_str())
            && (style.is_some() || node.get("for") == Some(&ty))
    };
    let found = context.document().nodes().find(is_ours).map(Node::id);
    let node =
        found.map_or_else(|| context.edit("cmd-new-style", |context| add_style(context, &[("for", &ty)])), Ok)?;
    context.select(vec![node]);
    context.set_condition((column > 0).then(|| ("state", STATES[column].into())));
    Ok(())
}

/// Each sample's row and column, and its rectangle in the gallery.
pub(crate) fn samples(context: &mut Context) -> Vec<((usize, usize), maodian::Rect)> {
    let Some((preview, page)) = &mut context.state::<Gallery>().preview else { return Vec::new() };
    let widgets: Vec<_> = preview.ui.descendants(*page).collect();
    let place = |widget| {
        let tag = preview.ui.get(widget, TAG);
        let [row, column] = tag.as_list()? else { return None };
        Some(((row.as_int()? as usize, column.as_int()? as usize), preview.ui.rect(widget)?))
    };
    widgets.into_iter().filter_map(place).collect()
}

/// What is written over each column of samples.
pub(crate) fn headings(context: &mut Context) -> Vec<Value> {
    let Some((Preview { ui, .. }, page)) = &mut context.state::<Gallery>().preview else { return Vec::new() };
    let labels: Vec<_> = ui.children(*page).take(1).flat_map(|header| ui.children(header)).collect();
    labels.into_iter().filter_map(|label| ui.value(label, "text").ok()).collect()
}

fn add_style(context: &mut Context, attributes: &[(&str, &str)]) -> Result<NodeId> {
    let position = context.definitions_end();
    let document = context.document_mut()?;
    let root = document.root().ok_or(Fault::refused("broken"))?.id();
    Ok(document.add(root, position, "Style", attributes)?)
}

/// Makes a style. The look of the selected widget, with its states, moves into it.
fn new_style(context: &mut Context) -> Result {
    const LOOK: &str =
        "background slice radius border ring shadow tint padding font font-size color bold outline transition";
    context.prompt("name-style", "", |context, name| {
        if context.styles().iter().any(|style| style.name == name) {
            return Err(Fault::Refused("style-exists", name.into()));
        }
        let widget = context.selected_widgets().pop();
        let model = &context.stage.model;
        let ty = widget.and_then(|node| model.ui.type_name(model.widget(node)?)).map(str::to_owned);
        context.edit("cmd-new-style", |context| {
            let style = add_style(
                context,
                &[("name", name)].into_iter().chain(ty.as_deref().map(|ty| ("for", ty))).collect::<Vec<_>>(),
            )?;
            let document = context.document_mut()?;
            if let Some(node) = widget {
                for attribute in LOOK.split(' ') {
                    let value =
                        document.get(node, attribute).filter(|value| !is_bound(value) || value.contains("{palette."));
                    let Some(value) = value.map(str::to_owned) else { continue };
                    document.set(style, attribute, &value)?;
                    document.unset(node, attribute)?;
                }
                let rules = document
                    .node(node)
                    .into_iter()
                    .flat_map(Node::children)
                    .filter(|it| it.name() == "Part" || it.name() == "When" && it.get("if").is_none());
                let rules: Vec<_> = rules.map(Node::id).collect();
                if !rules.is_empty() {
                    document.move_to(&rules, style, 0)?;
                }
                let names = format!("{} {name}", document.get(node, "style").unwrap_or_default());
                document.set(node, "style", names.trim())?;
            }
            context.select(vec![style]);
            Ok(())
        })
    })
}

/// Adds a `Part` to the selected widget or style, to skin a piece of it.
fn add_part(context: &mut Context) -> Result {
    let node = context.selected().ok_or(Fault::refused("misplaced"))?;
    let parts = styles::type_of(context, node).map_or(&[][..], |ty| ty.parts());
    let terms = parts.iter().map(|part| (&part.name, context.part_term(&part.name, &part.doc)));
    let choices = terms.map(|(name, term)| Choice::new(&**name, term.name).detail(term.help)).collect();
    let node = node.id();
    context.pick("pick-part", choices, move |context, name| {
        let part = context.edit("cmd-add-part", |context| {
            Ok(context.document_mut()?.add(node, usize::MAX, "Part", &[("name", name)])?)
        })?;
        context.select(vec![part]);
        Ok(())
    })
}

/// Opens the project's theme, which starts as a copy of the present palette's colours.
fn edit_theme(context: &mut Context) -> Result {
    let known = context.project_file().theme.filter(|theme| context.files().exists(theme));
    let path = known.clone().unwrap_or("theme.xml".into());
    if known.is_none() {
        let Value::Map(palette) = context.model().ui.palette().clone() else { return Ok(()) };
        let entries: String =
            palette.iter().map(|(name, value)| format!("\n    {}=\"{value}\"", name.replace('_', "-"))).collect();
        let text = EMPTY_LAYOUT.replace("</Layout>", &format!("  <Palette{entries}/>\n</Layout>"));
        context.workspace_mut().open_or_create(&path, &text)?;
        context.edit("cmd-edit-theme", |context| {
            toml_files::set(context, &["look", "theme"], Some(path.as_str().into()))
        })?;
        context.changed(Changes::PROJECT);
    }
    context.open_document(&path)?;
    let palette = context.document().nodes().find(|node| node.name() == "Palette").map(Node::id);
    context.select(palette.into_iter().collect());
    context.show_panel("styles")
}
