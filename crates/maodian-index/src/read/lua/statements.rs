//! Blocks, statements and functions.

use full_moon::ast::{
    Assignment, Block, Expression, FunctionBody, FunctionDeclaration, GenericFor, If, LastStmt, LocalAssignment,
    Parameter, Stmt, Var,
};

use super::{Operand, Walker};
use crate::facts::{Holder, Receiver};

impl Walker<'_, '_> {
    pub(super) fn block(&mut self, block: &Block) {
        let outer = self.locals.len();
        self.statements(block);
        self.locals.truncate(outer);
    }

    fn statements(&mut self, block: &Block) {
        for statement in block.stmts() {
            self.statement(statement);
        }
        if let Some(LastStmt::Return(last)) = block.last_stmt() {
            for (position, value) in last.returns().iter().enumerate() {
                let into = if position == 0 { self.returned.clone() } else { Holder::Unknown };
                self.expression(value, &into);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let outer = self.locals.len();
        match statement {
            Stmt::LocalAssignment(assignment) => return self.local_assignment(assignment),
            Stmt::LocalFunction(function) => {
                let holder = self.reader.new_local();
                let parameters = function.body().parameters().len();
                self.declare(function.name(), Operand { parameters, ..Operand::of(holder.clone()) });
                return self.function(function.body(), &holder);
            }
            Stmt::Assignment(assignment) => self.assignment(assignment),
            Stmt::FunctionCall(call) => _ = self.chain(call.prefix(), call.suffixes(), &Holder::Ignored),
            Stmt::FunctionDeclaration(function) => self.function_declaration(function),
            Stmt::Do(inner) => self.block(inner.block()),
            Stmt::If(branches) => self.branches(branches),
            Stmt::GenericFor(each) => self.generic_for(each),
            Stmt::NumericFor(each) => {
                for bound in [each.start(), each.end()].into_iter().chain(each.step()) {
                    self.expression(bound, &Holder::Ignored);
                }
                self.declare(each.index_variable(), Operand::done());
                self.block(each.block());
            }
            Stmt::While(each) => {
                self.expression(each.condition(), &Holder::Ignored);
                self.block(each.block());
            }
            Stmt::Repeat(each) => {
                self.statements(each.block());
                self.expression(each.until(), &Holder::Ignored);
            }
            _ => {}
        }
        self.locals.truncate(outer);
    }

    fn branches(&mut self, branches: &If) {
        let others = branches.else_if().into_iter().flatten().map(|branch| (branch.condition(), branch.block()));
        for (condition, block) in [(branches.condition(), branches.block())].into_iter().chain(others) {
            self.expression(condition, &Holder::Ignored);
            self.block(block);
        }
        if let Some(block) = branches.else_block() {
            self.block(block);
        }
    }

    fn generic_for(&mut self, each: &GenericFor) {
        // `pairs(t)` and `ipairs(t)` are read as `t`.
        let table = self.reader.new_local();
        let mut receiver = Receiver::Unknown;
        for expression in each.expressions() {
            receiver = self.expression(expression, &table).receiver;
        }
        for (position, name) in each.names().iter().enumerate() {
            let operand = match position {
                1 => Operand { receiver: receiver.clone(), ..Operand::of(table.entry()) },
                _ => Operand::of(Holder::Unknown),
            };
            self.declare(name, operand);
        }
        self.block(each.block());
    }

    fn local_assignment(&mut self, assignment: &LocalAssignment) {
        let mut values = assignment.expressions().iter();
        let mut declared = Vec::new();
        for name in assignment.names() {
            let holder = self.reader.new_local();
            let expression = values.next();
            let value = expression.map_or_else(Operand::done, |value| self.expression(value, &holder));
            let is_followed = !matches!(value.holder, Holder::Ignored | Holder::Sink(_) | Holder::Defines(..));
            let operand = match expression {
                _ if self.assignments.contains_key(self.word(name)) => Operand { holder, ..changeable(&value) },
                // After `local show = windows.show`, the two are one.
                Some(Expression::Var(_)) if is_followed => Operand { holder: value.holder.as_read(), ..value },
                _ => Operand { holder, ..value },
            };
            declared.push((name, operand));
        }
        for value in values {
            self.expression(value, &Holder::Ignored);
        }
        for (name, operand) in declared {
            self.declare(name, operand);
        }
    }

    fn assignment(&mut self, assignment: &Assignment) {
        let mut values = assignment.expressions().iter();
        for target in assignment.variables() {
            let before = match target {
                Var::Name(name) => self.variable(name),
                Var::Expression(field) => self.assigned_field(field),
                _ => continue,
            };
            let Some(value) = values.next() else { continue };
            let value = self.expression(value, &before.holder);
            if let Var::Name(name) = target {
                let name = self.word(name);
                let is_only_value = self.assignments.get(name) == Some(&1) && !before.receiver.is_widget();
                let receiver = if is_only_value { value.receiver } else { changeable(&value).receiver };
                let after = Operand { receiver, ..Operand::of(before.holder) };
                match self.locals.iter_mut().rfind(|(local, _)| *local == name) {
                    Some((_, local)) => *local = after,
                    None if matches!(after.holder, Holder::Global(_)) => _ = self.globals.insert(name, after),
                    None => {}
                }
            }
        }
    }

    fn function_declaration(&mut self, function: &FunctionDeclaration) {
        let mut names = function.name().names().iter();
        let variable = names.next().map_or(Holder::Unknown, |first| self.variable(first).holder);
        let method = function.name().method_name();
        if method.is_some() {
            self.locals.push(("self", Operand::of(Holder::Unknown)));
        }
        let holder = method.or(names.last()).map_or(variable, |field| Holder::Field(self.word(field).into()));
        self.function(function.body(), &holder);
    }

    /// Reads a function that is put in `holder`.
    pub(super) fn function(&mut self, body: &FunctionBody, holder: &Holder) {
        let outer = self.locals.len();
        for (position, parameter) in body.parameters().iter().enumerate() {
            let Parameter::Name(name) = parameter else { continue };
            let local = self.reader.new_local();
            self.flow(&holder.argument(position), &local, name);
            // A handler's first argument is its widget.
            let receiver = match (self.word(name), holder) {
                ("self", Holder::Written(..)) => self.own_widget(),
                ("self", Holder::Member(..) | Holder::Unknown) => Receiver::AnyWidget,
                _ => Receiver::Unknown,
            };
            self.declare(name, Operand { receiver, ..Operand::of(local) });
        }
        let returned = if *holder == Holder::Ignored { Holder::Unknown } else { holder.returned() };
        let outer_returned = std::mem::replace(&mut self.returned, returned);
        self.block(body.block());
        self.returned = outer_returned;
        self.locals.truncate(outer);
    }
}

/// What stays known of a variable that is given this value, and others too.
fn changeable(value: &Operand) -> Operand {
    Operand::widget(if value.receiver.is_widget() { Receiver::AnyWidget } else { Receiver::Unknown })
}
