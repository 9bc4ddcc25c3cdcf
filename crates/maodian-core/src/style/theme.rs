//! The theme: each widget type's own look, and the game's theme file, which overrides them.

use maodian_markup::Place;

use super::StyleSet;
use crate::{Error, Result, Ui};

impl Ui {
    /// The names of the styles in the theme and the open layouts, sorted.
    pub fn style_names(&self) -> Vec<&str> {
        let names = self.style_sets(None, None).flat_map(|set| set.named.keys()).map(|name| name.as_str());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// Swaps the theme: for a file of `<Style>` and `<Palette>` elements, or for the default look in a palette such
    /// as `dark` or `light`. If it fails, the theme stays.
    pub fn set_theme(&mut self, theme: &str) -> Result {
        self.set_theme_at(theme, None)
    }

    /// The theme file's path, or else the palette's name.
    pub fn theme(&self) -> &str {
        self.styles.theme_file.as_deref().unwrap_or_else(|| self.palette_name())
    }

    pub(crate) fn set_theme_at(&mut self, theme: &str, place: Option<&Place>) -> Result {
        if maodian_vfs::extension(theme).is_empty() {
            let before = std::mem::take(&mut self.styles.theme);
            if let Err(error) = self.set_palette(theme) {
                self.styles.theme = before;
                return Err(error.maybe_at(place));
            }
            self.styles.theme_file = None;
        } else {
            self.styles.theme = self.read_theme(theme, place)?;
            self.styles.theme_file = Some(theme.into());
            self.styles.chosen_palette = None;
        }
        self.theme_changed();
        Ok(())
    }

    pub(crate) fn read_theme(&mut self, path: &str, place: Option<&Place>) -> Result<StyleSet> {
        self.load_built_in_theme();
        let (styles, faults) = self.compile_styles(path, None, place);
        if faults.has_errors() {
            return Err(Error::in_files(faults));
        }
        self.env.diagnostics.extend(faults);
        Ok(styles)
    }

    pub(crate) fn theme_changed(&mut self) {
        self.refresh_palette();
        self.restyle_all();
        self.deliver_notices();
    }
}
