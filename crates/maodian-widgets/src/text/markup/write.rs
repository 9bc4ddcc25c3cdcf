//! Writes formatted text as markup.

use maodian_data::escape_brackets;

use super::tag::Tag;
use crate::text::styled::Styled;

/// Markup that reads back as `text`. Brackets in the text are escaped.
pub(in crate::text) fn write(text: &Styled) -> String {
    let mut written = String::with_capacity(text.len());
    let markup = &mut written;
    let mut open: Vec<Tag> = Vec::new();
    for (range, format) in text.runs() {
        let wanted: Vec<Tag> = Tag::all_of(format).collect();
        let kept = open.iter().zip(&wanted).take_while(|(open, wanted)| open == wanted).count();
        for tag in open[kept..].iter().rev() {
            tag.write_closing(markup);
        }
        for tag in &wanted[kept..] {
            tag.write_opening(markup);
        }
        open = wanted;
        let text = &text.text()[range];
        match format.image() {
            Some(picture) => {
                for _ in text.chars() {
                    markup.extend(["[img=", &escape_brackets(&picture.to_string()), "]"]);
                }
            }
            None => markup.push_str(&escape_brackets(text)),
        }
    }
    for tag in open.iter().rev() {
        tag.write_closing(markup);
    }
    written
}
