//! Makes up edits.

use fastrand::Rng;
use maodian_core::{Affects, Kind, PropertyInfo, Storage, Value};

use super::trial::Trial;

const TYPES: [&str; 7] = ["Panel", "Panel", "Panel", "Image", "Label", "Button", "Progress"];
/// These change more than the picture, or need other elements.
const LEFT_OUT: [&str; 4] = ["style", "modal", "page", "pages"];
const USUAL: [&str; 8] = ["pos", "size", "text", "src", "visible", "layout", "clip", "background"];

/// Widgets go by number; 0 is the screen, and the id of 7 is `w7`.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Create(usize, &'static str),
    Set(usize, &'static str, Value),
    Insert { child: usize, parent: usize, index: usize },
    Remove(usize),
    Resize(u32),
    Scale(f32),
    Frame,
}

pub(super) struct Editor {
    rng: Rng,
    pub trial: Trial,
    pub history: Vec<Edit>,
}

impl Editor {
    pub(super) fn new(seed: u64) -> Self {
        let mut editor = Self { rng: Rng::with_seed(seed), trial: Trial::new(), history: Vec::new() };
        editor.apply(Edit::Scale([1.0, 1.25][seed as usize % 2]));
        editor
    }

    pub(super) fn edit_for_a_frame(&mut self) {
        (0..self.rng.u8(1..5)).for_each(|_| self.edit());
        self.apply(Edit::Frame);
    }

    fn edit(&mut self) {
        let at = self.any_widget();
        let edit = match self.rng.u8(..40) {
            0 => Edit::Resize(self.rng.u32(120..160)),
            1 => Edit::Scale(self.pick(&[1.0, 1.25, 2.0])),
            _ if at == 0 => self.add(),
            2..=4 => self.add(),
            5..=7 => self.insertion(at),
            8 => Edit::Remove(at),
            _ => self.setting(at),
        };
        self.apply(edit);
    }

    fn apply(&mut self, edit: Edit) {
        self.trial.apply(&edit);
        self.history.push(edit);
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn any_widget(&mut self) -> usize {
        self.pick(&self.trial.subtree(0))
    }

    fn add(&mut self) -> Edit {
        let (at, type_name, background) = (self.history.len(), self.pick(&TYPES), self.value_for(Kind::Fill));
        self.apply(Edit::Create(at, type_name));
        self.apply(Edit::Set(at, "background", background));
        for _ in 0..3 {
            let edit = self.setting(at);
            self.apply(edit);
        }
        self.insertion(at)
    }

    fn insertion(&mut self, child: usize) -> Edit {
        Edit::Insert { child, parent: self.any_widget(), index: self.rng.usize(..3) }
    }

    fn setting(&mut self, at: usize) -> Edit {
        let is_usual = self.rng.u8(..3) == 0;
        let fits = |info: &&PropertyInfo| {
            let is_seen =
                info.affects != Affects::empty() && !info.storage.intersects(Storage::COMPUTED | Storage::READ_ONLY);
            is_seen && !LEFT_OUT.contains(&info.name) && (!is_usual || USUAL.contains(&info.name))
        };
        let info = self.pick(&self.trial.type_of(at).all_properties().filter(fits).collect::<Vec<_>>());
        Edit::Set(at, info.name, self.value_for(info.kind))
    }

    fn target(&mut self) -> String {
        let other = self.any_widget();
        if other > 0 && self.rng.bool() {
            format!("w{other}")
        } else {
            self.pick(&["parent", "parent", "screen"]).into()
        }
    }

    /// Every property joins in through its kind.
    fn value_for(&mut self, kind: Kind) -> Value {
        let words: &[&str] = match kind {
            _ if self.rng.u8(..6) == 0 => return Value::Nil,
            Kind::Edge(..) => return format!("{}.{}%+{}", self.target(), self.rng.u8(..100), self.rng.u8(..9)).into(),
            Kind::Target => return self.target().into(),
            Kind::Keyword(words) => words,
            Kind::Bool => &["true", "true", "false"],
            Kind::Number | Kind::Integer => &["1", "2", "3"],
            Kind::Distance => &["1", "9", "14"],
            Kind::Fraction => &["0", "0.3", "0.8", "1"],
            Kind::Angle => &["0", "90", "30"],
            Kind::Ratio => &["1", "2.5"],
            Kind::Text => &["", "1", "Hi", "你好你好 and more words"],
            Kind::Color => &["red", "#0f08", "white"],
            Kind::Size => &["auto", "30", "50%", "80%-3.3"],
            Kind::Sizes => &["auto auto", "40 25", "50% 60%", "70.5 auto", "100% 20"],
            Kind::Lengths => &["0 0", "7 5", "20% 30%", "-4.5 12.3"],
            Kind::Pair => &["1", "2", "0.5 1.5"],
            Kind::Pivot => &["center", "0.3 1"],
            Kind::Sides | Kind::Radius => &["0", "3", "1 2 5 4"],
            Kind::Image => &["a.png", "b.png"],
            Kind::Fill => &["navy", "#f808", "a.png", "linear-gradient(red, blue)"],
            Kind::Stroke => &["1 white", "3 #00f8"],
            Kind::Shadow => &["1 2 4 black"],
            _ => return Value::Nil,
        };
        self.pick(words).into()
    }
}
