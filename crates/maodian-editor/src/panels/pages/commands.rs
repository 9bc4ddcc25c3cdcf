//! The commands of the bar's menus. Those of pages act on the one that was picked last.

use maodian::Value;
use maodian_document::Node;
use maodian_index::SymbolKind;

use super::input::toggle_selection_on;
use super::{Bar, paged_selection};
use crate::context::Context;
use crate::context::command::Command;
use crate::edits::layout::insertion::takes;
use crate::edits::pages::removing::{remove_page, widgets_only_on};
use crate::edits::pages::{self, STEP};
use crate::model::fault::{Fault, Result};
use crate::model::pages::Switch;
use crate::model::pages::mentions::inner_mentions;
use crate::model::pages::view::PageView;
use crate::model::tab::Subject;

pub(super) fn install(context: &mut Context) -> Result {
    let on_page = |name, run: fn(&mut Context, &Switch, &str) -> Result| {
        let run = move |context: &mut Context| {
            let (switch, page) = context.tab.pages.picked.last().cloned().ok_or(Fault::refused("no-pages"))?;
            run(context, &switch, &page)
        };
        Command::new(name, run).when(has_page)
    };
    let can_toggle = |context: &Context| {
        context.can_edit() && context.tab.pages.active().is_some_and(|(it, _)| !paged_selection(context, it).is_empty())
    };
    let naming = [
        on_page("page-rename", rename_page),
        on_page("page-start", pages::start_on),
        on_page("page-toggle-selection", toggle_selection_on).when(can_toggle),
    ];
    context.add_commands("page", naming)?;
    let moves = [
        on_page("page-left", |context, switch, page| shift_page(context, switch, page, -1)),
        on_page("page-right", |context, switch, page| shift_page(context, switch, page, 1)),
    ];
    context.add_commands("page", moves)?;
    context.add_commands("page", [on_page("page-add", add_page), on_page("page-remove", ask_to_remove)])?;

    let is_parameter = |context: &Context| subject(context).is_some_and(|switch| switch.parameter.is_some());
    let of_parameters = [
        Command::new("parameter-rename", |context| on_parameter(context, "rename")).when(is_parameter),
        Command::new("parameter-uses", |context| on_parameter(context, "find-uses")).when(is_parameter),
        Command::new("parameter-remove", remove_subject).when(|context| subject(context).is_some()),
    ];
    context.add_commands("parameter", of_parameters.map(Command::unlisted))?;

    let is_in_component = |context: &Context| context.can_edit() && context.tab.edited_component.is_some();
    let additions = [
        Command::new("pages-add", add_pages).when(Context::can_edit),
        Command::new("parameter-add", add_parameter).when(is_in_component),
    ];
    context.add_commands("pages", additions.clone())?;
    context.add_commands("arrange", additions)?;

    let has_sets = |context: &Context| {
        !context.stage.is_playing() && context.peek::<Bar>().is_some_and(|bar| !bar.sets.is_empty())
    };
    let edit_all = |context: &mut Context| {
        context.set_page_view(PageView { edits_all: !context.tab.pages.edits_all, ..context.tab.pages.clone() });
        Ok(())
    };
    let others = [
        Command::new("page-next", |context| turn(context, true)).keys(&["page-down"]).on_elements().when(has_sets),
        Command::new("page-previous", |context| turn(context, false)).keys(&["page-up"]).on_elements().when(has_sets),
        Command::new("pages-edit-all", edit_all).when(has_page).checked(|context| context.tab.pages.edits_all),
    ];
    context.add_commands("", others)
}

fn has_page(context: &Context) -> bool {
    context.can_edit() && context.tab.pages.active().is_some()
}

/// The switch or the parameter whose menu was opened last, while it is there to edit.
fn subject(context: &Context) -> Option<Switch> {
    let switch = context.peek::<Bar>()?.subject.clone().filter(|_| context.can_edit())?;
    let holder = context.document().node(switch.holder)?;
    (switch.attribute_of(holder).is_some() && context.page_scope()?.contains(holder)).then_some(switch)
}

/// Shows the next or the previous page of the switch that was used last, or else of the first.
fn turn(context: &mut Context, is_forwards: bool) -> Result {
    let active = context.tab.pages.active().map(|(switch, _)| switch);
    let sets = context.page_sets();
    let Some(set) = sets.iter().find(|set| active.is_none_or(|switch| *switch == set.switch)) else { return Ok(()) };
    let count = set.pages.len();
    let shown = context.shown_page(&set.switch).and_then(|page| set.position(page));
    let next = shown.map_or(0, |at| (at + if is_forwards { 1 } else { count - 1 }) % count);
    context.show_page(&set.switch, &set.pages[next].value);
    Ok(())
}

/// Gives the component a parameter with pages. In a layout, the panel around the selection gets them.
fn add_pages(context: &mut Context) -> Result {
    if context.tab.edited_component.is_some() {
        let mut names = (1..).map(|number| if number == 1 { "view".to_owned() } else { format!("view{number}") });
        let name = names.find(|name| pages::free_parameter(context, name).is_ok()).unwrap_or_default();
        return context.prompt("name-pages", &name, pages::add_paged_parameter);
    }
    let is_container = |node: &Node<'_>| {
        node.parent().is_some() && context.stage.model.widget(node.id()).is_some() && takes(*node, "Label")
    };
    let lone = || {
        let mut all = context.document().root()?.children().filter(is_container);
        all.next().filter(|_| all.next().is_none())
    };
    let holder = context.selected().map_or_else(lone, |node| node.outwards().find(is_container));
    let holder = holder.ok_or(Fault::refused("no-page-holder"))?.id();
    let switch = Switch { holder, parameter: None };
    if context.page_set(&switch).is_ok() {
        add_page(context, &switch, "")
    } else {
        pages::add_pages_to(context, holder)
    }
}

fn add_parameter(context: &mut Context) -> Result {
    context.prompt("name-parameter", "", |context, name| {
        let component = pages::free_parameter(context, name)?;
        context.edit("step-parameter", |context| Ok(context.document_mut()?.set(component, name, "")?))
    })
}

fn add_page(context: &mut Context, switch: &Switch, _: &str) -> Result {
    let name = pages::next_name(context.document(), &context.page_set(switch)?);
    let switch = switch.clone();
    context.prompt("name-if-page", &name, move |context, name| pages::add_page(context, &switch, name))
}

fn rename_page(context: &mut Context, switch: &Switch, page: &str) -> Result {
    let set = context.page_set(switch)?;
    let title = set.position(page).map_or("", |at| set.pages[at].title());
    let (switch, page) = (switch.clone(), page.to_owned());
    context.prompt("name-if-page", title, move |context, name| pages::rename_page(context, &switch, &page, name))
}

fn shift_page(context: &mut Context, switch: &Switch, page: &str, by: isize) -> Result {
    let to = context.page_set(switch)?.position(page).and_then(|at| at.checked_add_signed(by));
    to.map_or(Ok(()), |to| pages::move_page(context, switch, page, to))
}

fn ask_to_remove(context: &mut Context, switch: &Switch, page: &str) -> Result {
    let count = widgets_only_on(context.document(), switch, page).len();
    if count == 0 || context.page_set(switch)?.pages.len() == 1 {
        return remove_page(context, switch, page, false);
    }
    let text = context.text_with("page-has-widgets", Value::map([("count", count)]));
    let (switch, page) = (switch.clone(), page.to_owned());
    context.ask(text, &["answer-delete-widgets", "answer-hide-widgets", "answer-cancel"], move |context, answer| {
        if answer == "answer-cancel" {
            Ok(())
        } else {
            remove_page(context, &switch, &page, answer == "answer-delete-widgets")
        }
    })
}

/// Runs a command of the index on the parameter whose menu is open.
fn on_parameter(context: &mut Context, command: &str) -> Result {
    let switch = subject(context).ok_or(Fault::refused("misplaced"))?;
    context.point_at(Subject::Named(SymbolKind::Parameter, pages::parameter_symbol(context, switch.name())));
    let result = context.run(command);
    context.tab.subject = None;
    result
}

/// Removes a parameter, or a widget's pages, if nothing depends on it.
fn remove_subject(context: &mut Context) -> Result {
    let switch = subject(context).ok_or(Fault::refused("misplaced"))?;
    let is_used = if switch.parameter.is_some() {
        let name = pages::parameter_symbol(context, switch.name());
        context.index().refresh();
        let symbol = context.index().symbol(SymbolKind::Parameter, &name)?;
        !context.index().uses(&symbol).is_empty()
    } else {
        inner_mentions(context.document(), &switch).iter().any(|mention| mention.is_test)
    };
    if is_used && switch.parameter.is_some() {
        let fault = Fault::Refused("parameter-in-use", switch.name().to_owned());
        return Err(fault.with_fix("cmd-parameter-uses", |context| context.run("parameter-uses")));
    } else if is_used {
        return Err(Fault::refused("pages-in-use"));
    }
    let written = context.document().node(switch.holder).and_then(|holder| switch.attribute_of(holder));
    let attribute = written.map_or(switch.name(), |(name, _)| name).to_owned();
    context.edit(STEP, |context| {
        context.declare_pages(&switch, &[])?;
        Ok(context.document_mut()?.unset(switch.holder, &attribute)?)
    })
}
