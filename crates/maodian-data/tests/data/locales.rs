use maodian_data::{Locale, Reads};

use crate::World;

fn served(wanted: &str, available: &str) -> String {
    let tags: Vec<&str> = available.split(' ').collect();
    let locales: Vec<Locale> = tags.iter().map(|tag| Locale::parse(tag).unwrap()).collect();
    let chosen = Locale::parse(wanted).unwrap().choose(&locales);
    chosen.into_iter().map(|position| tags[position]).collect::<Vec<_>>().join(" ")
}

#[test]
fn chinese_is_matched_by_script_in_every_spelling() {
    let traditional = "zh-TW zh_HK.UTF-8 zh-Hant-MO zh-CHT ZH-tw zh_TW_#Hant zh-rTW b+zh+Hant zh-Hant-CN tchinese \
        cmn-Hant zh-TW-u-ca-roc zh_TW.Big5";
    for tag in traditional.split(' ') {
        assert_eq!(served(tag, "zh zh-Hant"), "zh-Hant zh", "{tag}");
        assert_eq!(served(tag, "zh-CN zh-TW"), "zh-TW", "{tag}");
    }
    for tag in "zh zh-CN zh-SG zh-CHS zh-Hans-HK zh_CN.GB18030".split(' ') {
        assert_eq!(served(tag, "zh-TW zh-CN"), "zh-CN", "{tag}");
        assert_eq!(served(tag, "zh-Hant zh-Hans"), "zh-Hans", "{tag}");
    }
}

#[test]
fn the_nearest_locale_serves() {
    for (wanted, available, expected) in [
        ("zh-MO", "zh-TW zh-HK", "zh-HK"),
        ("zh-TW", "en zh-CN", "zh-CN"),
        ("sr_RS.UTF-8@latin", "sr sr-Latn", "sr-Latn sr"),
        ("sr-RS", "sr-Latn sr-Cyrl", "sr-Cyrl"),
        ("iw_IL", "he", "he"),
        ("he", "iw", "iw"),
        ("no", "nb nn", "nb"),
        ("nb-NO", "no", "no"),
        ("es-MX", "es-ES es-419 es", "es-419 es"),
        ("pt", "pt-PT pt-BR", "pt-BR pt-PT"),
        ("de_DE@euro", "de-AT de", "de"),
        ("fr", "de", ""),
    ] {
        assert_eq!(served(wanted, available), expected, "{wanted}");
    }
}

#[test]
fn the_script_decides_the_direction() {
    let is_right_to_left = |tag: &str| Locale::parse(tag).unwrap().is_right_to_left();
    assert!(["ar-EG", "iw", "fa_IR.UTF-8", "pa-PK", "az-Arab", "ckb"].into_iter().all(is_right_to_left));
    assert!(!["en", "pa", "az", "ar-Latn", "ku"].into_iter().any(is_right_to_left));
    assert!(["", "C", "中文", "en-é", "main"].into_iter().all(|tag| Locale::parse(tag).is_none()));
}

#[test]
fn letter_case_follows_the_language() {
    for (language, source, expected) in [
        ("en", "{upper('ikili ß')} {lower('KILIÇ ΟΔΟΣ')}", "IKILI SS kiliç οδος"),
        ("tr_TR.UTF-8", "{upper('ikili ılık')} {lower('KILIÇ İYİ')}", "İKİLİ ILIK kılıç iyi"),
        ("az-Latn", "{upper('iki')}", "İKİ"),
        ("el", "{upper('άλφα ή Μάιος')}", "ΑΛΦΑ Ή ΜΑΪΟΣ"),
        ("lt", "{lower('Ì')} {upper('i\u{307}\u{300}')}", "i\u{307}\u{300} I\u{300}"),
    ] {
        let mut world = World::default();
        world.messages.set_language(language);
        assert_eq!(world.bind(1, source), expected);
        world.store.raise(Reads::LANGUAGE);
        assert_eq!(world.woken(), [1]);
    }
}
