use maodian_markup::{Source, parse_xml};

use crate::{assert_fault, text};

/// 登录 in GBK.
const GBK: &[u8] = b"\xb5\xc7\xc2\xbc";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_byte_order_mark_or_a_declaration_is_honoured() {
    let declared = "<?xml version='1.0' encoding='UTF-16'?><A t='登录'/>";
    for bytes in [
        "<A t='登录'/>".into(),
        "\u{feff}<A t='登录'/>".into(),
        "\u{feff}<?xml version='1.0' encoding='GBK'?><A t='登录'/>".into(),
        utf16("\u{feff}<A t='登录'/>", u16::to_le_bytes),
        utf16("\u{feff}<A t='登录'/>", u16::to_be_bytes),
        utf16(declared, u16::to_le_bytes),
        utf16(declared, u16::to_be_bytes),
        [b"<?xml version=\"1.0\" encoding=\"gb2312\"?><A t='", GBK, b"'/>"].concat(),
    ] {
        let source = Source::decode("a.xml", &bytes).unwrap();
        assert!(source.text().starts_with('<'));
        assert_eq!(text(&parse_xml(&source, 256).unwrap(), "t"), "登录");
    }
}

#[test]
fn nothing_is_guessed() {
    for (bytes, start, help) in [
        ([b"<A>\n<B t='", GBK, b"'/></A>"].concat(), "2:7 this file is not valid UTF-8", "encoding=\"GBK\""),
        ([b"print('", GBK, b"')"].concat(), "1:8 this file is not valid UTF-8", "save it as UTF-8"),
        (utf16("print(1)", u16::to_le_bytes), "1:2 this file holds zero bytes", "UTF-16"),
        ("<?xml version='1.0' encoding='ANSI'?><A/>".into(), "1:31 unknown encoding `ANSI`", "GBK"),
        ("<?xml version='1.0' encoding='utf-16'?><A/>".into(), "1:31 this file declares `utf-16`, but", "UTF-8"),
    ] {
        assert_fault(&Source::decode("a", &bytes).unwrap_err().into(), start, help);
    }
}

#[test]
fn a_changed_text_is_encoded_as_its_file_was() {
    let declaration = "<?xml version='1.0' encoding='GBK'?>";
    let in_gbk = Source::encode_like(declaration.as_bytes(), "登录");
    assert_eq!(in_gbk.as_deref(), Some(GBK));
    assert_eq!(Source::encode_like(declaration.as_bytes(), "😀"), None);
    assert_eq!(Source::encode_like("\u{feff}a".as_bytes(), "b"), Some("\u{feff}b".into()));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(Source::encode_like(&utf16("\u{feff}a", order), "😀"), Some(utf16("\u{feff}😀", order)));
    }
}
