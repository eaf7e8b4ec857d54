//! The ledger as CSV.

use holdpoint_protocol::usage::{Basis, Cost};
use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Identity;
use holdpoint_store::UsageRow;

const HEADER: [&str; 17] = [
    "day",
    "gateway",
    "session",
    "title",
    "model_cost_usd",
    "model_cost_basis",
    "model_cost_complete",
    "server_checks",
    "fallback_checks",
    "fallback_cost_usd",
    "fallback_cost_basis",
    "fallback_cost_complete",
    "built_in_checks",
    "built_in_input_tokens",
    "built_in_output_tokens",
    "user",
    "host",
];

pub fn spreadsheet(rows: &[UsageRow]) -> Result<String> {
    write(rows).map_err(|error| problem!(CsvFailed, "csv-failed", error))
}

fn write(rows: &[UsageRow]) -> Result<String, Box<dyn std::error::Error>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let Identity { user, host } = Identity::current();
    table.write_record(HEADER)?;
    for UsageRow { day, gateway, usage } in rows {
        let figures = usage.figures;
        let names = [gateway.as_deref(), Some(usage.session.as_str()), usage.title.as_deref()];
        let built_in =
            [figures.built_in_checks, figures.built_in_input_tokens, figures.built_in_output_tokens];
        let cells = [day.to_string()]
            .into_iter()
            .chain(names.map(|name| inert(name.unwrap_or_default())))
            .chain(cost_cells(figures.model_cost))
            .chain([figures.server_checks, figures.fallback_checks].map(|count| count.to_string()))
            .chain(cost_cells(figures.fallback_cost))
            .chain(built_in.map(|count| count.to_string()))
            .chain([inert(&user), inert(&host)]);
        table.write_record(cells)?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn cost_cells(cost: Cost) -> [String; 3] {
    let basis = match cost.basis {
        Basis::Measured => "measured",
        Basis::Estimated => "estimated",
        Basis::Unknown => "unknown",
    };
    [cost.usd.map(|usd| usd.to_string()).unwrap_or_default(), basis.to_owned(), cost.complete.to_string()]
}

/// Keeps a spreadsheet from taking text for a formula, also where it splits cells at semicolons.
fn inert(text: &str) -> String {
    let mut safe = String::new();
    let mut starts_cell = true;
    for character in text.chars().map(|character| if character.is_control() { ' ' } else { character }) {
        if starts_cell && matches!(character, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            safe.push('\'');
        }
        starts_cell = character == ';' || starts_cell && (character.is_whitespace() || character == '"');
        safe.push(character);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_text_starts_a_formula() {
        for (text, cell) in [
            ("Fix a-b + c", "Fix a-b + c"),
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", " '@SUM(A1)"),
            ("a;-1\n+2", "a;'-1 +2"),
            ("a;\"=1\"", "a;\"'=1\""),
        ] {
            assert_eq!(inert(text), cell);
        }
    }
}
