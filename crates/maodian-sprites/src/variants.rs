//! What a file's name says: `icon@2x.png`, `frame.9.png`, `frame@2x.9.png`.

/// The densities that are looked for, rising.
const DENSITIES: [f32; 5] = [1.0, 1.5, 2.0, 3.0, 4.0];

/// Splits a path before its extension. A `.9` counts as part of the extension.
fn split_extension(path: &str) -> (&str, &str) {
    let dot = path.rfind(['.', '/']).filter(|at| path[*at..].starts_with('.')).unwrap_or(path.len());
    path.split_at(path[..dot].strip_suffix(".9").map_or(dot, str::len))
}

/// Splits a density such as `@2x` off the end of a stem.
fn split_density(stem: &str) -> Option<(&str, f32)> {
    let (plain, number) = stem.strip_suffix(['x', 'X'])?.rsplit_once('@')?;
    Some((plain, number.parse().ok().filter(|density| (0.1..=16.0).contains(density))?))
}

pub(crate) fn density(path: &str) -> Option<f32> {
    split_density(split_extension(path).0).map(|(_, density)| density)
}

pub(crate) fn is_nine_patch(path: &str) -> bool {
    let (stem, extension) = split_extension(path);
    extension.starts_with(".9.") || split_density(stem).is_some_and(|(plain, _)| plain.ends_with(".9"))
}

/// The files that could stand for `path`, best first: the least dense that is still sharp at `scale`, then denser
/// ones, then coarser ones. A path that names its density has only itself.
pub(crate) fn candidates(path: &str, scale: f32) -> impl Iterator<Item = String> {
    /// Stops a rounding error in the scale from selecting a denser file.
    const TOLERANCE: f32 = 0.01;
    let densities = if density(path).is_some() { &DENSITIES[..1] } else { &DENSITIES };
    let (coarse, sharp) = densities.split_at(densities.partition_point(|density| density + TOLERANCE < scale));
    let (stem, extension) = split_extension(path);
    let named =
        move |density: &f32| if *density == 1.0 { path.into() } else { format!("{stem}@{density}x{extension}") };
    sharp.iter().chain(coarse.iter().rev()).map(named)
}

/// Every file that could stand for `path`, the least dense first.
pub(crate) fn all(path: &str) -> impl Iterator<Item = String> {
    candidates(path, 0.0)
}
