//! A handler's code as a list of statements, which can be changed one at a time.

use std::ops::Range;

use full_moon::ast::Ast;

use super::action::Action;
use super::syntax::read_tree;
use super::tokens::{Token, TokenKind, span, tokens};

/// One statement of a handler.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// Its bytes, without the comments and the semicolon around it.
    range: Range<usize>,
    /// `None` for code that is no action.
    pub(crate) action: Option<Action>,
}

/// A handler's code. Each change gives new code, in which all else is as it was.
#[derive(Clone, Debug)]
pub(crate) struct Handler {
    pub(crate) code: String,
    pub(crate) statements: Vec<Statement>,
    /// Whether the code parses. If it doesn't, all of it counts as one statement.
    is_sound: bool,
}

/// The text of each statement with the comments and spaces around it. Together they are the start of the code.
fn statement_texts(tree: &Ast) -> Vec<String> {
    let joined = |text: String, semicolon: Option<String>| text + &semicolon.unwrap_or_default();
    let block = tree.nodes();
    let ordinary =
        block.stmts_with_semicolon().map(|(it, end)| joined(it.to_string(), end.as_ref().map(ToString::to_string)));
    let last =
        block.last_stmt_with_semicolon().map(|(it, end)| joined(it.to_string(), end.as_ref().map(ToString::to_string)));
    ordinary.chain(last).collect()
}

fn statement_at(code: &str, start: usize, text: &str) -> Option<Statement> {
    let all = tokens(text);
    let is_own = |token: &Token<'_>| token.kind != TokenKind::Comment && token.text != ";";
    let own = span(&all[all.iter().position(is_own)?..=all.iter().rposition(is_own)?])?;
    let range = start + own.start..start + own.end;
    Some(Statement { action: Action::read(code.get(range.clone())?), range })
}

fn split(code: &str) -> Option<Vec<Statement>> {
    let texts = read_tree(code, statement_texts).filter(|texts| code.starts_with(&texts.concat()))?;
    let mut end = 0;
    let statement = |text: &String| {
        end += text.len();
        statement_at(code, end - text.len(), text)
    };
    texts.iter().map(statement).collect()
}

impl Handler {
    pub(crate) fn read(code: &str) -> Self {
        let found = split(code);
        let is_sound = found.is_some();
        let statements = found.unwrap_or_else(|| vec![Statement { range: 0..code.len(), action: None }]);
        Self { code: code.to_owned(), statements, is_sound }
    }

    pub(crate) fn text_of(&self, statement: &Statement) -> &str {
        &self.code[statement.range.clone()]
    }

    fn spliced(&self, range: Range<usize>, text: &str) -> String {
        [&self.code[..range.start], text, &self.code[range.end..]].concat()
    }

    /// With a statement at the end, or before a `return` there.
    pub(crate) fn with_added(&self, text: &str) -> String {
        let returns = |last: &Statement| tokens(self.text_of(last)).first().is_some_and(|token| token.text == "return");
        match self.statements.last() {
            None if self.code.trim().is_empty() => text.to_owned(),
            None => format!("{text} {}", self.code),
            Some(last) if returns(last) || !self.is_sound => {
                self.spliced(last.range.start..last.range.start, &format!("{text}; "))
            }
            Some(last) => self.spliced(last.range.end..last.range.end, &format!("; {text}")),
        }
    }

    pub(crate) fn with_replaced(&self, position: usize, text: &str) -> Option<String> {
        Some(self.spliced(self.statements.get(position)?.range.clone(), text))
    }

    /// Without a statement and its semicolon. Comments stay.
    pub(crate) fn without(&self, position: usize) -> Option<String> {
        let Range { start, end } = self.statements.get(position)?.range;
        let after = self.code[end..].trim_start_matches(' ');
        let after = after.strip_prefix(';').unwrap_or(after).trim_start_matches(' ');
        let mut before = &self.code[..start];
        // The last statement takes along the semicolon before it, unless a comment lies between them.
        if let Some(previous) = position.checked_sub(1).map(|previous| self.statements[previous].range.end)
            && after.trim().is_empty()
            && matches!(self.code[previous..start].trim(), "" | ";")
        {
            before = &self.code[..previous];
        }
        Some([before, after].concat())
    }

    /// With a statement and the next in each other's place, unless Lua would read that as something else.
    pub(crate) fn with_swapped(&self, position: usize) -> Option<String> {
        let [first, second] = self.statements.get(position..position + 2)? else { return None };
        let between = &self.code[first.range.end..second.range.start];
        let between = if between.is_empty() { " " } else { between };
        let swapped = [self.text_of(second), between, self.text_of(first)].concat();
        let code = self.spliced(first.range.start..second.range.end, &swapped);
        split(&code).is_some_and(|statements| statements.len() == self.statements.len()).then_some(code)
    }
}
