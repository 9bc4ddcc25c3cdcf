//! The game's calls about memory: sharing it with other UIs, giving it back, and seeing where it goes.

use maodian_draw::Quad;
use maodian_sprites::Resources;
use maodian_value::Value;

use crate::assets::Tally;
use crate::tree::Node;
use crate::{MemoryKind, MemoryReport, Ui};

/// The message that asks scripts to close and forget what they can.
const LOW_MEMORY_MESSAGE: &str = "ui:low-memory";

impl Ui {
    /// The fonts and pixels that this UI offers to others. It starts to keep them there with the first call.
    ///
    /// ```
    /// # use maodian_core::Ui;
    /// let mut hud = Ui::new();
    /// let mut sign = Ui::new();
    /// sign.set_resources(hud.resources());
    /// ```
    pub fn resources(&mut self) -> Resources {
        self.assets.resources().cloned().unwrap_or_else(|| {
            let resources = Resources::new();
            self.set_resources(resources.clone());
            resources
        })
    }

    /// Keeps one copy of each font file, image and glyph between this UI and the others that have `resources`. Call it
    /// before this UI loads anything, since what it holds already stays its own.
    pub fn set_resources(&mut self, resources: Resources) {
        self.assets.set_resources(resources);
    }

    /// Answers the system's warning that memory is low. Scripts get the message `ui:low-memory`, and then all that is
    /// not on the screen is freed. The next [`update`](Self::update) shrinks the atlas to what is left.
    pub fn low_memory(&mut self) {
        self.post(LOW_MEMORY_MESSAGE, Value::Nil);
        if let Some(host) = self.script_host() {
            host.collect_garbage();
        }
        self.assets_ctx().free_unused();
        self.is_memory_low = true;
        self.scene.draws_stale = true;
    }

    /// Frees what went out of use in the frame that was just painted. It then has to be painted once more.
    #[cold]
    pub(super) fn shrink_atlas(&mut self) {
        self.is_memory_low = false;
        self.assets_ctx().free_unused();
        self.assets.atlas.should_shrink = true;
        self.scene.draws_stale = true;
    }

    /// Where the memory goes, by kind and asset. What is [shared](Self::set_resources) counts in each UI that uses it.
    pub fn memory_report(&self) -> MemoryReport {
        let mut tally = Tally::default();
        self.assets.tally(&self.frame, &mut tally);
        tally.add(MemoryKind::Effects, "", 0, self.frame.target_bytes());
        let vertices = self.assets.atlas.uses.iter().map(Vec::len).sum::<usize>() * size_of::<Quad>();
        tally.add(MemoryKind::Vertices, "", vertices, vertices);
        tally.add(MemoryKind::Widgets, "", self.tree.len() * size_of::<Node>(), 0);
        tally.add(MemoryKind::Data, "", self.data_account().held(), 0);
        for (add_on, bytes) in self.script_host.iter().flat_map(|host| host.memory()) {
            tally.add(MemoryKind::Scripts, add_on.as_ref().map_or("", |add_on| add_on.path()), bytes, 0);
        }
        tally.into_report()
    }
}
