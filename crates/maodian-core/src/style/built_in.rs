//! The widget types' own themes. A game uses few of the types, so most themes wait for their first widget.

use std::borrow::Cow;

use super::StyleSet;
use crate::Ui;
use crate::property::TypeIx;

const PALETTES: &str = include_str!("palettes.xml");

struct TypeTheme {
    type_name: String,
    xml: Cow<'static, str>,
    /// `None` until it is read.
    styles: Option<StyleSet>,
}

#[derive(Default)]
pub(crate) struct BuiltIn {
    /// In the order of their types' registration, which is that of their strength.
    themes: Vec<TypeTheme>,
    /// The styles of those that have been read.
    pub styles: StyleSet,
    /// The types for which no theme is waiting.
    themed_types: Vec<TypeIx>,
}

impl TypeTheme {
    /// Whether it can only matter to the types whose names it spells: it has no named style, palette, import or escape.
    /// A theme that is not part of the program never waits, so that its faults are reported at once.
    fn can_wait(&self) -> bool {
        let Cow::Borrowed(xml) = self.xml else { return false };
        !["<Palette", "<Import", "&"].iter().any(|mark| xml.contains(mark))
            && xml.match_indices("name").all(|(at, _)| xml[..at].ends_with("<Part "))
    }
}

impl Ui {
    /// Reads the palettes and the named styles. That is left until something needs them, so that a theme can name
    /// types that were registered later.
    #[inline]
    pub(crate) fn load_built_in_theme(&mut self) {
        if self.styles.built_in.themes.is_empty() || !self.types.unread_themes.is_empty() {
            self.take_new_themes();
        }
    }

    /// Also reads all that may style a type.
    #[inline]
    pub(super) fn load_built_in_theme_of(&mut self, ty: TypeIx) {
        self.load_built_in_theme();
        if !self.styles.built_in.themed_types.contains(&ty) {
            self.styles.built_in.themed_types.push(ty);
            let name = self.types[ty].name().to_owned();
            self.read_built_in_themes(|theme| theme.xml.contains(&name));
        }
    }

    /// Reads every theme, to find their faults.
    pub(crate) fn load_all_built_in_themes(&mut self) {
        self.load_built_in_theme();
        self.read_built_in_themes(|_| true);
    }

    fn take_new_themes(&mut self) {
        let built_in = &mut self.styles.built_in;
        let palettes = built_in.themes.is_empty().then(|| ("palettes".to_owned(), PALETTES.into()));
        let new = palettes.into_iter().chain(self.types.unread_themes.drain(..));
        built_in.themes.extend(new.map(|(type_name, xml)| TypeTheme { type_name, xml, styles: None }));
        built_in.themed_types.clear();
        self.read_built_in_themes(|theme| !theme.can_wait());
        self.refresh_palette();
    }

    fn read_built_in_themes(&mut self, is_wanted: impl Fn(&TypeTheme) -> bool) {
        for index in 0..self.styles.built_in.themes.len() {
            let theme = &self.styles.built_in.themes[index];
            if theme.styles.is_some() || !is_wanted(theme) {
                continue;
            }
            let path = format!("{}.theme.xml", theme.type_name);
            let xml = theme.xml.clone();
            // The game's limits are for its files, and the look of a widget mustn't depend on when they were set.
            let limits = matches!(xml, Cow::Borrowed(_)).then(|| std::mem::take(&mut self.env.limits));
            let (styles, faults) = self.compile_styles(&path, Some(&xml), None);
            if let Some(limits) = limits {
                self.env.limits = limits;
            }
            self.env.diagnostics.extend(faults);
            self.styles.built_in.add(index, styles);
        }
    }
}

impl BuiltIn {
    /// Takes the styles of the theme at `index`, which go before those of any later one.
    fn add(&mut self, index: usize, styles: StyleSet) {
        self.themes[index].styles = Some(styles);
        let is_last = self.themes[index + 1..].iter().all(|theme| theme.styles.is_none());
        if !is_last {
            self.styles = StyleSet::default();
        }
        for theme in &self.themes[if is_last { index } else { 0 }..] {
            if let Some(styles) = &theme.styles {
                self.styles.accumulate(styles);
            }
        }
    }
}
