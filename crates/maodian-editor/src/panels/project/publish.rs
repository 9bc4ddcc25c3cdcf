//! Checks and packs the project, and shows what the pack holds and costs.

use std::path::Path;

use maodian::files::Vfs;
use maodian::{Diagnostics, Error, Value};
use maodian_pack::{Options, Reason};

use crate::context::Context;
use crate::context::command::Command;
use crate::model::changes::Changes;
use crate::model::device::Device;
use crate::model::fault::{Fault, Result, one_line};
use crate::model::problem_text::translate_problem;

const PAGES: &str = ".maodian/pages";
/// Where the chrome finds the pack's files.
const IN_CHROME: &str = "pack/";

pub(crate) fn install(context: &mut Context) -> Result {
    context.watch(Changes::PROJECT, |context, _| {
        let key = context.project.key("pack");
        if context.ui.data("publish.project") != Value::from(&key) {
            let path = context.settings.get(&key).unwrap_or(format!("dist/{}.pack", context.project.name()));
            context.show("publish", Value::map([("project", key), ("path", path)]))?;
        }
        Ok(())
    });
    let publish = Command::new("publish", publish)
        .keys(&["ctrl+shift+b"])
        .while_typing()
        .when(|context| context.project.is_open());
    context.add_commands("project", [Command::panel("show-project"), publish])
}

fn size(bytes: u64) -> String {
    match bytes as f64 / 1024.0 {
        kibi if kibi < 1024.0 => format!("{kibi:.1} KiB"),
        kibi => format!("{:.1} MiB", kibi / 1024.0),
    }
}

fn publish(context: &mut Context) -> Result {
    context.show_panel("project")?;
    context.save_files(&context.unsaved_paths())?;
    context.show("publish.faults", Value::Nil)?;
    context.show("publish.pack", Value::Nil)?;

    let typed = context.ui.data("publish.path").to_string();
    context.settings.set(&context.project.key("pack"), &typed);
    let path = context.workspace().root().join(&typed);
    let is_pack = |path: &Path| maodian::find_project(path).is_ok_and(|project| project.folder.is_none());
    if path.exists() && !is_pack(&path) {
        return Err(Fault::Refused("file-exists", typed));
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| Error::new(format!("{typed}: {error}")))?;
    let project = maodian::find_project(context.workspace().root())?;
    let packed = maodian_pack::pack(&project, &path, &Options::default(), &|| context.options.new_ui(), |_| ());
    show_faults(context, packed.as_ref().map_or_else(|faults| faults, |report| &report.warnings))?;
    let report = packed.map_err(|_| Fault::refused("not-published"))?;
    let pack = maodian::find_project(&path)?.vfs;
    let left_out = report
        .left_out
        .iter()
        .map(|file| Value::map([("path", file.path.as_str()), ("reason", reason_name(file.reason))]));
    let pages = pack.list(PAGES).into_iter().map(|page| {
        let bytes = pack.read(&page).map_or(0, |file| file.bytes.len() as u64);
        Value::map([("image", format!("{IN_CHROME}{page}")), ("size", size(bytes))])
    });
    let layouts = context.layout_paths().iter().filter_map(|path| cost(context, &pack, path)).collect::<Vec<_>>();
    let summary = [("files", report.files.into()), ("images", report.images.into()), ("pages", report.pages.into())];
    let lists = [
        ("size", size(report.bytes).into()),
        ("sheets", Value::list(pages)),
        ("layouts", Value::list(layouts)),
        ("left_out", Value::list(left_out)),
    ];
    context.show("publish.pack", Value::map(summary.into_iter().chain(lists)))?;
    context.mount_in_chrome(IN_CHROME, pack);
    context.tell("published", &typed);
    Ok(())
}

fn show_faults(context: &mut Context, faults: &Diagnostics) -> Result {
    let rows = faults.iter().map(|fault| {
        let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
        Value::map([
            ("text", Value::from(place + &translate_problem(&context.ui, &one_line(fault)))),
            ("error", fault.is_error().into()),
        ])
    });
    context.show("publish.faults", Value::list(rows))
}

/// What the message `pack-reason` selects on.
fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Excluded => "excluded",
        Reason::Hidden => "hidden",
        Reason::Test => "test",
        Reason::Pack => "pack",
        Reason::Unused => "unused",
        _ => "other",
    }
}

/// What a layout of the pack costs as it opens with the sample data. One with no widgets has no row.
fn cost(context: &Context, pack: &Vfs, path: &str) -> Option<Value> {
    let mut ui = context.options.new_ui();
    let size_of_screen = Device::of_project(&context.project_file()).size;
    ui.resize(size_of_screen.x as u32, size_of_screen.y as u32);
    ui.load_project(pack.clone()).ok()?;
    ui.set_data("", context.stage.model.ui.data("")).ok()?;
    let source = ui.read_source(path).ok()?;
    ui.preview(path, source.text());
    ui.update(0.0);
    let stats = Some(ui.stats()).filter(|stats| stats.widgets > 0)?;
    let numbers = [("widgets", stats.widgets), ("draws", stats.draw_calls), ("vertices", stats.vertices)]
        .map(|(name, it)| (name, it.into()));
    Some(Value::map(
        numbers.into_iter().chain([("path", Value::from(path)), ("textures", size(stats.texture_bytes as u64).into())]),
    ))
}
