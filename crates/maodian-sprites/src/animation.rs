//! Frame-by-frame animations.

/// One image of an animation that an atlas describes or a file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationFrame {
    /// As `descriptor#region`, or `a.gif#3` for a file's third frame.
    pub path: String,
    /// How long it is shown; above zero.
    pub seconds: f64,
}

/// The path whose name has `steps` added to its last number: `hit_09.png` and 1 give `hit_10.png`.
pub fn numbered(path: &str, steps: i64) -> Option<String> {
    let start_of_name = path.rfind(['/', '#']).map_or(0, |at| at + 1);
    // A nine-patch's `.9` is no frame's number.
    let name = &path[start_of_name..];
    let stem = &name[..name.find('.').unwrap_or(name.len())];
    let end = stem.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let start = stem[..end].trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    let number = stem[start..end].parse::<i64>().ok()?.checked_add(steps)?;
    let width = end - start;
    Some(format!("{}{number:0width$}{}", &path[..start_of_name + start], &name[end..]))
}
