//! What shaping needs to know of a character, looked up once.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_bidi::BidiClass;
use unicode_linebreak::{BreakClass, break_property};
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::Flags;
use crate::font::{FaceChoice, Library};
use crate::style::FontRequest;

const MAX_REMEMBERED: usize = 50_000;

#[derive(Clone, Copy)]
pub(super) struct Character {
    pub(super) choice: FaceChoice,
    pub(super) script: Script,
    pub(super) flags: Flags,
    /// The width in quarters of an em, if it is drawn by no font.
    pub(super) gap: Option<u8>,
    /// Whether it is a whole grapheme when followed by a character that [`never_extends`].
    pub(super) stands_alone: bool,
    pub(super) needs_bidi: bool,
    /// Whether Chinese and Latin fonts draw it differently.
    pub(super) is_shared_punctuation: bool,
    /// Whether it is opening punctuation, which must not end a line.
    pub(super) opens: bool,
}

#[derive(Default)]
pub(super) struct Characters(FxHashMap<u64, Character>);

impl Characters {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn get(&mut self, library: &mut Library, request: FontRequest, character: char) -> Character {
        let key = u64::from(request.to_bits()) << 32 | u64::from(character);
        match self.0.get(&key) {
            Some(known) => *known,
            None => self.learn(key, library, request, character),
        }
    }

    #[cold]
    fn learn(&mut self, key: u64, library: &mut Library, request: FontRequest, character: char) -> Character {
        if self.0.len() >= MAX_REMEMBERED {
            self.clear();
        }
        *self.0.entry(key).or_insert(describe(library, request, character))
    }
}

fn describe(library: &mut Library, request: FontRequest, character: char) -> Character {
    use BreakClass::*;
    let class = break_property(character.into());
    let mut flags = Flags::NONE;
    flags.set(Flags::NEWLINE, matches!(class, Mandatory | CarriageReturn | LineFeed | NextLine));
    flags.set(Flags::SPACE, character.is_whitespace() && class != NonBreakingGlue);
    flags.set(Flags::WHOLE_PIXEL, is_wide(character));
    let closes =
        matches!(class, ClosePunctuation | CloseParenthesis | Exclamation | InfixSeparator | NonStarter | Inseparable);
    flags.set(Flags::AVOID_BREAK, closes || matches!(character, '”' | '’'));

    let (choice, gap) = if character == '\t' {
        (None, Some(4))
    } else if character.is_control() || flags.has(Flags::NEWLINE) || is_ignorable(character) {
        (None, Some(0))
    } else if character.is_whitespace() {
        // Nothing is drawn, so it is not worth a search of the machine's fonts.
        let choice = library.choose_listed(request, &[character], false);
        (choice, choice.is_none().then_some(if is_wide(character) { 4 } else { 1 }))
    } else {
        (library.choose(request, &[character], is_emoji_by_default(character)), None)
    };
    let probe: String = ['a', character, character, 'a'].into_iter().collect();
    Character {
        choice: choice.unwrap_or(FaceChoice::PLACEHOLDER),
        script: character.script(),
        flags,
        gap,
        stands_alone: character != '\r' && probe.graphemes(true).count() == 4,
        needs_bidi: {
            use BidiClass::*;
            matches!(unicode_bidi::bidi_class(character), R | AL | AN | RLE | RLO | RLI)
        },
        is_shared_punctuation: super::punctuation::is_shared(character),
        opens: class == OpenPunctuation || matches!(character, '“' | '‘'),
    }
}

/// The face for a grapheme of several characters: one that has them all, in colour if it is an emoji sequence.
pub(super) fn choose_for_sequence(library: &mut Library, request: FontRequest, grapheme: &str) -> Option<FaceChoice> {
    let marks_emoji = |c: char| matches!(c, '\u{FE0F}' | '\u{20E3}') || is_emoji_by_default(c);
    let emoji = !grapheme.contains('\u{FE0E}') && grapheme.contains(marks_emoji);
    let drawn: SmallVec<[char; 8]> = grapheme.chars().filter(|&c| !is_ignorable(c)).collect();
    library.choose(request, &drawn, emoji)
}

fn is_emoji_by_default(character: char) -> bool {
    use EmojiStatus::*;
    matches!(
        character.emoji_status(),
        EmojiPresentation
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    )
}

/// Unicode's default ignorable characters, which fonts need not have.
pub(super) fn is_ignorable(character: char) -> bool {
    matches!(
        u32::from(character),
        0xAD | 0x34F | 0x61C | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F
            | 0xFE00..=0xFE0F | 0xFEFF | 0xFFF0..=0xFFF8 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

/// The East Asian and emoji blocks whose characters fill the em square.
pub(super) fn is_wide(character: char) -> bool {
    matches!(
        u32::from(character),
        0x1100..=0x115F | 0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF | 0xFE30..=0xFE4F | 0xFF01..=0xFF60
            | 0xFFE0..=0xFFE6 | 0x1F300..=0x1FAFF | 0x20000..=0x3FFFF
    )
}

/// Whether this is a common character that never continues a grapheme. It lets most text skip full segmentation.
pub(crate) fn never_extends(character: char) -> bool {
    matches!(u32::from(character), 0..=0x2FF | 0x2010..=0x2027 | 0x3000..=0x3029 | 0x3400..=0x9FFF | 0xFF01..=0xFF60)
}
