//! What the pickers offer for each argument of an action.

use maodian::{Kind, Storage, Value};
use maodian_document::{Document, Node, NodeId};

use super::arguments::{fields_from_path, to_typed};
use super::targets::{self, Target};
use crate::context::Context;
use crate::context::picker::Choice;
use crate::edits::sounds;
use crate::edits::styles::type_of;
use crate::model::code::action::{Action, Argument, CLOSE, CLOSE_DIALOG, CLOSE_LAYOUT, Form, HIDE, SET_PROPERTY, Slot};
use crate::model::code::spelling::{field, quoted};
use crate::model::code::tokens::{is_same_code, span, tokens};
use crate::model::display::{describe, icon_of};
use crate::model::fault::{Fault, Result};
use crate::model::pages::declaration::Page;
use crate::model::pages::imported::ImportedPages;
use crate::model::pages::sets::{PageSet, sets_of};
use crate::model::preview::component_root;

/// A picker lists no more paths of the sample data than this.
const MOST_PATHS: usize = 2000;

/// Something that can be picked, and what it does to the action.
#[derive(Default)]
pub(super) struct Offer {
    pub(super) text: String,
    pub(super) detail: String,
    icon: &'static str,
    pub(super) form: Option<&'static Form>,
    pub(super) slots: Vec<(Slot, String)>,
    pub(super) new_id: Option<(NodeId, String)>,
}

impl Offer {
    /// Its value in a picker. Pickers also search values, so this has no letters or digits that could be typed.
    pub(super) fn key(number: usize) -> String {
        format!("{number:b}").replace('0', "\u{1}").replace('1', "\u{2}")
    }

    pub(super) fn to_choice(&self, number: usize) -> Choice {
        Choice::new(Self::key(number), &self.text).detail(&self.detail).icon(self.icon)
    }

    /// Whether an action has all of it.
    pub(super) fn is_in(&self, action: &Action) -> bool {
        self.slots.iter().all(|(slot, code)| is_same_code(code, action.get(*slot)))
    }

    /// Whether an action writes the property that this page is a value of.
    pub(super) fn has_switch_of(&self, action: &Action) -> bool {
        self.slots.iter().all(|(slot, code)| *slot == Slot::Value || is_same_code(code, action.get(*slot)))
    }
}

/// What can be picked for an argument that is not typed. It is refused if there is nothing.
pub(super) fn of(context: &mut Context, node: NodeId, argument: Argument) -> Result<Vec<Offer>> {
    let (offers, refusal) = match argument {
        Argument::Closed => (closable(context, node), "misplaced"),
        Argument::Layout => (layouts(context, None), "no-other-layout"),
        Argument::Page => (pages(context, node), "no-pages"),
        Argument::Timeline => (timelines(context, node), "no-timeline"),
        _ => (targets::all(context, node).into_iter().map(|target| of_widget(context, target)).collect(), "misplaced"),
    };
    let fault = Fault::refused(refusal);
    match refusal {
        _ if !offers.is_empty() => Ok(offers),
        "no-timeline" => Err(fault.with_fix("cmd-timeline-new", |context| context.run("timeline-new"))),
        "no-pages" => Err(fault.with_fix("cmd-pages-add", |context| context.run("pages-add"))),
        "no-other-layout" => Err(fault.with_fix("cmd-new-layout", |context| context.run("new-layout"))),
        _ => Err(fault),
    }
}

fn of_widget(context: &Context, Target { node, code, new_id }: Target<'_>) -> Offer {
    let title = targets::title(context, &code);
    let text = if new_id.is_some() { node.name().to_owned() } else { title };
    let caption = ["text", "title"].iter().find_map(|name| node.get(name)).map(|caption| format!("  “{caption}”"));
    let detail = format!("{}{}", node.name(), caption.unwrap_or_default());
    Offer { text, detail, icon: icon_of(node.name()), form: None, slots: vec![(Slot::Widget, code)], new_id }
}

/// The widgets around the element, its layout, other dialogs and other layouts. What is no dialog is closed by hiding it.
fn closable(context: &Context, node: NodeId) -> Vec<Offer> {
    let is_dialog = |target: &Target<'_>| type_of(context, target.node).is_some_and(|ty| ty.name() == "Dialog");
    let own = context.document().node(node);
    let (mut around, mut others): (Vec<_>, Vec<_>) = targets::all(context, node)
        .into_iter()
        .partition(|it| own.is_some_and(|own| it.node != own && it.node.contains(own)));
    around.sort_by_key(|target| !is_dialog(target));
    others.retain(|target| is_dialog(target) || target.node.parent() == context.top() && Some(target.node) != own);
    let offer = |target: Target<'_>| Offer {
        form: Some(if is_dialog(&target) { &CLOSE_DIALOG } else { &HIDE }),
        ..of_widget(context, target)
    };
    let this =
        Offer { text: context.text("this-layout"), icon: "layout-template", form: Some(&CLOSE), ..Offer::default() };
    let widgets = around.into_iter().map(offer).chain([this]).chain(others.into_iter().map(offer));
    widgets.chain(layouts(context, Some(&CLOSE_LAYOUT))).collect()
}

fn layouts(context: &Context, form: Option<&'static Form>) -> Vec<Offer> {
    let theme = context.project_file().theme;
    let paths =
        context.layout_paths().into_iter().filter(|path| *path != context.tab.path && Some(path) != theme.as_ref());
    let offer = |path: String| Offer {
        slots: vec![(Slot::Name, quoted(&path))],
        text: path,
        icon: "layout-template",
        form,
        ..Offer::default()
    };
    paths.map(offer).collect()
}

/// The timelines of the layout or component, and those of the instances in it.
fn timelines(context: &Context, node: NodeId) -> Vec<Offer> {
    let model = &context.stage.model;
    let screen = context.document().root().filter(|root| Some(*root) == context.top());
    let owners =
        screen.and_then(|root| targets::reach(context, node, root)).into_iter().chain(targets::all(context, node));
    let mut found = Vec::new();
    for owner in owners {
        let all = model.widget(owner.node.id()).map(|widget| model.ui.timelines(widget)).unwrap_or_default();
        let names = all.into_iter().filter_map(|timeline| Some(model.ui.animation(timeline)?.name.to_string()));
        found.extend(
            names
                .filter(|name| !name.is_empty())
                .map(|name| (name, owner.node, owner.code.clone(), owner.new_id.clone())),
        );
    }
    let is_written_in = |owner: Node<'_>, name: &str| {
        owner.children().any(|it| it.name() == "Timeline" && it.get("name") == Some(name))
    };
    let offer = |(name, owner, code, new_id): &(String, Node<'_>, String, Option<(NodeId, String)>)| {
        let namesakes = found.iter().filter(|(other, owner, ..)| other == name && is_written_in(*owner, name)).count();
        let is_found_by_name = is_written_in(*owner, name) && (namesakes == 1 || owner.parent().is_none());
        let scope = if is_found_by_name { "ui.".to_owned() } else { format!("{code}:") };
        Offer {
            text: name.clone(),
            detail: if owner.parent().is_some() { targets::title(context, code) } else { String::new() },
            icon: "clapperboard",
            form: None,
            slots: vec![(Slot::Scope, scope), (Slot::Name, quoted(name))],
            new_id: new_id.clone().filter(|_| !is_found_by_name),
        }
    };
    found.iter().map(offer).collect()
}

fn of_pages(document: &Document, set: &PageSet, title: &str, target: &Target<'_>) -> Vec<Offer> {
    let offer = |page: &Page| Offer {
        text: page.title().to_owned(),
        detail: title.to_owned(),
        icon: "layers",
        form: None,
        slots: vec![
            (Slot::Widget, target.code.clone()),
            (Slot::Property, field(set.switch.name())),
            (Slot::Value, set.switch.literal(document, &page.value)),
        ],
        new_id: target.new_id.clone(),
    };
    set.pages.iter().map(offer).collect()
}

/// The pages of the layout or component, and those of the instances in it.
pub(super) fn pages(context: &mut Context, node: NodeId) -> Vec<Offer> {
    let files = context.components();
    let context = &*context;
    let mut offers = Vec::new();
    for set in context.page_sets() {
        let target =
            context.document().node(set.switch.holder).and_then(|holder| targets::reach(context, node, holder));
        offers
            .extend(target.iter().flat_map(|it| of_pages(context.document(), &set, set.title(context.document()), it)));
    }
    let none = ImportedPages::default();
    let mut targets = targets::all(context, node);
    targets.retain(|target| Some(target.node) != context.top());
    for (name, path) in files.iter().filter(|(name, _)| targets.iter().any(|target| target.node.name() == name)) {
        let document = Document::new(path, context.text_of(path).unwrap_or_default());
        let component = document.nodes().find(|node| node.name() == "Component" && node.get("name") == Some(name));
        let Some(component) = component else { continue };
        let mut sets = sets_of(&document, component, context.peek().unwrap_or(&none));
        // A root whose states set its page, as an imported button's do, would not stay on another.
        let root = component_root(component);
        let follows_states = root.children().any(|when| when.get("state").is_some() && when.get("page").is_some());
        sets.retain(|set| set.switch.parameter.is_some() || set.switch.holder == root.id() && !follows_states);
        for target in targets.iter().filter(|target| target.node.name() == name) {
            for set in &sets {
                let title = format!("{} · {}", targets::title(context, &target.code), set.switch.name());
                offers.extend(of_pages(&document, set, &title, target));
            }
        }
    }
    offers
}

/// Each path of the sample data that leads to something other than a table, with that value.
fn data_paths(path: &str, value: &Value, found: &mut Vec<(String, String)>) {
    if !value.is_table() {
        found.extend(Some((path.to_owned(), describe(value))).filter(|_| !path.is_empty()));
    } else if value.as_list().is_none() {
        for (key, inner) in value.entries().take(MOST_PATHS.saturating_sub(found.len())) {
            let key = key.to_string();
            let dot = if path.is_empty() || key.starts_with('[') { "" } else { "." };
            data_paths(&format!("{path}{dot}{key}"), inner, found);
        }
    }
}

/// What the other actions of the document have for an argument.
fn used_elsewhere(context: &Context, argument: Argument) -> Vec<String> {
    let mut found = Vec::new();
    for (_, code) in context.document().nodes().flat_map(Node::attributes).filter(|(name, _)| name.starts_with("on-")) {
        let tokens = tokens(code);
        for statement in tokens.split(|token| token.text == ";").filter_map(span) {
            let action = Action::read(&code[statement]).filter(|action| action.form.arguments.contains(&argument));
            found.extend(action.map(|action| to_typed(&action, argument)));
        }
    }
    found.sort();
    found.dedup();
    found
}

/// Suggestions for an argument that is typed. Each one's value is what would be typed for it.
pub(super) fn suggestions(context: &Context, node: NodeId, action: &Action, argument: Argument) -> Vec<Choice> {
    let model = &context.stage.model;
    let plain = |text: &str, icon: &str| Choice::new(text, text).icon(icon);
    let mut data = Vec::new();
    data_paths("", &model.ui.data(""), &mut data);
    let widget = targets::widget(context, node, action.get(Slot::Widget));
    let properties =
        widget.and_then(|widget| model.ui.widget_type_of(widget)).into_iter().flat_map(|ty| ty.all_properties());
    let mut properties = properties.filter(|info| !info.storage.contains(Storage::READ_ONLY));
    match argument {
        Argument::Sound => sounds::choices(context),
        Argument::Message => used_elsewhere(context, argument).iter().map(|name| plain(name, "send")).collect(),
        Argument::Data => {
            let mut others = used_elsewhere(context, argument);
            others.retain(|other| data.iter().all(|(path, _)| path != other));
            let known = data.iter().map(|(path, value)| plain(path, "database").detail(value));
            known.chain(others.iter().map(|path| plain(path, "database"))).collect()
        }
        Argument::Property => {
            let parameters = widget.map(|widget| model.ui.parameter_names(widget)).unwrap_or_default();
            let parameters = parameters.iter().map(|name| plain(&name.replace('_', "-"), "component"));
            parameters
                .chain(properties.map(|info| {
                    Choice::new(&*info.name, context.property_term(&info.name, "").name).icon("sliders-horizontal")
                }))
                .collect()
        }
        _ => {
            let property = Some(to_typed(action, Argument::Property)).filter(|_| *action.form == SET_PROPERTY);
            let words = match properties.find(|info| Some(&*info.name) == property.as_deref()).map(|info| info.kind) {
                Some(Kind::Keyword(words)) => words,
                _ if action.form.name == "add-data" => &["1", "-1"],
                _ => &["true", "false", "0", "1"],
            };
            let nothing =
                (argument == Argument::Payload).then(|| Choice::new("", context.text("no-value")).icon("ban"));
            let words = words.iter().map(|word| plain(word, "equal"));
            nothing.into_iter().chain(words).chain(references(context, node, &data)).collect()
        }
    }
}

/// The values that a handler can read when it runs: its widget's, its row's, its component's and the data.
fn references(context: &Context, node: NodeId, data: &[(String, String)]) -> Vec<Choice> {
    let model = &context.stage.model;
    let widget = targets::widget(context, node, "self");
    let ty = widget.and_then(|widget| model.ui.widget_type_of(widget));
    let has = |name: &&str| ty.is_some_and(|ty| ty.all_properties().any(|info| info.name == *name));
    let mut all: Vec<_> = ["value", "checked", "text"]
        .into_iter()
        .filter(has)
        .map(|name| (format!("self.{name}"), String::new()))
        .collect();
    if let Some(scope) = widget.and_then(|widget| model.ui.scope_of(widget)) {
        for name in model.ui.names(&scope) {
            if let Some(named) = model.ui.name(&scope, &name) {
                data_paths(&name, model.ui.named_value(&named), &mut all);
            }
        }
    }
    all.extend(
        data.iter().filter_map(|(path, value)| Some((format!("ui.data{}", fields_from_path(path)?), value.clone()))),
    );
    all.retain(|(code, _)| Slot::Value.takes(code));
    all.into_iter().map(|(code, value)| Choice::new(format!("{{{code}}}"), code).detail(value).icon("braces")).collect()
}
