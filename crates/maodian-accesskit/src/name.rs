//! What a screen reader calls a widget.

use accesskit::Role;
use maodian_core::{AccessibleRole, Ui, WidgetId, props};
use maodian_data::Locale;

use crate::property;
use crate::role::{declared_role, is_menu_item, is_named_by_content, is_text_field};

/// Its `alt`; else the text that it shows; else its tooltip; else, for a control, the text before it.
pub(crate) fn name_of(ui: &mut Ui, widget: WidgetId, role: Role) -> Option<String> {
    let is_control = is_text_field(role)
        || matches!(role, Role::CheckBox | Role::Slider | Role::SpinButton | Role::ComboBox | Role::ProgressIndicator);
    let sources: [&dyn Fn(&mut Ui) -> String; 5] = [
        &|ui| ui.get(widget, props::ALT).into(),
        &|ui| match role {
            Role::Dialog => text(ui, widget, "title"),
            Role::Label | Role::TabPanel | Role::ProgressIndicator => text(ui, widget, "text"),
            _ if is_menu_item(role) => text(ui, widget, "text"),
            _ if is_named_by_content(role) => shown_text(ui, widget),
            _ => String::new(),
        },
        &|ui| ui.get(widget, props::TOOLTIP).into(),
        &|ui| caption_before(ui, widget).filter(|_| is_control).unwrap_or_default(),
        &|ui| {
            let part = ui.part_name(widget).filter(|_| is_control || role == Role::Button);
            part.map(|part| translated_part_name(part, ui.language()).into()).unwrap_or_default()
        },
    ];
    sources.into_iter().map(|source| source(ui)).find(|name| !name.is_empty())
}

/// What to call a standard widget's part that shows no text. Other parts and languages get the part's own name.
fn translated_part_name<'a>(part: &'a str, language: &str) -> &'a str {
    let [simplified, traditional, japanese, korean] = match part {
        "close" => ["关闭", "關閉", "閉じる", "닫기"],
        "field" => ["输入框", "輸入框", "入力欄", "입력란"],
        "hue" => ["色相", "色相", "色相", "색조"],
        "opacity" => ["不透明度", "不透明度", "不透明度", "불투명도"],
        "code" => ["代码", "代碼", "コード", "코드"],
        _ => return part,
    };
    let locale = Locale::parse(language).unwrap_or_default();
    match locale.language() {
        "zh" | "yue" if locale.script() == Some("Hant") => traditional,
        "zh" | "yue" => simplified,
        "ja" => japanese,
        "ko" => korean,
        _ => part,
    }
}

pub(crate) fn text(ui: &mut Ui, widget: WidgetId, name: &str) -> String {
    property(ui, widget, name).as_str().unwrap_or_default().into()
}

fn shown_text(ui: &mut Ui, root: WidgetId) -> String {
    let (mut pending, mut texts) = (vec![root], Vec::new());
    while let Some(widget) = pending.pop() {
        if matches!(declared_role(ui, widget), Some(AccessibleRole::Label | AccessibleRole::Button)) {
            texts.extend(Some(text(ui, widget, "text")).filter(|text| !text.is_empty()));
        }
        let inside: Vec<_> = ui.parts_and_children(widget).filter(|inner| ui.is_shown(*inner)).collect();
        pending.extend(inside.into_iter().rev());
    }
    texts.join(" ")
}

/// A form's label comes just before its control, or before the row that starts with that.
fn caption_before(ui: &mut Ui, widget: WidgetId) -> Option<String> {
    let before = ui.previous_sibling(widget).or_else(|| ui.previous_sibling(ui.parent(widget)?));
    let before = before.filter(|before| ui.part_name(widget).is_none() && !ui.has_focusable(*before))?;
    ui.is_shown(before).then(|| shown_text(ui, before))
}
