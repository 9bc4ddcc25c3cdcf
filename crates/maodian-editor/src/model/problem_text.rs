//! Translates the messages of the runtime and the index, which are written in English.
//!
//! A message is translated clause by clause. A clause's key is `problem-` and its words, with `x` for each quoted name
//! or list of names: "there is no file ‘a.png’" is `problem-there-is-no-file-x`, and gets that name as `$a`. A clause
//! that the language lacks stays as it is.

use maodian::{Ui, Value};

use super::chrome::optional_message;

const VARIABLES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
/// Stands for a quoted name while a line is taken apart, since names may hold any punctuation.
const HOLE: char = '\u{fffc}';

/// A line from [`one_line`](super::fault::one_line), in the chrome's language.
pub(crate) fn translate_problem(chrome: &Ui, line: &str) -> String {
    let message = |name: &str| optional_message(chrome, name, &Value::Nil);
    let (Some(colon), Some(comma)) = (message("problem-clause-separator"), message("problem-comma")) else {
        return line.to_owned();
    };
    let (skeleton, names) = take_names(line);
    let mut names = names.into_iter();
    let mut clause = |text: &str| {
        let own: Vec<_> = names.by_ref().take(text.matches(HOLE).count()).collect();
        translate_clause(chrome, text, &own)
    };
    let mut sentences = Vec::new();
    for sentence in skeleton.split(" — ") {
        let clauses = sentence.split(": ").map(|text| match text.split_once(", found ") {
            Some((expected, found)) => clause(expected) + &comma + &clause(&format!("found {found}")),
            None => clause(text),
        });
        sentences.push(clauses.collect::<Vec<_>>().join(&colon));
    }
    sentences.join(" — ")
}

/// The line with a hole for each quoted name, and those names.
fn take_names(line: &str) -> (String, Vec<&str>) {
    let mut skeleton = String::new();
    let mut names = Vec::new();
    let mut rest = line;
    while let Some((before, (name, after))) = rest.split_once('‘').and_then(|(a, b)| Some((a, b.split_once('’')?)))
    {
        skeleton.push_str(before);
        skeleton.push(HOLE);
        names.push(name);
        rest = after;
    }
    (skeleton + rest, names)
}

fn translate_clause(chrome: &Ui, clause: &str, names: &[&str]) -> String {
    let quote = |name: &&str| super::fault::translate(chrome, "problem-quoted", &Value::map([("name", *name)]));
    let quoted: Vec<_> = names.iter().map(quote).collect();
    let lookup = |clause: &str, values: &[String]| {
        let variables = Value::map(VARIABLES.into_iter().zip(values));
        optional_message(chrome, &key(clause), &variables)
    };
    // A list of any length, as in "one of ‘a’, ‘b’, ‘c’", is one variable.
    let as_list = || {
        let start = clause.find(HOLE)?;
        let (words, list) = clause.split_at(start);
        let is_list = list.replace(" or ", "").replace(" and ", "").chars().all(|it| it == HOLE || ", ?".contains(it));
        lookup(&format!("{words}{HOLE}"), &[quoted.concat()]).filter(|_| is_list)
    };
    lookup(clause, &quoted).or_else(as_list).unwrap_or_else(|| {
        let names = names.iter().map(|name| format!("‘{name}’")).chain(std::iter::repeat(String::new()));
        clause.split(HOLE).zip(names).map(|(text, name)| text.to_owned() + &name).collect()
    })
}

fn key(clause: &str) -> String {
    let plain = clause.replace(HOLE, " x ").replace('\'', "").to_lowercase();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    ["problem"].into_iter().chain(words).collect::<Vec<_>>().join("-")
}
