//! The copies of the game's fonts, which a UI offers to others once it shares its resources.

use std::sync::Arc;

use maodian::{Resources, Result, Ui};

/// Asking a [`Ui`] for its resources makes it hash every glyph and image, so a UI that is alone is never asked.
#[derive(Default)]
pub(crate) struct Sharing {
    resources: Option<Resources>,
    /// Those that were added while the UI was alone.
    unoffered_fonts: Vec<Arc<[u8]>>,
}

impl Sharing {
    /// Gives `add` a copy of a font: the one that another UI holds, if there is one.
    pub(crate) fn add_font<T>(&mut self, bytes: &[u8], add: impl FnOnce(Arc<[u8]>) -> Result<T>) -> Result {
        let copy = Arc::<[u8]>::from(bytes);
        match &self.resources {
            Some(resources) => _ = add(resources.share(copy))?,
            None => {
                add(copy.clone())?;
                self.unoffered_fonts.push(copy);
            }
        }
        Ok(())
    }

    /// Has `ui` keep its fonts and pixels in `resources`.
    pub(crate) fn join(&mut self, ui: &mut Ui, resources: Resources) {
        for font in self.unoffered_fonts.drain(..) {
            resources.share(font);
        }
        ui.set_resources(resources.clone());
        self.resources = Some(resources);
    }

    /// The resources of `ui`, which starts to share if it was alone.
    pub(crate) fn offer(&mut self, ui: &mut Ui) -> Resources {
        self.resources.clone().unwrap_or_else(|| {
            let resources = Resources::new();
            self.join(ui, resources.clone());
            resources
        })
    }
}
