//! `maodian translations`

use std::path::{Path, PathBuf};

use maodian::files::{PROJECT_FILE, Project};
use maodian::markup::{ProjectFile, Source};
use maodian::{Error, Result};
use maodian_translation::{Catalog, Format};

use crate::output::Inputs;
use crate::report::{Report, count, file_error, print_line};

#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// Write the messages to a file for translators
    Export {
        /// A project's folder, a layout in it, or a zip, APK or pack
        path: PathBuf,
        /// The file to write: .xlsx, .csv or .po
        #[arg(short, long)]
        output: PathBuf,
        /// A language to translate into, which may be new; repeat it for more. By default, all of the project's
        #[arg(short, long = "language", value_name = "TAG", value_delimiter = ',')]
        languages: Vec<String>,
    },
    /// Take the translations from a file into the project
    Import {
        /// A project's folder, or a layout in it
        path: PathBuf,
        /// The translators' file: .xlsx, .csv or .po
        file: PathBuf,
        /// A language to take; repeat it for more. By default, all but the project's default language
        #[arg(short, long = "language", value_name = "TAG", value_delimiter = ',')]
        languages: Vec<String>,
        /// Print the files as they would become, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    match arguments {
        Arguments::Export { path, output, languages } => export(maodian::find_project(path)?, output, languages),
        Arguments::Import { path, file, languages, dry_run } => import(path, file, languages, *dry_run, report),
    }
}

fn catalog(project: &Project) -> Result<Catalog> {
    let settings =
        project.vfs.read(PROJECT_FILE).ok().map(|file| Source::decode(PROJECT_FILE, &file.bytes)).transpose()?;
    let language = settings.and_then(|source| ProjectFile::parse(&source).0.language);
    Ok(Catalog::read(&project.vfs, language.as_deref().unwrap_or("en"))?)
}

fn export(project: Project, output: &Path, languages: &[String]) -> Result {
    let catalog = catalog(&project)?;
    let name = output.display().to_string();
    let bytes = catalog.export(Format::of(&name)?, languages)?;
    // A file that holds translations which the project lacks may be somebody's only copy.
    let has_nothing_new = |path: &Path| {
        let old = std::fs::read(path).unwrap_or_default();
        let import = catalog.import(&name, &old, &[]);
        old.is_empty() || import.is_ok_and(|it| it.files.is_empty() && !it.faults.iter().any(|fault| fault.is_error()))
    };
    if !has_nothing_new(output) {
        let help = "import it first, or choose another name".to_owned();
        let message = format!("can't write `{name}`: it holds text that the project lacks");
        return Err(Error::of(maodian::ErrorKind::File, message, Some(help)));
    }
    Inputs::new(Some(project), []).save(&bytes, output, |_| true)?;
    print_line(format_args!("wrote {name}"))
}

fn import(path: &Path, file: &Path, languages: &[String], is_dry_run: bool, report: &mut Report) -> Result {
    let project = maodian::find_project(path)?;
    let Some(root) = &project.folder else {
        return Err(Error::new(format!("`{}` is an archive: import into the project's folder", path.display())));
    };
    let bytes = std::fs::read(file).map_err(|error| file_error("read", file, error))?;
    let import = catalog(&project)?.import(&file.display().to_string(), &bytes, languages)?;
    report.all(&import.faults.iter().cloned().collect());
    for (path, text) in &import.files {
        if is_dry_run {
            print_line(format_args!("# {path}\n{text}"))?;
            continue;
        }
        let target = root.join(path);
        let old = std::fs::read(&target).unwrap_or_default();
        let bytes = Source::encode_like(&old, text).unwrap_or_else(|| text.clone().into_bytes());
        maodian_document::write_atomically(&target, &bytes).map_err(|error| file_error("write", &target, error))?;
    }
    let verb = if is_dry_run { "would change" } else { "changed" };
    for (language, messages) in &import.changed {
        print_line(format_args!("{language}: {} {verb}", count(*messages, "message")))?;
    }
    if import.changed.is_empty() { print_line(format_args!("no message {verb}")) } else { Ok(()) }
}
