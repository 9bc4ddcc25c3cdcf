//! A pictogram by name, or a game's own picture in its place.

use std::cell::OnceCell;
use std::rc::Rc;

use maodian_core::props::{SHADOW, VISIBLE};
use maodian_core::text::{FontId, TextStyle};
use maodian_core::{
    AccessibleRole, Diagnostic, FromValue, ImageMode, ImageStyle, Kind, Painter, PropertyKey, Result, TextPaint, Ui,
    Value, Vec2, View, Widget, WidgetId, WidgetType,
};

use crate::lettering::Lettering;
use crate::writing_mode::Turn;

maodian_core::properties! {
    ICON_PROPERTIES;
    /// The name of a [Lucide](https://lucide.dev/icons) icon, such as `sword`, or an image file.
    NAME: Value = "name", Kind::Icon, "", [PAINT NOTIFY];
    /// A line around a named icon, to set it off from a busy picture: `1 black`.
    OUTLINE: Option<maodian_core::Stroke> = "outline", Kind::Stroke, "none", [PAINT];
    /// A gradient or an image for a named icon, instead of `color`.
    TEXT_FILL: Option<Value> = "text-fill", Kind::Fill, "none", [PAINT];
}

maodian_core::properties! {
    /// For controls that show an icon in an `icon` part.
    pub(crate) WITH_ICON;
    /// An icon's name or an image file, shown before the text.
    ICON: Value = "icon", Kind::Icon, "", [NOTIFY];
}

/// An icon's natural size, as a multiple of the font size.
const EMS: f32 = 1.125;

pub(crate) fn widget_type() -> WidgetType {
    let font = Rc::new(OnceCell::new());
    let doc = "A pictogram in `color`, as large as fits. With no size it matches the text beside it.";
    WidgetType::new("Icon", doc, move || Icon { font: font.clone(), glyph: None })
        .role(AccessibleRole::Image)
        .properties(ICON_PROPERTIES)
        .decoration()
        .draws_own_shadow()
}

/// Gives an `Icon` part its picture, and takes it out of the flow while it has none.
pub(crate) fn show_icon(ui: &mut Ui, part: WidgetId, icon: Value) {
    ui.put(part, VISIBLE, icon.as_str().is_some_and(|name| !name.is_empty()));
    ui.put(part, NAME, icon);
}

struct Icon {
    /// Shared by all the icons of one `Ui`, and loaded when the first is painted.
    font: Rc<OnceCell<Option<FontId>>>,
    glyph: Option<char>,
}

#[cfg(feature = "icons")]
mod set {
    use lucide_icons::Icon;

    /// A browser's program is cut here, so the optimiser must not hand the constant to the caller.
    #[inline(never)]
    pub(super) fn font() -> &'static [u8] {
        std::hint::black_box(lucide_icons::LUCIDE_FONT_BYTES)
    }

    #[inline(never)] // A browser's program is cut here.
    pub(super) fn glyph(name: &str) -> Result<char, Option<String>> {
        Icon::try_from(name).map(char::from).map_err(|_| {
            let icons = ('\u{e000}'..='\u{f8ff}').filter_map(|glyph| Icon::try_from(glyph).ok());
            let names: Vec<String> = icons.map(|icon| icon.to_string()).collect();
            maodian_core::did_you_mean(name, names.iter().map(String::as_str))
        })
    }
}

#[cfg(not(feature = "icons"))]
mod set {
    pub(super) fn font() -> &'static [u8] {
        &[]
    }

    pub(super) fn glyph(_: &str) -> Result<char, Option<String>> {
        Err(Some("named icons need the `icons` feature; an image file works without it".into()))
    }
}

impl Widget for Icon {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.changed(ui, me, NAME.key());
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        self.glyph = None;
        let Value::Text(name) = ui.get(me, NAME) else { return };
        match set::glyph(&name) {
            Ok(glyph) => self.glyph = Some(glyph),
            Err(help) => {
                let place = ui.place_of(me).or_else(|| ui.place_of(ui.parent(me)?)).cloned();
                ui.report(Diagnostic::warning(format!("there is no icon `{name}`")).maybe_help(help).maybe_at(place));
            }
        }
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        Vec2::splat((view.text_style().size * EMS).round())
    }

    fn paint(&mut self, painter: &mut Painter) {
        let area = painter.bounds().inset(painter.padding());
        if let Value::Path(path) = painter.get(NAME) {
            let image = painter.image_named(&path);
            let mut style = ImageStyle::default();
            style.mode = ImageMode::Contain;
            return painter.image(area, image, &style);
        }
        let Some(glyph) = self.glyph.filter(|_| !area.is_empty()) else { return };
        let mut style = TextStyle::new(area.size.x.min(area.size.y));
        let load = || painter.text_system().add_font(maodian_core::text::FontData::new(set::font())).ok();
        style.font = *self.font.get_or_init(load);
        let paragraph = painter.text_system().shape(glyph.encode_utf8(&mut [0; 4]), &style);
        // The font's icons fill the em square and stand on the baseline.
        let baseline = paragraph.lines().next().map_or(0.0, |line| line.baseline);
        let origin = area.center() + Vec2::new(-style.size / 2.0, style.size / 2.0 - baseline);
        let mut paint = TextPaint::default();
        paint.color = painter.color();
        paint.outline = painter.get(OUTLINE);
        let shadows = painter.find(SHADOW).and_then(FromValue::from_value);
        let fill = painter.get(TEXT_FILL);
        let lettering = Lettering { paint, shadows, fill, is_underlined: false, turn: Turn::default() };
        lettering.paint(painter, &paragraph, origin.map(f32::round));
    }
}
