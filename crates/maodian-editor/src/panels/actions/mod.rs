//! What the selected element does on each event, as a list of actions. The handlers' Lua is the only record of them.

mod arguments;
mod editing;
mod events;
mod offers;
mod targets;

use maodian::{Event, Value};
use maodian_document::NodeId;

use self::editing::Place;
use self::offers::Offer;
use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::code::action::{Argument, GO_TO_PAGE, SET_PROPERTY};
use crate::model::code::handler::{Handler, Statement};
use crate::model::display::icon_of;
use crate::model::fault::Result;
use crate::model::request::{LogKind, Request};

/// A longer piece of code is cut short in its card.
const MOST_CODE_LINES: usize = 8;
const MOST_CODE_CHARACTERS: usize = 400;

/// The handlers that the panel shows, in its order.
#[derive(Default)]
struct Shown(Vec<Place>);

handles! {
    struct Widgets {
        actions,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Right, "actions", "actions.xml")?;
    Widgets::install(context)?;
    context.on(Widgets::of(context).actions, "click", click)?;
    context.watch(Changes::DOCUMENT | Changes::SELECTION | Changes::LANGUAGE | Changes::PANELS | Changes::MODE, show);
    context.watch(Changes::FRAME, log_sounds);
    let has_subject = |context: &Context| context.can_edit() && events::subject(context).is_some();
    let add = |context: &mut Context| {
        let Some(node) = events::subject(context) else { return Ok(()) };
        context.show_panel("actions")?;
        let place = Place::read(context, node, &events::usual(context, node));
        editing::add(context, place)
    };
    context.add_commands("arrange", [Command::new("action-add", add).when(has_subject)])?;
    context.add_commands(
        "",
        [Command::panel("show-actions"), Command::new("action-event", events::pick).when(has_subject)],
    )
}

/// The editor plays no audio, so the console says which sounds the game would be asked for.
fn log_sounds(context: &mut Context, _: Changes) -> Result {
    for sound in context.stage.game.as_mut().map(maodian::Ui::take_sounds).unwrap_or_default() {
        let text = context.text_with("sound-played", Value::map([("name", sound.name)]));
        context.request(Request::Log(LogKind::Plain, &text))?;
    }
    Ok(())
}

fn show(context: &mut Context, _: Changes) -> Result {
    if !context.shows_panel("actions") {
        return Ok(());
    }
    let Some(node) = events::subject(context) else {
        context.state::<Shown>().0.clear();
        return context.show("actions", Value::map([("events", Vec::<Value>::new())]));
    };
    let mut places: Vec<_> = events::shown(context, node).iter().map(|name| Place::read(context, node, name)).collect();
    let pages = recognise_pages(context, node, &mut places);
    let events = Value::list(places.iter().map(|place| describe_handler(context, place, &pages)));
    let element = context.document().node(node);
    let ty = element.map_or("", |element| element.name());
    let data = Value::map([
        ("subject", Value::from(element.and_then(|it| it.get("id").or(it.get("name"))).unwrap_or(ty))),
        ("icon", icon_of(ty).into()),
        ("has_more_events", context.stage.model.widget(node).is_some().into()),
        ("events", events),
    ]);
    context.state::<Shown>().0 = places;
    context.put(Widgets::of(context).actions, "enabled", context.can_edit())?;
    context.show("actions", data)
}

/// Turns the writes of properties that have pages into "go to a page". Gives the pages, if it had to look for them.
fn recognise_pages(context: &mut Context, node: NodeId, places: &mut [Place]) -> Vec<Offer> {
    let statements = places.iter_mut().flat_map(|place| &mut place.handler.statements);
    let writes: Vec<_> = statements.filter_map(|it| it.action.as_mut()).filter(|it| *it.form == SET_PROPERTY).collect();
    let pages = if writes.is_empty() { Vec::new() } else { offers::pages(context, node) };
    for action in writes {
        if pages.iter().any(|page| page.has_switch_of(action)) {
            action.form = &GO_TO_PAGE;
        }
    }
    pages
}

fn describe_handler(context: &Context, place: &Place, pages: &[Offer]) -> Value {
    let (title, help) = events::describe(context, place.node, &place.attribute);
    let statements = &place.handler.statements;
    let describe = |(position, statement): (usize, &Statement)| {
        let action = statement.action.as_ref();
        let arguments = action.into_iter().flat_map(|action| {
            action
                .form
                .arguments
                .iter()
                .map(|argument| arguments::describe(context, place.node, action, *argument, pages))
        });
        Value::map([
            ("icon", Value::from(action.map_or("code", |action| action.form.icon))),
            ("title", context.text(&format!("action-{}", action.map_or("code", |action| action.form.name))).into()),
            ("code", action.is_none().then(|| excerpt(&place.handler, statement)).into()),
            ("arguments", Value::list(arguments)),
            ("has_others", (statements.len() > 1).into()),
            ("is_last", (position + 1 == statements.len()).into()),
        ])
    };
    Value::map([
        ("title", Value::from(title)),
        ("help", help.into()),
        ("actions", Value::list(statements.iter().enumerate().map(describe))),
    ])
}

fn excerpt(handler: &Handler, statement: &Statement) -> String {
    let code = handler.text_of(statement).trim();
    let lines: Vec<_> =
        code.lines().take(MOST_CODE_LINES).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let whole = lines.join("\n");
    let shown: String = whole.chars().take(MOST_CODE_CHARACTERS).collect();
    if shown == whole && lines.len() == code.lines().count() { shown } else { shown + "…" }
}

fn click(context: &mut Context, event: &Event) -> Result {
    let Some((control, role)) = context.named_around(event.target) else { return Ok(()) };
    let rows = context.rows_of(Widgets::of(context).actions, control);
    let Some(place) = rows.first().and_then(|row| context.state::<Shown>().0.get(*row).cloned()) else { return Ok(()) };
    let argument = |position: usize, row: usize| -> Option<Argument> {
        place.handler.statements.get(position)?.action.as_ref()?.form.arguments.get(row).copied()
    };
    context.ui.clear_focus();
    match (role.as_str(), &rows[1..]) {
        ("action_add", _) => editing::add(context, place),
        ("action_remove", &[position]) => editing::remove(context, &place, position),
        ("action_up", &[position]) => editing::swap(context, &place, position.saturating_sub(1)),
        ("action_down", &[position]) => editing::swap(context, &place, position),
        ("action_code", _) => context.show_panel("source"),
        ("argument" | "argument_pick", &[position, row]) => match argument(position, row) {
            Some(argument) if role == "argument" && arguments::is_typed(argument) => {
                let rect = context.ui.rect(control).unwrap_or_default();
                editing::type_argument(context, place, position, argument, rect)
            }
            Some(argument) => editing::pick_argument(context, place, position, argument),
            None => Ok(()),
        },
        _ => Ok(()),
    }
}
