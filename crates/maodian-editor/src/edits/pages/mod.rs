//! Adding, renaming, reordering and removing pages, with all that names them.

pub(crate) mod removing;

use maodian_document::{Document, Node, NodeId};
use maodian_index::{Symbol, SymbolKind};

use crate::context::Context;
use crate::model::fault::{Fault, Result};
use crate::model::pages::declaration::Page;
use crate::model::pages::mentions::{Mention, Outside, inner_mentions};
use crate::model::pages::sets::PageSet;
use crate::model::pages::{Switch, parameters, snake_case};

pub(crate) const STEP: &str = "step-pages";

/// These would end a page's name, or have to be escaped, somewhere that it is written.
const NOT_IN_NAMES: &str = ",{}@'\"\\<>&";

/// Refuses a name that a page of `set` can't have, other than the page at `own`.
fn check_name(document: &Document, set: &PageSet, own: Option<usize>, name: &str) -> Result {
    let is_special =
        |c: char| c.is_control() || NOT_IN_NAMES.contains(c) || c.is_whitespace() && set.switch.parameter.is_none();
    let has_other_type = name.parse::<f64>().is_ok() || name.to_lowercase().parse::<bool>().is_ok();
    let is_named_parameter = set.switch.parameter.is_some() && !set.switch.is_numbered(document);
    if name.is_empty() || name.contains(is_special) || name.contains("--") {
        return Err(Fault::Refused("bad-page-name", name.to_owned()));
    }
    if has_other_type && is_named_parameter {
        return Err(Fault::Refused("page-needs-word", name.to_owned()));
    }
    let is_taken = set.pages.iter().enumerate().any(|(at, page)| Some(at) != own && page.title() == name);
    if is_taken { Err(Fault::Refused("page-exists", name.to_owned())) } else { Ok(()) }
}

/// Gives a widget its first two pages.
pub(crate) fn add_pages_to(context: &mut Context, widget: NodeId) -> Result {
    start_set(context, &Switch { holder: widget, parameter: None })
}

/// Gives the component that is being edited a parameter with two pages.
pub(crate) fn add_paged_parameter(context: &mut Context, name: &str) -> Result {
    let component = free_parameter(context, name)?;
    start_set(context, &Switch { holder: component, parameter: Some(snake_case(name)) })
}

fn start_set(context: &mut Context, switch: &Switch) -> Result {
    let pages = ["page1", "page2"].map(Page::new);
    context.edit(STEP, |context| {
        context.document_mut()?.set(switch.holder, switch.name(), &pages[0].value)?;
        context.declare_pages(switch, &pages)
    })?;
    context.show_page(switch, &pages[0].value);
    Ok(())
}

/// The component that is being edited, if `name` can be a new parameter of it.
pub(crate) fn free_parameter(context: &Context, name: &str) -> Result<NodeId> {
    let component =
        context.page_scope().filter(|scope| scope.name() == "Component").ok_or(Fault::refused("misplaced"))?;
    let is_name = name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_reserved = ["name", "id", "page", "pages", "and", "or", "not", "nil", "true", "false"].contains(&name);
    if !is_name || is_reserved {
        return Err(Fault::Refused("bad-parameter-name", name.to_owned()));
    }
    if parameters(component).any(|(known, _)| snake_case(known) == name) {
        return Err(Fault::Refused("parameter-exists", name.to_owned()));
    }
    Ok(component.id())
}

/// Adds a page at the end, and shows it. A numbered page gets the next number, and `name` as its label.
pub(crate) fn add_page(context: &mut Context, switch: &Switch, name: &str) -> Result {
    let mut set = context.page_set(switch)?;
    check_name(context.document(), &set, None, name)?;
    let page =
        if switch.is_numbered(context.document()) { numbered(&next_number(&set), name) } else { Page::new(name) };
    set.pages.push(page.clone());
    context.edit(STEP, |context| context.declare_pages(switch, &set.pages))?;
    context.show_page(switch, &page.value);
    Ok(())
}

fn numbered(number: &str, label: &str) -> Page {
    Page { value: number.to_owned(), label: if label == number { String::new() } else { label.to_owned() } }
}

fn next_number(set: &PageSet) -> String {
    set.values()
        .filter_map(|value| value.parse::<i64>().ok())
        .max()
        .map_or(0, |last| last.saturating_add(1))
        .to_string()
}

/// A name to offer for a new page.
pub(crate) fn next_name(document: &Document, set: &PageSet) -> String {
    if set.switch.is_numbered(document) {
        return next_number(set);
    }
    let mut names = (set.pages.len() + 1..).map(|number| format!("page{number}"));
    names.find(|name| set.position(name).is_none()).unwrap_or_default()
}

/// Renames a page wherever it is named. A numbered one keeps its number, which the game's code may use.
pub(crate) fn rename_page(context: &mut Context, switch: &Switch, value: &str, name: &str) -> Result {
    let mut set = context.page_set(switch)?;
    let position = set.position(value).ok_or(Fault::refused("no-pages"))?;
    if set.pages[position].title() == name {
        return Ok(());
    }
    check_name(context.document(), &set, Some(position), name)?;
    let page = if switch.is_numbered(context.document()) { numbered(value, name) } else { Page::new(name) };
    set.pages[position] = page.clone();
    context.edit(STEP, |context| {
        context.declare_pages(switch, &set.pages)?;
        replace_mentions(context, switch, &page.value, |mention| mention.page == value && page.value != value)
    })?;
    context.show_page(switch, &page.value);
    Ok(())
}

/// Moves a page to a position in the bar. No number changes.
pub(crate) fn move_page(context: &mut Context, switch: &Switch, value: &str, to: usize) -> Result {
    let mut set = context.page_set(switch)?;
    let Some(from) = set.position(value).filter(|from| *from != to && to < set.pages.len()) else { return Ok(()) };
    let page = set.pages.remove(from);
    set.pages.insert(to, page);
    context.edit(STEP, |context| context.declare_pages(switch, &set.pages))
}

/// Makes a page the one that its switch starts on.
pub(crate) fn start_on(context: &mut Context, switch: &Switch, value: &str) -> Result {
    let set = context.page_set(switch)?;
    let holder = context.document().node(switch.holder).filter(|holder| holder.parent().is_some());
    let holder = holder.ok_or(Fault::refused("no-page-holder"))?;
    let (attribute, written) = switch.attribute_of(holder).unwrap_or((switch.name(), ""));
    if written.contains('{') {
        return Err(Fault::Refused("is-bound", attribute.to_owned()));
    }
    let attribute = attribute.to_owned();
    context.edit(STEP, |context| {
        // The page that it started on may be named nowhere else.
        context.declare_pages(switch, &set.pages)?;
        Ok(context.document_mut()?.set(switch.holder, &attribute, value)?)
    })
}

/// The index's name for a parameter of the component that is being edited.
pub(crate) fn parameter_symbol(context: &Context, parameter: &str) -> String {
    let component = context.page_scope().and_then(|scope| scope.get("name")).unwrap_or_default();
    format!("{}:{component}.{parameter}", context.tab.path)
}

/// The active document, its scripts, and every file that uses the switch's component, parameter or widget.
fn files_that_may_name(context: &mut Context, switch: &Switch, outside: &Outside) -> Vec<String> {
    let own = context.tab.path.clone();
    let scripts =
        context.document().nodes().filter(|node| node.name() == "Script").filter_map(|node: Node<'_>| node.get("src"));
    let mut paths: Vec<_> = scripts.filter_map(|src| maodian::files::resolve(&own, src).ok()).collect();
    paths.retain(|path| context.files().exists(path));
    context.index().refresh();
    let component = outside.component().map(|name| Symbol::Component { file: own.clone(), name: name.to_owned() });
    let parameter = switch.parameter.as_ref().map(|name| parameter_symbol(context, name));
    let parameter = parameter.and_then(|name| context.index().symbol(SymbolKind::Parameter, &name).ok());
    for symbol in [component, parameter, context.symbol_of(switch.holder, "id")].iter().flatten() {
        paths.extend(context.index().uses(symbol).iter().map(|place| place.source.path().to_owned()));
    }
    paths.push(own);
    paths.sort();
    paths.dedup();
    paths
}

/// Writes `page` in place of the mentions that are `wanted`, in any file, within an edit.
fn replace_mentions(context: &mut Context, switch: &Switch, page: &str, wanted: impl Fn(&Mention) -> bool) -> Result {
    let outside = Outside::of(context.document(), switch).ok_or(Fault::refused("no-pages"))?;
    let mut changes = Vec::new();
    for path in files_that_may_name(context, switch, &outside) {
        let is_active = path == context.tab.path;
        // Only the files that change are opened.
        let Some(text) = context.text_of(&path) else { continue };
        if !is_active && !outside.mentions_in(&Document::new(&path, text)).iter().any(&wanted) {
            continue;
        }
        let document = context.workspace_mut().open(&path)?;
        let mut mentions = outside.mentions_in(document);
        if is_active {
            mentions.extend(inner_mentions(document, switch));
        }
        mentions.retain(&wanted);
        mentions.sort_by_key(|mention| mention.range.start);
        mentions.dedup_by_key(|mention| mention.range.start);
        changes.extend(mentions.into_iter().map(|mention| (path.clone(), mention.range, page.to_owned())));
    }
    context.replace_ranges(changes)
}
