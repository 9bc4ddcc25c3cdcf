//! The inspector's UI, and what it does in each frame.

use maodian_core::{Error, Result, Ui, Value, WidgetId};

use super::console::Console;
use super::frame::{Figures, batch_rows, texture_rows};
use super::marks::{self, Flashes, Marks};
use super::widgets::{details, title, tree_hash, tree_items};

/// How often the lists are filled again. Numbers that changed with every frame would be unreadable.
const REFRESH_SECONDS: f64 = 0.2;

pub(super) struct Panel {
    pub ui: Ui,
    pub console: Console,
    pub chosen: Option<WidgetId>,
    /// What a click would choose.
    pub hovered: Option<WidgetId>,
    /// Which UI took the latest press.
    pub press: Option<Press>,
    /// How long until the lists are filled again.
    pub until_refresh: f64,
    is_stale: bool,
    /// The id that finds the chosen widget again after a reload.
    chosen_id: Option<String>,
    shown_tree_hash: u64,
    figures: Figures,
    flashes: Flashes,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Press {
    Inspector,
    Game,
}

impl Panel {
    pub(super) fn new() -> Result<Self> {
        let mut ui = Ui::new();
        maodian_widgets::register_all(&mut ui)?;
        ui.register(Marks::widget_type())?;
        ui.set_data("tab", "widgets")?;
        ui.open_text("inspector.xml", include_str!("panel.xml"))?;

        let mut panel = Self {
            ui,
            console: Console::default(),
            chosen: None,
            hovered: None,
            press: None,
            until_refresh: 0.0,
            is_stale: true,
            chosen_id: None,
            shown_tree_hash: 0,
            figures: Figures::default(),
            flashes: Flashes::default(),
        };
        for (id, event) in
            [("close", "click"), ("flip", "click"), ("reset", "click"), ("tree", "change"), ("console", "submit")]
        {
            panel.ui.on(panel.find(id)?, event, move |ui, event| {
                ui.send(id, event.field("key").clone());
                Ok(())
            })?;
        }
        Ok(panel)
    }

    pub(super) fn find(&self, id: &str) -> Result<WidgetId> {
        self.ui.find(id).ok_or_else(|| Error::new(format!("the inspector has no `{id}`")))
    }

    fn is_on(&self, name: &str) -> bool {
        self.ui.data(name).is_truthy()
    }

    pub(super) fn is_picking(&self) -> bool {
        self.is_on("picking")
    }

    /// Forgets the pointer and the keyboard.
    pub(super) fn reset_input(&mut self) {
        self.ui.window_blurred();
        self.ui.clear_focus();
        self.stop_picking();
        self.press = None;
        self.until_refresh = 0.0;
        self.is_stale = true;
    }

    pub(super) fn stop_picking(&mut self) {
        let result = self.ui.set_data("picking", false);
        self.ui.report_failure(result);
        self.hovered = None;
    }

    pub(super) fn sleep_time(&self) -> Option<f64> {
        let own = [self.is_stale.then_some(self.until_refresh), self.flashes.is_fading().then_some(0.0)];
        own.into_iter().chain([self.ui.sleep_time()]).flatten().reduce(f64::min)
    }

    /// Returns whether it stays open.
    pub(super) fn update(&mut self, game: &mut Ui, seconds: f64) -> Result<bool> {
        let [width, height] = game.window_size();
        self.ui.resize(width, height);
        self.ui.set_device_scale(game.device_scale());
        for message in self.ui.take_messages() {
            match message.name.as_str() {
                "close" => return Ok(false),
                "flip" => self.ui.set_data("on_left", !self.is_on("on_left"))?,
                "reset" => self.figures = Figures::default(),
                "tree" => {
                    self.choose(game, message.value.as_int().and_then(|bits| WidgetId::from_bits(bits.cast_unsigned())))
                }
                _ => self.run_console(game)?,
            }
        }
        if self.chosen.is_some_and(|chosen| !game.is_alive(chosen)) {
            self.choose(game, self.chosen_id.as_ref().and_then(|id| game.find(id)));
        }
        self.figures.record(game);
        self.until_refresh -= seconds;
        self.is_stale = self.until_refresh > 0.0;
        if !self.is_stale {
            self.until_refresh = REFRESH_SECONDS;
            self.refresh(game)?;
        }
        // A texture may be gone by the next refresh.
        let textures = texture_rows(game, &mut self.ui);
        self.ui.set_data("textures", textures)?;
        self.draw_marks(game, seconds)?;
        game.draw_in_front(Some(self.ui.update(seconds)));
        // Glyphs that the machine's fonts lack are no fault of the game's.
        for fault in self.ui.take_diagnostics().into_iter().filter(|fault| fault.is_error()) {
            game.report(fault);
        }
        Ok(true)
    }

    pub(super) fn choose(&mut self, game: &Ui, widget: Option<WidgetId>) {
        self.chosen_id = widget.and_then(|widget| game.full_id(widget, game.layouts().next()?.scope()));
        self.chosen = widget;
        self.until_refresh = 0.0;
    }

    fn refresh(&mut self, game: &mut Ui) -> Result {
        match self.ui.data("tab").as_str() {
            Some("frame") => self.ui.set_data("figures", self.figures.rows()),
            Some("batches") => self.ui.set_data("batches", batch_rows(game)),
            Some("widgets") => self.refresh_widgets(game),
            _ => Ok(()),
        }
    }

    fn refresh_widgets(&mut self, game: &mut Ui) -> Result {
        let hash = tree_hash(game);
        if std::mem::replace(&mut self.shown_tree_hash, hash) != hash {
            self.ui.set_data("tree", tree_items(game))?;
        }
        let tree = self.find("tree")?;
        let key = Value::from(self.chosen.map(|chosen| chosen.to_bits().cast_signed()));
        if !key.is_nil() && self.ui.value(tree, "selected")? != key {
            self.ui.call(tree, "reveal", std::slice::from_ref(&key))?;
            self.ui.set(tree, "selected", key)?;
        }
        self.ui.set_data("chosen", self.chosen.and_then(|chosen| details(game, chosen, self.is_on("with_defaults"))))
    }

    fn draw_marks(&mut self, game: &mut Ui, seconds: f64) -> Result {
        let mut shapes = self.flashes.advance(game, seconds, self.is_on("flashing"));
        let tab = self.ui.data("tab");
        let mut tag = Value::Nil;
        let hovered = self.hovered.filter(|_| self.is_picking());
        if let Some(widget) = hovered.or(self.chosen.filter(|_| tab.as_str() == Some("widgets"))) {
            shapes.extend(marks::around(game, widget));
            if let Some(rect) = game.drawn_rect(widget) {
                let [x, y] =
                    [rect.origin.x, rect.origin.y - 3.0].map(|at| Value::from_f32(at * game.scale() / self.ui.scale()));
                tag = Value::map([("text", title(game, widget).into()), ("x", x), ("y", y)]);
            }
        }
        if let Some(number) = self.ui.data("batch").as_int().filter(|_| tab.as_str() == Some("batches")) {
            shapes.extend(
                (1..)
                    .zip(game.batches())
                    .filter(|(at, _)| *at == number)
                    .map(|(_, it)| marks::highlight(game, it.bounds)),
            );
        }
        let marks = self.find("marks")?;
        Marks::show(&mut self.ui, marks, shapes);
        self.ui.set_data("tag", tag)
    }
}
