//! `holdpoint usage`

use std::num::NonZeroU16;
use std::process::ExitCode;

use holdpoint_protocol::Result;
use holdpoint_protocol::usage::{Figures, UsageReport};

const SESSIONS_SHOWN: usize = 20;
const NAME_WIDTH: usize = 40;
const HEADINGS: [&str; 4] = ["Model cost", "Free checks", "Billed checks", "Their cost"];

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object: the total, and sums by day, gateway and session
    #[arg(long)]
    json: bool,
    /// Print CSV: one row for each day, gateway and session
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Leave the CSV's titles empty
    #[arg(long, requires = "csv")]
    no_titles: bool,
    /// Only the last N days, today included
    #[arg(long, value_name = "N", value_parser = super::arguments::days)]
    days: Option<NonZeroU16>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (hub, _events) = super::open_hub()?;
    if args.csv {
        super::out(hub.usage.spreadsheet(args.days, !args.no_titles)?)?;
    } else if args.json {
        super::out_json(&hub.usage.report(args.days)?)?;
    } else {
        super::out(tables(&hub.usage.report(args.days)?))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn tables(report: &UsageReport) -> String {
    if report.days.is_empty() {
        return "No usage recorded. Sessions in the window and under `holdpoint -p` count; rehearsals do not.\n".into();
    }
    let days = report.days.iter().map(|day| row(&day.day.to_string(), &day.figures));
    let gateways = report.gateways.iter();
    let sessions = report.sessions.iter().take(SESSIONS_SHOWN).map(|session| {
        row(
            session.title.as_deref().filter(|title| !title.is_empty()).unwrap_or(&session.session),
            &session.figures,
        )
    });
    let sections = [
        section("Day", days.chain([row("Total", &report.total)])),
        section(
            "Gateway",
            gateways.map(|used| row(used.gateway.as_deref().unwrap_or("(none named)"), &used.figures)),
        ),
        section("Session", sessions),
    ];
    let width =
        |column: usize| sections.iter().flatten().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [w0, w1, w2, w3, w4] = std::array::from_fn(width);
    let line = |[name, model, free, billed, cost]: &[String; 5]| {
        format!("{name:w0$}  {model:>w1$}  {free:>w2$}  {billed:>w3$}  {cost:>w4$}\n")
    };
    let mut text =
        sections.iter().map(|rows| rows.iter().map(line).collect()).collect::<Vec<String>>().join("\n");
    if report.sessions.len() > SESSIONS_SHOWN {
        text += &format!("… and {} more in --json and --csv.\n", report.sessions.len() - SESSIONS_SHOWN);
    }
    text + "\nChecks are counted. A measured cost is Claude Code's own figure, not your bill.\n"
}

fn section(name: &str, rows: impl Iterator<Item = [String; 5]>) -> Vec<[String; 5]> {
    let [model, free, billed, cost] = HEADINGS;
    [[name, model, free, billed, cost].map(str::to_owned)].into_iter().chain(rows).collect()
}

fn row(name: &str, figures: &Figures) -> [String; 5] {
    [
        name.chars().filter(|character| !character.is_control()).take(NAME_WIDTH).collect(),
        figures.model_cost.text().en,
        figures.server_checks.to_string(),
        figures.fallback_checks.to_string(),
        figures.fallback_cost.text().en,
    ]
}
