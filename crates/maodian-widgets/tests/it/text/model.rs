//! Random editing, composition and undo, against a model that is too simple to be wrong.

use maodian_core::{Ime, TextState};
use unicode_segmentation::UnicodeSegmentation;

use super::*;

const PIECES: [&str; 9] = ["a", "b c", " ", "你好", "e\u{301}", "\u{301}", "👨\u{200D}👩", "🇨", "[b]"];
const MOST: usize = 14;

#[derive(Clone, Default, PartialEq, Debug)]
struct Simple {
    text: String,
    anchor: usize,
    caret: usize,
    preedit: String,
}

impl Simple {
    fn stops(&self) -> Vec<usize> {
        self.text.grapheme_indices(true).map(|(start, _)| start).chain([self.text.len()]).collect()
    }

    fn before(&self, offset: usize) -> usize {
        self.stops().into_iter().rfind(|stop| *stop < offset).unwrap_or(0)
    }

    fn after(&self, offset: usize) -> usize {
        self.stops().into_iter().find(|stop| *stop > offset).unwrap_or(self.text.len())
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    fn put(&mut self, range: std::ops::Range<usize>, text: &str) {
        self.text.replace_range(range.clone(), text);
        let end = range.start + text.len();
        self.caret = if text.is_empty() { self.before(end + 1) } else { self.after(end - 1) };
        self.anchor = self.caret;
    }

    fn insert(&mut self, text: &str) {
        self.preedit.clear();
        let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len()).rev();
        let mut results = ends.map(|end| {
            let mut result = self.clone();
            result.put(self.range(), &text[..end]);
            result
        });
        if let Some(result) = results.find(|result| result.stops().len() - 1 <= MOST) {
            *self = result;
        }
    }

    fn press(&mut self, key: &str) {
        let (range, caret) = (self.range(), self.caret);
        match key {
            _ if !self.preedit.is_empty() => {}
            "backspace" | "delete" if !range.is_empty() => self.put(range, ""),
            "backspace" => self.put(self.before(caret)..caret, ""),
            "delete" => self.put(caret..self.after(caret), ""),
            "shift+left" => self.caret = self.before(caret),
            "shift+right" => self.caret = self.after(caret),
            "ctrl+a" => (self.anchor, self.caret) = (0, self.text.len()),
            _ => {
                self.caret = match key {
                    "left" if range.is_empty() => self.before(caret),
                    "right" if range.is_empty() => self.after(caret),
                    "left" => range.start,
                    "right" => range.end,
                    _ => 0,
                };
                self.anchor = self.caret;
            }
        }
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }
}

fn observe(h: &mut Harness) -> Simple {
    let (text, preedit, carets) = (h.text("e"), h.string("e", "preedit"), caret(h));
    let caret = text.char_indices().nth(carets).map_or(text.len(), |(offset, _)| offset);
    let selection = h.ui.text_request().unwrap().state.selection;
    let anchor = if preedit.is_empty() { selection.start + selection.end - caret } else { caret };
    Simple { text, anchor, caret, preedit }
}

fn act(h: &mut Harness, simple: &mut Simple, random: &mut Random) {
    let piece = random.pick(&PIECES);
    match random.below(9) {
        0 | 1 => (h.type_text(piece), simple.insert(piece)).1,
        2 => (h.commit(piece), simple.insert(piece)).1,
        3 => {
            let preedit = random.pick(&["", "ni", "ni hao"]);
            h.preedit(preedit);
            if !preedit.is_empty() {
                simple.put(simple.range(), "");
            }
            simple.preedit = preedit.into();
        }
        4 if simple.stops().len() < MOST && simple.preedit.is_empty() => {
            // A phone types at the end, through a composition.
            let (start, text) = (simple.text.len(), format!("{}好", simple.text));
            for composing in [Some(start..text.len()), None] {
                h.ui.ime(Ime::Replace(TextState::new(text.clone(), text.len()..text.len(), composing)));
                h.frame();
            }
            simple.put(start..start, "好");
        }
        _ => {
            let key =
                random.pick(&["backspace", "delete", "left", "right", "shift+left", "shift+right", "home", "ctrl+a"]);
            h.key(key);
            simple.press(key);
        }
    }
}

/// Undo may take several edits at once, but only ever goes back through texts that there were, and redo retraces it.
fn check_history(h: &mut Harness, past: &mut Vec<String>, random: &mut Random) {
    let mut trail = vec![(h.text("e"), past.len())];
    for _ in 0..=random.below(3) {
        let changes = h.record("e", &["change"]);
        h.key("ctrl+z");
        let (text, last) = (h.text("e"), trail[trail.len() - 1].1);
        let Some(at) = past[..last].iter().rposition(|earlier| *earlier == text) else {
            panic!("{text:?} in {past:?}")
        };
        if changes.take().is_empty() {
            return past.truncate(at + 1);
        }
        trail.push((text, at + 1));
    }
    for _ in 0..random.below(trail.len()) {
        trail.pop();
        h.key("ctrl+y");
        assert_eq!(h.text("e"), trail[trail.len() - 1].0);
    }
    past.truncate(trail[trail.len() - 1].1);
}

#[test]
fn random_editing_composition_and_undo_agree_with_a_simple_model() {
    for seed in 0..12 {
        let mut h = field(["Edit", "RichEdit"][seed % 2], &format!(r#"max-length="{MOST}""#));
        h.allow_diagnostics();
        let (mut simple, mut random, mut past) = (Simple::default(), Random(seed as u64), vec![String::new()]);
        for step in 0..250 {
            if simple.preedit.is_empty() && random.below(12) == 0 {
                check_history(&mut h, &mut past, &mut random);
                simple = observe(&mut h);
                assert!(
                    [simple.anchor, simple.caret].iter().all(|offset| simple.stops().contains(offset)),
                    "{simple:?}"
                );
            }
            act(&mut h, &mut simple, &mut random);
            assert_eq!(observe(&mut h), simple, "seed {seed}, step {step}");
            past.push(simple.text.clone());
        }
        h.preedit("");
        (0..250).for_each(|_| _ = h.call("e", "undo", &[]));
        assert_eq!(h.text("e"), "", "seed {seed}");
    }
}
