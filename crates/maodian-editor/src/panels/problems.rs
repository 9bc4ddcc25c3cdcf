//! The errors and warnings of the whole project.

use maodian::Value;

use crate::checking::Problem;
use crate::{Area, Changes, Command, Editor, Result};

/// As they are listed.
#[derive(Default)]
struct Rows(Vec<Problem>);

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.add_panel(Area::Bottom, "problems", "problems.xml")?;
    editor.on(editor.find("problems")?, "click", |editor, event| {
        let row = editor.row_of(event.target);
        let location = row.and_then(|row| editor.state::<Rows>().0.get(row)?.location.clone());
        location.map_or(Ok(()), |location| editor.go_to(&location))
    })?;
    editor.watch(Changes::DOCUMENT | Changes::PROBLEMS, show);
    editor.add_commands("", [Command::panel("show-problems").keys(&["ctrl+shift+m"])])
}

fn show(editor: &mut Editor, _: Changes) -> Result {
    let problems = editor.problems();
    let (count, errors) = (problems.len(), problems.iter().filter(|problem| problem.is_error).count());
    let rows = Value::list(problems.iter().map(|problem| {
        let place = problem.location.as_ref().map(ToString::to_string);
        Value::map([("text", Value::from(&problem.text)), ("place", place.into()), ("error", problem.is_error.into())])
    }));
    editor.state::<Rows>().0 = problems;
    editor.show(
        "problems",
        Value::map([("rows", rows), ("errors", errors.into()), ("warnings", (count - errors).into())]),
    )
}
