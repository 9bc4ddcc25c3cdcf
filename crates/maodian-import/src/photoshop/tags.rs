//! What a layer's name asks for, such as `OK @button` or `frame @slice=12`.

/// A button's states, each overriding those before it.
pub(crate) const STATES: [&str; 5] = ["normal", "hover", "checked", "pressed", "disabled"];

/// What Photoshop puts after the name of a duplicated layer, in English and Chinese.
const COPY_WORDS: [&str; 4] = ["copy", "拷贝", "副本", "拷貝"];

#[derive(Clone, Default)]
pub(crate) struct Tags {
    /// The layer's name without its tags.
    pub name: String,
    pub is_button: bool,
    pub is_image: bool,
    pub is_ignored: bool,
    pub state: Option<&'static str>,
    /// The borders as written, which are none if they are to be found from the pixels.
    pub slice: Option<String>,
    pub component: Option<String>,
}

impl Tags {
    pub(crate) fn parse(layer_name: &str) -> Self {
        // A Chinese input method types the full-width signs.
        let layer_name = layer_name.replace('＠', "@").replace('，', ",").replace('＝', "=");
        let mut parts = layer_name.split('@');
        let lead = parts.next().unwrap_or_default();
        let mut tags = Self { name: lead.into(), ..Self::default() };
        for part in parts {
            let (tag, rest) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
            let (word, value) = tag.split_once('=').unwrap_or((tag, ""));
            let mut kept = format!(" {rest}");
            match word.to_lowercase().as_str() {
                "button" => tags.is_button = true,
                "image" => tags.is_image = true,
                "ignore" => tags.is_ignored = true,
                "slice" => tags.slice = Some(value.into()),
                "component" => tags.component = Some(if value.is_empty() { original_name(lead) } else { value }.into()),
                other if state_named(other).is_some() => tags.state = state_named(other),
                _ => kept = format!("@{part}"),
            }
            tags.name.push_str(&kept);
        }
        tags.name = tags.name.trim().into();
        tags
    }

    /// Whether the layer must stay a widget of its own.
    pub(crate) fn asks_for_widget(&self) -> bool {
        self.is_button || self.is_image || self.state.is_some() || self.slice.is_some() || self.component.is_some()
    }

    /// Whether a group or a text is to become one picture.
    pub(crate) fn asks_for_picture(&self) -> bool {
        self.is_image || self.slice.is_some()
    }
}

pub(crate) fn state_named(name: &str) -> Option<&'static str> {
    STATES.into_iter().find(|state| state.eq_ignore_ascii_case(name))
}

/// `Slot copy 2` is a copy of `Slot`.
fn original_name(name: &str) -> &str {
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    COPY_WORDS.iter().find_map(|word| unnumbered.strip_suffix(word)?.strip_suffix(' ')).unwrap_or(name).trim()
}
