//! Builds the tree, with Lua 5.4's precedence.

use std::ops::Range;

use maodian_value::{TableKey, Value, closest};

use super::functions::{self, Callee};
use super::lexer::{self, Token};
use super::operators::{Binary, Unary};
use super::tree::{Node, Segment};
use crate::error::excerpt;
use crate::{DataPath, Step, SyntaxError};

const MAX_DEPTH: usize = 48;
const MAX_TOKENS: usize = 10_000;

const OR: u8 = 1;
const AND: u8 = 2;
const CONCAT: u8 = 8;
const UNARY: u8 = 11;

type Parsed<T = Node> = Result<T, SyntaxError>;

pub(super) fn parse_whole(source: &str) -> Parsed {
    let mut parser = Parser::new(source, 0)?;
    let node = parser.expression(0)?;
    if parser.token == Token::End { Ok(node) } else { Err(parser.unexpected("an operator or the end")) }
}

/// Parses the expression whose `{` is at byte `open`. Also returns the offset just after its `}`.
pub(crate) fn parse_braced(source: &str, open: usize) -> Parsed<(Node, usize)> {
    let parsed = Parser::new(source, open + 1).and_then(|mut parser| {
        let node = parser.expression(0)?;
        match parser.token {
            Token::Symbol("}") => Ok((node, parser.range.end)),
            Token::End => Err(SyntaxError::new("this `{` is never closed", open..open + 1)),
            _ => Err(parser.unexpected("an operator or `}`")),
        }
    });
    parsed.map_err(|error| match error.help {
        Some(_) => error,
        None => error.with_help("`{` starts an expression; to show a brace, write `{{`"),
    })
}

pub(crate) fn parse_path(source: &str) -> Parsed<DataPath> {
    let mut parser = Parser::new(source, 0)?;
    let mut path = DataPath::default();
    if let Token::Name(name) = parser.token {
        path.push(Step::Key(name.into()));
        parser.advance()?;
    } else if !matches!(parser.token, Token::End | Token::Symbol("[")) {
        return Err(parser.unexpected("a path such as `bag.slots[3].count`"));
    }
    while parser.token != Token::End {
        let start = parser.range.start;
        match parser.segment()? {
            Some(Segment::Fixed(step)) => path.push(step),
            Some(Segment::Computed(_)) => {
                return Err(SyntaxError::new("expected a whole number or a quoted name", start..parser.consumed));
            }
            None => return Err(parser.unexpected("`.`, `[` or the end")),
        }
    }
    Ok(path)
}

struct Parser<'a> {
    source: &'a str,
    token: Token<'a>,
    range: Range<usize>,
    /// Where the previous token ends.
    consumed: usize,
    depth: usize,
    tokens: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, start: usize) -> Parsed<Self> {
        let (token, range) = lexer::next(source, start)?;
        Ok(Self { source, token, range, consumed: start, depth: 0, tokens: 0 })
    }

    fn advance(&mut self) -> Parsed<()> {
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            return Err(self.past_limit(format!("longer than the limit of {MAX_TOKENS} words and signs")));
        }
        self.consumed = self.range.end;
        (self.token, self.range) = lexer::next(self.source, self.consumed)?;
        Ok(())
    }

    fn past_limit(&self, how: String) -> SyntaxError {
        SyntaxError::new(format!("the expression is {how}"), self.range.clone())
            .with_help("work the value out in a script, and bind to the result")
    }

    fn accept(&mut self, symbol: &'static str) -> Parsed<bool> {
        let is_next = self.token == Token::Symbol(symbol);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn require(&mut self, symbol: &'static str) -> Parsed<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> SyntaxError {
        let found = match self.token {
            Token::End => "the end".to_owned(),
            _ => format!("`{}`", excerpt(&self.source[self.range.clone()])),
        };
        let meant = match self.token {
            Token::Symbol("=") => Some("=="),
            Token::Name(word) => closest(word, ["and", "or"]),
            _ => None,
        };
        let error = SyntaxError::new(format!("expected {expected}, found {found}"), self.range.clone());
        SyntaxError { help: meant.map(|meant| format!("did you mean `{meant}`?")), ..error }
    }

    /// The precedence of the binary operator that comes next, or 0.
    fn precedence(&self) -> u8 {
        match self.token {
            Token::Symbol("or") => OR,
            Token::Symbol("and") => AND,
            Token::Symbol("..") => CONCAT,
            _ => self.binary().map_or(0, Binary::precedence),
        }
    }

    fn binary(&self) -> Option<Binary> {
        if let Token::Symbol(symbol) = self.token { Binary::of(symbol) } else { None }
    }

    /// Parses an expression whose operators all have a higher precedence than `above`.
    fn expression(&mut self, above: u8) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.past_limit(format!("nested deeper than the limit of {MAX_DEPTH}")));
        }
        let mut node = self.operand()?;
        while self.precedence() > above {
            node = self.run(node)?;
        }
        self.depth -= 1;
        Ok(node)
    }

    /// Reads all the operators of one precedence that follow `first`.
    fn run(&mut self, first: Node) -> Parsed {
        let level = self.precedence();
        let join = match level {
            OR => Node::Or,
            AND => Node::And,
            CONCAT => Node::Concat,
            _ => {
                let mut rest = Vec::new();
                while let Some(operator) = self.binary().filter(|operator| operator.precedence() == level) {
                    self.advance()?;
                    // `^` groups from the right.
                    rest.push((operator, self.expression(level - u8::from(operator == Binary::Power))?));
                }
                return Ok(Node::Chain(first.into(), rest));
            }
        };
        let mut operands = vec![first];
        while self.precedence() == level {
            self.advance()?;
            operands.push(self.expression(level)?);
        }
        Ok(join(operands))
    }

    fn operand(&mut self) -> Parsed {
        let Token::Symbol(symbol @ ("not" | "#" | "-" | "~")) = self.token else { return self.suffixed() };
        self.advance()?;
        let inner = Box::new(self.expression(UNARY)?);
        Ok(match (symbol, &*inner) {
            ("not", _) => Node::Not(inner),
            ("#", _) => Node::Length(inner),
            ("-", Node::Constant(Value::Int(whole))) => Node::Constant(whole.wrapping_neg().into()),
            ("-", _) => Node::Unary(Unary::Negate, inner),
            _ => Node::Unary(Unary::Invert, inner),
        })
    }

    fn suffixed(&mut self) -> Parsed {
        let start = self.range.start;
        let mut node = self.primary()?;
        while let Some(segment) = self.segment()? {
            match &mut node {
                Node::Path(_, segments) | Node::Inside(_, segments) => segments.push(segment),
                _ => node = Node::Inside(node.into(), vec![segment]),
            }
        }
        if self.token == Token::Symbol("(") && matches!(node, Node::Path(..)) {
            return Err(self.unknown_function(start..self.consumed));
        }
        Ok(node)
    }

    fn segment(&mut self) -> Parsed<Option<Segment>> {
        if self.accept(".")? {
            let Token::Name(name) = self.token else { return Err(self.unexpected("a name")) };
            self.advance()?;
            return Ok(Some(Segment::Fixed(Step::Key(name.into()))));
        }
        if !self.accept("[")? {
            return Ok(None);
        }
        let index = self.expression(0)?;
        self.require("]")?;
        let fixed = if let Node::Constant(key) = &index { Step::from_value(key) } else { None };
        Ok(Some(fixed.map_or(Segment::Computed(index), Segment::Fixed)))
    }

    fn primary(&mut self) -> Parsed {
        let token = self.token.clone();
        let range = self.range.clone();
        match token {
            Token::Literal(value) => {
                self.advance()?;
                Ok(Node::Constant(value))
            }
            Token::Name(name) => {
                self.advance()?;
                if self.accept("(")? { self.call(name, range) } else { Ok(Node::Path(name.into(), Vec::new())) }
            }
            _ if self.accept("(")? => {
                let inner = self.expression(0)?;
                self.require(")")?;
                Ok(inner)
            }
            _ if self.accept("{")? => self.table(),
            _ => Err(self.unexpected("a value")),
        }
    }

    fn table(&mut self) -> Parsed {
        let mut items = Vec::new();
        let mut entries = Vec::new();
        while self.token != Token::Symbol("}") {
            match self.key()? {
                Some(key) => entries.push((key, self.expression(0)?)),
                None => items.push(self.expression(0)?),
            }
            if !self.accept(",")? && !self.accept(";")? {
                break;
            }
        }
        self.require("}")?;
        if entries.is_empty() {
            return Ok(Node::List(items));
        }
        // As in Lua, an item wins over an entry that is given its number.
        entries.extend((1..).map(TableKey::Int).zip(items));
        Ok(Node::Map(entries))
    }

    /// `name =` or `['name'] =`, if that comes next.
    fn key(&mut self) -> Parsed<Option<TableKey>> {
        let is_keyed = || matches!(lexer::next(self.source, self.range.end), Ok((Token::Symbol("="), _)));
        let start = self.range.start;
        let key = match self.token {
            Token::Name(name) if is_keyed() => {
                self.advance()?;
                name.into()
            }
            Token::Symbol("[") => match self.segment()? {
                Some(Segment::Fixed(step)) => step.key(),
                _ => return Err(SyntaxError::new("expected a whole number or a quoted name", start..self.consumed)),
            },
            _ => return Ok(None),
        };
        self.require("=")?;
        Ok(Some(key))
    }

    fn call(&mut self, name: &str, name_range: Range<usize>) -> Parsed {
        let signature = functions::find(name).ok_or_else(|| self.unknown_function(name_range.clone()))?;
        let mut arguments = Vec::new();
        while !self.accept(")")? {
            if !arguments.is_empty() && !self.accept(",")? {
                return Err(self.unexpected("`,` or `)`"));
            }
            arguments.push(self.expression(0)?);
        }
        let range = name_range.start..self.consumed;
        if !signature.arguments.contains(&arguments.len()) {
            let error = SyntaxError::new(format!("wrong number of arguments for `{name}`"), range);
            return Err(error.with_help(format!("write `{name}({})`", signature.parameters)));
        }
        call_node(signature.callee, arguments).ok_or_else(|| {
            SyntaxError::new("a message's name must be written out, in quotes", range)
                .with_help("to let data choose, pass it as an argument and select on it in the message")
        })
    }

    #[cold]
    fn unknown_function(&self, range: Range<usize>) -> SyntaxError {
        let name = &self.source[range.clone()];
        let help = match closest(name.rsplit('.').next().unwrap_or(name), functions::function_names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the functions are `{}`", functions::function_names().collect::<Vec<_>>().join("`, `")),
        };
        SyntaxError::new(format!("unknown function `{}`", excerpt(name)), range).with_help(help)
    }
}

/// `None` for a message whose name would come from data.
fn call_node(callee: Callee, arguments: Vec<Node>) -> Option<Node> {
    let mut arguments = arguments.into_iter();
    let mut next = || arguments.next().unwrap_or(Node::NIL);
    Some(match callee {
        Callee::If => Node::If([next(), next(), next()].into()),
        Callee::Raw => Node::Raw(next().into()),
        Callee::InputDevice => Node::InputDevice,
        Callee::Language => Node::Language,
        Callee::Message => {
            let Node::Constant(Value::Text(name)) = next() else { return None };
            Node::Message(name, next().into())
        }
        Callee::Pure(function) => Node::Call(function, arguments.collect()),
    })
}
