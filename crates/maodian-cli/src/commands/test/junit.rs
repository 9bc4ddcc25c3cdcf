//! The results of tests as JUnit XML, which CI servers read.

use std::time::Duration;

use maodian::Diagnostic;

/// How every report starts, by which an earlier one is recognised.
pub(super) const START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"maodian\"";

/// How one test went.
pub(super) struct Outcome {
    pub path: String,
    pub time: Duration,
    pub errors: Vec<Diagnostic>,
}

pub(super) fn report(suite: &str, outcomes: &[Outcome]) -> String {
    let failures = outcomes.iter().filter(|outcome| !outcome.errors.is_empty()).count();
    let seconds = outcomes.iter().map(|outcome| outcome.time).sum::<Duration>().as_secs_f64();
    let totals = format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, outcomes.len());
    let suite = escaped(suite);
    let cases: String = outcomes.iter().map(|outcome| case(&suite, outcome)).collect();
    format!("{START} {totals}>\n  <testsuite name=\"{suite}\" {totals}>\n{cases}  </testsuite>\n</testsuites>\n")
}

fn case(suite: &str, outcome: &Outcome) -> String {
    let seconds = outcome.time.as_secs_f64();
    let start = format!(r#"    <testcase name="{}" classname="{suite}" time="{seconds:.3}""#, escaped(&outcome.path));
    let Some(first) = outcome.errors.first() else { return format!("{start}/>\n") };
    let message = escaped(first.message());
    let details = escaped(&outcome.errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    format!("{start}>\n      <failure message=\"{message}\">{details}</failure>\n    </testcase>\n")
}

/// XML has no way to write most control characters, so they are replaced.
fn escaped(text: &str) -> String {
    let is_forbidden = |letter: char| letter < ' ' && !"\n\t".contains(letter) || "\u{fffe}\u{ffff}".contains(letter);
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(is_forbidden, "\u{fffd}")
}
