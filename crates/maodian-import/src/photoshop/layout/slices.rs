//! The borders of a nine-slice.

use crate::photoshop::paint::picture::Picture;

/// Dithering makes even flat art differ by this much.
const TOLERANCE: u8 = 2;

/// The borders that `@slice=…` gives, as left, top, right and bottom, unless they don't parse or fit.
pub(super) fn written_borders(written: &str, picture: &Picture) -> Option<[usize; 4]> {
    let numbers =
        written.split(',').map(|number| number.parse::<u16>().ok().map(usize::from)).collect::<Option<Vec<_>>>()?;
    let borders = match numbers[..] {
        [all] => [all; 4],
        [across, down] => [across, down, across, down],
        [left, top, right, bottom] => [left, top, right, bottom],
        _ => return None,
    };
    (borders[0] + borders[2] < picture.area.width() && borders[1] + borders[3] < picture.area.height())
        .then_some(borders)
}

/// Borders around the longest stretches of columns and of rows that repeat.
pub(super) fn found_borders(picture: &Picture) -> [usize; 4] {
    let (width, height) = (picture.area.width(), picture.area.height());
    let are_alike = |a: usize, b: usize| {
        let (a, b) = (picture.pixels[a], picture.pixels[b]);
        (a[3] == 0 && b[3] == 0) || a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)
    };
    let (left, right) = around_repeats(width, |a, b| (0..height).all(|y| are_alike(y * width + a, y * width + b)));
    let (top, bottom) = around_repeats(height, |a, b| (0..width).all(|x| are_alike(a * width + x, b * width + x)));
    [left, top, right, bottom]
}

/// The lengths before and after the longest stretch of alike lines. If there is none, the middle third stretches.
fn around_repeats(length: usize, are_alike: impl Fn(usize, usize) -> bool) -> (usize, usize) {
    let mut longest = 0..0;
    let mut start = 0;
    for line in 1..=length {
        if line == length || !are_alike(start, line) {
            if line - start > longest.len() {
                longest = start..line;
            }
            start = line;
        }
    }
    if longest.len() < 2 { (length / 3, length / 3) } else { (longest.start, length - longest.end) }
}
