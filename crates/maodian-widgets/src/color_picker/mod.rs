//! Picks a colour from a square of shades, a strip of hues, or its code.

mod hsv;

use maodian_core::props::{BACKGROUND, ENABLED, FOCUSABLE, LEFT, POPUP, POS, RIGHT, VISIBLE, Z};
use maodian_core::{
    AccessibleRole, Color, Event, Gradient, Input, Kind, Length, Pointer, PointerInput, PropertyKey, Result, Ui, Vec2,
    Widget, WidgetId, WidgetType,
};

use self::hsv::Hsv;
use crate::controls::{Steering, change, primary_press, set_state, share_of};
use crate::range;

maodian_core::properties! {
    COLOR_PICKER;
    /// The colour.
    VALUE: Color = "value", Kind::Color, "white", [NOTIFY];
    /// Whether the player can also choose the opacity.
    ALPHA: bool = "alpha", Kind::Bool, "false", [NOTIFY];
    /// Shows only a swatch, in the state `compact`, which pops the picker up when it is clicked.
    COMPACT: bool = "compact", Kind::Bool, "false", [NOTIFY];
}

/// How far a key moves across the square.
const KEY_STEP: f32 = 0.04;

pub(crate) fn widget_type() -> WidgetType {
    WidgetType::new("ColorPicker", "Picks a colour by shade, hue and opacity, or by its code.", ColorPicker::default)
        .role(AccessibleRole::Group)
        .properties(COLOR_PICKER)
        .part("swatch", "The `Panel` that shows the colour of a compact picker.")
        .part("panel", "The `Panel` that holds the controls, and pops up from a compact picker.")
        .part("square", "The `Panel` of shades.")
        .repeated_part("wash", "The two `Panel`s that fade the square to white and to black.")
        .part("cursor", "The `Panel` that marks the shade.")
        .part("hue", "The `Slider` for the hue.")
        .part("opacity", "The `Slider` for the opacity.")
        .repeated_part("band", "The `Panel`s that colour the sliders' tracks.")
        .repeated_part("checker", "The `Mark`s behind a translucent colour.")
        .part("code", "The `Edit` with the colour as `#rrggbb`. It also takes a CSS name.")
        .hears_showing()
        .hears(ENABLED)
        .theme(include_str!("theme.xml"))
}

#[derive(Default)]
struct ColorPicker {
    swatch: Option<[WidgetId; 2]>,
    /// A compact picker has controls only while it is open.
    controls: Option<Controls>,
    hsv: Hsv,
    pointer: Option<Pointer>,
}

#[derive(Clone, Copy)]
struct Controls {
    panel: WidgetId,
    square: WidgetId,
    cursor: WidgetId,
    hue: WidgetId,
    opacity: WidgetId,
    fade: WidgetId,
    code: WidgetId,
}

fn rightwards(from: Color, to: Color) -> Gradient {
    Gradient::linear(90.0, from, to)
}

/// Returns the slider and its track.
fn add_slider(ui: &mut Ui, panel: WidgetId, name: &'static str) -> Result<(WidgetId, WidgetId)> {
    let slider = ui.add_part(panel, "Slider", name)?;
    ui.put(slider, range::MAX, 1);
    Ok((slider, ui.part(slider, "track").unwrap_or(slider)))
}

impl Controls {
    fn new(ui: &mut Ui, me: WidgetId) -> Result<Self> {
        let panel = ui.add_part(me, "Panel", "panel")?;
        let square = ui.add_part(panel, "Panel", "square")?;
        ui.put(square, FOCUSABLE, true);
        let shade = Gradient::linear(180.0, Color::TRANSPARENT, Color::BLACK);
        for gradient in [rightwards(Color::WHITE, Color::WHITE.faded(0.0)), shade] {
            let wash = ui.add_part(square, "Panel", "wash")?;
            ui.put(wash, BACKGROUND, gradient);
        }
        let cursor = ui.add_part(square, "Panel", "cursor")?;
        let (hue, track) = add_slider(ui, panel, "hue")?;
        for sixth in 0..6_u8 {
            let band = ui.add_part(track, "Panel", "band")?;
            let [from, to] = [sixth, sixth + 1].map(|sixths| f32::from(sixths) / 6.0);
            ui.put(band, LEFT, format!("{}%", from * 100.0));
            ui.put(band, RIGHT, format!("{}%", to * 100.0));
            ui.put(band, BACKGROUND, rightwards(Hsv::pure(from), Hsv::pure(to)));
            set_state(ui, band, "first", sixth == 0);
            set_state(ui, band, "last", sixth == 5);
        }
        let (opacity, track) = add_slider(ui, panel, "opacity")?;
        let checker = ui.add_part(track, "Mark", "checker")?;
        ui.put(checker, Z, -2);
        let fade = ui.add_part(track, "Panel", "band")?;
        set_state(ui, fade, "whole", true);
        Ok(Self { panel, square, cursor, hue, opacity, fade, code: ui.add_part(panel, "Edit", "code")? })
    }
}

impl ColorPicker {
    fn show(&mut self, ui: &mut Ui, me: WidgetId) {
        let color = ui.get(me, VALUE);
        self.hsv.set(color);
        if let Some([_, swatch]) = self.swatch {
            ui.put(swatch, BACKGROUND, color);
        }
        let Some(controls) = self.controls else { return };
        let hsv = self.hsv;
        let opaque = Color { a: 255, ..color };
        ui.put(controls.square, BACKGROUND, Hsv::pure(hsv.hue));
        ui.put(controls.cursor, POS, [hsv.saturation, 1.0 - hsv.brightness].map(|share| Length::new(share, 0.0)));
        ui.put(controls.cursor, BACKGROUND, opaque);
        ui.put(controls.hue, range::VALUE, hsv.hue);
        ui.put(controls.opacity, range::VALUE, hsv.alpha);
        ui.put(controls.opacity, VISIBLE, ui.get(me, ALPHA));
        ui.put(controls.fade, BACKGROUND, rightwards(opaque.faded(0.0), opaque));
        ui.put(controls.code, "text", maodian_core::Value::from(color).to_string());
    }

    fn choose(&mut self, ui: &mut Ui, me: WidgetId, hsv: Hsv) {
        self.hsv = hsv;
        change(ui, me, VALUE, hsv.to_color());
        self.show(ui, me);
    }

    fn choose_shade(&mut self, ui: &mut Ui, me: WidgetId, shares: Vec2) {
        let shares = shares.map(|share| share.clamp(0.0, 1.0));
        self.choose(ui, me, Hsv { saturation: shares.x, brightness: 1.0 - shares.y, ..self.hsv });
    }

    fn take_code(&mut self, ui: &mut Ui, me: WidgetId, code: WidgetId) {
        let text = ui.value(code, "text").map(|text| text.to_string()).unwrap_or_default();
        let mut hsv = self.hsv;
        if let Some(color) = Color::parse(text.trim()).or_else(|| Color::parse(&format!("#{}", text.trim()))) {
            hsv.set(if ui.get(me, ALPHA) { color } else { Color { a: ui.get(me, VALUE).a, ..color } });
        }
        self.choose(ui, me, hsv);
    }

    fn set_open(&mut self, ui: &mut Ui, me: WidgetId, is_open: bool) {
        let had_focus = ui.focused() == Some(me);
        if let Some(controls) = self.controls.take() {
            _ = ui.remove(controls.panel);
        }
        if is_open {
            let controls = Controls::new(ui, me);
            self.controls = ui.report_failure(controls);
        }
        let is_compact = ui.get(me, COMPACT);
        if let Some(controls) = self.controls {
            ui.put(controls.panel, POPUP, is_compact);
        }
        set_state(ui, me, "open", is_open && is_compact);
        ui.put(me, FOCUSABLE, !is_open);
        self.show(ui, me);
        if had_focus {
            ui.focus(me);
        }
    }
}

impl Widget for ColorPicker {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.swatch = Some([ui.add_part(me, "Mark", "checker")?, ui.add_part(me, "Panel", "swatch")?]);
        self.changed(ui, me, COMPACT.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let is_compact = ui.get(me, COMPACT);
        if property == COMPACT {
            set_state(ui, me, "compact", is_compact);
            for part in self.swatch.into_iter().flatten() {
                ui.put(part, VISIBLE, is_compact);
            }
            self.set_open(ui, me, !is_compact);
        } else if property != VISIBLE && property != ENABLED {
            self.show(ui, me);
        } else if ui.has_state(me, "open") {
            self.set_open(ui, me, false);
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let Some(controls) = self.controls else { return false };
        if let Some(press) = primary_press(input).filter(|press| ui.is_within(press.source, controls.square)) {
            self.pointer = Some(press.pointer);
            ui.capture(press.pointer, controls.square);
        }
        if ui.has_state(controls.square, "focused")
            && let Some(steering) = Steering::of(ui, controls.square, input)
        {
            if let Steering::Towards(direction) = steering {
                self.choose_shade(
                    ui,
                    me,
                    Vec2::new(self.hsv.saturation, 1.0 - self.hsv.brightness) + direction * KEY_STEP,
                );
            }
            return true;
        }
        match input {
            Input::Down(at) | Input::Move(at) if self.pointer == Some(at.pointer) && at.is_down => {
                let shares = share_of(ui, controls.square, at.position);
                self.choose_shade(ui, me, shares);
            }
            Input::Up(PointerInput { pointer, .. }) | Input::Cancel(pointer) => {
                return self.pointer.take_if(|ours| ours == pointer).is_some();
            }
            Input::Outside(press) if ui.is_within(press.source, me) => return false,
            Input::Outside(_) | Input::Back if ui.has_state(me, "open") => {
                if ui.has_state(controls.code, "focused") {
                    self.take_code(ui, me, controls.code);
                }
                self.set_open(ui, me, false);
            }
            _ => return false,
        }
        true
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        let is_from = |part| ui.is_within(event.source, part);
        let Some(controls) = self.controls.filter(|controls| is_from(controls.panel)) else {
            if event.name == "click" && event.target == me && ui.get(me, COMPACT) {
                self.set_open(ui, me, self.controls.is_none());
            }
            return;
        };
        let share = ui.get(event.source, range::VALUE) as f32;
        match event.name.as_str() {
            "change" => {
                event.stop();
                if event.source == controls.hue {
                    self.choose(ui, me, Hsv { hue: share, ..self.hsv });
                } else if event.source == controls.opacity {
                    self.choose(ui, me, Hsv { alpha: share, ..self.hsv });
                }
            }
            "submit" | "blur" if is_from(controls.code) => self.take_code(ui, me, controls.code),
            "blur" => set_state(ui, controls.square, "engaged", false),
            _ => {}
        }
    }
}
