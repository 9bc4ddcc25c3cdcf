//! Named colours and sizes, which expressions read as `palette.NAME`.

use std::rc::Rc;

use maodian_data::Reads;
use maodian_value::{Color, Map, Text, Value};

use crate::data::{PALETTE_SIGNAL, Written};
use crate::{Error, ErrorKind, Result, Ui, did_you_mean};

/// The palette that every other one builds on.
const DEFAULT: &str = "dark";

pub(crate) struct Palette {
    /// A palette with no name adds its entries to whichever palette is chosen.
    pub name: Option<Text>,
    pub base: Option<Text>,
    pub entries: Vec<(Text, Written)>,
}

impl Ui {
    /// Chooses a palette by name, such as `dark` or `light`, and keeps the theme file.
    pub fn set_palette(&mut self, name: &str) -> Result {
        self.load_built_in_theme();
        let names = || self.palettes().filter_map(|palette| palette.name.as_deref());
        if names().all(|known| known != name) {
            return Err(Error::of(
                ErrorKind::Unknown,
                format!("there is no palette `{name}`"),
                did_you_mean(name, names()),
            ));
        }
        self.styles.chosen_palette = Some(name.into());
        self.refresh_palette();
        self.deliver_notices();
        Ok(())
    }

    /// The name of the palette in use.
    pub fn palette_name(&self) -> &str {
        let suggested = || {
            self.palettes()
                .filter(|palette| palette.name.is_none())
                .filter_map(|palette| palette.base.as_deref())
                .last()
        };
        self.styles.chosen_palette.as_deref().or_else(suggested).unwrap_or(DEFAULT)
    }

    /// The entries of the palette in use, as a map. It is empty until the first widget is made.
    pub fn palette(&self) -> &Value {
        &self.data.palette
    }

    /// A colour of the palette in use; transparent if it has none of that name.
    pub fn palette_color(&self, name: &str) -> Color {
        if let Value::Color(color) = self.data.palette.field(name) { *color } else { Color::TRANSPARENT }
    }

    /// Weakest first.
    pub(crate) fn palettes(&self) -> impl Iterator<Item = &Rc<Palette>> {
        let layouts = self.library.fading.iter().chain(self.layouts());
        let open = layouts.filter(|layout| !layout.is_only_checked()).map(|layout| layout.styles());
        [&self.styles.built_in.styles, &self.styles.theme].into_iter().chain(open).flat_map(|set| &set.palettes)
    }

    /// Recomputes the palette, and restyles every widget if it differs.
    pub(crate) fn refresh_palette(&mut self) {
        let mut lineage = vec![Some(Text::from(self.palette_name()))];
        while let Some(base) = self.base_of(lineage.last()).filter(|base| !lineage.contains(base)) {
            lineage.push(base);
        }
        let names = lineage.iter().rev().chain([&None]);
        let layers: Vec<_> =
            names.flat_map(|name| self.palettes().filter(move |palette| palette.name == *name)).cloned().collect();

        let before = std::mem::replace(&mut self.data.palette, Map::new().into());
        for (name, written) in layers.iter().flat_map(|palette| &palette.entries) {
            let value = match written {
                Written::Fixed(value) => value.clone(),
                Written::Bound(formula) => self.compute(formula, None, &mut Reads::default()),
            };
            if let Value::Map(entries) = &mut self.data.palette {
                Rc::make_mut(entries).insert(name.clone(), value);
            }
        }
        if self.data.palette != before {
            self.data.store.raise(PALETTE_SIGNAL);
            self.restyle_all();
        }
    }

    fn base_of(&self, name: Option<&Option<Text>>) -> Option<Option<Text>> {
        let name = name.filter(|name| name.as_deref() != Some(DEFAULT))?;
        let written =
            self.palettes().filter(|palette| palette.name == *name).filter_map(|palette| palette.base.clone());
        Some(written.last().or(Some(DEFAULT.into())))
    }
}
