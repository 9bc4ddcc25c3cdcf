//! The errors and warnings of the active document and of what it uses.

use maodian::Value;

use crate::fault::one_line;
use crate::{Area, Changes, Command, Editor, Result};

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "problems", "problems.xml")?;
    editor.on(editor.find("problems")?, "click", |editor, event| {
        let problem = editor.row_of(event.target).and_then(|row| editor.stage.problems().get(row));
        let Some(place) = problem.and_then(|problem| problem.place().cloned()) else { return Ok(()) };
        if maodian::files::extension(place.source.path()) == "xml" {
            editor.open_document(place.source.path())?;
            let node = editor.document().node_at(place.span.start as usize).filter(|node| node.parent().is_some());
            editor.select(node.map(|node| node.id()).into_iter().collect());
        }
        Ok(())
    })?;
    editor.watch(Changes::DOCUMENT, |editor, _| {
        let problems = editor.stage.problems();
        let (count, errors) = (problems.len(), problems.iter().filter(|problem| problem.is_error()).count());
        let rows = Value::list(problems.iter().map(|problem| {
            let place = problem.place().map(ToString::to_string);
            Value::map([
                ("text", Value::from(one_line(problem))),
                ("place", place.into()),
                ("error", problem.is_error().into()),
            ])
        }));
        editor.show(
            "problems",
            Value::map([("rows", rows), ("errors", errors.into()), ("warnings", (count - errors).into())]),
        )
    });
    editor.add_commands("", [Command::panel("show-problems").keys(&["ctrl+shift+m"])])
}
