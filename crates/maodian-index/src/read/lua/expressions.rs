//! Operators, and chains of fields and calls.

use full_moon::ast::{BinOp, Call, Expression, Index, Prefix, Suffix, UnOp, Var, VarExpression};

use super::{Operand, Walker};
use crate::SymbolKind;
use crate::excerpt::{Excerpt, HOLE};
use crate::facts::{About, Form, Holder, Receiver, Role, Start, snake_case};
use crate::read::interpolation::part_of;

impl Walker<'_, '_> {
    /// Reads an expression whose value is put in `into`.
    pub(super) fn expression(&mut self, expression: &Expression, into: &Holder) -> Operand {
        let operand = match expression {
            Expression::String(token) => return self.constant(self.string(token), into),
            Expression::Parentheses { expression, .. } => return self.expression(expression, into),
            Expression::BinaryOperator { lhs, binop, rhs } => return self.binary(lhs, binop, rhs, into),
            Expression::UnaryOperator { unop: UnOp::Not(_), expression } => {
                self.probing(|walker| walker.expression(expression, &Holder::Ignored));
                return Operand::done();
            }
            Expression::UnaryOperator { expression, .. } => {
                self.expression(expression, &Holder::Ignored);
                return Operand::done();
            }
            Expression::Function(function) => {
                self.function(function.body(), into);
                return Operand { parameters: function.body().parameters().len(), ..Operand::done() };
            }
            Expression::TableConstructor(table) => {
                self.table(table, into);
                return Operand::done();
            }
            Expression::FunctionCall(call) => self.chain(call.prefix(), call.suffixes(), into),
            Expression::Var(Var::Expression(field)) => self.chain(field.prefix(), field.suffixes(), into),
            Expression::Var(Var::Name(name)) => self.variable(name),
            _ => return Operand::done(),
        };
        self.flow(&operand.holder, into, expression);
        self.pass_arguments(&operand, into, expression);
        operand
    }

    pub(super) fn constant(&mut self, text: Excerpt, into: &Holder) -> Operand {
        self.literal(text.clone(), into);
        Operand { constant: Some(text), ..Operand::done() }
    }

    fn binary(&mut self, left: &Expression, operator: &BinOp, right: &Expression, into: &Holder) -> Operand {
        match operator {
            BinOp::And(_) => {
                self.expression(left, &Holder::Ignored);
                return Operand::widget(self.expression(right, into).receiver);
            }
            BinOp::Or(_) => {
                let sides = [left, right].map(|side| self.expression(side, into).receiver);
                if sides.iter().any(Receiver::is_widget) {
                    return Operand::widget(Receiver::AnyWidget);
                }
            }
            BinOp::TwoDots(_) => {
                let mut whole = Excerpt::default();
                self.concatenate(left, into, &mut whole);
                self.concatenate(right, into, &mut whole);
                self.literal(whole, into);
            }
            BinOp::TwoEqual(_) | BinOp::TildeEqual(_) => self.comparison(left, right),
            _ => {
                self.expression(left, &Holder::Ignored);
                self.expression(right, &Holder::Ignored);
            }
        }
        Operand::done()
    }

    fn concatenate(&mut self, part: &Expression, into: &Holder, whole: &mut Excerpt) {
        match part {
            Expression::BinaryOperator { lhs, binop: BinOp::TwoDots(_), rhs } => {
                self.concatenate(lhs, into, whole);
                self.concatenate(rhs, into, whole);
            }
            Expression::String(token) => whole.append(&self.string(token)),
            _ => match self.expression(part, &part_of(whole, into)).constant {
                Some(constant) => whole.append(&constant),
                None => whole.push_hole(self.span(part)),
            },
        }
    }

    /// A string that is compared with a variable means what that variable's values do.
    fn comparison(&mut self, left: &Expression, right: &Expression) {
        let (value, other) = match left {
            Expression::String(_) | Expression::Symbol(_) => (left, right),
            _ => (right, left),
        };
        let other = match value {
            Expression::Symbol(_) => self.probing(|walker| walker.expression(other, &Holder::Ignored)),
            _ => self.expression(other, &Holder::Ignored),
        };
        let into = match (value, other.holder) {
            (Expression::String(_), Holder::Defines(..)) => {
                Holder::sink(Role::Id(Start::Widget(Receiver::AnyWidget)), self.node)
            }
            (Expression::String(_), holder) => holder,
            _ => Holder::Ignored,
        };
        self.probing(|walker| walker.expression(value, &into));
    }

    /// The text of `format`'s first argument, with a hole for each `%…`.
    pub(super) fn formatted(&mut self, pattern: &Excerpt, values: &[super::calls::Argument], into: &Holder) {
        let text = pattern.text();
        let mut whole = Excerpt::default();
        let mut values = values.iter();
        let mut at = 0;
        while let Some(length) = text[at..].find('%') {
            whole.append_part(pattern, at..at + length);
            at += length;
            let flags = text[at + 1..].bytes().take_while(|byte| b"0123456789.-+ #".contains(byte)).count();
            let end = text.ceil_char_boundary(at + flags + 2);
            let is_percent_sign = &text[at..end] == "%%";
            if !is_percent_sign && let Some(value) = values.next() {
                self.argument(value, &part_of(&whole, into));
            }
            whole.append_escaped(&String::from(if is_percent_sign { '%' } else { HOLE }), pattern, at..end);
            at = end;
        }
        whole.append_part(pattern, at..text.len());
        self.literal(whole, into);
    }

    /// Reads `a.b[c]:d(e)` and the like. `into` is for calls that pass an argument on, such as `if(a, b, c)`.
    pub(super) fn chain<'s>(
        &mut self,
        prefix: &Prefix,
        suffixes: impl Iterator<Item = &'s Suffix>,
        into: &Holder,
    ) -> Operand {
        let mut suffixes = suffixes.peekable();
        let mut operand = match prefix {
            Prefix::Name(name) => {
                if let Some(Suffix::Call(Call::AnonymousCall(arguments))) = suffixes.peek()
                    && self.is_element(name)
                {
                    self.element(name, arguments);
                    return Operand::done();
                }
                self.variable(name)
            }
            Prefix::Expression(inner) => {
                let holder = self.reader.new_local();
                let value = self.expression(inner, &holder);
                Operand { holder, ..value }
            }
            _ => Operand::done(),
        };
        while let Some(suffix) = suffixes.next() {
            let into = if suffixes.peek().is_none() { into } else { &Holder::Unknown };
            operand = match suffix {
                Suffix::Index(index) => self.index(operand, index),
                Suffix::Call(Call::AnonymousCall(arguments)) => self.call(&operand, arguments, into),
                Suffix::Call(Call::MethodCall(call)) => self.method(operand, self.word(call.name()), call.args(), into),
                _ => Operand::done(),
            };
        }
        operand
    }

    /// The left of an assignment. A field that is set on an unknown value may be a widget's parameter.
    pub(super) fn assigned_field(&mut self, field: &VarExpression) -> Operand {
        let operand = self.chain(field.prefix(), field.suffixes(), &Holder::Unknown);
        if let (Holder::Member(Receiver::Unknown, _), Some(Suffix::Index(Index::Dot { name, .. }))) =
            (&operand.holder, field.suffixes().last())
        {
            self.mention(About::Member(Receiver::Unknown), name);
            if self.word(name) == "id" {
                self.any_id(name);
            }
        }
        operand
    }

    fn index(&mut self, table: Operand, index: &Index) -> Operand {
        match index {
            Index::Dot { name, .. } => self.field(table, self.word(name), self.span(name), self.form),
            Index::Brackets { expression, .. } if let Expression::String(token) = &**expression => {
                let name = self.string(token);
                self.field(table, name.text(), name.span(), Form::Free)
            }
            Index::Brackets { expression, .. } => {
                self.expression(expression, &Holder::sink(Role::Other, None));
                Operand { receiver: table.receiver, ..Operand::of(table.holder.entry()) }
            }
            _ => Operand::done(),
        }
    }

    fn field(&mut self, table: Operand, name: &str, span: std::ops::Range<usize>, form: Form) -> Operand {
        let global_path = table.global_path.as_ref().map(|path| format!("{path}.{name}"));
        let about = match table.global_path.as_deref() {
            Some("ui.palette") => Some(About::PaletteEntry),
            Some("palette") if self.form == Form::Expression => Some(About::PaletteEntry),
            _ => table.receiver.is_widget().then(|| About::Member(table.receiver.clone())),
        };
        if let Some(about) = about {
            self.reader.mention(about, snake_case(name), span, self.node, form);
        }
        let receiver = match (global_path.as_deref(), name, &table.receiver) {
            (Some("ui.data" | "ui.args" | "ui.palette"), ..) | (_, _, Receiver::Data) => Receiver::Data,
            (Some("ui.screen" | "ui.focused" | "ui.hovered" | "ui.tooltip" | "event.target"), ..) => {
                Receiver::AnyWidget
            }
            (_, "instance", Receiver::Element(_)) => self.component().map_or(Receiver::AnyWidget, Receiver::Element),
            (_, "children", inside @ Receiver::Inside(_)) => inside.clone(),
            (_, "children", widget) if widget.is_widget() => Receiver::Inside(Box::new(widget.clone())),
            (_, "parent" | "instance" | "next_sibling" | "previous_sibling", widget) if widget.is_widget() => {
                Receiver::AnyWidget
            }
            _ => Receiver::Unknown,
        };
        let holder = match global_path.as_deref() {
            Some("ui.theme") => Holder::sink(Role::Asset, None),
            _ => self.member(table.receiver, name),
        };
        // Longer paths name nothing of the API.
        let global_path = global_path.filter(|path| path.matches('.').count() < 2);
        Operand { receiver, global_path, ..Operand::of(holder) }
    }

    /// What a value that is given to a field of `receiver` is put in.
    pub(super) fn member(&self, receiver: Receiver, name: &str) -> Holder {
        match receiver {
            Receiver::Data => Holder::Field(snake_case(name)),
            _ if name == "id" && receiver.is_widget() => Holder::Defines(SymbolKind::Id, self.node),
            _ => Holder::Member(receiver, snake_case(name)),
        }
    }
}
