//! Damaged files, and files past the limits. `MAODIAN_MUTATIONS` sets how many changes of each file are tried.

use std::fs;
use std::path::Path;

use maodian_document::Document;
use maodian_import::convert_photoshop;

use super::writer::{Format, Layer, RGB, descriptor, empty, group, rgb, solid, text};
use super::{RED, assert_has, convert};

fn refusal(bytes: &[u8]) -> String {
    convert_photoshop(bytes, "a.psd").unwrap_err().to_string()
}

#[test]
fn limits_are_named() {
    let nested = (0..65).fold(solid("a", [0, 0, 1, 1], RED), |inner, _| group("g", vec![inner]));
    assert_has(&refusal(&RGB.layered(vec![nested])), &["nested deeper than the limit of 64"]);
    let mut tall = RGB.flat(1, 1, &[], &[0]);
    tall[14..18].copy_from_slice(&20_000u32.to_be_bytes());
    assert_has(&refusal(&tall), &["1×20000 pixels, past the image limit"]);
    assert_has(&refusal(b"GIF89a"), &["not a Photoshop file"]);
    let file = RGB.layered(vec![solid("a", [0, 0, 9, 9], RED)]);
    assert_has(&refusal(&file[..file.len() / 2]), &["cut short"]);
}

#[test]
fn one_bad_layer_does_not_stop_the_rest() {
    let short = Layer { edges: [0, 0, 9, 90], ..solid("short", [0, 0, 9, 9], RED) };
    let huge = Layer { edges: [0, 0, 99_999, 99_999], ..empty("huge") };
    let done = convert(vec![short, huge, solid("fine", [0, 0, 9, 9], RED)]);
    assert_has(&done.report(), &["short`: the layer, because the file is damaged", "past the image limit"]);
    assert_eq!(done.tag("fine"), "Image src='art/fine.png'");
}

/// Every change must give an error or a well-formed layout. `start` is where the bytes that are changed begin.
fn mutate(name: &str, original: &[u8], start: usize, default_rounds: u64) {
    let rounds = std::env::var("MAODIAN_MUTATIONS").map_or(default_rounds, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = original.to_vec();
        for _ in 0..random.usize(1..5) {
            let at = if random.u8(..16) == 0 { random.usize(..26) } else { random.usize(start..bytes.len()) };
            bytes[at] = [0, 1, 0x7f, 0x80, 0xff, random.u8(..), bytes[at] ^ (1 << random.u8(..8))][random.usize(..7)];
        }
        let is_sound = std::panic::catch_unwind(|| match convert_photoshop(&bytes, name) {
            Ok(imported) => Document::new("main.xml", imported.bytes("main.xml").unwrap()).faults().is_empty(),
            Err(_) => true,
        });
        assert!(is_sound.unwrap_or(false), "{name} with the seed {seed}");
    }
}

#[test]
fn mutations_of_made_files_do_no_harm() {
    let layers = || {
        let shape = empty("shape @slice").block(b"SoCo", descriptor(vec![("Clr ", rgb([1, 2, 3]))]));
        let button = vec![
            shape.outlined(&[([1, 1, 9, 9], 1)]),
            text("t", [2.0, 9.0], "", &[("a", "/FontSize 9"), ("b", "/Font 1")]),
        ];
        vec![
            solid("a", [0, 0, 6, 6], RED).masked([1, 1, 4, 4], 99),
            solid("b", [2, 2, 8, 8], RED).clipped(),
            group("c @button @component", button).masked([0, 0, 5, 5], 200),
            solid("d", [2, 2, 8, 8], RED).blended(b"over"),
        ]
    };
    mutate("8 bits", &RGB.layered(layers()), 26, 500);
    mutate("32 bits", &Format { is_large: true, depth: 32, mode: 3, compression: 3 }.layered(layers()), 26, 200);
}

#[test]
#[ignore = "needs the sample files in MAODIAN_SHARED"]
fn mutations_of_the_samples_do_no_harm() {
    let folder = Path::new(&std::env::var_os("MAODIAN_SHARED").unwrap()).join("data/psd");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = paths.filter(|path| maodian_import::is_photoshop_file(path)).collect();
    assert!(!samples.is_empty());
    for path in samples {
        let bytes = fs::read(&path).unwrap();
        // Most of a small file is metadata that is never read, so the changes start after its two sections.
        let skip = |at: usize| at + 4 + u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        mutate(&path.display().to_string(), &bytes, skip(skip(26)), 10);
    }
}
