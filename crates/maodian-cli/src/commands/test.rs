//! `maodian test`

use maodian::files::{Project, extension};
use maodian::{Error, ErrorKind, Result};

use crate::report::{Report, print_line};
use crate::scene::{self, Print, Scene};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
    /// Run only the tests whose file names contain this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let project = maodian::find_project(&arguments.scene.path)?;
    let mut tests = project.vfs.list("tests");
    tests.retain(|path| extension(path) == "lua" && path["tests/".len()..].contains(&arguments.only));
    if tests.is_empty() {
        let pattern = if arguments.only.is_empty() { "*".into() } else { format!("*{}*", arguments.only) };
        let message = format!("`{}` has no tests/{pattern}.lua", arguments.scene.path.display());
        return Err(Error::of(
            ErrorKind::File,
            message,
            Some("a test is a play script, such as `play.click(\"ok\")`".into()),
        ));
    }
    let mut failed = 0;
    for path in &tests {
        let errors = report.errors;
        run_one(&arguments.scene, &project, path, report)?;
        let has_passed = report.errors == errors;
        failed += usize::from(!has_passed);
        print_line(format_args!("{} {path}", if has_passed { "ok    " } else { "FAILED" }))?;
    }
    print_line(format_args!("{} passed, {failed} failed", tests.len() - failed))
}

/// Each test gets a UI of its own. Only a project that doesn't open ends the run.
fn run_one(scene: &Scene, project: &Project, path: &str, report: &mut Report) -> Result {
    let mut ui = scene.open(project, Print::ToOutput, report)?;
    if let Some(script) = report.failure(ui.read_source(path)) {
        scene::play(&mut ui, &script, report);
    }
    Ok(())
}
