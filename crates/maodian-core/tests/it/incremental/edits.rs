//! Makes up edits.

use fastrand::Rng;
use maodian_core::{Kind, PropertyInfo, Storage, Value};

use super::record::Edit;
use super::trial::Trial;

const TYPES: [&str; 17] = [
    "Sheet",
    "Panel",
    "Panel",
    "Panel",
    "Panel",
    "Image",
    "Label",
    "Label",
    "Shape",
    "Line",
    "Button",
    "Progress",
    "CheckBox",
    "ScrollView",
    "Rows",
    "Tiles",
    "Repeated",
];
/// What these do depends on the order of writes, by design: a group unchecks its other members, a list's rows and
/// selection go by the `items` and `key` that it had, and a view keeps to its end or page only as it gets there.
/// An `indeterminate` bar depends on the time.
const LEFT_OUT: [&str; 8] = ["group", "items", "key", "count", "keep-at-end", "paging", "refreshing", "indeterminate"];
const USUAL: [&str; 10] = ["pos", "size", "text", "src", "visible", "layout", "clip", "background", "style", "left"];
/// Moving or fading a large subtree gives it a chunk of its own.
const ISOLATING: [&str; 4] = ["pos", "translate", "opacity", "rotate"];
const MOTIONS: [(&str, &[&str]); 2] =
    [("opacity", &["0", "0.1", "0.5", "0.8", "1"]), ("translate", &["0 0", "7 5", "-4.5 12.3", "20% -30%"])];
const NUMBER_LOOKS: [(&str, &str); 5] = [
    ("color", "gold"),
    ("outline", "1 navy"),
    ("background", "linear-gradient(red, #00f8)"),
    ("scale", "1.5"),
    ("blend", "add"),
];
const GROUPING: [&str; 10] = [
    "isolate",
    "mask",
    "mask-by",
    "mask-invert",
    "effects",
    "backdrop",
    "blend",
    "rotate-y",
    "perspective",
    "clip-softness",
];
/// Just above the sizes at which children get a hit grid, a subtree is isolated, and scrolling content is culled.
const CROWDS: [usize; 3] = [36, 68, 260];
const BINDINGS: [(&str, &str); 7] = [
    ("visible", "flag"),
    ("enabled", "not flag"),
    ("width", "number * 10"),
    ("background", "rows[1].color"),
    ("opacity", "number / 5"),
    ("z", "#rows % 3"),
    ("font-size", "8 + number"),
];

pub(super) struct Editor {
    rng: Rng,
    pub trial: Trial,
    pub history: Vec<Edit>,
    last_number: usize,
    /// The widgets that were given a crowd of children.
    crowded: Vec<usize>,
}

impl Editor {
    pub(super) fn new(seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        let mut editor = Self { rng, trial: Trial::new(), history: Vec::new(), last_number: 0, crowded: Vec::new() };
        editor.apply(Edit::Scale([1.0, 1.25][seed as usize % 2]));
        for _ in 0..8 {
            let row = editor.row();
            editor.apply(Edit::InsertRow(0, row));
        }
        // One seed in four stays small, where each edit is more likely to meet the one before it.
        if let Some(count) = CROWDS.get(seed as usize / 2 % 4) {
            editor.add_crowd(*count);
        }
        editor
    }

    pub(super) fn edit_for_a_frame(&mut self) {
        for _ in 0..self.rng.u8(1..6) {
            let edit = self.any_edit();
            self.apply(edit);
        }
        self.apply(Edit::Frame);
    }

    /// Mostly what a fight is made of: widgets that come, move, fade and go, and so have their quads rewritten.
    pub(super) fn animate_for_a_frame(&mut self) {
        for _ in 0..self.rng.u8(1..6) {
            let at = self.any_widget();
            let (property, values) = self.pick(&MOTIONS);
            let edit = match self.rng.u8(..14) {
                _ if at == 0 => self.add_number(),
                0..4 => self.add_number(),
                4 | 5 if !self.crowded.contains(&at) => Edit::Remove(at),
                6 => self.any_edit(),
                7..11 => Edit::Animate(at, property, self.pick(values)),
                _ => Edit::Set(at, property.into(), self.pick(values).into()),
            };
            self.apply(edit);
        }
        self.apply(Edit::Frame);
    }

    fn add_number(&mut self) -> Edit {
        let child = self.new_number();
        self.apply(Edit::Create(child, "Label"));
        let pos = format!("{} {}", self.rng.u8(..50), self.rng.u8(..40));
        let text = self.rng.u32(..20_000).to_string();
        let (look, value) = self.pick(&NUMBER_LOOKS);
        for (property, value) in [("pos", pos.as_str()), ("text", &text), (look, value)] {
            self.apply(Edit::Set(child, property.into(), value.into()));
        }
        // A parent that keeps gaining last children has them spliced in.
        match self.crowded.first() {
            Some(&parent) if self.rng.u8(..4) > 0 => Edit::Insert { child, parent, index: usize::MAX },
            _ => self.insertion(child),
        }
    }

    fn any_edit(&mut self) -> Edit {
        let at = self.any_widget();
        match self.rng.u8(..70) {
            0 => Edit::Resize(self.rng.u32(120..160)),
            1 => Edit::Scale(self.pick(&[1.0, 1.25, 2.0])),
            2 => Edit::Theme(self.pick(&["dark", "light"])),
            3..=6 => Edit::Hover([self.rng.u8(..70), self.rng.u8(..55)].map(|units| f32::from(units) + 0.4)),
            7..=13 => self.data_edit(),
            14..=19 => self.scrolling(),
            20..=23 if !self.crowded.is_empty() => self.crowd_move(),
            _ if at == 0 => self.add(),
            24..=29 => self.add(),
            30..=32 => self.insertion(at),
            33 if !self.crowded.contains(&at) => Edit::Remove(at),
            34..=37 => Edit::State(at, self.pick(&["locked", "selected"]), self.rng.u8(..3) > 0),
            38..=40 => {
                let (property, expression) = self.pick(&BINDINGS);
                Edit::Bind(at, property, expression)
            }
            41 => Edit::Focus(at),
            _ => self.setting(at),
        }
    }

    fn apply(&mut self, edit: Edit) {
        self.trial.apply(&edit);
        self.history.push(edit);
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn new_number(&mut self) -> usize {
        self.last_number += 1;
        self.last_number
    }

    /// Members of crowds would otherwise get nearly all the edits.
    fn any_widget(&mut self) -> usize {
        let record = &self.trial.record;
        let mut widgets = record.subtree(0);
        if self.rng.u8(..5) > 0 {
            widgets.retain(|at| !record.entries[at].is_in_crowd);
        }
        self.pick(&widgets)
    }

    fn add(&mut self) -> Edit {
        let (at, type_name, background) = (self.new_number(), self.pick(&TYPES), self.value_for(Kind::Fill));
        self.apply(Edit::Create(at, type_name));
        self.apply(Edit::Set(at, "background".into(), background));
        for _ in 0..3 {
            let edit = self.setting(at);
            self.apply(edit);
        }
        self.insertion(at)
    }

    fn add_crowd(&mut self, count: usize) {
        let parent = self.new_number();
        let type_name = if count == CROWDS[2] { "ScrollView" } else { self.pick(&["Panel", "Panel", "ScrollView"]) };
        self.apply(Edit::Create(parent, type_name));
        self.apply(Edit::Set(parent, "size".into(), "75 55".into()));
        self.apply(Edit::Insert { child: parent, parent: 0, index: 0 });
        self.apply(Edit::Crowd { parent, first: self.last_number + 1, count });
        self.last_number += count;
        self.crowded.push(parent);
    }

    fn crowd_move(&mut self) -> Edit {
        let (at, property) = (self.pick(&self.crowded.clone()), self.pick(&ISOLATING));
        let values: &[&str] = match property {
            "opacity" => &["0.5", "0.8", "1"],
            "rotate" => &["0", "0", "10", "90"],
            _ => &["0 0", "7 5", "-4.5 12.3"],
        };
        Edit::Set(at, property.into(), self.pick(values).into())
    }

    fn scrolling(&mut self) -> Edit {
        let mut views = self.trial.record.subtree(0);
        views.retain(|at| self.trial.scrolls(*at));
        if views.is_empty() {
            return self.add();
        }
        Edit::Scroll(self.pick(&views), [self.pick(&[0.0, 0.0, 9.0]), self.pick(&[0.0, 8.0, 40.0, 120.0, 1000.0])])
    }

    fn row(&mut self) -> Value {
        let id = self.new_number() as i64;
        let (name, color) = (self.pick(&["a", "Bo", "你好"]), self.pick(&["teal", "maroon", "#0f08"]));
        Value::map([("id", Value::from(id)), ("name", name.into()), ("color", color.into())])
    }

    fn data_edit(&mut self) -> Edit {
        let index = self.rng.usize(..6);
        match self.rng.u8(..9) {
            0 => Edit::Data("flag".into(), self.rng.bool().into()),
            1 => Edit::Data("number".into(), self.rng.i64(1..6).into()),
            2 | 3 => Edit::InsertRow(index, self.row()),
            4 => Edit::RemoveRow(index),
            5 => Edit::ReverseRows,
            6 => Edit::RowField(index, "is_marked", self.rng.bool().into()),
            7 => Edit::RowField(index, "color", self.value_for(Kind::Color)),
            _ => Edit::RowField(index, "name", self.pick(&["c", "Longer", ""]).into()),
        }
    }

    fn insertion(&mut self, child: usize) -> Edit {
        let parent = self.any_widget();
        // Lists make their own children, and a table's are its columns.
        let has_own_children = |ty: &maodian_core::WidgetType| ty.has_templates() || ty.name() == "Table";
        let takes_children = parent == 0 || !has_own_children(self.trial.type_of(parent));
        let parent = if takes_children && self.rng.u8(..4) > 0 { parent } else { 0 };
        Edit::Insert { child, parent, index: self.rng.usize(..3) }
    }

    /// A property that declares no effect is tried too, since that declaration may be the mistake.
    fn setting(&mut self, at: usize) -> Edit {
        let among: &[&str] = match self.rng.u8(..9) {
            0..3 => &USUAL,
            3 => &GROUPING,
            _ => &[],
        };
        let fits = |info: &&PropertyInfo| {
            !info.storage.contains(Storage::COMPUTED)
                && !LEFT_OUT.contains(&&*info.name)
                && (among.is_empty() || among.contains(&&*info.name))
        };
        let infos: Vec<_> = self.trial.type_of(at).all_properties().filter(fits).cloned().collect();
        let info = self.pick(&infos.iter().collect::<Vec<_>>());
        let value = match &*info.name {
            "id" => format!("{}{at}", self.pick(&["w", "w", "renamed"])).into(),
            "style" => self.pick(&["card", "wide", "skinned", "wide skinned", ""]).into(),
            "width" | "height" | "size" if self.rng.u8(..3) == 0 => self.derived_size(),
            _ => self.value_for(info.kind),
        };
        Edit::Set(at, info.name.clone(), value)
    }

    fn derived_size(&mut self) -> Value {
        let rule = self.pick(&["width", "height", "width*0.5+3", "height-4"]);
        if self.rng.bool() { "fit".into() } else { format!("{}.{rule}", self.target()).into() }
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
            Kind::Keyword(words) | Kind::Keywords(words) => words,
            Kind::Times => &["", "0 50ms 1"],
            Kind::Bool => &["true", "true", "false"],
            Kind::Number | Kind::Integer => &["1", "2", "3"],
            Kind::Distance => &["1", "9", "14"],
            Kind::Fraction => &["0", "0.3", "0.8", "1"],
            Kind::Time => &["0", "50ms"],
            Kind::Angle => &["0", "90", "30"],
            Kind::Angles => &["0", "20", "-10 15"],
            Kind::Effects => &["none", "blur(2)", "saturate(0) drop-shadow(2 3 1 red)", "glow(9 gold) opacity(0.6)"],
            Kind::Ratio => &["1", "2.5"],
            Kind::Text | Kind::Data => &["", "1", "Hi", "你好你好 and more words"],
            Kind::Names => &["", "1", "Hi 1"],
            Kind::Color => &["red", "#0f08", "white"],
            Kind::Size => &["auto", "30", "50%", "80%-3.3"],
            Kind::Sizes => &["auto auto", "40 25", "50% 60%", "70.5 auto", "100% 20"],
            Kind::Lengths => &["0 0", "7 5", "20% 30%", "-4.5 12.3"],
            Kind::Pair => &["1", "2", "0.5 1.5"],
            Kind::Pivot => &["center", "0.3 1"],
            Kind::Sides | Kind::Radius => &["0", "3", "1 2 5 4"],
            Kind::Image | Kind::Icon => &["a.png", "b.png"],
            Kind::Font => &["font.ttf"],
            Kind::Fill => &[
                "navy",
                "#f808",
                "a.png",
                "linear-gradient(red, blue)",
                "linear-gradient(30deg, red, #0f08 40%, blue 9)",
                "radial-gradient(at top, white, #00f0)",
                "conic-gradient(red 25%, blue 0, lime)",
            ],
            Kind::Stroke => &["1 white", "3 #00f8"],
            Kind::Shadow => &["1 2 4 black", "0 3 4 2 navy, inset 1 1 3 red", "inset 0 0 0 2 gold"],
            Kind::PathData => &["M0 0 L30 4 L12 25 Z", "M-6 9 Q20 -20 44 18 h-20"],
            Kind::Points => &["0,0 30,0 0,30 30,30", "5,20 18,-4 40,26"],
            Kind::Numbers => &["4 2", "0 0 20 30"],
            Kind::Transition => &["100ms", "opacity 0.2s, pos 0.3s out-back, background 50ms"],
            other => panic!("add some values of the kind {other:?} here"),
        };
        self.pick(words).into()
    }
}
