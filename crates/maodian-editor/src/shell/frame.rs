//! The order of a frame, and dropped files. The host and play scripts both go through these.

use super::import;
use crate::context::Context;
use crate::panels::assets::importing;
use crate::panels::canvas;
use crate::panels::languages::exchange;

/// Runs all of a frame but the chrome's own update.
pub(super) fn run_panels(context: &mut Context, seconds: f64) {
    context.run_hooks();
    let shown = canvas::present(context, seconds);
    context.report(shown);
}

pub(super) fn update(context: &mut Context, seconds: f64) -> &maodian::Frame {
    run_panels(context, seconds);
    context.ui.update(seconds)
}

pub(super) fn drop_file(context: &mut Context, path: &std::path::Path) {
    let is_translation = ["xlsx", "po"].contains(&maodian::files::extension(&path.to_string_lossy()).as_str());
    let result = if context.project.is_open() && is_translation {
        exchange::preview(context, path)
    } else if context.project.is_open() {
        importing::import(context, path)
    } else if import::is_source(path) {
        import::ask_for_folder(context, path)
    } else {
        context.open(path)
    };
    context.report(result);
}
