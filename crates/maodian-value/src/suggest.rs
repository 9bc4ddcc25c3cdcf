/// The candidate that `typed` is most likely a misspelling of, for "did you mean".
///
/// ```
/// assert_eq!(maodian_value::closest("Buton", ["Label", "Button"]), Some("Button"));
/// assert_eq!(maodian_value::closest("Slider", ["Label", "Button"]), None);
/// assert_eq!(maodian_value::closest("nope", ["type"]), None);
/// ```
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let fold = |name: &str| name.to_lowercase().replace('_', "-");
    let typed = fold(typed);
    let allowed = (typed.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_NAME)
        .map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}
