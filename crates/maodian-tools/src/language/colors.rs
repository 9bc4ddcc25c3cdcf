//! Colour swatches.

use gen_lsp_types::{ColorInformation, ColorPresentation};
use maodian_core::{Color, Kind};

use super::Request;
use super::file::{Span, range_of};
use super::vocabulary::Role;

impl Request<'_> {
    pub(super) fn swatches(&self) -> Vec<ColorInformation> {
        let file = self.file;
        let mut found = Vec::new();
        for (node, element) in file.outline.nodes.iter().enumerate() {
            for (name, value) in
                element.attributes.iter().filter_map(|it| Some((file.text(&it.name), it.value.as_ref()?)))
            {
                let words = self.color_words(value);
                let before = |word: &Span| file.text(&(value.start..word.start));
                match self.role(node, name) {
                    _ if file.text(value).contains('{') => {
                        found
                            .extend(words.filter(|word| {
                                before(word).ends_with(['\'', '"']) && file.text(word).starts_with('#')
                            }));
                    }
                    Some(Role::Value(Kind::Color | Kind::Fill | Kind::Stroke | Kind::Shadow)) => found.extend(words),
                    Some(Role::Value(Kind::Markup)) => {
                        found.extend(words.filter(|word| before(word).ends_with("[color=")))
                    }
                    // In parameters, palettes and keys, a word such as `gold` need not be a colour.
                    None | Some(Role::Value(Kind::Data)) => {
                        found.extend(words.filter(|word| file.text(word).starts_with('#')))
                    }
                    _ => {}
                }
            }
        }
        let strings = file.code().into_iter().flat_map(|(code, _)| file.literals(&code));
        found.extend(strings.map(|literal| literal.span).filter(|span| file.text(span).starts_with('#')));
        let swatch = |span: Span| {
            let Color { r, g, b, a } = Color::parse(file.text(&span))?;
            let [red, green, blue, alpha] = [r, g, b, a].map(|byte| f32::from(byte) / 255.0);
            let color = gen_lsp_types::Color { red, green, blue, alpha };
            Some(ColorInformation { range: range_of(&file.source, &span), color })
        };
        found.into_iter().filter_map(swatch).collect()
    }

    /// A path such as `red.png` stays one word, and so does `rgb(0, 0, 0)`.
    fn color_words(&self, value: &Span) -> impl Iterator<Item = Span> {
        let end = value.end;
        self.file.words(value, |c| !c.is_whitespace() && !",()[]=\'\"".contains(c)).map(move |word| {
            let after = self.file.text(&(word.end..end));
            let call = after.find(')').filter(|_| after.starts_with('(')).map(|close| word.start..word.end + close + 1);
            call.unwrap_or(word)
        })
    }
}

/// How a colour that was picked is written.
pub(super) fn presentations(color: gen_lsp_types::Color) -> Vec<ColorPresentation> {
    let [r, g, b, a] = [color.red, color.green, color.blue, color.alpha].map(|channel| (channel * 255.0).round() as u8);
    let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
    vec![ColorPresentation { label: format!("#{r:02x}{g:02x}{b:02x}{alpha}"), ..Default::default() }]
}
