//! Reads the bytes of IMM32's `CANDIDATELIST`. It calls nothing of Windows, so every system can test it.

use maodian_core::Candidates;

/// `IME_CAND_CODE`.
const STYLE_CODE: usize = 2;
/// `dwSize`, `dwStyle`, `dwCount`, `dwSelection`, `dwPageStart` and `dwPageSize` come before the offsets.
const HEADER_WORDS: usize = 6;
/// For an input method that leaves the size of a page to the program: one for each of the keys 1 to 9.
const USUAL_PAGE_SIZE: usize = 9;

/// The current page of a list that `ImmGetCandidateListW` wrote, for a host with a window procedure of its own. It is
/// empty if the bytes are no such list.
pub fn parse_candidate_list(bytes: &[u8]) -> Candidates {
    current_page(bytes).unwrap_or_default()
}

fn current_page(bytes: &[u8]) -> Option<Candidates> {
    let (words, _) = bytes.as_chunks::<4>();
    let number = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;
    let (header, offsets) = words.split_first_chunk::<HEADER_WORDS>()?;
    let [_, style, count, selection, page_start, page_size] = header.each_ref().map(number);
    // A lone character code stands where its offset would, and leaves nothing to choose.
    if count == 0 || style == STYLE_CODE && count == 1 {
        return None;
    }
    let offsets = offsets.get(..count)?;
    let page_size = if page_size == 0 { USUAL_PAGE_SIZE } else { page_size.min(Candidates::MOST) };
    let selection = Some(selection).filter(|selection| *selection < count);
    // Some input methods leave the page's start at 0 as the selection moves on.
    let start = match selection {
        Some(at) if at < page_start || at - page_start >= page_size => at - at % page_size,
        _ => page_start,
    };
    let page = offsets.get(start..)?.iter().take(page_size);
    let items: Vec<_> = page.map(|offset| text_at(bytes, number(offset))).collect::<Option<_>>()?;

    let later_pages = (count - start).div_ceil(page_size);
    let mut candidates = Candidates::new(items, selection.map(|at| at - start));
    candidates.page = start.div_ceil(page_size);
    candidates.page_count = candidates.page + later_pages;
    Some(candidates)
}

/// The UTF-16 string that starts at `offset`, and ends in a zero or with the bytes.
fn text_at(bytes: &[u8], offset: usize) -> Option<String> {
    let (units, _) = bytes.get(offset..).filter(|_| offset >= HEADER_WORDS * 4)?.as_chunks::<2>();
    let units: Vec<_> = units.iter().map(|unit| u16::from_le_bytes(*unit)).take_while(|unit| *unit != 0).collect();
    Some(String::from_utf16_lossy(&units))
}
