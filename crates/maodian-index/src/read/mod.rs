//! Turns a file's text into [`Facts`]. Nothing here looks at another file.

mod descriptors;
mod elements;
mod fluent;
mod interpolation;
mod layouts;
mod lua;
mod settings;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use maodian_value::Text;
use maodian_vfs::{PROJECT_FILE, extension};

use crate::SymbolKind;
use crate::excerpt::Excerpt;
use crate::facts::{About, Definition, Facts, FileKind, Form, Holder, Include, Literal, Mention, Role, Sink};
use crate::paths::{LANGUAGES, fold, module_files, split_language};
use crate::vocabulary::Vocabulary;

pub(crate) use self::descriptors::{binary_font_facts, region_name};
pub use self::elements::is_handler;

const SAMPLE_DATA: &str = ".editor/sample.json";
const SLICES: &str = ".editor/slices.toml";
/// The hidden files that name others.
pub(crate) const EDITOR_FILES: [&str; 2] = [SAMPLE_DATA, SLICES];

/// The parsers of Lua and Fluent recurse, with large frames. This holds the deepest text that they are given.
const STACK_BYTES: usize = 64 << 20;

/// What a file is, going by its name alone. `None` if its text has to be read.
pub(crate) fn kind_by_name(path: &str) -> Option<FileKind> {
    match extension(path).as_str() {
        "png" | "apng" | "gif" | "jpg" | "jpeg" | "webp" | "tga" | "dds" | "ktx2" | "svg" => Some(FileKind::Image),
        "ttf" | "otf" | "ttc" => Some(FileKind::Font),
        "xml" | "json" | "lua" | "fnt" | "atlas" | "plist" | "txt" => None,
        "ftl" if is_in_a_language(path) => None,
        _ if path.eq_ignore_ascii_case(PROJECT_FILE) || path == SLICES => None,
        _ => Some(FileKind::Other),
    }
}

/// What a file that can't be read most likely is. `text` is what could be made out of it.
pub(crate) fn kind_of_unreadable(path: &str, text: &str) -> FileKind {
    match extension(path).as_str() {
        _ if EDITOR_FILES.contains(&path) => FileKind::SampleData,
        "lua" if is_test(path) => FileKind::Test,
        "lua" => FileKind::Script,
        "ftl" => FileKind::Messages,
        "toml" => FileKind::Settings,
        "fnt" => FileKind::BitmapFont,
        "atlas" => FileKind::Atlas,
        "xml" if text.contains("<Layout") => FileKind::Layout,
        "json" if text.contains("\"Layout\"") => FileKind::Layout,
        _ => FileKind::Other,
    }
}

/// Whether a file is directly in `languages/` or in a language's folder, where messages are looked for.
pub(crate) fn is_in_a_language(path: &str) -> bool {
    fold(path).starts_with(LANGUAGES) && (!split_language(path).1.contains('/') || path.matches('/').count() == 1)
}

/// Whether a path from the project's root is in its `tests` folder, in any letter case.
pub fn is_test(path: &str) -> bool {
    fold(path).starts_with("tests/")
}

/// The facts of each file, given as its path, its text and any extension to read it by in place of its own.
pub(crate) fn read_all(files: &[(&str, &str, Option<&str>)], vocabulary: &Vocabulary) -> Vec<Facts> {
    let work = || files.iter().map(|(path, text, read_as)| Reader::read(path, text, *read_as, vocabulary)).collect();
    if files.is_empty() {
        return Vec::new();
    }
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}

struct Reader<'a> {
    path: &'a str,
    text: &'a str,
    vocabulary: &'a Vocabulary,
    facts: Facts,
    locals: usize,
    /// Whether the script that is being read is ready for what it names to be missing.
    is_probing: bool,
}

impl<'a> Reader<'a> {
    fn read(path: &'a str, text: &'a str, read_as: Option<&str>, vocabulary: &'a Vocabulary) -> Facts {
        let mut reader = Self { path, text, vocabulary, facts: Facts::default(), locals: 0, is_probing: false };
        let first = text.trim_start().chars().next();
        reader.facts.kind = match (read_as.unwrap_or(&extension(path)), first) {
            _ if path == SAMPLE_DATA => reader.sample_data(),
            _ if path == SLICES => reader.slices(),
            ("toml", _) => reader.settings(),
            ("ftl", _) => reader.messages(),
            ("fnt", _) => reader.bitmap_font(),
            ("lua", _) => reader.lua_file(),
            ("xml" | "plist", _) | (_, Some('<')) => reader.xml(),
            ("json", _) | (_, Some('{')) => reader.json(),
            _ => reader.libgdx_atlas(),
        };
        reader.facts
    }

    fn lua_file(&mut self) -> FileKind {
        self.lua(&self.excerpt(0..self.text.len()), None);
        let returns_a_layout = self.text.lines().any(|line| line.starts_with("return Layout"));
        if returns_a_layout || self.facts.elements.iter().any(|element| element.name == "Layout") {
            FileKind::Layout
        } else if is_test(self.path) {
            FileKind::Test
        } else {
            FileKind::Script
        }
    }

    fn excerpt(&self, span: Range<usize>) -> Excerpt {
        Excerpt::of(self.text, span)
    }

    fn new_local(&mut self) -> Holder {
        self.locals += 1;
        Holder::Local(self.locals)
    }

    /// Notes a string, and what it is put in.
    fn literal(&mut self, text: Excerpt, holder: &Holder, node: Option<usize>) {
        match holder {
            Holder::Ignored => return,
            _ if text.text().trim().is_empty() => return,
            Holder::Defines(kind, owner) => return self.define_as_written(*kind, &text.trimmed(), *owner),
            Holder::Sink(Sink { role, .. }) if !text.has_holes() => self.note_include(role, text.text(), node),
            _ => {}
        }
        self.facts.strings.push(Literal { text, holder: holder.clone(), node, is_probe: self.is_probing });
    }

    fn note_include(&mut self, role: &Role, written: &str, node: Option<usize>) {
        let element = node.map(|node| self.facts.elements[node].name.as_str());
        let paths = match role {
            Role::Module => module_files(written),
            Role::NearFile if element.is_some() => maodian_vfs::resolve(self.path, written).into_iter().collect(),
            _ => return,
        };
        let is_import = *role == Role::NearFile && element == Some("Import");
        self.facts.includes.extend(paths.iter().map(|path| Include { path: fold(path), is_import }));
    }

    /// Notes that the value of `from`, which is read at `span`, is put in `into`.
    fn flow(&mut self, from: &Holder, into: &Holder, span: Range<usize>, node: Option<usize>) {
        if matches!(into, Holder::Defines(..) | Holder::Sink(Sink { at: Some(_), .. })) && *from != Holder::Ignored {
            let mut computed = Excerpt::default();
            computed.push_hole(span);
            self.literal(computed, into, node);
        }
        let is_followed = |holder: &Holder| !matches!(holder, Holder::Ignored | Holder::Unknown | Holder::Defines(..));
        if is_followed(from) && is_followed(into) && !matches!(from, Holder::Sink(_)) {
            self.facts.flows.push((from.as_read(), into.clone()));
        }
    }

    fn define_as_written(&mut self, kind: SymbolKind, name: &Excerpt, node: Option<usize>) {
        let span = name.span();
        let span = if name.is_replaceable(0..name.text().len()) { span } else { span.start..span.start };
        self.define(kind, name.text().into(), span, node);
    }

    fn define(&mut self, kind: SymbolKind, name: Text, span: Range<usize>, node: Option<usize>) -> &mut Definition {
        self.facts.definitions.push_mut(Definition { kind, name, span, node, form: Form::Free, fingerprint: 0 })
    }

    fn mention(&mut self, about: About, name: Text, span: Range<usize>, node: Option<usize>, form: Form) {
        self.facts.mentions.push(Mention { about, name, span, node, form });
    }
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
