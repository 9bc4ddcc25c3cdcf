//! Between Fluent's patterns and the sentences that translators see.

use fluent_syntax::ast::{
    Entry, Expression, Identifier, InlineExpression, Message, Pattern, PatternElement, Resource, VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;
use maodian_markup::Diagnostic;

use crate::Result;
use crate::text::{Select, Text};

/// How deeply braces and brackets may nest, as in the runtime. The parser recurses.
pub(crate) const DEEPEST: usize = 32;
/// Selectors in a row multiply. Past this many sentences, a message is exported whole, in Fluent's syntax.
const MOST_FORMS: usize = 1000;
const INDENT: &str = "    ";

/// The byte at which a text nests deeper than [`DEEPEST`], if it does.
pub(crate) fn too_deep_at(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut is_quoted = false;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        // A quote starts a string only where an expression can start.
        let starts_string = || text[..at].trim_end().ends_with(['{', '(', ',', ':']);
        match byte {
            b'\n' => is_quoted = false,
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' if is_quoted => is_escaped = true,
            b'"' if !open.is_empty() => is_quoted = !is_quoted && starts_string(),
            _ if is_quoted => {}
            b'{' => open.push(byte),
            b'(' if !open.is_empty() && text[..at].trim_end().ends_with(|it: char| it.is_ascii_alphanumeric()) => {
                open.push(byte);
            }
            b')' => _ = open.pop_if(|last| *last == b'('),
            b'}' => open.truncate(open.iter().rposition(|last| *last == b'{').unwrap_or(0)),
            _ => {}
        }
        if open.len() > DEEPEST {
            return Some(at);
        }
    }
    None
}

type Element<'a> = PatternElement<&'a str>;

/// The selectors that were passed on the way to a sentence, with all their variants' names and the one that was taken.
type Taken = Vec<(String, Vec<String>, usize)>;

pub(crate) fn to_text(pattern: &Pattern<&str>) -> Text {
    let elements: Vec<_> = pattern.elements.iter().collect();
    let mut budget = MOST_FORMS;
    split(&elements, &mut Vec::new(), &mut budget).unwrap_or_else(|| Text::Plain(sentence(&elements)))
}

/// Splits at the first selector, and carries the words around it into each variant.
fn split(elements: &[&Element<'_>], taken: &mut Taken, budget: &mut usize) -> Option<Text> {
    let first_select = elements.iter().enumerate().find_map(|(at, element)| match element {
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            Some((at, selector, variants))
        }
        _ => None,
    });
    let Some((at, selector, variants)) = first_select else {
        *budget = budget.checked_sub(1)?;
        return Some(Text::Plain(sentence(elements)));
    };
    let written = placeable(&Expression::Inline(selector.clone()));
    let selector = written.trim_matches(['{', '}', ' ']).to_owned();
    let names: Vec<_> = variants.iter().map(|variant| name_of(&variant.key).to_owned()).collect();
    if taken.len() >= DEEPEST || selector.contains(['[', ']']) {
        return None;
    }
    // "{ $n -> is/are } … { $n -> coin/coins }" has two sentences, not four.
    let same = taken.iter().find(|(own, own_names, _)| *own == selector && *own_names == names).map(|it| it.2);
    let mut follow = |index: usize| {
        let inner = variants[index].value.elements.iter();
        let joined: Vec<_> =
            elements[..at].iter().copied().chain(inner).chain(elements[at + 1..].iter().copied()).collect();
        taken.push((selector.clone(), names.clone(), index));
        let text = split(&joined, taken, budget);
        taken.pop();
        text
    };
    if let Some(index) = same {
        return follow(index);
    }
    let texts = (0..variants.len()).map(|index| Some((names[index].clone(), follow(index)?))).collect::<Option<_>>()?;
    let default = name_of(&variants.iter().find(|variant| variant.default)?.key).to_owned();
    Some(Text::Select(Select { selector, default, variants: texts }))
}

fn name_of<'a>(key: &VariantKey<&'a str>) -> &'a str {
    match key {
        VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name } => name,
    }
}

fn sentence(elements: &[&Element<'_>]) -> String {
    let piece = |element: &&Element<'_>| match element {
        PatternElement::TextElement { value } => (*value).to_owned(),
        PatternElement::Placeable { expression } => {
            // What Fluent makes one quote, such as a leading space, is plain text to a translator.
            let Expression::Inline(InlineExpression::StringLiteral { value }) = expression else {
                return placeable(expression);
            };
            let plain = unescape_unicode_to_string(value);
            if plain.contains(['{', '}']) || plain.contains(char::is_control) {
                placeable(expression)
            } else {
                plain.into()
            }
        }
    };
    let text: String = elements.iter().map(piece).collect();
    // An empty cell means that there is no translation.
    if text.trim().is_empty() { format!("{{ \"{}\" }}", text.replace('\n', "")) } else { text.replace("\r\n", "\n") }
}

/// An expression in its braces.
fn placeable(expression: &Expression<&str>) -> String {
    let elements = vec![PatternElement::Placeable { expression: expression.clone() }];
    let message =
        Message { id: Identifier { name: "x" }, value: Some(Pattern { elements }), attributes: vec![], comment: None };
    let written = fluent_syntax::serializer::serialize(&Resource { body: vec![Entry::Message(message)] });
    written.trim_start_matches("x =").trim().to_owned()
}

/// A sentence as what follows the `=` of a message, from the space after it. Its `{ … }` are Fluent's, and all else is
/// kept as it is, including spaces at the ends of lines and a `[`, `*` or `.` at the start of one.
///
/// # Errors
/// When its braces are not valid Fluent.
pub fn to_pattern(sentence: &str) -> Result<String> {
    let pattern = write(&Text::Plain(sentence.to_owned()), 1);
    parse(&pattern).map(|_| pattern)
}

/// Reads what [`write`] wrote, to check it.
pub(crate) fn parse(pattern: &str) -> Result<Text> {
    let invalid = |why: String| {
        Diagnostic::error(format!("the text is not valid: {why}"))
            .help("write a variable as `{ $name }`, and a plain brace as `{ \"{\" }`")
    };
    if too_deep_at(pattern).is_some() {
        return Err(invalid(format!("it nests deeper than the limit of {DEEPEST}")));
    }
    let source = format!("x ={pattern}\n");
    let resource = fluent_syntax::parser::parse(source.as_str())
        .map_err(|(_, errors)| invalid(errors.first().map(|error| error.kind.to_string()).unwrap_or_default()))?;
    match &resource.body[..] {
        [Entry::Message(Message { value: Some(value), attributes, .. })] if attributes.is_empty() => Ok(to_text(value)),
        _ => Err(invalid("its braces don't match".into())),
    }
}

/// What follows an `=` or a variant's `]`, with further lines at this level of indentation.
pub(crate) fn write(text: &Text, level: usize) -> String {
    let line_start = format!("\n{}", INDENT.repeat(level));
    match text {
        Text::Plain(sentence) => {
            let lead = if sentence.contains('\n') { &line_start } else { " " };
            format!("{lead}{}", quote_edges(sentence).replace('\n', &line_start))
        }
        Text::Select(select) => match &select.variants[..] {
            [(_, only)] => write(only, level),
            variants => {
                let line = |(name, text): &(String, Text)| {
                    let mark = if *name == select.default { '*' } else { ' ' };
                    format!("{}{mark}[{name}]{}", &line_start[..line_start.len() - 1], write(text, level + 1))
                };
                let lines: String = variants.iter().map(line).collect();
                let outer = if level > 1 { INDENT.repeat(level - 1) } else { String::new() };
                format!(" {{ {} ->{lines}\n{outer}}}", select.selector)
            }
        },
    }
}

/// Quotes what Fluent would drop, or take for syntax, at the ends of the lines that are outside braces.
fn quote_edges(sentence: &str) -> String {
    let quoted = |text: &str| if text.is_empty() { String::new() } else { format!("{{\"{text}\"}}") };
    let count = sentence.split('\n').count();
    let mut depth = 0_usize;
    let mut lines = Vec::new();
    for (index, line) in sentence.split('\n').enumerate() {
        let starts_inside = depth > 0;
        let code = line.replace("\"{\"", "").replace("\"}\"", "");
        depth = (depth + code.matches('{').count()).saturating_sub(code.matches('}').count());
        let is_syntax = count > 1 && line.starts_with(['[', '*', '.']);
        let spaces = line.len() - line.trim_start_matches(' ').len();
        let (lead, rest) = line.split_at(if starts_inside { 0 } else { spaces.max(usize::from(is_syntax)) });
        let (middle, trail) = rest.split_at(if depth > 0 { rest.len() } else { rest.trim_end_matches(' ').len() });
        let is_outermost = index == 0 || index + 1 == count;
        lines.push(if line.is_empty() && is_outermost {
            "{\"\"}".into()
        } else {
            quoted(lead) + middle + &quoted(trail)
        });
    }
    lines.join("\n")
}
