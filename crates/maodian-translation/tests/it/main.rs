//! Messages on their way to translators and back.

use maodian_translation::{Catalog, Format, Import};
use maodian_vfs::{Memory, Vfs};

const ENGLISH: &str = r#"# On the title screen.
play = Play
    .hint = Start a new game
-brand = Lantern Vale
sum = =1+1
phone = +86
agent = 007
day = 1/2
quote = 'Tis "so", _x000D_ & <b>
padded = {" "}[x]{" "}
letter =
    Dear { $name },

    {"*"} one { "{" }
coins = You have { $count ->
    [0] no coins
    [one] one coin
   *[other] { $count } coins
}.
found = { $who ->
    [her] She found { $count ->
        [one] it
       *[other] them
    }
   *[him] He found nothing
}
"#;

fn catalog(files: &[(&str, &str)]) -> Catalog {
    let english = [("languages/en.ftl", ENGLISH)];
    let all = english.iter().chain(files).fold(Memory::new(), |all, (path, text)| all.with(path, text));
    Catalog::read(&Vfs::from(all), "en").expect("valid messages")
}

fn import(files: &[(&str, &str)], name: &str, bytes: impl AsRef<[u8]>) -> Import {
    catalog(files).import(name, bytes.as_ref(), &[]).unwrap_or_else(|fault| panic!("{fault}"))
}

fn csv(catalog: &Catalog, language: &str) -> String {
    String::from_utf8(catalog.export(Format::Csv, &[language.into()]).expect("a table")).expect("text")
}

fn faults(import: &Import) -> String {
    import.faults.iter().map(ToString::to_string).collect()
}

#[test]
fn every_format_brings_every_sentence_back_and_changes_nothing_that_is_there() {
    let translated = catalog(&[("languages/de.ftl", ENGLISH)]);
    for name in ["a.xlsx", "a.csv", "a.po"] {
        let file = translated.export(Format::of(name).expect("a format"), &[]).expect("a file");
        let again = translated.import(name, &file, &[]).expect("the export");
        assert_eq!((again.files.len(), faults(&again)), (0, String::new()), "{name}");

        let fresh = import(&[], name, &file);
        assert_eq!(faults(&fresh), "", "{name}");
        assert_eq!(csv(&catalog(&[("languages/de.ftl", &fresh.files[0].1)]), "de"), csv(&translated, "de"), "{name}");
    }
}

#[test]
fn a_language_gets_whole_sentences_in_its_own_plural_forms() {
    let russian = csv(&catalog(&[]), "ru");
    assert!(
        russian.contains("coins[$count: few],\"ru: $count = 2, 3, 4, 22\",You have { $count } coins.,\r\n"),
        "{russian}"
    );
    assert!(russian.contains("found[$who: her][$count: many]") && russian.contains("play.hint,On the title screen."));
    let po = String::from_utf8(catalog(&[]).export(Format::Po, &["zh_cn".into()]).expect("a file")).expect("text");
    assert!(po.contains("Language: zh_CN") && po.contains("coins[$count: other]") && !po.contains("[$count: one]"));

    let sheet = "key,ru,zh-CN\ncoins[$count: other],монеты,金币\ncoins[$count: one],монета,\ncoins[$count: few],монеты!,\n\
                 coins[$count: many],монет,\ncoins[$count: 0],нет,\n";
    let files = import(&[], "a.csv", sheet).files;
    let expected = "coins = { $count ->\n    [0] нет\n    [one] монета\n    [few] монеты!\n    [many] монет\n   *[other] монеты\n}\n";
    assert_eq!((files[0].1.as_str(), files[1].1.as_str()), (expected, "coins = 金币\n"));
}

#[test]
fn a_translator_can_add_forms_that_the_source_lacks() {
    let files = import(&[], "a.csv", "key,fr\nplay,Jouez\nplay[$players: one],Joue\n").files;
    assert_eq!(files[0].1, "play = { $players ->\n    [one] Joue\n   *[other] Jouez\n}\n");
    assert!(
        csv(&catalog(&[("languages/fr.ftl", &files[0].1)]), "fr")
            .contains("play[$players: one],On the title screen.,Play,Joue")
    );
}

#[test]
fn csv_keeps_a_spreadsheet_from_reading_text_as_a_value() {
    let sheet = csv(&catalog(&[]), "de");
    for cell in [",'=1+1,", ",'+86,", ",'007,", ",'1/2,", "\n'-brand,", ",\"'Tis ", ",Play,"] {
        assert!(sheet.contains(cell), "{cell} in {sheet}");
    }
}

#[test]
fn an_import_replaces_only_the_values_that_changed() {
    let german = "# Kept\r\nagent   = 007\r\n\r\nplay = Los\r\n";
    let files = import(
        &[("languages/de/menu.ftl", german)],
        "a.csv",
        "key,DE\nsum,Summe\nplay,Spielen \nplay.hint,Neu\nagent, '007\nday,\n",
    )
    .files;
    let expected = "# Kept\r\nagent   = 007\r\n\r\nplay = Spielen\r\n    .hint = Neu\r\nsum = Summe\r\n";
    assert_eq!(files, [("languages/de/menu.ftl".into(), expected.into())]);
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    let utf16: Vec<u8> = "\u{feff}key\tde\r\nplay\tSpiel, los\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [(&str, &[u8]); 4] = [
        ("a.CSV", b"\xef\xbb\xbfsep=;\r\nKey;Note;German (de);;\r\n;;;;\r\n play ;;Spiel, los;;\r\n"),
        ("a.csv", b"Texts of the game\r\rde,id\r\"Spiel, los\",play"),
        ("a.txt", &utf16),
        ("a.xlsx", include_bytes!("shared-strings.xlsx")),
    ];
    for (name, bytes) in variants {
        let found = import(&[], name, bytes);
        assert_eq!(found.files, [("languages/de.ftl".into(), "play = Spiel, los\n".into())], "{name}");
    }
    let typed = faults(&import(&[], "a.xlsx", include_bytes!("shared-strings.xlsx")));
    for cell in ["Texts!B4: the spreadsheet has made `sum`", "Texts!B5: the spreadsheet has made `agent`", "Texts!B6"] {
        assert!(typed.contains(cell), "{cell} in {typed}");
    }
}

#[test]
fn po_files_are_read_as_poedit_saves_them() {
    let po = "msgid \"\"\r\nmsgstr \"\"\r\n\"Language: pt_BR\\n\"\r\n\"X-Generator: Poedit 3.4\\n\"\r\n\r\n\
              #, fuzzy\r\n#| msgid \"Old\"\r\nmsgctxt \"sum\"\r\nmsgid \"=1+1\"\r\nmsgstr \"talvez\"\r\n\r\n\
              #, fuzzy\r\n#~ msgid \"gone\"\r\n#~ msgstr \"foi\"\r\n\r\n\
              # A note\r\nmsgctxt \"play\"\r\nmsgid \"Begin\"\r\nmsgstr \"\"\r\n\"Jo\"\r\n\"gar \\\"já\\\"\"\r\n";
    let found = import(&[], "a.po", po);
    assert_eq!(found.files, [("languages/pt-BR.ftl".into(), "play = Jogar \"já\"\n".into())]);
    assert_eq!(found.source_differences, 1);
    assert!(faults(&found).contains("`sum` is marked as needing work") && faults(&found).contains("a.po:10"));
}

#[test]
fn a_bad_cell_is_named_with_its_line_and_the_rest_is_imported() {
    let deep = format!("sum,{}", "{".repeat(100_000));
    for (row, why) in [
        ("sum,Hallo { $name", "not valid"),
        (deep.as_str(), "nests deeper"),
        ("sum,#NAME?", "a formula"),
        ("sum,a,b", "more cells"),
        ("day,??", "question marks"),
        ("coins[$count: one],Münze", "`coins[$count: other]` needs a text"),
        ("gone,weg", "no message `gone`"),
    ] {
        let found = import(&[("languages/de.ftl", "day = 今天\n")], "a.csv", format!("key,de\nplay,Los\n{row}\n"));
        assert!(faults(&found).contains(why) && faults(&found).contains("a.csv:3"), "{why}");
        assert_eq!(found.files[0].1, "day = 今天\nplay = Los\n", "{why}");
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let cases: [(&str, &[u8], &str); 7] = [
        ("a.csv", b"key,de\nplay,\"Los\nsum,Summe\n", "not closed"),
        ("a.csv", b"key,de\nplay,\xb5\xc4\n", "CSV UTF-8"),
        ("a.csv", b"play,Los\n", "no header"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.xlsx", b"PK", "damaged"),
        ("de.po", b"msgctxt \"play\"\nmsgid \"a\"\nmsgstr \"a\"b\"\n", "de.po:3"),
        ("a.ods", b"", "`.xlsx`"),
    ];
    for (name, bytes, why) in cases {
        let fault = catalog(&[]).import(name, bytes, &[]).expect_err(why).to_string();
        assert!(fault.contains(why), "{why} in {fault}");
    }
}
