//! Finds out from a font's shaping tables how much a glyph depends on the text around it.

use skrifa::raw::tables::gpos::{PairPos, PositionLookup, PositionSubtables};
use skrifa::raw::tables::gsub::{SingleSubst, SubstitutionSubtables};
use skrifa::raw::tables::kern::Kern;
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, CoverageTable, FeatureList, LookupFlag, ScriptList, SequenceContext,
};
use skrifa::raw::{ReadError, TableProvider};
use skrifa::{FontRef, GlyphId, Tag};
use smallvec::{SmallVec, smallvec};

/// The features that HarfBuzz applies by itself to simple scripts that run from left to right. Those for fractions are
/// left out, since they only apply around U+2044.
const DEFAULT_FEATURES: [&[u8; 4]; 23] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"trak", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm", b"ccmp",
    b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga", b"rclt",
];
/// Apple's tables, whose state machines may do anything.
const OTHER_SHAPING_TABLES: [&[u8; 4]; 4] = [b"morx", b"mort", b"kerx", b"trak"];
/// These bound the work for a damaged font, which is then always shaped in full.
const MOST_RECORDS: usize = 1 << 16;
const MOST_SUBTABLES: usize = 1024;
const MOST_FORMS: usize = 16;
const BASE_GLYPH_CLASS: u16 = 1;

/// What a glyph's form and advance may depend on, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependence {
    Nothing,
    /// Its advance may be kerned with the next glyph.
    NextGlyph,
    /// It may start a ligature or a contextual rule, or be attached to another glyph.
    Context,
}

/// The lookups that may apply to plain text, in any script and language.
pub(crate) struct DefaultLookups {
    substitutions: Vec<u16>,
    positionings: Vec<u16>,
    has_kern_table: bool,
}

impl DefaultLookups {
    /// `None` if the font is damaged, or shapes in ways that are not followed here.
    pub(crate) fn of(font: &FontRef<'_>) -> Option<Self> {
        let has_table = |tag: &[u8; 4]| font.table_data(Tag::new(tag)).is_some();
        let has_kern_table = has_table(b"kern");
        if OTHER_SHAPING_TABLES.into_iter().any(has_table) || has_kern_table && !matches!(font.kern(), Ok(Kern::Ot(_)))
        {
            return None;
        }
        // A variable font may swap in any of its lookups.
        macro_rules! lookups_in {
            ($tag:literal, $table:expr) => {
                match $table {
                    _ if !has_table($tag) => Vec::new(),
                    Ok(table) if table.feature_variations().is_some() => {
                        (0..table.original_lookup_list()?.ok()?.lookup_count()).collect()
                    }
                    Ok(table) => default_lookups(&table.script_list().ok()?, &table.feature_list().ok()?)?,
                    Err(_) => return None,
                }
            };
        }
        let substitutions = lookups_in!(b"GSUB", font.gsub());
        let positionings = lookups_in!(b"GPOS", font.gpos());
        Some(Self { substitutions, positionings, has_kern_table })
    }

    pub(crate) fn dependence(&self, font: &FontRef<'_>, glyph: u16) -> Dependence {
        self.read_dependence(font, glyph.into()).unwrap_or(Dependence::Context)
    }

    /// `None` stands for [`Dependence::Context`].
    fn read_dependence(&self, font: &FontRef<'_>, glyph: GlyphId) -> Option<Dependence> {
        let mut dependence = if self.has_kern_table { Dependence::NextGlyph } else { Dependence::Nothing };
        let mut budget = Budget(MOST_SUBTABLES);
        let mut forms: SmallVec<[GlyphId; 4]> = smallvec![glyph];
        let mut next = 0;
        while let Some(form) = forms.get(next).copied() {
            // Rules may skip marks and ligatures, which brings the glyphs on both sides together.
            let classes = font.gdef().ok().and_then(|table| table.glyph_class_def()).transpose().ok()?;
            if classes.is_some_and(|classes| classes.get(form) > BASE_GLYPH_CLASS.into()) || next == MOST_FORMS {
                return None;
            }
            for index in &self.substitutions {
                let lookup = font.gsub().ok()?.lookup_list().ok()?.lookups().get(usize::from(*index)).ok()?;
                add_forms(lookup.subtables().ok()?, form, &mut forms, &mut budget)?;
            }
            for index in &self.positionings {
                let lookup = font.gpos().ok()?.lookup_list().ok()?.lookups().get(usize::from(*index)).ok()?;
                dependence = dependence.max(positioning_dependence(&lookup, form, &mut budget)?);
            }
            next += 1;
        }
        Some(dependence)
    }
}

/// How many more records may be read.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, records: usize) -> Option<()> {
        self.0 = self.0.checked_sub(records)?;
        Some(())
    }
}

fn default_lookups(scripts: &ScriptList<'_>, features: &FeatureList<'_>) -> Option<Vec<u16>> {
    let mut budget = Budget(MOST_RECORDS);
    let mut required = Vec::new();
    for record in scripts.script_records() {
        let script = record.script(scripts.offset_data()).ok()?;
        budget.spend(script.lang_sys_records().len())?;
        let languages = script.lang_sys_records().iter().map(|record| record.lang_sys(script.offset_data()));
        for language in languages.chain(script.default_lang_sys()) {
            required.push(language.ok()?.required_feature_index());
        }
    }
    required.sort_unstable();
    let mut lookups = Vec::new();
    for (record, index) in features.feature_records().iter().zip(0..=u16::MAX) {
        if DEFAULT_FEATURES.contains(&&record.feature_tag().to_be_bytes()) || required.binary_search(&index).is_ok() {
            let indices = record.feature(features.offset_data()).ok()?.lookup_list_indices();
            budget.spend(indices.len())?;
            lookups.extend(indices.iter().map(|index| index.get()));
        }
    }
    lookups.sort_unstable();
    lookups.dedup();
    Some(lookups)
}

/// Returns `None` from the function unless every subtable is sound, and can't start at `$glyph`. `$coverage` gives the
/// glyphs that a subtable starts at, for each format that is known.
macro_rules! refuse_if_covered {
    ($subtables:expr, $glyph:expr, $budget:expr, { $($format:pat => $coverage:expr),+ $(,)? }) => {{
        $budget.spend($subtables.len())?;
        for subtable in $subtables.iter() {
            #[allow(unreachable_patterns)]
            let coverage = match subtable.ok()? {
                $($format => $coverage,)+
                _ => return None,
            };
            if covers(coverage, $glyph)? {
                return None;
            }
        }
    }};
}

fn covers(coverage: Result<CoverageTable<'_>, ReadError>, glyph: GlyphId) -> Option<bool> {
    Some(coverage.ok()?.get(glyph).is_some())
}

fn context_start<'a>(table: &SequenceContext<'a>) -> Result<CoverageTable<'a>, ReadError> {
    match table {
        SequenceContext::Format1(table) => table.coverage(),
        SequenceContext::Format2(table) => table.coverage(),
        SequenceContext::Format3(table) => table.coverages().get(0),
        _ => Err(ReadError::InvalidFormat(0)),
    }
}

fn chained_context_start<'a>(table: &ChainedSequenceContext<'a>) -> Result<CoverageTable<'a>, ReadError> {
    match table {
        ChainedSequenceContext::Format1(table) => table.coverage(),
        ChainedSequenceContext::Format2(table) => table.coverage(),
        ChainedSequenceContext::Format3(table) => table.input_coverages().get(0),
        _ => Err(ReadError::InvalidFormat(0)),
    }
}

/// Adds the glyphs that a lookup puts in the place of `glyph`, whatever is around it, such as a regional form. `None`
/// if the lookup may do anything else with it.
fn add_forms(
    subtables: SubstitutionSubtables<'_>,
    glyph: GlyphId,
    forms: &mut SmallVec<[GlyphId; 4]>,
    budget: &mut Budget,
) -> Option<()> {
    use skrifa::raw::tables::gsub::{AlternateSubst, LigatureSubst, ReverseChainSingleSubst};
    match subtables {
        SubstitutionSubtables::Single(all) => {
            budget.spend(all.len())?;
            for subtable in all.iter() {
                let form = single_substitute(&subtable.ok()?, glyph)?;
                if !forms.contains(&form) {
                    forms.push(form);
                }
            }
        }
        SubstitutionSubtables::Multiple(all) => refuse_if_covered!(all, glyph, budget, { table => table.coverage() }),
        SubstitutionSubtables::Alternate(all) => {
            refuse_if_covered!(all, glyph, budget, { AlternateSubst::Format1(table) => table.coverage() });
        }
        SubstitutionSubtables::Ligature(all) => {
            refuse_if_covered!(all, glyph, budget, { LigatureSubst::Format1(table) => table.coverage() });
        }
        SubstitutionSubtables::Contextual(all) => {
            refuse_if_covered!(all, glyph, budget, { table => context_start(&table) });
        }
        SubstitutionSubtables::ChainContextual(all) => {
            refuse_if_covered!(all, glyph, budget, { table => chained_context_start(&table) });
        }
        SubstitutionSubtables::Reverse(all) => {
            refuse_if_covered!(all, glyph, budget, { ReverseChainSingleSubst::Format1(table) => table.coverage() });
        }
        SubstitutionSubtables::EmptyExtension => budget.spend(1)?,
    }
    Some(())
}

/// The glyph itself, if the subtable doesn't cover it.
fn single_substitute(subtable: &SingleSubst<'_>, glyph: GlyphId) -> Option<GlyphId> {
    match subtable {
        SingleSubst::Format1(table) if covers(table.coverage(), glyph)? => {
            Some((glyph.to_u32() as u16).wrapping_add_signed(table.delta_glyph_id()).into())
        }
        SingleSubst::Format1(_) => Some(glyph),
        SingleSubst::Format2(table) => match table.coverage().ok()?.get(glyph) {
            Some(index) => Some(table.substitute_glyph_ids().get(index as usize)?.get().into()),
            None => Some(glyph),
        },
        _ => None,
    }
}

/// `None` stands for [`Dependence::Context`].
fn positioning_dependence(lookup: &PositionLookup<'_>, glyph: GlyphId, budget: &mut Budget) -> Option<Dependence> {
    use skrifa::raw::tables::gpos::{CursivePos, MarkBasePos, MarkLigPos, MarkMarkPos};
    match lookup.subtables().ok()? {
        PositionSubtables::Single(_) | PositionSubtables::EmptyExtension => budget.spend(1)?,
        PositionSubtables::Pair(all) => {
            budget.spend(all.len())?;
            let mut dependence = Dependence::Nothing;
            for subtable in all.iter() {
                let (coverage, second_value) = match subtable.ok()? {
                    PairPos::Format1(table) => (table.coverage(), table.value_format2()),
                    PairPos::Format2(table) => (table.coverage(), table.value_format2()),
                    _ => return None,
                };
                if covers(coverage, glyph)? {
                    // A glyph that gets a value as a pair's second can't start the next pair.
                    if !second_value.is_empty() || lookup.lookup_flag().contains(LookupFlag::IGNORE_BASE_GLYPHS) {
                        return None;
                    }
                    dependence = Dependence::NextGlyph;
                }
            }
            return Some(dependence);
        }
        PositionSubtables::Cursive(all) => {
            refuse_if_covered!(all, glyph, budget, { CursivePos::Format1(table) => table.coverage() });
        }
        PositionSubtables::MarkToBase(all) => {
            refuse_if_covered!(all, glyph, budget, { MarkBasePos::Format1(table) => table.mark_coverage() });
        }
        PositionSubtables::MarkToLig(all) => {
            refuse_if_covered!(all, glyph, budget, { MarkLigPos::Format1(table) => table.mark_coverage() });
        }
        PositionSubtables::MarkToMark(all) => {
            refuse_if_covered!(all, glyph, budget, { MarkMarkPos::Format1(table) => table.mark1_coverage() });
        }
        PositionSubtables::Contextual(all) => {
            refuse_if_covered!(all, glyph, budget, { table => context_start(&table) });
        }
        PositionSubtables::ChainContextual(all) => {
            refuse_if_covered!(all, glyph, budget, { table => chained_context_start(&table) });
        }
    }
    Some(Dependence::Nothing)
}
