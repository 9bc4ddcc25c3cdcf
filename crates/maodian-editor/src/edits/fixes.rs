//! The fixes that go with common refusals, wherever those come from.

use crate::context::Context;
use crate::model::fault::Result;

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_fix("playing", "fix-stop", |context, _| {
        context.stop_playing();
        Ok(())
    });
    context.add_fix("not-playing", "cmd-play", |context, _| context.run("play"));
    context.add_fix("no-document", "cmd-open-layout", |context, _| context.run("open-layout"));
    for refusal in ["broken", "not-a-layout", "preview-lua", "preview-json"] {
        context.add_fix(refusal, "fix-show-source", |context, _| context.show_panel("source"));
    }
    context.add_fix("not-published", "cmd-show-problems", |context, _| context.show_panel("problems"));
    context.add_fix("holds-one", "fix-wrap", |context, _| context.run("group"));
    context.add_fix("no-timeline", "cmd-timeline-new", |context, _| context.run("timeline-new"));
    context.add_fix("no-code-editor", "cmd-choose-code-editor", |context, _| context.run("choose-code-editor"));
    for refusal in ["later-work", "import-cycle", "component-not-xml"] {
        context.add_fix(refusal, "fix-open-file", Context::open_document);
    }
    context.add_fix("save-before-undo", "fix-save-file", |context, path| context.save_files(&[path.to_owned()]));
    Ok(())
}
