//! The window around the canvas: panels, tabs, dialogs, the start page and the status bar.

mod dialogs;
mod files;
mod picker;
mod start;
mod tabs;

use maodian::{Value, WidgetId};

pub(crate) use self::dialogs::{Effect, Effects, is_asking};
pub use self::picker::Choice;
use crate::{Changes, Command, Editor, Fault, Result};

const NOTICE_SECONDS: f64 = 5.0;
const LANGUAGES: [(&str, &str); 2] = [("language-english", "en"), ("language-chinese", "zh-CN")];

/// The panes that a splitter resizes, with the property that it changes.
const PANES: [(&str, &str); 5] =
    [("left", "width"), ("lower_left", "height"), ("right", "width"), ("bottom", "height"), ("beside", "width")];

/// Where a panel goes. Panels in one area share it as tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// With the hierarchy.
    Left,
    /// With the palette.
    LowerLeft,
    /// With the inspector.
    Right,
    /// Under the canvas.
    Bottom,
    /// Beside the canvas, where it takes half the room. It starts closed.
    Beside,
}

impl Area {
    const ALL: [Self; 5] = [Self::Left, Self::LowerLeft, Self::Right, Self::Bottom, Self::Beside];

    fn name(self) -> &'static str {
        PANES[self as usize].0
    }

    /// The command, and the setting, that opens and closes it.
    fn switch(self) -> &'static str {
        ["show-left", "show-left", "show-right", "show-bottom", "show-beside"][self as usize]
    }
}

/// When the notice goes away.
#[derive(Default)]
struct Notice(Option<f64>);

/// The first refusal that no play script has asked about.
#[derive(Default)]
pub(crate) struct Complaint(pub(crate) Option<String>);

pub(crate) fn install(editor: &mut Editor) -> Result {
    editor.ui.open("shell.xml")?;
    editor.ui.open("dialogs.xml")?;
    let default = LANGUAGES[usize::from(editor.options.locale.starts_with("zh"))].1.to_owned();
    editor.ui.set_language(&editor.settings.get("language").unwrap_or(default));
    dialogs::install(editor)?;
    picker::install(editor)?;
    files::install(editor)?;
    tabs::install(editor)?;
    start::install(editor)?;

    for (name, size) in PANES {
        let (pane, key) = (editor.find(&format!("pane_{name}"))?, format!("pane.{name}"));
        let default = editor.ui.value(pane, size)?.to_string();
        editor.settings.set(&format!("{key}.default"), default);
        _ = editor.settings.get::<String>(&key).map(|length| editor.ui.set(pane, size, length));
        let area = editor.find(&format!("area_{name}"))?;
        editor.on(area, "change", move |editor, event| {
            editor.changed(if event.target == area { Changes::PANELS } else { Changes::empty() });
            Ok(())
        })?;
        editor.on(editor.find(&format!("split_{name}"))?, "change", move |editor, _| {
            let length = editor.read(pane, size);
            Ok(editor.settings.set(&key, length))
        })?;
    }
    let palette =
        Command::new("commands", Editor::pick_command).keys(&["ctrl+shift+p", "ctrl+k"]).while_typing().unlisted();
    editor.add_commands("window", [palette])?;
    let panes = [
        Command::switch("show-left", true),
        Command::switch("show-right", true),
        Command::switch("show-bottom", true).keys(&["ctrl+j"]),
        Command::new("reset-panels", reset_panes),
    ];
    editor.add_commands("window", panes)?;
    let close = |editor: &mut Editor| Ok(editor.set_open(Area::Beside, false));
    editor.add_commands("", [Command::new("close-beside", close).when(|editor| editor.is_open(Area::Beside))])?;
    let languages = LANGUAGES.map(|(name, tag)| {
        let speak = move |editor: &mut Editor| {
            editor.ui.set_language(tag);
            editor.settings.set("language", tag);
            Ok(editor.changed(Changes::LANGUAGE))
        };
        Command::new(name, speak).checked(move |editor| editor.ui.language() == tag)
    });
    editor.add_commands("window", languages)?;
    editor.watch(Changes::VIEW, |editor, _| {
        for area in Area::ALL {
            let (path, is_open) = (format!("panes.{}", area.name()), Value::from(editor.is_open(area)));
            if editor.ui.data(&path) != is_open {
                editor.show(&path, is_open)?;
                editor.ui.refresh_bindings();
                editor.changed(Changes::PANELS);
            }
        }
        Ok(())
    });
    editor.watch(Changes::PANELS, |editor, _| {
        for (name, _) in PANES {
            let front = editor.read(editor.find(&format!("area_{name}"))?, "value");
            editor.settings.set(&format!("front.{name}"), front);
        }
        Ok(())
    });
    editor.watch(Changes::all() - Changes::FRAME - Changes::OVERLAY, show_status);
    editor.watch(Changes::FRAME, |editor, _| {
        let now = editor.ui.time();
        let is_over = editor.state::<Notice>().0.take_if(|until| *until <= now).is_some();
        if is_over { editor.put("notice", "visible", false) } else { Ok(()) }
    });
    Ok(())
}

fn reset_panes(editor: &mut Editor) -> Result {
    for (area, (name, size)) in Area::ALL.into_iter().zip(PANES) {
        let default: String = editor.settings.get(&format!("pane.{name}.default")).unwrap_or_default();
        editor.settings.set(&format!("pane.{name}"), &default);
        editor.settings.set(area.switch(), area != Area::Beside);
        editor.put(&format!("pane_{name}"), size, default)?;
    }
    Ok(editor.changed(Changes::VIEW))
}

fn show_status(editor: &mut Editor, _: Changes) -> Result {
    let count = editor.sheet.selection.len();
    let trail = editor.selected().map(|node| {
        let names: Vec<_> = node.outwards().map(|it| it.get("id").or(it.get("name")).unwrap_or(it.name())).collect();
        names.into_iter().rev().skip(1).collect::<Vec<_>>().join("  ›  ")
    });
    let selection = match count {
        0 | 1 => trail.unwrap_or_default(),
        _ => editor.text_with("selected-count", Value::map([("count", count)])),
    };
    editor.put("status_selection", "text", selection)?;
    let place = editor.selected().map(|node| node.id()).filter(|_| count == 1).and_then(|node| {
        let model = editor.model();
        model.ui.local_rect(model.widget(node)?)
    });
    let numbers = place.map(|rect| [rect.origin.x, rect.origin.y, rect.size.x, rect.size.y].map(crate::layout::number));
    editor.put(
        "status_place",
        "text",
        numbers.map(|[x, y, width, height]| format!("{x}, {y}    {width} × {height}")),
    )?;
    let document = editor.document();
    let line_end = if document.line_end() == "\r\n" { "CRLF" } else { "LF" };
    let format = format!("{}    {line_end}", document.foreign_encoding().unwrap_or("UTF-8"));
    editor.put("status_format", "text", Some(format).filter(|_| !editor.sheet.path.is_empty()))?;
    let obstacle = editor.obstacle().filter(|message| *message != "playing").map(|message| editor.text(message));
    editor.show("canvas.obstacle", obstacle)
}

pub(crate) fn complain(editor: &mut Editor, fault: &Fault) {
    let text = fault.explain(editor);
    editor.announce(&text, true);
    editor.state::<Complaint>().0.get_or_insert(text);
}

impl Editor {
    /// Opens a layout of the chrome, and makes its first widget a panel, whose title is the message `panel-NAME`.
    ///
    /// # Errors
    /// When the layout doesn't load.
    pub fn add_panel(&mut self, area: Area, name: &str, layout: &str) -> Result<WidgetId> {
        let (tabs, panel) = (self.find(&format!("area_{}", area.name()))?, self.ui.open(layout)?);
        let tab = self.make(tabs, "Tab", &[("id", format!("panel_{name}").into()), ("value", name.into())])?;
        self.ui.bind_message(tab, "text", &format!("panel-{name}"))?;
        self.ui.add(tab, panel)?;
        if self.settings.get::<String>(&format!("front.{}", area.name())).is_some_and(|front| front == name) {
            self.ui.set(tabs, "value", name)?;
        }
        Ok(panel)
    }

    /// Brings a panel to the front of its area, and opens that.
    ///
    /// # Errors
    /// When there is no such panel.
    pub fn show_panel(&mut self, name: &str) -> Result {
        let tabs = self.ui.parent(self.find(&format!("panel_{name}"))?);
        for area in Area::ALL {
            let id = format!("area_{}", area.name());
            if self.ui.find(&id) == tabs {
                self.put(&id, "value", name)?;
                self.set_open(area, true);
                self.changed(Changes::PANELS);
            }
        }
        Ok(())
    }

    /// Whether a panel is in view, and so has to keep up with changes.
    pub fn shows_panel(&self, name: &str) -> bool {
        self.ui.find(&format!("panel_{name}")).is_some_and(|panel| self.ui.is_shown(panel))
    }

    /// Whether an area is open.
    pub fn is_open(&self, area: Area) -> bool {
        self.settings.get(area.switch()).unwrap_or(area != Area::Beside)
    }

    /// Opens or closes an area.
    pub fn set_open(&mut self, area: Area, is_open: bool) {
        self.settings.set(area.switch(), is_open);
        self.changed(Changes::VIEW);
    }

    /// Adds a widget, or an instance of a component that `parent`'s layout knows, to the chrome.
    ///
    /// # Errors
    /// When there is no such type or property.
    pub fn make(&mut self, parent: WidgetId, ty: &str, properties: &[(&str, Value)]) -> Result<WidgetId> {
        let scope = self.ui.scope_of(parent).unwrap_or_else(|| self.ui.host_scope().clone());
        let widget = self.ui.create_in(&scope, ty)?;
        properties.iter().try_for_each(|(name, value)| self.ui.set(widget, *name, value.clone()))?;
        self.ui.add(parent, widget)?;
        Ok(widget)
    }

    /// Shows a line of text over the canvas for a few seconds.
    pub fn announce(&mut self, text: &str, is_error: bool) {
        let Some(notice) = self.ui.find("notice") else { return };
        self.ui.put(notice, "text", text);
        self.ui.put(notice, "visible", true);
        _ = self.ui.set_state(notice, "error", is_error);
        self.state::<Notice>().0 = Some(self.ui.time() + NOTICE_SECONDS);
    }

    /// [Announces](Self::announce) a message whose `$name` is `name`.
    pub fn tell(&mut self, message: &str, name: &str) {
        let text = self.text_with(message, Value::map([("name", name)]));
        self.announce(&text, false);
    }
}
