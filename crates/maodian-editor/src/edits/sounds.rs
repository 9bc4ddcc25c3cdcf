//! The sounds that a cue or an action can ask for.

use maodian_document::Node;

use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::attributes::is_bound;

const EXTENSIONS: [&str; 7] = ["wav", "ogg", "mp3", "flac", "opus", "m4a", "aac"];

/// The names that the document's sounds have, and the project's audio files. The game decides what a name means.
pub(crate) fn choices(context: &Context) -> Vec<Choice> {
    let attributes = context.document().nodes().flat_map(Node::attributes);
    let used = attributes.filter(|(name, value)| (*name == "sound" || name.starts_with("sound-")) && !is_bound(value));
    let mut names: Vec<_> = used.map(|(_, value)| value.to_owned()).chain(context.paths(&EXTENSIONS)).collect();
    names.sort();
    names.dedup();
    names.iter().filter(|name| !name.is_empty()).map(|name| Choice::new(name, name).icon("volume-2")).collect()
}
