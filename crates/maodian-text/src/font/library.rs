//! All the faces in use, and the order in which they are tried.

use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::face::Proportions;
use super::installed::Installed;
use super::{Face, FontError, FontId, LineMetrics};
use crate::style::{FontRequest, ShapingStyle};

const BUILT_IN: FontId = FontId(0);

/// The faces as rasterisers on any thread see them. The list only grows, so glyph keys never change meaning.
#[derive(Clone, Default)]
pub(crate) struct SharedFaces(Arc<RwLock<Vec<Arc<Face>>>>);

impl SharedFaces {
    pub(crate) fn get(&self, face: u16) -> Option<Arc<Face>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(usize::from(face)).cloned()
    }
}

/// A face, and the synthetic bold or slant that it needs to match the requested style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FaceChoice {
    pub(crate) face: u16,
    pub(crate) embolden: bool,
    pub(crate) slant: bool,
}

impl FaceChoice {
    /// Stands for the box drawn when no font has a character.
    pub(crate) const PLACEHOLDER: Self = Self { face: u16::MAX, embolden: false, slant: false };
}

/// Only faces of the same origin make up a family, so what is installed never alters a game's own fonts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    BuiltIn,
    Registered,
    Installed,
    /// The piece with this number. Other pieces have its family's name, but not its characters.
    Piece(usize),
}

struct Entry {
    face: Arc<Face>,
    origin: Origin,
    /// The face to use for plain, italic, bold and bold italic text.
    styles: [u16; 4],
}

pub(crate) struct Library {
    entries: Vec<Entry>,
    shared: SharedFaces,
    fallbacks: Vec<FontId>,
    pub(crate) installed: Installed,
    /// The installed families that have been opened, by name.
    opened: FxHashMap<String, Option<FontId>>,
    pieces: Vec<FontId>,
    /// While pieces are awaited, the characters that none of them will bring.
    pub(crate) given_up: Option<FxHashSet<char>>,
}

impl Library {
    pub(crate) fn new() -> Self {
        let mut library = Self {
            entries: Vec::new(),
            shared: SharedFaces::default(),
            fallbacks: Vec::new(),
            installed: Installed::default(),
            opened: FxHashMap::default(),
            pieces: Vec::new(),
            given_up: None,
        };
        let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF];
        let faces = files.into_iter().flat_map(|file| Face::from_file(&file.into())).flatten();
        library.add(faces.collect(), Origin::BuiltIn);
        library
    }

    pub(crate) fn shared_faces(&self) -> SharedFaces {
        self.shared.clone()
    }

    pub(crate) fn face(&self, face: u16) -> Option<&Face> {
        self.entries.get(usize::from(face)).map(|entry| &*entry.face)
    }

    pub(crate) fn register(&mut self, faces: Vec<Face>) -> Result<FontId, FontError> {
        self.add(faces, Origin::Registered).ok_or_else(|| FontError::new("too many fonts are loaded"))
    }

    pub(crate) fn add_piece(&mut self, faces: Vec<Face>) -> Result<FontId, FontError> {
        let piece = self.add(faces, Origin::Piece(self.pieces.len()));
        self.pieces.extend(piece);
        piece.ok_or_else(|| FontError::new("too many fonts are loaded"))
    }

    pub(crate) fn awaits(&self, character: char) -> bool {
        self.given_up.as_ref().is_some_and(|given_up| !given_up.contains(&character))
    }

    /// Returns whether they changed.
    pub(crate) fn set_fallbacks(&mut self, fonts: &[FontId]) -> bool {
        std::mem::replace(&mut self.fallbacks, fonts.to_vec()) != fonts
    }

    pub(crate) fn family(&mut self, name: &str) -> Option<FontId> {
        let named = self.entries.iter().enumerate().rev().filter(|(_, entry)| {
            matches!(entry.origin, Origin::BuiltIn | Origin::Registered)
                && entry.face.families.iter().any(|own| own.eq_ignore_ascii_case(name))
        });
        match named.min_by_key(|(_, entry)| entry.face.distance(false, false)) {
            Some((index, _)) => Some(FontId(index as u16)),
            None => self.installed.family_named(name).and_then(|family| self.open(family)),
        }
    }

    /// The font that sets a style's line height: the first that is not an emoji font.
    pub(crate) fn primary(&self, font: Option<FontId>) -> FontId {
        let is_text = |font: &&FontId| self.face(font.0).is_some_and(|face| !face.is_emoji());
        font.iter().chain(&self.fallbacks).find(is_text).copied().unwrap_or(BUILT_IN)
    }

    pub(crate) fn metrics(&self, style: ShapingStyle) -> LineMetrics {
        self.face(self.primary(style.request.font).0).map_or(Proportions::TYPICAL, |face| face.proportions).at(style)
    }

    /// The built-in face that looks most like `choice`.
    pub(crate) fn built_in_like(&self, choice: FaceChoice) -> FaceChoice {
        let face = self.face(choice.face);
        let bold = choice.embolden || face.is_some_and(Face::is_bold);
        let italic = choice.slant || face.is_some_and(|face| face.italic);
        self.styled(BUILT_IN, FontRequest { font: None, bold, italic }, &[]).unwrap_or(FaceChoice::PLACEHOLDER)
    }

    /// The first face that has all of `characters`. Emoji fonts are tried first if `emoji`, and otherwise last.
    pub(crate) fn choose(&mut self, request: FontRequest, characters: &[char], emoji: bool) -> Option<FaceChoice> {
        let in_pieces = || self.pieces.iter().find_map(|&piece| self.styled(piece, request, characters));
        self.choose_listed(request, characters, emoji).or_else(in_pieces).or_else(|| {
            let font = self.installed.family_with(characters, emoji).and_then(|family| self.open(family))?;
            self.styled(font, request, characters)
        })
    }

    /// Like [`Self::choose`], without turning to pieces or the machine's fonts.
    pub(crate) fn choose_listed(&self, request: FontRequest, characters: &[char], emoji: bool) -> Option<FaceChoice> {
        [emoji, !emoji].into_iter().find_map(|emoji| {
            let fonts = request.font.iter().chain(&self.fallbacks).chain([&BUILT_IN]);
            fonts
                .filter(|font| self.face(font.0).is_some_and(|face| face.is_emoji() == emoji))
                .find_map(|&font| self.styled(font, request, characters))
        })
    }

    /// The member of a font's family for `request`, or the font itself if only that has `characters`.
    pub(crate) fn styled(&self, font: FontId, request: FontRequest, characters: &[char]) -> Option<FaceChoice> {
        let styles = self.entries.get(usize::from(font.0))?.styles;
        let sibling = styles[usize::from(request.bold) * 2 + usize::from(request.italic)];
        std::iter::once(sibling).chain((sibling != font.0).then_some(font.0)).find_map(|index| {
            let face = self.face(index).filter(|face| characters.iter().all(|&c| face.glyph(c).is_some()))?;
            let can_fake = !face.is_emoji();
            Some(FaceChoice {
                face: index,
                embolden: can_fake && request.bold && !face.is_bold(),
                slant: can_fake && request.italic && !face.italic,
            })
        })
    }

    fn open(&mut self, family: String) -> Option<FontId> {
        if let Some(&font) = self.opened.get(&family) {
            return font;
        }
        let faces = self.installed.faces_of(&family);
        let font = self.add(faces, Origin::Installed);
        self.opened.insert(family, font);
        font
    }

    fn add(&mut self, faces: Vec<Face>, origin: Origin) -> Option<FontId> {
        let first = self.entries.len();
        if faces.is_empty() || first + faces.len() >= usize::from(FaceChoice::PLACEHOLDER.face) {
            return None;
        }
        for face in faces.into_iter().map(Arc::new) {
            self.shared.0.write().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(&face));
            let styles = [self.entries.len() as u16; 4];
            self.entries.push(Entry { face, origin, styles });
        }
        for index in 0..self.entries.len() {
            if (first..self.entries.len()).any(|added| self.are_related(index, added)) {
                self.entries[index].styles = [0, 1, 2, 3].map(|style| self.sibling(index, style > 1, style % 2 == 1));
            }
        }
        Some(FontId(first as u16))
    }

    /// Bitmap fonts that share a name are separate artwork, not styles of each other.
    fn are_related(&self, one: usize, other: usize) -> bool {
        let one = &self.entries[one];
        let other = &self.entries[other];
        one.origin == other.origin
            && one.face.native_size().or(other.face.native_size()).is_none()
            && one.face.families.first().is_some_and(|name| other.face.families.contains(name))
    }

    /// The face of the same family that best matches a style. A bold or italic face stays so even if the style is
    /// plain.
    fn sibling(&self, index: usize, bold: bool, italic: bool) -> u16 {
        let own = &self.entries[index].face;
        let bold = bold || own.is_bold();
        let italic = italic || own.italic;
        if (bold, italic) == (own.is_bold(), own.italic) {
            return index as u16;
        }
        let family = (0..self.entries.len()).rev().filter(|&other| self.are_related(index, other));
        let nearest = [index].into_iter().chain(family).min_by_key(|&i| self.entries[i].face.distance(bold, italic));
        nearest.unwrap_or(index) as u16
    }
}
