//! Hot reload. The new layouts are opened beside the old ones, which are closed only if that succeeds.

mod data;
mod kept;
mod overlay;

use maodian_data::Messages;
use maodian_markup::{Diagnostics, ProjectFile};
use maodian_value::{Text, Value, WidgetId};
use rustc_hash::FxHashMap;

use super::read::Request;
use super::{Layout, Purpose};
use crate::style::StyleSet;
use crate::{Error, PropertyKey, Result, Ui};

#[derive(Default)]
pub(crate) struct Reloading {
    /// While a reload runs: the errors of the scripts that it has run.
    pub(super) failures: Option<Diagnostics>,
    /// The layouts that other layouts' scripts opened while they were loading.
    opened_at_start: Vec<Text>,
    /// The data that scripts wrote while they were loading.
    starting_data: Value,
    rerun: Option<data::Rerun>,
    /// For each property that was changed after loading, what it held before.
    as_loaded: FxHashMap<WidgetId, Vec<(PropertyKey, Value)>>,
    overlay: Option<WidgetId>,
}

impl Reloading {
    pub(crate) fn is_running(&self) -> bool {
        self.failures.is_some()
    }
}

/// Everything in a project except its layouts.
struct Settings {
    project: ProjectFile,
    messages: Messages,
    theme: StyleSet,
    theme_file: Option<Text>,
}

impl Ui {
    /// Reads every file anew: settings, theme, messages, images, shared modules, and each open layout with its scripts.
    ///
    /// It keeps the data, which layouts are open, the focus, and what players and handlers changed in widgets,
    /// unless the files now say otherwise. The widgets are new ones, so a game has to find them again.
    ///
    /// If a file is faulty or a script fails, the UI goes on as it was, and shows the error until a reload succeeds.
    pub fn reload(&mut self) -> Result {
        if self.is_busy()
            || !self.library.opening.is_empty()
            || self.library.is_building()
            || self.library.reloading.is_running()
        {
            return Err(Error::new("the UI can't be reloaded while it is loading or a widget is running"));
        }
        self.hide_overlay();
        self.reload_images();
        let result = self.read_settings().and_then(|settings| self.replace_layouts(settings));
        if let Err(error) = &result {
            self.describe_types(&self.library.project.widgets.clone());
            self.show_overlay(error.diagnostics());
        }
        self.wake_scripted_widgets();
        result
    }

    /// Notes what a layout's scripts have done since the data was `before`, to tell it from what happens later.
    pub(super) fn note_opened(&mut self, layout: &Layout, before: &Value) {
        self.note_starting_data(before);
        let known = &mut self.library.reloading.opened_at_start;
        if layout.0.opened_by.is_some() && known.iter().all(|path| path != layout.path()) {
            known.push(layout.path().into());
        }
    }

    fn read_settings(&mut self) -> Result<Settings> {
        let (project, mut faults) = if self.library.has_project { self.read_project() } else { Default::default() };
        // The theme may name the new types. A reload that fails brings the old ones back.
        faults.extend(self.describe_types(&project.widgets));
        let (messages, message_faults) = self.read_languages();
        faults.extend(message_faults);
        // A theme that the game chose stays, unless the project now names another.
        let theme_file = match project.theme.as_deref().map(Text::from) {
            _ if project.theme == self.library.project.theme => self.styles.theme_file.clone(),
            named => named.filter(|theme| !maodian_vfs::extension(theme).is_empty()),
        };
        let theme = theme_file.as_ref().and_then(|path| {
            self.read_theme(path, project.theme_place.as_ref())
                .map_err(|error| faults.extend(Diagnostics::from(error)))
                .ok()
        });
        if faults.has_errors() {
            return Err(Error::in_files(faults));
        }
        self.env.diagnostics.extend(faults);
        Ok(Settings { project, messages, theme: theme.unwrap_or_default(), theme_file })
    }

    /// Installs the new values, and returns the ones that they replace.
    fn swap_settings(&mut self, new: Settings) -> Settings {
        let project = self.library.project.clone();
        if new.project.theme != project.theme {
            self.styles.chosen_palette =
                new.project.theme.as_deref().filter(|_| new.theme_file.is_none()).map(Text::from);
        }
        self.apply_project(new.project);
        let messages = self.use_messages(new.messages);
        let theme = std::mem::replace(&mut self.styles.theme, new.theme);
        let theme_file = std::mem::replace(&mut self.styles.theme_file, new.theme_file);
        self.theme_changed();
        Settings { project, messages, theme, theme_file }
    }

    fn replace_layouts(&mut self, settings: Settings) -> Result {
        let kept = self.keep_state();
        let data = self.data("");
        let focused = self.focused();
        let old = std::mem::take(&mut self.library.layouts);
        let old_shared = std::mem::take(&mut self.library.shared);
        let opened_at_start = std::mem::take(&mut self.library.reloading.opened_at_start);
        self.library.reloading.failures = Some(Diagnostics::new());
        self.library.reloading.rerun = Some(data::Rerun::new(&data));
        let old_settings = self.swap_settings(settings);
        let is_running = old.iter().any(|layout| layout.0.purpose == Purpose::Open);
        let mut faults = if is_running { self.load_type_scripts() } else { Diagnostics::new() };
        faults.extend(self.reopen(&old, &opened_at_start));
        faults.extend(self.library.reloading.failures.replace(Diagnostics::new()).unwrap_or_default());

        let result = if faults.has_errors() {
            for layout in std::mem::replace(&mut self.library.layouts, old) {
                self.free_layout(&layout);
            }
            let new_shared = std::mem::replace(&mut self.library.shared, old_shared);
            self.end_shared_modules(new_shared);
            self.library.reloading.opened_at_start = opened_at_start;
            self.library.reloading.rerun = None;
            self.swap_settings(old_settings);
            self.restore_focus(focused);
            faults.extend(self.set_data("", data).err().into_iter().flat_map(Diagnostics::from));
            Err(Error::in_files(faults))
        } else {
            for layout in old.iter() {
                self.free_layout(layout);
            }
            self.end_shared_modules(old_shared);
            self.finish_merging_data();
            self.restore_state(&kept);
            Ok(())
        };
        self.library.reloading.failures = None;
        self.deliver_notices();
        result
    }

    /// Opens each of `old` that the scripts of those before it haven't opened again by themselves.
    fn reopen(&mut self, old: &[Layout], opened_at_start: &[Text]) -> Diagnostics {
        let count = |layouts: &[Layout], path: &str| layouts.iter().filter(|layout| layout.path() == path).count();
        for (at, layout) in old.iter().enumerate() {
            if count(&self.library.layouts, layout.path()) > count(&old[..at], layout.path()) {
                continue;
            }
            let text = layout.0.unsaved.as_ref().map(|source| source.text());
            let request = Request::new(layout.path(), text, layout.0.purpose);
            let is_no_longer_opened = layout.0.opened_by.as_ref().is_some_and(|by| count(&old[..at], by) > 0);
            let is_deleted = at > 0 && text.is_none() && !self.files().exists(layout.path());
            if layout.0.purpose != Purpose::Open {
                self.examine(request);
            } else if !is_no_longer_opened
                && !is_deleted
                && let Err(error) = self.open_again(request, layout)
            {
                return error.into();
            }
        }
        // A script opens its layouts again as it starts, but the player may have closed some of them before the reload.
        for layout in self.library.layouts.clone().iter().rev() {
            let path = layout.path();
            if opened_at_start.iter().any(|known| known == path)
                && count(&self.library.layouts, path) > count(old, path)
            {
                self.close(layout);
            }
        }
        Diagnostics::new()
    }
}
