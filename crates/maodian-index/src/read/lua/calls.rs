//! What the functions of the API do with their arguments.

use full_moon::ast::{Expression, FunctionArgs, TableConstructor};
use full_moon::tokenizer::TokenReference;
use maodian_value::Text;

use super::{Operand, Walker};
use crate::excerpt::Excerpt;
use crate::facts::{Holder, Receiver, Role, Sink, Start};
use crate::paths::module_files;

/// The functions of `play` that take a widget or a point first.
const POINTING: [&str; 9] = ["click", "double_click", "tap", "long_press", "move", "down", "up", "swipe", "pinch"];

#[derive(Clone, Copy)]
pub(super) enum Argument<'t> {
    String(&'t TokenReference),
    Table(&'t TableConstructor),
    Other(&'t Expression),
}

pub(super) fn arguments_of(arguments: &FunctionArgs) -> Vec<Argument<'_>> {
    match arguments {
        FunctionArgs::String(token) => vec![Argument::String(token)],
        FunctionArgs::TableConstructor(table) => vec![Argument::Table(table)],
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(Argument::of).collect(),
        _ => Vec::new(),
    }
}

impl<'t> Argument<'t> {
    fn of(expression: &'t Expression) -> Self {
        match expression {
            Expression::String(token) => Self::String(token),
            Expression::TableConstructor(table) => Self::Table(table),
            _ => Self::Other(expression),
        }
    }
}

impl Walker<'_, '_> {
    pub(super) fn argument(&mut self, argument: &Argument, into: &Holder) -> Operand {
        match argument {
            Argument::String(token) => self.constant(self.string(token), into),
            Argument::Other(expression) => self.expression(expression, into),
            Argument::Table(table) => {
                self.table(table, into);
                Operand::done()
            }
        }
    }

    fn all_into(&mut self, arguments: &[Argument], into: &Holder) {
        for argument in arguments {
            self.argument(argument, into);
        }
    }

    /// Reads an argument that names something. Gives the name, if it is always the same.
    fn name_argument(&mut self, argument: &Argument, role: Role) -> Option<Text> {
        let at = match argument {
            Argument::Other(expression) if role.kind().is_some() => Some(self.span(*expression).start),
            _ => None,
        };
        let name = self.argument(argument, &Holder::Sink(Sink { role, node: self.node, at })).constant?;
        Some(name.text().into())
    }

    pub(super) fn call(&mut self, function: &Operand, arguments: &FunctionArgs, into: &Holder) -> Operand {
        self.call_with(function, &arguments_of(arguments), into)
    }

    fn call_with(&mut self, function: &Operand, arguments: &[Argument], into: &Holder) -> Operand {
        let name = function.global_path.as_deref().unwrap_or_default();
        let known = arguments.split_first().and_then(|(first, rest)| {
            self.api_call(name, first, rest, into).or_else(|| self.library_call(name, first, rest, into))
        });
        known.unwrap_or_else(|| self.own_call(&function.holder, arguments))
    }

    /// A call of a function that some script defines.
    fn own_call(&mut self, function: &Holder, arguments: &[Argument]) -> Operand {
        let function = if *function == Holder::Ignored { &Holder::Unknown } else { function };
        for (position, argument) in arguments.iter().enumerate() {
            self.argument(argument, &function.argument(position));
        }
        Operand::of(function.returned())
    }

    /// A call of Maodian's own. `None` if `name` is none that matters here.
    fn api_call(&mut self, name: &str, first: &Argument, rest: &[Argument], into: &Holder) -> Option<Operand> {
        let mut receiver = Receiver::Unknown;
        match name {
            "ui.find" => {
                let path = self.name_argument(first, Role::Id(Start::Script));
                receiver = path.map_or(Receiver::AnyWidget, |path| Receiver::Found(path, self.node));
            }
            "ui.create" => {
                let receiver = self.name_argument(first, Role::Type).map_or(Receiver::AnyWidget, Receiver::Created);
                self.properties(&receiver, rest);
                return Some(Operand::widget(receiver));
            }
            "ui.open" | "ui.open_later" => {
                receiver = self.name_argument(first, Role::RootFile).map_or(Receiver::AnyWidget, Receiver::Opened)
            }
            "ui.close" => _ = self.probing(|walker| walker.name_argument(first, Role::RootFile)),
            "require" | "ui.shared" => {
                let includes = self.reader.facts.includes.len();
                let module = self.name_argument(first, Role::Module).and_then(|name| module_files(&name).pop());
                if name == "ui.shared" {
                    // It is run for the whole UI, and so is part of no layout.
                    self.reader.facts.includes.truncate(includes);
                }
                return Some(Operand::of(module.map_or(Holder::Unknown, |file| Holder::module(&file))));
            }
            "msg" | "ui.translate" => _ = self.name_argument(first, Role::Message),
            "ui.play" | "ui.timeline" => _ = self.name_argument(first, Role::Timeline(Start::Script)),
            "bind" => self.binding(first, into),
            "ui.watch" => self.binding(first, &Holder::Ignored),
            "ui.send" | "ui.sound" | "ui.define_tag" => _ = self.argument(first, &Holder::Ignored),
            "ui.on" | "ui.post" | "play.post" => {
                let message = self.argument(first, &Holder::Ignored).constant;
                let listener = message.map_or(Holder::Unknown, |name| Holder::Listener(name.text().into()));
                self.all_into(rest, &if name == "ui.on" { listener } else { listener.argument(0) });
                return Some(Operand::done());
            }
            _ => return self.play_call(name.strip_prefix("play.")?, first, rest),
        }
        self.all_into(rest, &Holder::Unknown);
        Some(Operand::widget(receiver))
    }

    fn play_call(&mut self, name: &str, first: &Argument, rest: &[Argument]) -> Option<Operand> {
        let target = Holder::sink(Role::Id(Start::Script), self.node);
        match name {
            "host" => return None,
            "drag" => {
                self.argument(first, &target);
                self.all_into(rest, &target);
            }
            _ => {
                let text = Holder::sink(Role::Text, None);
                self.argument(first, if POINTING.contains(&name) { &target } else { &text });
                self.all_into(rest, &Holder::Ignored);
            }
        }
        Some(Operand::done())
    }

    /// A call of Lua's own, or of a function of expressions. `None` if `name` is none that matters here.
    fn library_call(&mut self, name: &str, first: &Argument, rest: &[Argument], into: &Holder) -> Option<Operand> {
        match name {
            "print" | "error" | "warn" | "type" => {
                self.argument(first, &Holder::Ignored);
                self.all_into(rest, &Holder::Ignored);
            }
            "assert" | "pairs" | "ipairs" | "tostring" | "raw" | "ui.copy" => {
                let value = self.argument(first, into);
                self.all_into(rest, &Holder::Ignored);
                return Some(Operand::widget(value.receiver));
            }
            "if" => {
                self.argument(first, &Holder::Ignored);
                self.all_into(rest, into);
            }
            "format" | "string.format" => match self.argument(first, &Holder::Ignored).constant {
                Some(pattern) => self.formatted(&pattern, rest, into),
                None => self.all_into(rest, &Holder::sink(Role::Part, None)),
            },
            "table.insert" => {
                let table = self.argument(first, &Holder::Ignored).holder;
                self.all_into(rest, &table.entry());
            }
            "pcall" | "xpcall" => self.probing(|walker| {
                let function = walker.argument(first, &Holder::Unknown);
                let (handler, passed) = rest.split_at(rest.len().min(usize::from(name == "xpcall")));
                walker.all_into(handler, &Holder::Unknown);
                walker.call_with(&function, passed, &Holder::Unknown);
            }),
            _ => return None,
        }
        Some(Operand::done())
    }

    /// An expression in a string.
    fn binding(&mut self, argument: &Argument, into: &Holder) {
        match argument {
            Argument::String(token) => {
                let expression: Excerpt = self.string(token);
                self.reader.expression(&expression, into, self.node);
            }
            _ => _ = self.argument(argument, &Holder::Unknown),
        }
    }

    pub(super) fn method(&mut self, owner: Operand, name: &str, arguments: &FunctionArgs, into: &Holder) -> Operand {
        let arguments = arguments_of(arguments);
        let Some((first, rest)) = arguments.split_first() else {
            return Operand::of(Holder::Field(name.into()).returned());
        };
        let receiver = owner.receiver.clone();
        let is_widget = owner.receiver.is_widget();
        match name {
            "format" if let Some(pattern) = &owner.constant => self.formatted(pattern, &arguments, into),
            "find" if is_widget => {
                let is_too_long = matches!(receiver, Receiver::Below(..) | Receiver::Inside(_));
                let path =
                    self.name_argument(first, Role::Id(Start::Widget(receiver.clone()))).filter(|_| !is_too_long);
                return Operand::widget(path.map_or(Receiver::AnyWidget, |it| Receiver::Below(Box::new(receiver), it)));
            }
            // Strings have a `find` too, so this one may name nothing.
            "find" if rest.is_empty() && !is_text(&owner) => {
                self.argument(first, &Holder::sink(Role::Id(Start::Widget(Receiver::Unknown)), self.node));
            }
            "find" | "match" | "gmatch" => self.all_into(&arguments, &Holder::Ignored),
            "play" | "timeline" => {
                let receiver = if is_widget { receiver } else { Receiver::AnyWidget };
                self.name_argument(first, Role::Timeline(Start::Widget(receiver)));
                self.all_into(rest, &Holder::Unknown);
            }
            "set" | "tween" if matches!(first, Argument::Table(_)) => {
                self.properties(&receiver, &arguments);
                return Operand::widget(if name == "set" { receiver } else { Receiver::Unknown });
            }
            "on" | "emit" | "set_state" | "has_state" => {
                self.argument(first, &Holder::Ignored);
                self.all_into(rest, &Holder::Unknown);
            }
            "add" | "insert" if is_widget => {
                self.all_into(rest, &Holder::Ignored);
                return Operand::widget(self.argument(first, &Holder::Ignored).receiver);
            }
            _ => return self.own_call(&Holder::Field(name.into()), &arguments),
        }
        Operand::done()
    }
}

/// Whether a value is surely a string, as `label.text` is.
fn is_text(value: &Operand) -> bool {
    value.constant.is_some()
        || value.receiver == Receiver::Data
        || matches!(&value.holder, Holder::Member(_, name) if matches!(name.as_str(), "text" | "markup" | "type"))
}
