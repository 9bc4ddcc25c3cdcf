//! Whether a new name is a good one.

use maodian_markup::Diagnostic;
use maodian_value::{Kind, is_id};

use crate::facts::{About, Definition, Form, Start, snake_case};
use crate::index::{FileId, Index};
use crate::resolve::{At, Lookup, NameUse, Site};
use crate::vocabulary::is_built_in_element;
use crate::{Symbol, SymbolKind};

const LUA_KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// What a parameter would hide, or be hidden by.
const RESERVED_PARAMETERS: [&str; 13] =
    ["id", "name", "self", "event", "palette", "type", "children", "and", "or", "not", "nil", "true", "false"];

pub(super) fn check_spelling(symbol: &Symbol, new: &str) -> Result<(), Diagnostic> {
    const WORD: &str = "letters, digits, `_` and `-`, with no digit first";
    let snake = snake_case(new);
    let is_word = is_id(&snake) && !new.starts_with('-');
    let (is_sound, expected) = match symbol.kind() {
        SymbolKind::File => return Ok(()),
        SymbolKind::Id => (
            !new.is_empty() && Kind::Id.parse(new).is_ok(),
            "letters, digits and `_`, with no digit first, and not `parent`, `screen`, `safe`, `keyboard` or `pointer`",
        ),
        SymbolKind::Component => (
            is_id(&new.replace(['-', '.'], "_")) && !new.starts_with(['-', '.']) && !is_built_in_element(new),
            "letters, digits, `_`, `-` and `.`, with no digit first, and no element of layouts such as `Style`",
        ),
        SymbolKind::Parameter if RESERVED_PARAMETERS.contains(&new) || snake.starts_with("on_") => {
            (false, "a name that has no other meaning in a component")
        }
        SymbolKind::PaletteEntry if matches!(new, "name" | "base") => (false, "a name other than `name` and `base`"),
        SymbolKind::Parameter | SymbolKind::PaletteEntry => (is_word, WORD),
        SymbolKind::Style | SymbolKind::Timeline => {
            (is_id(&format!("_{snake}")) && !new.is_empty(), "letters, digits, `_` and `-`")
        }
        SymbolKind::Message => (
            is_word && new.is_ascii() && !new.starts_with('_'),
            "ASCII letters, digits, `_` and `-`, with a letter first",
        ),
        SymbolKind::Region => (
            !new.is_empty() && !new.contains(|c: char| c.is_control() || "#\\".contains(c)),
            "any text without `#` or `\\`",
        ),
    };
    if is_sound {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{new}` can't be the name of this {}", symbol.kind()))
        .help(format!("use {expected}")))
}

/// How a new name is written in place of one of this form. `None` if it can't be.
pub(super) fn spelt_as(form: Form, kind: SymbolKind, new: &str) -> Option<String> {
    let is_snake_case = matches!(kind, SymbolKind::Parameter | SymbolKind::PaletteEntry);
    let in_code = if is_snake_case { snake_case(new).to_string() } else { new.to_owned() };
    match form {
        Form::Free | Form::EndTag => Some(new.to_owned()),
        Form::Expression => Some(in_code),
        // A Lua layout's elements are the globals that start with a capital.
        Form::Lua if kind == SymbolKind::Component && !new.starts_with(char::is_uppercase) => None,
        Form::Lua => Some(in_code).filter(|it| it.is_ascii() && is_id(it) && !LUA_KEYWORDS.contains(&it.as_str())),
    }
}

impl Index {
    /// Refuses a name that means something else wherever the symbol is defined or used.
    pub(crate) fn check_free(&self, symbol: &Symbol, new: &str) -> Result<(), Diagnostic> {
        let taken = |by: &str| Diagnostic::error(format!("`{new}` is taken by {by}"));
        let renamed = symbol.renamed(new);
        let kind = symbol.kind();
        let name = renamed.name();
        let vocabulary = &self.vocabulary;
        match kind {
            SymbolKind::File => return Ok(()),
            SymbolKind::Component if vocabulary.widget_type(name).is_some() => return Err(taken("a widget type")),
            SymbolKind::Style if vocabulary.built_in_styles.contains(name) => return Err(taken("the built-in theme")),
            SymbolKind::PaletteEntry if vocabulary.built_in_palette.contains(name) => {
                return Err(taken("the built-in theme"));
            }
            SymbolKind::PaletteEntry if vocabulary.built_in_palette.contains(symbol.name()) => {
                return Err(Diagnostic::error(format!("the built-in theme uses the name `{}`", symbol.name())));
            }
            _ => {}
        }
        let rival = match symbol {
            Symbol::Id { .. } | Symbol::Timeline { .. } => self.scoped_rival(symbol, name),
            Symbol::Parameter { .. } => return self.check_parameter_free(symbol, name),
            Symbol::Region { atlas, name: old } if old.to_lowercase() != name.to_lowercase() => {
                let in_file = |file| Some((file, self.file(file).definitions(kind, &name.to_lowercase()).next()?));
                self.variants_of(atlas).into_iter().find_map(in_file)
            }
            Symbol::Region { .. } => None,
            _ => self.definitions_anywhere(kind, name).first().copied(),
        };
        match rival {
            Some((file, it)) => Err(taken(&format!("another {kind}")).at(self.place(file, it.span.clone()))),
            None => Ok(()),
        }
    }

    /// An id or timeline of the new name that shares the symbol's scope, would hide it, or would be hidden by it.
    fn scoped_rival(&self, symbol: &Symbol, new: &str) -> Option<(FileId, &Definition)> {
        self.definitions_anywhere(symbol.kind(), new).first()?;
        let (symbols, _) = self.linked(symbol);
        let own: Vec<_> = symbols.iter().flat_map(|symbol| self.definitions_of(symbol)).collect();
        for (file, definition) in &own {
            let site = Site { file: *file, node: definition.node };
            let scope = self.scope_of(*file, definition);
            let mut visible = self.find_scoped(symbol.kind(), site, &Start::Element, new).definitions.into_iter();
            let shares_scope = |(home, rival): &(FileId, &Definition)| {
                self.scope_of(*home, rival) == scope && (scope.is_none() || home == file)
            };
            if let Some(rival) = visible.find(shares_scope) {
                return Some(rival);
            }
        }
        let is_own = |(_, found): &(FileId, &Definition)| own.iter().any(|(_, it)| std::ptr::eq(*it, *found));
        for (file, _) in self.existing() {
            for it in self.uses_in(file).names.iter().filter(|it| it.name == new || it.name == symbol.name()) {
                let find =
                    |name| Some(self.meaning(it, name)).filter(|found| it.kind == symbol.kind() && found.is_certain);
                let ours = find(symbol.name()).and_then(|found| found.definitions.into_iter().find(is_own));
                let Some((ours, rival)) = ours.zip(find(new).and_then(|found| found.definitions.first().copied()))
                else {
                    continue;
                };
                let (meant, other) = if it.name == new { (rival, ours) } else { (ours, rival) };
                if self
                    .distance(it, other)
                    .is_some_and(|other| self.distance(it, meant).is_none_or(|meant| other <= meant))
                {
                    return Some(rival);
                }
            }
        }
        None
    }

    /// How many scopes a search passes before it comes to a definition. `None` if it does only in some layouts or calls.
    fn distance(&self, from: &NameUse, (file, definition): (FileId, &Definition)) -> Option<usize> {
        let site = from.site;
        let scope = self.scope_of(file, definition);
        let mut scopes = self.file(site.file).facts.scopes(site.node);
        match &from.lookup {
            Lookup::Scoped(start, lead) if matches!(start, Start::Widget(_)) || !lead.is_empty() => Some(0),
            _ if scope.is_none() => self.family(site.file).contains(&file).then(|| scopes.count()),
            _ => scopes.position(|it| file == site.file && Some(it) == scope),
        }
    }

    /// A parameter hides a variable of its name inside its component, and a property of its name on instances.
    fn check_parameter_free(&self, symbol: &Symbol, new: &str) -> Result<(), Diagnostic> {
        let taken = |file, span, by: &str| {
            Err(Diagnostic::error(format!("`{new}` is taken by {by}")).at(self.place(file, span)))
        };
        for (file, definition) in self.definitions_of(symbol) {
            let Some(component) = definition.node.map(|node| At { file, node }) else { continue };
            let facts = &self.file(file).facts;
            if let Some(other) =
                self.file(file).definitions(SymbolKind::Parameter, new).find(|it| it.node == definition.node)
            {
                return taken(file, other.span.clone(), "another parameter");
            }
            let inside = facts.descendants(component.node);
            let mut variables = facts.mentions.iter().filter(|it| it.about == About::Variable && it.name == new);
            if let Some(variable) = variables.find(|it| it.node.is_some_and(|node| inside.contains(&node))) {
                return taken(file, variable.span.clone(), "a name that the component uses");
            }
            if let Some((file, span)) = self.message_variables(component, new).into_iter().next() {
                return taken(file, span, "a variable of a message that the component shows");
            }
            for (user, _) in self.existing() {
                for it in
                    self.uses_in(user).names.iter().filter(|it| it.kind == SymbolKind::Parameter && it.name == new)
                {
                    let meaning = self.meaning(it, symbol.name());
                    if meaning.is_certain && meaning.definitions.iter().any(|it| std::ptr::eq(it.1, definition)) {
                        return taken(user, it.span.clone(), "a property that is used on an instance");
                    }
                }
            }
        }
        Ok(())
    }
}
