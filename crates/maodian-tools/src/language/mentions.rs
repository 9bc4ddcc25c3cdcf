//! Finds where a file defines or uses a name.

use maodian_core::{Kind, Target};

use super::file::{File, Spelling};
use super::lua::Literal;
use super::outline::Span;
use super::project::{Project, module_path};
use super::vocabulary::{At, Role, common_role};

#[derive(Clone, PartialEq)]
pub(super) enum Sort {
    /// With what leads to it, such as `bag:` or `first/`.
    Id(String),
    Style,
    Component,
    Message,
    PaletteEntry,
    /// Of this component.
    Parameter(At),
    /// By its path from the root.
    File(String),
}

#[derive(Clone)]
pub(super) struct Mention {
    pub file: usize,
    pub node: Option<usize>,
    pub span: Span,
    pub sort: Sort,
    pub is_definition: bool,
}

/// What a string in Lua is about, going by who gets it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Like(Role),
    Message,
    Module,
    Type,
}

const TAKING_IDS: [&str; 12] = [
    "ui.find",
    "self:find",
    "play.click",
    "play.double_click",
    "play.right_click",
    "play.tap",
    "play.move",
    "play.down",
    "play.up",
    "play.drag",
    "play.swipe",
    "play.pinch",
];

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_hyphenated_char(c: char) -> bool {
    is_word_char(c) || c == '-'
}

pub(super) fn use_of(file: &File, literal: &Literal) -> Option<Use> {
    let receiver = file.text(&literal.receiver);
    if literal.is_assigned {
        // In a plain script, `left = "a.b"` may be anything.
        let name = receiver.rsplit('.').next()?;
        let role = if name == "src" { Some(Role::Value(Kind::Image)) } else { common_role(name) };
        let is_telling = matches!(role?, Role::Styles | Role::Value(Kind::Image | Kind::Fill));
        return role.filter(|_| is_telling || file.is_lua_layout()).map(Use::Like);
    }
    Some(match receiver {
        "msg" | "ui.translate" => Use::Message,
        "require" => Use::Module,
        "ui.open" | "ui.close" => Use::Like(Role::Layout),
        "ui.create" => Use::Type,
        _ => TAKING_IDS.contains(&receiver).then_some(Use::Like(Role::Value(Kind::Target)))?,
    })
}

/// The expressions of a value, without their braces.
pub(super) fn bindings(file: &File, value: &Span) -> Vec<Span> {
    let (mut at, mut found) = (value.start, Vec::new());
    while let Some(brace) = file.text(&(at..value.end)).find('{') {
        at += brace + 1;
        let rest = file.text(&(at..value.end));
        let length = if rest.starts_with('{') { 1 } else { rest.find('}').unwrap_or(rest.len()) };
        found.extend((!rest.starts_with('{')).then_some(at..at + length));
        at += length;
    }
    found
}

struct Finder<'a> {
    project: &'a Project,
    index: usize,
    file: &'a File,
    node: Option<usize>,
    found: Vec<Mention>,
}

pub(super) fn mentions(project: &Project, index: usize) -> Vec<Mention> {
    let file = &project.files[index];
    let mut finder = Finder { project, index, file, node: None, found: Vec::new() };
    if file.spelling == Spelling::Fluent {
        finder.messages();
    }
    (0..file.outline.nodes.len()).for_each(|node| finder.element(At { file: index, node }));
    for (code, node) in file.code() {
        finder.node = node;
        finder.strings(&code);
    }
    finder.found
}

impl Finder<'_> {
    fn add(&mut self, span: Span, sort: Sort, is_definition: bool) {
        if !span.is_empty() {
            self.found.push(Mention { file: self.index, node: self.node, span, sort, is_definition });
        }
    }

    fn messages(&mut self) {
        for line in self.file.words(&(0..self.file.source.text().len()), |c| c != '\n' && c != '\r') {
            let name = self.file.word_at(line.start, &line, is_hyphenated_char);
            if self.file.text(&(name.end..line.end)).trim_start().starts_with('=') {
                self.add(name, Sort::Message, true);
            }
            for inside in bindings(self.file, &line) {
                let first = self.file.words(&inside, |c| c != ' ' && c != '.').next();
                first
                    .filter(|word| self.file.text(word).chars().all(is_hyphenated_char))
                    .into_iter()
                    .for_each(|word| self.add(word, Sort::Message, false));
            }
        }
    }

    fn element(&mut self, at: At) {
        let (file, component) = (self.file, self.project.component_of(at));
        let node = &file.outline.nodes[at.node];
        self.node = Some(at.node);
        for name in [Some(&node.name), node.closing_name.as_ref()].into_iter().flatten().filter(|_| component.is_some())
        {
            self.add(name.clone(), Sort::Component, false);
        }
        for attribute in &node.attributes {
            let name = file.text(&attribute.name);
            match (file.name(at.node), component) {
                ("Component", _) if name != "name" => self.add(attribute.name.clone(), Sort::Parameter(at), true),
                ("Palette", _) if name != "name" => self.add(attribute.name.clone(), Sort::PaletteEntry, true),
                (_, Some(component)) => self.add(attribute.name.clone(), Sort::Parameter(component), false),
                _ => {}
            }
            let Some(value) = &attribute.value else { continue };
            let (text, role) = (file.text(value), self.project.role(at, name));
            if role == Some(Role::Code) {
                self.names_in_code(value);
            } else if text.starts_with('@') && !text.starts_with("@@") {
                self.add(file.word_at(value.start + 1, value, is_hyphenated_char), Sort::Message, false);
            } else if text.contains('{') {
                for expression in bindings(file, value) {
                    self.names_in_code(&expression);
                    self.strings(&expression);
                }
            } else {
                self.value(value, role.unwrap_or(Role::Value(Kind::Image)), file.path());
            }
        }
    }

    /// Parameters and the palette's entries.
    fn names_in_code(&mut self, code: &Span) {
        let (file, strings) = (self.file, self.file.literals(code));
        let component = file.outline.outwards(self.node).skip(1).find(|node| file.name(*node) == "Component");
        for word in
            file.words(code, is_word_char).filter(|word| strings.iter().all(|it| !it.span.contains(&word.start)))
        {
            let before = file.text(&(code.start..word.start));
            let is_field = before.ends_with(['.', ':', '&']) && !before.ends_with("..");
            let after = file.text(&(word.end..code.end)).trim_start();
            let is_key = before.trim_end().ends_with(['{', ',']) && after.starts_with('=') && !after.starts_with("==");
            if before.ends_with("palette.") {
                self.add(word, Sort::PaletteEntry, false);
            } else if let Some(node) = component.filter(|_| !is_field && !is_key) {
                self.add(word, Sort::Parameter(At { file: self.index, node }), false);
            }
        }
    }

    fn strings(&mut self, code: &Span) {
        for literal in self.file.literals(code) {
            let span = literal.span.clone();
            match use_of(self.file, &literal) {
                Some(Use::Like(role)) => {
                    let is_attribute = literal.is_assigned && self.file.is_lua_layout();
                    self.value(&span, role, if is_attribute { self.file.path() } else { "" });
                }
                Some(Use::Message) => self.add(span, Sort::Message, false),
                Some(Use::Module) => self.add(span.clone(), Sort::File(module_path(self.file.text(&span))), false),
                Some(Use::Type) => self.add(span, Sort::Component, false),
                None => {}
            }
        }
    }

    /// Paths are relative to the file `from`.
    fn value(&mut self, value: &Span, role: Role, from: &str) {
        let (file, text) = (self.file, self.file.text(value));
        let words = file.words(value, |c| !c.is_whitespace() && c != ',');
        match role {
            Role::Styles | Role::StyleName => {
                words.for_each(|word| self.add(word, Sort::Style, role == Role::StyleName))
            }
            Role::ComponentName => words.for_each(|word| self.add(word, Sort::Component, true)),
            Role::Value(Kind::Id) => words.for_each(|word| self.add(word, Sort::Id(String::new()), true)),
            Role::Value(Kind::Target) => self.target(value.clone()),
            Role::Value(Kind::Edge(..)) => {
                text.find('.').into_iter().for_each(|dot| self.target(value.start..value.start + dot))
            }
            Role::Layout | Role::Script | Role::Value(Kind::Image | Kind::Icon | Kind::Font | Kind::Fill) => {
                if let Ok(path) = maodian_vfs::resolve(from, maodian_vfs::split_region(text.trim()).0) {
                    self.add(value.clone(), Sort::File(path), false);
                }
            }
            _ => {}
        }
    }

    fn target(&mut self, path: Span) {
        let (file, text) = (self.file, self.file.text(&path));
        if let Some(Target::Widget(_)) = Target::parse(text.trim()) {
            for step in file.words(&(path.start + text.find(':').unwrap_or(0)..path.end), is_word_char) {
                let lead = file.text(&(path.start..step.start)).trim_start().to_owned();
                self.add(step, Sort::Id(lead), false);
            }
        }
    }
}
