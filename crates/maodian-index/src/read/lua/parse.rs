//! Gets a syntax tree from `full_moon`.

use std::borrow::Cow;
use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::ast::{Assignment, Ast, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, TokenType};
use full_moon::visitors::Visitor;

/// The most operators and levels that may lie on one way down the tree, since parsing and walking it recurse.
const DEEPEST: usize = 2000;
/// What a level of brackets or blocks counts as. Lua itself stops at 200 levels.
const LEVEL_COST: usize = 8;
/// The lexer panics at a backtick outside a string. This is no more valid in Lua, and gives an error.
const BACKTICK_MASK: &str = "$";

pub(super) struct Parsed {
    /// After a syntax error, as much as could be made out.
    pub ast: Option<Ast>,
    pub is_sound: bool,
}

pub(super) fn parse(code: &str) -> Parsed {
    let is_deep = |code: &str| code.len() * LEVEL_COST > DEEPEST && is_too_deep(code);
    if is_deep(code) {
        return Parsed { ast: None, is_sound: false };
    }
    let mut result = full_moon::parse_fallible(&without_stray_backticks(code), LuaVersion::lua54());
    if !result.errors().is_empty()
        && let Some(plain) = Some(in_plainer_lua(code)).filter(|plain| plain != code && !is_deep(plain))
    {
        result = full_moon::parse_fallible(&without_stray_backticks(&plain), LuaVersion::lua54());
    }
    Parsed { is_sound: result.errors().is_empty(), ast: Some(result.into_ast()) }
}

/// The code with backticks only in its strings. Offsets stay as they are.
fn without_stray_backticks(code: &str) -> Cow<'_, str> {
    if !code.contains('`') {
        return code.into();
    }
    let mut masked = code.replace('`', BACKTICK_MASK);
    for (_, bytes) in symbols(code) {
        if let Some(string) = code.get(bytes.clone()).filter(|token| token.starts_with(['"', '\'', '['])) {
            masked.replace_range(bytes, string);
        }
    }
    masked.into()
}

/// Each token but white space and comments. It is `Some` if it is a keyword or punctuation, and comes with its bytes.
fn symbols(code: &str) -> impl Iterator<Item = (Option<Symbol>, Range<usize>)> {
    let mut lexer = Lexer::new_lazy(&code.replace('`', BACKTICK_MASK), LuaVersion::lua54());
    let tokens = std::iter::from_fn(move || lexer.process_next()).filter_map(|result| match result {
        LexerResult::Ok(token) | LexerResult::Recovered(token, _) => Some(token),
        LexerResult::Fatal(_) => None,
    });
    let tokens = tokens.take_while(|token| *token.token_type() != TokenType::Eof);
    tokens.filter(|token| !token.token_type().is_trivia()).map(|token| {
        let symbol = if let TokenType::Symbol { symbol } = token.token_type() { Some(*symbol) } else { None };
        (symbol, token.start_position().bytes()..token.end_position().bytes())
    })
}

/// The code without what Lua 5.4 allows and the parser doesn't: line breaks after `\z`, form feeds, empty statements,
/// and statements after a `break`. Offsets stay as they are.
fn in_plainer_lua(code: &str) -> String {
    let mut plain = code.replace(['\x0b', '\x0c'], " ");
    for (at, escape) in code.match_indices("\\z") {
        let start = at + escape.len();
        let length = plain[start..].bytes().take_while(u8::is_ascii_whitespace).count();
        plain.replace_range(start..start + length, &" ".repeat(length));
    }
    let tokens: Vec<_> = symbols(&plain).collect();
    for (position, (symbol, bytes)) in tokens.iter().enumerate() {
        use Symbol::*;
        let before = position.checked_sub(1).map_or(Some(Semicolon), |before| tokens[before].0);
        let after = tokens.get(position + 1).and_then(|(after, _)| *after);
        let replacement = match (before, symbol) {
            (_, Some(Break)) => "_=nil",
            (Some(Semicolon | Do | Then | Else | Repeat), Some(Semicolon)) => " ",
            // After a function's parameters. Before a bracket, it would be needed after a call.
            (Some(RightParen), Some(Semicolon)) if after == Some(End) || after == Some(Local) => " ",
            _ => continue,
        };
        if plain.get(bytes.clone()).is_some_and(|old| old.len() == replacement.len()) {
            plain.replace_range(bytes.clone(), replacement);
        }
    }
    plain
}

fn is_too_deep(code: &str) -> bool {
    // The depth so far, and what it was at the start of each level that is open.
    let mut depth = 0;
    let mut levels = Vec::new();
    for symbol in symbols(code).filter_map(|(symbol, _)| symbol) {
        use Symbol::*;
        match symbol {
            LeftParen | LeftBrace | LeftBracket | Function | Do | If | Repeat => {
                depth += LEVEL_COST;
                levels.push(depth);
            }
            RightParen | RightBrace | RightBracket | End | Until => {
                depth = levels.pop().map_or(0, |start| start - LEVEL_COST);
            }
            Comma | Semicolon | Equal | Local | Return | Then | Else | ElseIf | While | For => {
                depth = levels.last().copied().unwrap_or(0);
            }
            Dot | Colon | Nil | True | False | Ellipsis => {}
            _ => depth += 1,
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}

/// The text with each lone `\r` as `\n`, which the parsers don't take for a line's end. Offsets stay as they are.
pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.matches('\r').count() == text.matches("\r\n").count() {
        return text.into();
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n").into()
}

/// Lua that returns an expression, with the same offsets after `return `.
///
/// An expression's names may be in any script or be Lua's keywords, as `if` is, so each is masked by `_`s.
pub(super) fn expression_as_lua(expression: &str) -> String {
    let mut lua = String::from("return ");
    let mut rest = expression;
    while let Some(first) = rest.chars().next() {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii() && !c.is_whitespace();
        let length = match first {
            '"' | '\'' => string_length(rest, first),
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        match piece {
            "and" | "or" | "not" | "nil" | "true" | "false" => lua.push_str(piece),
            _ if is_in_word(first) && !first.is_ascii_digit() => lua.extend(std::iter::repeat_n('_', length)),
            _ if first.is_whitespace() => lua.extend(std::iter::repeat_n(' ', length)),
            // Two minus signs would start a comment.
            "-" if after.starts_with('-') => lua.push(if lua.ends_with(['_', ')', ']']) { '+' } else { '~' }),
            _ => lua.push_str(&piece.replace(['\n', '\r'], " ")),
        }
        rest = after;
    }
    lua
}

/// With both quotes, or up to the end.
fn string_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return at + 1;
        } else if c == '\\' {
            chars.next();
        }
    }
    text.len()
}

/// Where each variable that is assigned to is named.
pub(super) fn assigned_names(ast: &Ast) -> Vec<Range<usize>> {
    struct Targets(Vec<Range<usize>>);

    impl Visitor for Targets {
        fn visit_assignment(&mut self, assignment: &Assignment) {
            let names = assignment.variables().iter().filter(|target| matches!(target, Var::Name(_)));
            self.0.extend(names.filter_map(Node::range).map(|(start, end)| start.bytes()..end.bytes()));
        }
    }

    let mut targets = Targets(Vec::new());
    targets.visit_ast(ast);
    targets.0
}
