//! A run's results as JUnit XML.

use itertools::Itertools;

use super::summary::{Outcome, Row, Suite, printable, rows};

pub(crate) fn write(title: &str, suites: &[Suite]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"{}\" {}>\n", escape(title), counts(rows(suites)));
    for suite in suites {
        let name = escape(&suite.name);
        xml += &format!("  <testsuite name=\"{name}\" {}>\n", counts(suite.rows.iter()));
        xml.extend(suite.rows.iter().map(|row| test_case(&name, row)));
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn counts<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> String {
    let count = |outcome| rows.clone().filter(|row| row.outcome == outcome).count();
    let [failures, errors, skipped] =
        [Outcome::Failed, Outcome::Error, Outcome::Skipped].map(count);
    let tests = rows.count();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}""#)
}

fn test_case(class: &str, row: &Row) -> String {
    let line = row.line.map(|line| format!(" line=\"{line}\"")).unwrap_or_default();
    let (name, file, result) = (escape(&row.name), escape(&row.file), escape(&row.result));
    let lines = row.subject.lines().chain(row.detail.lines()).map(escape).join("\n");
    let body = match row.outcome {
        Outcome::Passed => format!("<system-out>{result}\n{lines}</system-out>"),
        Outcome::Skipped => format!("<skipped message=\"{result}\">{lines}</skipped>"),
        Outcome::Failed => format!("<failure message=\"{result}\">{lines}</failure>"),
        Outcome::Error => format!("<error message=\"{result}\">{lines}</error>"),
    };
    format!(
        "    <testcase classname=\"{class}\" name=\"{name}\" file=\"{file}\"{line}>\n      {body}\n    </testcase>\n"
    )
}

/// Text that is safe in an element and in an attribute.
fn escape(text: &str) -> String {
    const ENTITIES: [(char, &str); 5] =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\n', "&#10;")];
    ENTITIES.iter().fold(printable(text), |text, (c, entity)| text.replace(*c, entity))
}
