//! Finds the Lua globals that a component's handlers share with the rest of their file. Each file has its own globals,
//! so such a component can't leave it.

use std::collections::BTreeSet;

use full_moon::ast::{
    Assignment, Ast, FunctionBody, FunctionDeclaration, GenericFor, LocalAssignment, LocalFunction, NumericFor,
    Parameter, Prefix, Var,
};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use maodian::files::resolve;
use maodian_document::{Document, Node};
use maodian_index::is_handler;

use crate::context::Context;
use crate::model::code::syntax::read_tree;

/// The names that some code uses without declaring them.
#[derive(Default)]
pub(super) struct Globals {
    pub(super) used: BTreeSet<String>,
    pub(super) assigned: BTreeSet<String>,
    /// Only while one piece of code is read. A name that is local anywhere in it counts as local throughout.
    locals: BTreeSet<String>,
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

impl Globals {
    /// The globals of a script or a handler. Code that doesn't parse has none.
    pub(super) fn of(code: &str) -> Self {
        read_tree(&code.replace("\r\n", "\n").replace('\r', "\n"), Self::of_tree).unwrap_or_default()
    }

    fn of_tree(tree: &Ast) -> Self {
        let mut found = Self::default();
        found.visit_ast(tree);
        let Self { used, assigned, locals } = found;
        Self { used: &(&used | &assigned) - &locals, assigned: &assigned - &locals, locals: BTreeSet::new() }
    }

    fn add(&mut self, code: &str) {
        let Self { used, assigned, .. } = Self::of(code);
        self.used.extend(used);
        self.assigned.extend(assigned);
    }
}

impl Visitor for Globals {
    fn visit_var(&mut self, var: &Var) {
        if let Var::Name(name) = var {
            self.used.insert(word(name));
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.used.insert(word(name));
        }
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        for var in assignment.variables() {
            if let Var::Name(name) = var {
                self.assigned.insert(word(name));
            }
        }
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        let path = function.name();
        let is_field = path.names().len() > 1 || path.method_name().is_some();
        let names = if is_field { &mut self.used } else { &mut self.assigned };
        names.extend(path.names().iter().next().map(word));
    }

    fn visit_local_assignment(&mut self, assignment: &LocalAssignment) {
        self.locals.extend(assignment.names().iter().map(word));
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.locals.insert(word(function.name()));
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                self.locals.insert(word(name));
            }
        }
    }

    fn visit_numeric_for(&mut self, numeric: &NumericFor) {
        self.locals.insert(word(numeric.index_variable()));
    }

    fn visit_generic_for(&mut self, generic: &GenericFor) {
        self.locals.extend(generic.names().iter().map(word));
    }
}

impl Context {
    /// A global that a component's handlers share with the rest of its file, if there is one.
    pub(super) fn shared_global(&self, document: &Document, component: Node<'_>) -> Option<String> {
        let mut inside = Globals::default();
        let mut outside = Globals::default();
        for node in document.nodes() {
            let globals = if component.contains(node) { &mut inside } else { &mut outside };
            for (_, code) in node.attributes().filter(|(name, _)| is_handler(name)) {
                globals.add(code);
            }
            if node.name() == "Script" {
                let file = node.get("src").and_then(|src| self.text_of(&resolve(document.path(), src).ok()?));
                for code in file.as_deref().into_iter().chain(node.content()) {
                    globals.add(code);
                }
            }
        }
        let is_parameter = |name: &str| component.attributes().any(|(known, _)| known.replace('-', "_") == name);
        let mut shared = inside.used.intersection(&outside.assigned).chain(inside.assigned.intersection(&outside.used));
        shared.find(|name| *name == "name" || !is_parameter(name)).cloned()
    }
}
