//! The bytes of a `CANDIDATELIST`, laid out as Microsoft documents them.

use maodian_core::Candidates;
use maodian_win32::parse_candidate_list;

const STYLE_READING: u32 = 1;
const STYLE_CODE: u32 = 2;

fn list(style: u32, texts: &[&str], [selection, page_start, page_size]: [u32; 3]) -> Vec<u8> {
    let first_text = 24 + 4 * texts.len();
    let mut offsets = Vec::new();
    let mut strings = Vec::new();
    for text in texts {
        offsets.push((first_text + strings.len()) as u32);
        strings.extend(text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
    }
    let header = [(first_text + strings.len()) as u32, style, texts.len() as u32, selection, page_start, page_size];
    header.into_iter().chain(offsets).flat_map(u32::to_le_bytes).chain(strings).collect()
}

const TWELVE: [&str; 12] = ["你好", "拟好", "你", "尼", "泥", "𠮷", "😀", "逆", "倪", "妮", "腻", "匿"];

/// The page's text, its selection, its number and the count of pages.
fn page(numbers: [u32; 3]) -> (String, Option<usize>, usize, usize) {
    let found = parse_candidate_list(&list(STYLE_READING, &TWELVE, numbers));
    (found.items.join(" "), found.selected, found.page, found.page_count)
}

#[test]
fn it_gives_the_current_page() {
    assert_eq!(page([1, 0, 5]), ("你好 拟好 你 尼 泥".into(), Some(1), 0, 3));
    assert_eq!(page([6, 5, 5]), ("𠮷 😀 逆 倪 妮".into(), Some(1), 1, 3));
    assert_eq!(page([11, 10, 5]), ("腻 匿".into(), Some(1), 2, 3));
    assert_eq!(page([3, 3, 4]), ("尼 泥 𠮷 😀".into(), Some(0), 1, 4), "pages may differ in size");
}

#[test]
fn it_makes_up_for_what_an_input_method_leaves_out() {
    assert_eq!(page([9, 0, 0]), ("妮 腻 匿".into(), Some(0), 1, 2), "no size of a page");
    assert_eq!(page([7, 0, 5]), ("𠮷 😀 逆 倪 妮".into(), Some(2), 1, 3), "the start lags behind");
    assert_eq!(page([u32::MAX, 10, 5]), ("腻 匿".into(), None, 2, 3), "no selection");
    let many = parse_candidate_list(&list(STYLE_READING, &["字"; 100], [70, 0, 100]));
    assert_eq!((many.items.len(), many.selected), (100 - Candidates::MOST, Some(70 - Candidates::MOST)));
}

#[test]
fn a_lone_character_code_is_not_taken_for_an_offset() {
    assert_eq!(parse_candidate_list(&list(STYLE_CODE, &["B0A1"], [0, 0, 9])), Candidates::default());
    assert_eq!(parse_candidate_list(&list(STYLE_CODE, &["B0A1", "B0A2"], [0, 0, 9])).items, ["B0A1", "B0A2"]);
}

#[test]
fn damaged_bytes_give_a_sound_page_or_none() {
    let whole = list(STYLE_READING, &TWELVE, [6, 5, 5]);
    let cut = (0..whole.len()).map(|end| whole[..end].to_vec());
    let changed = (0..whole.len()).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))).map(|(at, byte)| {
        let mut bytes = whole.clone();
        bytes[at] = byte;
        bytes
    });
    for bytes in cut.chain(changed) {
        let found = parse_candidate_list(&bytes);
        assert!(found.items.len() <= Candidates::MOST && found.selected.is_none_or(|at| at < found.items.len()));
    }
    assert_eq!(parse_candidate_list(&whole[..40]), Candidates::default());
}
