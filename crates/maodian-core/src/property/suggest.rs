//! Guesses which property an unknown name stands for.

/// Our names, each with what other toolkits call it.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("background", &["bg", "background-color", "background-image"]),
    ("bold", &["font-weight"]),
    ("color", &["text-color", "font-color"]),
    ("enabled", &["disabled", "interactable"]),
    ("id", &["name"]),
    ("opacity", &["alpha"]),
    ("pos", &["position", "offset", "x", "y"]),
    ("radius", &["border-radius", "corner-radius"]),
    ("side", &["anchor"]),
    ("src", &["image", "source", "sprite", "texture", "file"]),
    ("style", &["class"]),
    ("text", &["caption", "label"]),
    ("visible", &["hidden", "active"]),
    ("z", &["depth", "z-index"]),
];

/// The one of `known` that means the same as `typed`, or else is spelt most like it.
pub(crate) fn meant_property<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = typed.to_lowercase().replace('_', "-");
    let known = Vec::from_iter(known);
    let same = OTHER_NAMES.iter().find(|(ours, others)| others.contains(&&*folded) && known.contains(ours));
    same.map(|(ours, _)| *ours).or_else(|| maodian_value::closest(typed, known))
}
