//! Moves text from a layout into messages.

use std::collections::BTreeMap;

use maodian_document::{Node, NodeId};

use crate::context::Context;
use crate::context::command::Command;
use crate::edits::messages::{append, default_language, messages};
use crate::model::attributes::binding::{Formula, Piece, Step, pieces};
use crate::model::fault::{Fault, Result};
use crate::model::fluent;

/// The attributes that players read, in order of preference.
const CAPTIONS: [&str; 7] = ["text", "title", "markup", "placeholder", "caption", "tooltip", "alt"];
/// How many of a text's words name its message, if its widget has no id.
const WORDS_IN_NAME: usize = 3;

pub(super) fn install(context: &mut Context) -> Result {
    let extract_caption = |context: &mut Context| extract(context, caption(context).unwrap_or_default().to_owned());
    let commands = [
        Command::new("extract-text", extract_caption).when(|context| context.can_edit() && caption(context).is_some()),
        Command::new("extract-all", extract_all).when(Context::can_edit),
    ];
    context.add_commands("project", commands)?;
    let can_extract = |context: &Context| {
        let field = context.field().filter(|field| matches!(field.kind, maodian::Kind::Text | maodian::Kind::Markup));
        field.zip(context.selected()).is_some_and(|(field, node)| Caption::of(node, &field.name).is_some())
    };
    let extract_field =
        |context: &mut Context| extract(context, context.field().map(|field| field.name).unwrap_or_default());
    context.add_commands("field", [Command::new("field-extract", extract_field).when(can_extract).unlisted()])
}

fn caption(context: &Context) -> Option<&'static str> {
    CAPTIONS.into_iter().find(|name| context.selected().is_some_and(|node| Caption::of(node, name).is_some()))
}

/// An attribute's text, as a message would have it.
#[derive(Clone)]
struct Caption {
    node: NodeId,
    attribute: String,
    sentence: String,
    /// The words outside its bindings.
    words: String,
    /// The variables that are not plain names, each with its expression.
    arguments: Vec<(String, String)>,
}

impl Caption {
    fn of(node: Node<'_>, attribute: &str) -> Option<Self> {
        let value = node.get(attribute).filter(|_| !attribute.starts_with("on-"))?;
        let pieces = pieces(value)?;
        let mut caption = Self {
            node: node.id(),
            attribute: attribute.to_owned(),
            sentence: String::new(),
            words: String::new(),
            arguments: Vec::new(),
        };
        for piece in &pieces {
            match piece {
                Piece::Text(text) => {
                    let literal = |it: char| if "{}".contains(it) { format!("{{ \"{it}\" }}") } else { it.into() };
                    caption.sentence.extend(text.chars().map(literal));
                    caption.words += &format!("{text} ");
                }
                // A variable's tags would be escaped, which these keep.
                Piece::Code(code)
                    if attribute == "markup" && ["raw(", "lines(", "msg("].iter().any(|it| code.contains(it)) =>
                {
                    return None;
                }
                Piece::Code(code) => {
                    let variable = caption.variable_for(code.trim(), &pieces);
                    caption.sentence += &format!("{{ ${variable} }}");
                }
                Piece::Message(_) => return None,
            }
        }
        Some(caption).filter(|it| !it.words.trim().is_empty())
    }

    /// A plain name is a variable already. `thousands(bag.gold)` becomes the argument `gold`.
    fn variable_for(&mut self, code: &str, pieces: &[Piece<'_>]) -> String {
        let is_variable = |name: &str| fluent::is_name(name) && !name.contains('-');
        if is_variable(code) && matches!(Formula::parse(code), Formula::Path(..)) {
            return code.to_owned();
        }
        let is_taken = |name: &str| {
            self.arguments.iter().any(|(own, other)| own == name && other != code)
                || pieces.iter().any(|piece| matches!(piece, Piece::Code(plain) if plain.trim() == name))
        };
        let wanted = last_name(&Formula::parse(code)).filter(|name| is_variable(name)).unwrap_or("value".into());
        let name = maodian_document::free_name(&wanted, is_taken);
        if self.arguments.iter().all(|(own, _)| *own != name) {
            self.arguments.push((name.clone(), code.to_owned()));
        }
        name
    }

    fn suggested_name(&self, context: &Context) -> String {
        let slug = |text: &str, most: usize| {
            let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            words.take(most).collect::<Vec<_>>().join("-").to_ascii_lowercase()
        };
        let node = context.document().node(self.node);
        let id = slug(node.and_then(|node| node.get("id")).unwrap_or_default(), usize::MAX);
        let role =
            if ["placeholder", "tooltip", "alt"].contains(&self.attribute.as_str()) { &self.attribute } else { "" };
        let own = [id, slug(&self.words, WORDS_IN_NAME), slug(node.map_or("", Node::name), 1)];
        let own = own.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let name = slug(&format!("{} {own} {role}", context.document().layout_name()), usize::MAX);
        if fluent::is_name(&name) { name } else { format!("text-{name}") }
    }

    /// Has the attribute show the message of this name.
    fn replace(&self, context: &mut Context, name: &str) -> Result {
        let arguments: Vec<_> = self.arguments.iter().map(|(variable, code)| format!("{variable} = {code}")).collect();
        let value = match &arguments[..] {
            [] => format!("@{name}"),
            _ => format!("{{msg('{name}', {{{}}})}}", arguments.join(", ")),
        };
        let document = context.document_mut()?;
        // An option without a value has its text for one, which must not change with the language.
        let is_option =
            |node: &Node<'_>| node.name() == "Option" && self.attribute == "text" && node.get("value").is_none();
        if let Some(text) =
            document.node(self.node).filter(is_option).and_then(|node| node.get("text")).map(str::to_owned)
        {
            document.set(self.node, "value", &text)?;
        }
        Ok(document.set(self.node, &self.attribute, &value)?)
    }
}

fn last_name(formula: &Formula) -> Option<String> {
    match formula {
        Formula::Path(name, steps) => {
            let last = steps.iter().rev().find_map(|step| if let Step::Name(name) = step { Some(name) } else { None });
            Some(last.unwrap_or(name).clone())
        }
        Formula::Call(_, parts) => parts.iter().find_map(last_name),
        _ => None,
    }
}

/// The default language's messages, each with its text if it has one there.
fn known_messages(context: &Context) -> BTreeMap<String, Option<String>> {
    let language = default_language(context);
    messages(context).into_iter().map(|(name, mut values)| (name, values.remove(&language).map(|it| it.1))).collect()
}

fn extract(context: &mut Context, attribute: String) -> Result {
    let caption = context.selected().and_then(|node| Caption::of(node, &attribute));
    let caption = caption.ok_or(Fault::refused("not-extractable"))?;
    context.prompt("name-message", &caption.suggested_name(context), move |context, name| {
        context.edit("cmd-extract-text", |context| {
            match known_messages(context).remove(name).flatten() {
                _ if !fluent::is_name(name) => return Err(Fault::Refused("bad-message", name.into())),
                Some(known) if known != caption.sentence => return Err(Fault::Refused("message-exists", name.into())),
                Some(_) => {}
                None => append(context, &[(name.to_owned(), caption.sentence.clone())])?,
            }
            caption.replace(context, name)
        })
    })
}

/// Equal texts in the layout share one message. What has no letters, and what a player edits, stays as it is.
fn extract_all(context: &mut Context) -> Result {
    let is_shown = |node: Node<'_>, attribute: &str| match node.name() {
        "Component" | "Palette" => false,
        "Edit" | "RichEdit" => !["text", "markup"].contains(&attribute),
        _ => true,
    };
    let attributes = context.document().nodes().flat_map(|node| CAPTIONS.map(|attribute| (node, attribute)));
    let captions =
        attributes.filter(|(node, name)| is_shown(*node, name)).filter_map(|(node, name)| Caption::of(node, name));
    let captions: Vec<_> = captions.filter(|caption| caption.words.contains(char::is_alphabetic)).collect();
    if captions.is_empty() {
        context.tell("nothing-to-extract", "");
        return Ok(());
    }
    let mut known = known_messages(context);
    let mut by_sentence = BTreeMap::new();
    let mut added = Vec::new();
    context.edit("cmd-extract-all", |context| {
        for caption in &captions {
            let name = by_sentence.entry(&caption.sentence).or_insert_with(|| {
                let name =
                    maodian_document::free_name(&caption.suggested_name(context), |name| known.contains_key(name));
                known.insert(name.clone(), None);
                added.push((name.clone(), caption.sentence.clone()));
                name
            });
            caption.replace(context, name)?;
        }
        append(context, &added)
    })?;
    let text = context.text_with("extracted", maodian::Value::map([("count", added.len())]));
    context.announce(&text, false);
    context.show_panel("languages")
}
