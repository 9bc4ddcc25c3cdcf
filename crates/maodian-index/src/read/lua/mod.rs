//! Lua, and the expressions of bindings, which are Lua's too.
//!
//! The walk notes each string with what it is put in, and each place where one variable's value is put in another.
//! That lets a later search follow `show "bag.xml"` into the function that calls `ui.open`.

mod calls;
mod expressions;
mod parse;
mod statements;
mod tables;

use std::ops::Range;

use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use maodian_value::Text;
use rustc_hash::FxHashMap;

pub(super) use self::parse::with_line_feeds;
use super::Reader;
use crate::SymbolKind;
use crate::excerpt::{Excerpt, Quoting};
use crate::facts::{About, Form, Holder, Receiver};
use crate::vocabulary::is_built_in_element;

/// What is known of a value.
#[derive(Clone)]
struct Operand {
    holder: Holder,
    receiver: Receiver,
    /// How it is reached from the globals, such as `ui.find`.
    global_path: Option<String>,
    /// Its text, if it is always this string.
    constant: Option<Excerpt>,
    /// How many parameters it has, if it is a function.
    parameters: usize,
}

impl Operand {
    fn of(holder: Holder) -> Self {
        Self { holder, receiver: Receiver::Unknown, global_path: None, constant: None, parameters: 0 }
    }

    /// A value that is no string, or one that has been noted already.
    fn done() -> Self {
        Self::of(Holder::Ignored)
    }

    fn widget(receiver: Receiver) -> Self {
        Self { receiver, ..Self::done() }
    }
}

struct Walker<'r, 'a> {
    reader: &'r mut Reader<'a>,
    code: &'r Excerpt,
    /// [`Form::Lua`], or [`Form::Expression`] in a binding.
    form: Form,
    /// The element that the code is written in.
    node: Option<usize>,
    /// The local variables in scope, the innermost last.
    locals: Vec<(&'r str, Operand)>,
    /// The globals that this code has set.
    globals: FxHashMap<&'r str, Operand>,
    /// How often each name is assigned to, apart from where it is declared.
    assignments: FxHashMap<&'r str, usize>,
    /// What the function that is being read returns its values in.
    returned: Holder,
    /// Whether any call such as `Slot { … }` may be an element, as in a Lua layout.
    is_layout: bool,
}

impl Reader<'_> {
    /// Reads a script, or a handler of the element `node`.
    pub(super) fn lua(&mut self, code: &Excerpt, node: Option<usize>) {
        let parsed = parse::parse(&with_line_feeds(code.text()));
        if !parsed.is_sound {
            self.facts.unparsed.push(code.span());
        }
        let Some(ast) = &parsed.ast else { return };
        let mut walker = Walker::new(self, code, Form::Lua, node);
        walker.is_layout = node.is_none() && code.text().contains("Layout");
        if node.is_none() {
            walker.returned = Holder::module(walker.reader.path);
        }
        for target in parse::assigned_names(ast) {
            *walker.assignments.entry(code.text().get(target).unwrap_or_default()).or_default() += 1;
        }
        walker.block(ast.nodes());
        if node.is_none() {
            let whole = 0..self.text.len();
            self.fingerprint_components(|_| whole.clone());
        }
    }

    /// Reads an expression without its braces, whose value is put in `holder`.
    pub(super) fn expression(&mut self, expression: &Excerpt, holder: &Holder, node: Option<usize>) {
        let mut code = Excerpt::default();
        code.append_escaped("return ", expression, 0..0);
        code.append(expression);
        let parsed = parse::parse(&parse::expression_as_lua(expression.text()));
        if !parsed.is_sound {
            self.facts.unparsed.push(expression.span());
        }
        let Some(ast) = &parsed.ast else { return };
        let mut walker = Walker::new(self, &code, Form::Expression, node);
        walker.returned = holder.clone();
        walker.block(ast.nodes());
    }
}

impl<'r, 'a> Walker<'r, 'a> {
    fn new(reader: &'r mut Reader<'a>, code: &'r Excerpt, form: Form, node: Option<usize>) -> Self {
        Self {
            reader,
            code,
            form,
            node,
            locals: Vec::new(),
            globals: FxHashMap::default(),
            assignments: FxHashMap::default(),
            returned: Holder::Unknown,
            is_layout: false,
        }
    }

    /// Where a part of the tree is in the code. The parser makes up tokens after a syntax error, which are nowhere.
    fn range(&self, part: &impl Node) -> Range<usize> {
        let range = part.range().map(|(start, end)| start.bytes()..end.bytes());
        range.filter(|range| self.code.text().get(range.clone()).is_some()).unwrap_or_default()
    }

    fn span(&self, part: &impl Node) -> Range<usize> {
        self.code.span_of(self.range(part))
    }

    fn word(&self, token: &TokenReference) -> &'r str {
        &self.code.text()[self.range(token)]
    }

    /// The value of a string in quotes or long brackets.
    fn string(&self, token: &TokenReference) -> Excerpt {
        let written = self.word(token);
        if let Some(quote) = written.chars().next().filter(|first| matches!(first, '"' | '\'')) {
            let inside = written[1..].strip_suffix(quote).unwrap_or(&written[1..]);
            return self.code.part(inside).unescaped(Quoting::Backslash(quote));
        }
        let bracket = written.bytes().skip(1).take_while(|byte| *byte == b'=').count() + 2;
        let inside = written.get(bracket..written.len().saturating_sub(bracket));
        inside.map(|inside| self.code.part(inside)).unwrap_or_default()
    }

    fn literal(&mut self, text: Excerpt, into: &Holder) {
        self.reader.literal(text, into, self.node);
    }

    fn flow(&mut self, from: &Holder, into: &Holder, read_at: &impl Node) {
        // A binding passes on a parameter's value with the file that its path starts from.
        let into = match into {
            Holder::Written(..) if self.form == Form::Expression => &into.as_read(),
            _ => into,
        };
        self.reader.flow(from, into, self.span(read_at), self.node);
    }

    /// Notes that `function` is put in `into`, so that it gets the arguments of calls to that.
    fn pass_arguments(&mut self, function: &Operand, into: &Holder, read_at: &impl Node) {
        for position in 0..function.parameters {
            self.flow(&into.argument(position), &function.holder.argument(position), read_at);
        }
    }

    fn mention(&mut self, about: About, token: &TokenReference) {
        self.reader.mention(about, self.word(token).into(), self.span(token), self.node, self.form);
    }

    /// Notes that a widget may get an id here that can't be known.
    fn any_id(&mut self, at: &impl Node) {
        self.flow(&Holder::Unknown, &Holder::Defines(SymbolKind::Id, self.node), at);
    }

    /// The `Component` whose parameters the code sees.
    fn component(&self) -> Option<usize> {
        self.reader.facts.elements[self.node?].component
    }

    fn declare(&mut self, token: &TokenReference, operand: Operand) {
        if self.component().is_some() {
            self.mention(About::Variable, token);
        }
        self.locals.push((self.word(token), operand));
    }

    fn variable(&mut self, token: &TokenReference) -> Operand {
        let name = self.word(token);
        if let Some((_, local)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return local.clone();
        }
        if let Some(component) = self.component() {
            // A Lua layout's functions are closures, and get no parameters.
            if !self.is_layout && self.reader.facts.has_parameter(component, name) {
                self.mention(About::Parameter(component), token);
                return Operand::of(Holder::Attribute(component, name.into()));
            }
            self.mention(About::Variable, token);
        }
        if name == "item"
            && let Some(list) = self.list()
        {
            return Operand {
                receiver: Receiver::Data,
                ..Operand::of(Holder::Attribute(list, "items".into()).entry())
            };
        }
        let (holder, receiver) = match self.form {
            Form::Expression => (Holder::Field(name.into()), Receiver::Data),
            _ if name == "self" => (Holder::Ignored, self.own_widget()),
            _ => (Holder::Global(name.into()), Receiver::Unknown),
        };
        let unset = || Operand { receiver, global_path: Some(name.to_owned()), ..Operand::of(holder) };
        self.globals.get(name).cloned().unwrap_or_else(unset)
    }

    /// What `self` is in a handler.
    fn own_widget(&self) -> Receiver {
        let Some(node) = self.node else { return Receiver::Unknown };
        match self.reader.facts.elements[node].name.as_str() {
            "Timeline" | "Cue" => self.reader.owner_of_timeline(node),
            name if is_built_in_element(name) => Receiver::AnyWidget,
            _ => Receiver::Element(node),
        }
    }

    /// The element whose row the code is in.
    fn list(&self) -> Option<usize> {
        let facts = &self.reader.facts;
        let has_items = |node: &usize| facts.elements[*node].attributes.contains(&Text::new_static("items"));
        // A cell's template is in a column, and the items are those of the table around that.
        let holders = facts.scopes(self.node).filter_map(|template| facts.elements[template].parent);
        holders.flat_map(|holder| [Some(holder), facts.elements[holder].parent]).flatten().find(has_items)
    }

    /// Reads code that is ready for what it names to be missing.
    fn probing<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let before = std::mem::replace(&mut self.reader.is_probing, true);
        let result = read(self);
        self.reader.is_probing = before;
        result
    }
}
