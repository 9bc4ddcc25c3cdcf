//! `maodian test`

mod junit;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use maodian::files::{Project, extension};
use maodian::{Error, ErrorKind, Result};

use self::junit::Outcome;
use crate::output::Inputs;
use crate::report::{Report, print_line};
use crate::scene::{self, Print, Scene, Snapshots};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
    /// Run only the tests whose file names contain this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Store the pictures that `play.snapshot` takes, instead of failing on a difference
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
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
    let scene = &arguments.scene;
    let inputs = Inputs::new(Some(project.clone()), scene.fonts.iter().chain(&scene.play));
    let mut outcomes = Vec::new();
    let result = run_all(arguments, &project, &tests, report, &mut outcomes);
    if let Some(path) = &arguments.junit {
        report.failure(inputs.save_report(
            &junit::report(&scene.path.to_string_lossy(), &outcomes),
            junit::START,
            path,
        ));
    }
    result
}

/// Only a project that doesn't open ends the run, and then counts as the failure of the test that tried it.
fn run_all(
    arguments: &Arguments,
    project: &Project,
    tests: &[String],
    report: &mut Report,
    outcomes: &mut Vec<Outcome>,
) -> Result {
    let snapshots = Rc::new(Snapshots::new(project, arguments.update));
    for path in tests {
        let start = Instant::now();
        let (result, mut errors) =
            report.collecting_errors(|report| run_one(&arguments.scene, project, &snapshots, path, report));
        if let Err(error) = &result {
            errors.extend(error.diagnostics().iter().cloned());
        }
        let verdict = if errors.is_empty() { "ok    " } else { "FAILED" };
        outcomes.push(Outcome { path: path.clone(), time: start.elapsed(), errors });
        result?;
        print_line(format_args!("{verdict} {path}"))?;
    }
    let failed = outcomes.iter().filter(|outcome| !outcome.errors.is_empty()).count();
    print_line(format_args!("{} passed, {failed} failed", tests.len() - failed))
}

/// Each test gets a UI of its own.
fn run_one(scene: &Scene, project: &Project, snapshots: &Rc<Snapshots>, path: &str, report: &mut Report) -> Result {
    let mut ui = scene.open_simulated(project, Print::ToOutput, snapshots.clone(), report)?;
    if let Some(script) = report.failure(ui.read_source(path)) {
        scene::play(&mut ui, &script, report);
    }
    Ok(())
}
