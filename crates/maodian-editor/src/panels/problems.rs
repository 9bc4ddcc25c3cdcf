//! The errors and warnings of the whole project.

use maodian::Value;

use crate::context::Context;
use crate::context::areas::Area;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::checking::Problem;
use crate::model::fault::Result;
use crate::model::problem_text::translate_problem;

/// The problems, in the order of their rows.
#[derive(Default)]
struct Rows(Vec<Problem>);

handles! {
    struct Widgets {
        problems,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.add_panel(Area::Bottom, "problems", "problems.xml")?;
    Widgets::install(context)?;
    context.on(Widgets::of(context).problems, "click", |context, event| {
        let row = context.row_of(event.target);
        let location = row.and_then(|row| context.state::<Rows>().0.get(row)?.location.clone());
        location.map_or(Ok(()), |location| context.go_to(&location))
    })?;
    context.watch(Changes::DOCUMENT | Changes::PROBLEMS | Changes::LANGUAGE, show);
    context.add_commands("", [Command::panel("show-problems").keys(&["ctrl+shift+m"])])
}

fn show(context: &mut Context, _: Changes) -> Result {
    let problems = context.problems();
    let count = problems.len();
    let errors = problems.iter().filter(|problem| problem.is_error).count();
    let rows = Value::list(problems.iter().map(|problem| {
        let place = problem.location.as_ref().map(ToString::to_string);
        Value::map([
            ("text", Value::from(translate_problem(&context.ui, &problem.text))),
            ("place", place.into()),
            ("error", problem.is_error.into()),
        ])
    }));
    context.state::<Rows>().0 = problems;
    context.show(
        "problems",
        Value::map([("rows", rows), ("errors", errors.into()), ("warnings", (count - errors).into())]),
    )
}
