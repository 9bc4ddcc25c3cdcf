//! Exports the messages for translators, and imports their work.

use std::path::Path;

use maodian::{Diagnostic, Value};
use maodian_document::write_atomically;
use maodian_translation::{Catalog, Format, Import};

use crate::context::Context;
use crate::context::command::Command;
use crate::context::dialogs::file_dialog::FileRequest;
use crate::context::dialogs::{Effect, Effects};
use crate::context::picker::Choice;
use crate::edits::messages::{catalog, languages};
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result, one_line};
use crate::model::problem_text::translate_problem;

pub(super) fn install(context: &mut Context) -> Result {
    let commands =
        [Command::new("export-translations", pick_format), Command::new("import-translations", ask_for_file)];
    context.add_commands("project", commands.map(|command| command.when(|context| context.project.is_open())))
}

fn failed(path: &Path, error: &std::io::Error) -> Fault {
    maodian::Error::new(format!("{}: {error}", path.display())).into()
}

/// A choice's value is the file's extension, after its language if it has only one.
fn pick_format(context: &mut Context) -> Result {
    if languages(context).is_empty() {
        return Err(Fault::refused("no-messages").with_fix("cmd-extract-all", |context| context.run("extract-all")));
    }
    let mut choices = vec![
        Choice::new("xlsx", context.text("format-xlsx")).detail(".xlsx").icon("sheet"),
        Choice::new("csv", context.text("format-csv")).detail(".csv").icon("table"),
    ];
    for language in catalog(context)?.translations() {
        let title = context.text_with("format-po", Value::map([("name", &language)]));
        choices.push(Choice::new(format!("{language}.po"), title).detail(".po").icon("languages"));
    }
    context.pick("pick-format", choices, |context, ending| {
        let (language, extension) = ending.rsplit_once('.').map_or((None, ending), |(tag, rest)| (Some(tag), rest));
        let languages: Vec<_> = language.map(str::to_owned).into_iter().collect();
        let name = format!("{}.{ending}", context.project.name());
        let request = FileRequest::save("cmd-export-translations", extension, &name);
        context.choose_files(request, move |context, paths| {
            for path in paths {
                let bytes = catalog(context)?.export(Format::of(&path.to_string_lossy())?, &languages)?;
                write_atomically(path, &bytes).map_err(|error| failed(path, &error))?;
                context.tell("exported", &path.display().to_string());
            }
            Ok(())
        })
    })
}

fn ask_for_file(context: &mut Context) -> Result {
    context.choose_files(FileRequest::open("cmd-import-translations", Format::EXTENSIONS), |context, paths| {
        paths.iter().try_for_each(|path| preview(context, path))
    })
}

/// Says what a file would change and what is wrong in it, and asks before changing anything.
pub(crate) fn preview(context: &mut Context, path: &Path) -> Result {
    let bytes = std::fs::read(path).map_err(|error| failed(path, &error))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let import = catalog(context)?.import(&name, &bytes, &[]).unwrap_or_else(|fault| {
        let mut nothing = Import::default();
        nothing.faults.push(fault);
        nothing
    });
    let buttons: &[&str] = match (import.files.is_empty(), import.source_differences) {
        (true, 0) => &["answer-close"],
        (false, 0) => &["answer-import", "answer-cancel"],
        _ => &["answer-import", "answer-import-source", "answer-cancel"],
    };
    let question = context.text_with("import-translations-from", Value::map([("name", &name)]));
    context.ask_with_effects(question, effects(context, &import), buttons, move |context, answer| {
        let catalog = catalog(context)?;
        let languages = match answer {
            "answer-import" => Vec::new(),
            "answer-import-source" => all_languages(&catalog, &import),
            _ => return Ok(()),
        };
        apply(context, &catalog.import(&name, &bytes, &languages)?)
    })
}

fn all_languages(catalog: &Catalog, import: &Import) -> Vec<String> {
    import.changed.keys().cloned().chain([catalog.source_language().to_owned()]).collect()
}

fn effects(context: &Context, import: &Import) -> Effects {
    let changes = import.changed.iter().map(|(language, count)| Effect {
        icon: "languages",
        text: [String::new(), language.clone(), context.text_with("messages-change", Value::map([("count", *count)]))],
        place: String::new(),
        is_warning: false,
    });
    let fault = |fault: &Diagnostic| Effect {
        icon: if fault.is_error() { "circle-x" } else { "triangle-alert" },
        text: [String::new(), String::new(), translate_problem(&context.ui, &one_line(fault))],
        place: fault.place().map(|place| format!("{}:{}", place.source.path(), place.line())).unwrap_or_default(),
        is_warning: true,
    };
    let mut faults: Vec<_> = import.faults.iter().collect();
    faults.sort_by_key(|fault| !fault.is_error());
    let summary = match (import.files.is_empty(), faults.first().is_some_and(|fault| fault.is_error())) {
        (true, _) => context.text("no-translation-changes"),
        (false, true) => context.text("errors-left-out"),
        (false, false) => String::new(),
    };
    Effects { rows: changes.chain(faults.into_iter().map(fault)).collect(), summary }
}

fn apply(context: &mut Context, import: &Import) -> Result {
    context.edit("cmd-import-translations", |context| {
        for (path, text) in &import.files {
            let is_new = !context.files().exists(path);
            let workspace = context.workspace_mut();
            if is_new {
                workspace.create(path, text)?;
            } else {
                workspace.open(path)?.set_text(text)?;
            }
        }
        Ok(())
    })?;
    context.changed(Changes::PROJECT);
    let text =
        context.text_with("translations-imported", Value::map([("count", import.changed.values().sum::<usize>())]));
    context.announce(&text, false);
    context.show_panel("languages")
}
