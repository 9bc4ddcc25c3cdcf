//! The project's editor scripts, whose commands are in the Project menu and the palette once the user trusts them.

mod api;
mod runtime;
mod trust;

use maodian::Value;
use maodian_document::{Vocabulary, Workspace, write_atomically};

use self::api::{Declared, Session};
use self::runtime::{FOLDER, Sources};
use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::request::{LogKind, Request};

const POLL_SECONDS: f64 = 1.0;
const MOST_COMMANDS: usize = 200;
const STARTER: &str = include_str!("starter.lua");

#[derive(Default)]
struct Scripts {
    /// The project and the scripts that the commands come from. There are none while it is not trusted.
    loaded: (String, Sources),
    /// The project whose scripts the user has last been told of.
    announced: String,
    /// The names of the commands. `Command` wants them for ever, so each is made once and used again.
    names: Vec<&'static str>,
    /// The file and the declaration of each command, in the order of `names`.
    commands: Vec<(String, Declared)>,
}

handles! {
    struct Widgets {
        menu_project,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let project = Widgets::of(context).menu_project;
    context.make(project, "Separator", &[])?;
    let menu = context.make(project, "Menu", &[("id", "menu_scripts".into())])?;
    context.ui.bind_message(menu, "text", "menu-scripts")?;
    context.watch(Changes::PROJECT, |context, _| reload(context));
    context.every(POLL_SECONDS, reload);
    fill_menu(context)
}

/// Lists the scripts' commands, and then those that manage scripts.
fn fill_menu(context: &mut Context) -> Result {
    let Scripts { names, commands, .. } = context.state();
    while names.len() < commands.len() {
        names.push(format!("script-{}", names.len() + 1).leak());
    }
    let command = |(name, (file, declared)): (&&'static str, &(String, Declared))| {
        let is_enabled = if declared.needs_selection { Context::can_edit_selection } else { Context::can_edit };
        let (file, own) = (file.clone(), declared.clone());
        Command::new(name, move |context| start(context, &file, &own)).titled(&declared.title).when(is_enabled)
    };
    let commands: Vec<_> = names.iter().zip(commands.iter()).map(command).collect();
    let old = names.clone();
    context.clear(context.find("menu_scripts")?)?;
    context.remove_commands(&old);
    context.add_commands("scripts", commands)?;
    let is_open = |context: &Context| context.project.is_open();
    let own = [
        Command::new("script-new", |context| context.prompt("name-script", "commands", create)).when(is_open),
        Command::new("scripts-trust", trust::ask).when(|it| it.project.is_open() && !trust::is_trusted(it)),
        Command::new("scripts-distrust", trust::withdraw).when(trust::is_trusted),
    ];
    context.add_commands("scripts", own)
}

/// Brings the commands in line with the saved scripts, and with the user's trust.
fn reload(context: &mut Context) -> Result {
    let project = trust::identity(context);
    let is_trusted = trust::is_trusted(context);
    let root = context.workspace().root().to_owned();
    if context.project.is_open()
        && !is_trusted
        && context.state::<Scripts>().announced != project
        && runtime::has_scripts(&root)
    {
        context.state::<Scripts>().announced.clone_from(&project);
        let text = context.text("scripts-untrusted");
        context.offer(&text, "scripts-review", trust::ask);
    }
    let loaded = if is_trusted { (project, Sources::read(&root)) } else { Default::default() };
    if context.state::<Scripts>().loaded == loaded {
        return Ok(());
    }
    let mut commands = Vec::new();
    for file in loaded.1.scripts() {
        let outcome = runtime::run(&loaded.1, file, None, Session::default());
        let declared = report(context, file, outcome.printed, outcome.result).map(|()| outcome.session.declared);
        commands.extend(context.report(declared).into_iter().flatten().map(|declared| (file.to_owned(), declared)));
    }
    let is_too_many = commands.len() > MOST_COMMANDS;
    commands.truncate(MOST_COMMANDS);
    let scripts = context.state::<Scripts>();
    scripts.loaded = loaded;
    scripts.commands = commands;
    fill_menu(context)?;
    if is_too_many { Err(Fault::Refused("scripts-too-many", MOST_COMMANDS.to_string())) } else { Ok(()) }
}

/// Logs what a script has printed, and its error.
fn report(context: &mut Context, file: &str, printed: Vec<String>, result: Result<(), String>) -> Result {
    printed.iter().try_for_each(|line| context.request(Request::Log(LogKind::Plain, line)))?;
    let Err(why) = result else { return Ok(()) };
    let why = if why.contains(".lua:") { why } else { format!("{file}: {why}") };
    context.request(Request::Log(LogKind::Error, &why))?;
    Err(Fault::Refused("script-failed", why))
}

fn start(context: &mut Context, file: &str, command: &Declared) -> Result {
    let Some(question) = &command.ask else { return run(context, file, &command.title, Value::Nil) };
    let (file, title) = (file.to_owned(), command.title.clone());
    context.prompt(question, "", move |context, answer| run(context, &file, &title, answer.into()))
}

/// Runs a command as one step of undo. The script has the open documents to itself meanwhile.
fn run(context: &mut Context, file: &str, title: &str, answer: Value) -> Result {
    if !trust::is_trusted(context) {
        return Err(Fault::refused("scripts-untrusted"));
    }
    let sources = context.state::<Scripts>().loaded.1.clone();
    let mut session = Session { layouts: context.layout_paths(), ..Session::default() };
    session.layouts.retain(|path| maodian::files::extension(path) == "xml");
    session.active.clone_from(&context.tab.path);
    session.selection.clone_from(&context.tab.selection);
    let nodes: Vec<_> = context.document().nodes().map(|node| node.id()).collect();
    let model = context.model();
    session.rects = nodes.into_iter().filter_map(|node| Some((node, model.rect(node)?))).collect();
    let told = context.edit("step-script", |context| {
        let nothing = Workspace::new("", None, Vocabulary::default());
        session.workspace = Some(std::mem::replace(context.workspace_mut(), nothing));
        let mut outcome = runtime::run(&sources, file, Some((title, answer)), session);
        if let Some(workspace) = outcome.session.workspace.take() {
            *context.workspace_mut() = workspace;
        }
        report(context, file, outcome.printed, outcome.result)?;
        outcome.session.selection.retain(|node| context.document().node(*node).is_some());
        context.select(outcome.session.selection);
        Ok(outcome.session.told)
    })?;
    if let Some(text) = told {
        context.announce(&text, false);
    }
    Ok(())
}

/// Starts a script from an example, and shows its text.
fn create(context: &mut Context, name: &str) -> Result {
    let name = name.strip_suffix(".lua").unwrap_or(name);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) {
        return Err(Fault::Refused("bad-file-name", name.to_owned()));
    }
    let path = format!("{FOLDER}/{name}.lua");
    if context.files().exists(&path) {
        return Err(Fault::Refused("file-exists", path));
    }
    let written = write_atomically(&context.workspace().root().join(&path), STARTER.as_bytes());
    written.map_err(|error| maodian::Error::new(format!("{path}: {error}")))?;
    context.open_document(&path)?;
    context.state::<Scripts>().announced.clear();
    context.show_panel("source")?;
    reload(context)
}
