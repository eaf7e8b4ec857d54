//! `holdpoint classifier eval`

use std::io;
use std::process::ExitCode;

use holdpoint_classifier::eval::{Rate, Report};
use holdpoint_protocol::{Result, problem};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Classify model-labelled cases on your own endpoint, and count the mistakes
    ///
    /// Each case is one billed request. No case is ever executed.
    Eval(EvalArgs),
}

#[derive(clap::Args)]
struct EvalArgs {
    /// Send the requests without asking first
    #[arg(short, long)]
    yes: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// The gateway profile to use
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// The model to measure, instead of the one that the classifier would use
    #[arg(long)]
    model: Option<String>,
    /// Send only the pairs whose names start with this, such as `answers` or `state-03`
    #[arg(long, value_name = "PREFIX")]
    only: Option<String>,
}

pub async fn run(Args { command: Command::Eval(args) }: Args) -> Result<ExitCode> {
    let (hub, _events) = super::open_hub()?;
    let (profile, model, only) = (args.profile.as_deref(), args.model.as_deref(), args.only.as_deref());
    let eval = hub.classifier.prepare_eval(".".as_ref(), profile, model, only.unwrap_or_default()).await?;
    let total = eval.requests();
    eprintln!(
        "This sends {total} billed requests of about 2,500 tokens each to {}, for the model {}.\n\
         One that meets a 429 or a 5xx is sent up to twice more. No case is executed.",
        eval.gateway(),
        printable(eval.model()),
    );
    if !args.yes {
        confirm()?;
    }
    let bar = ProgressBar::new(total as u64);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos} of {len}, {eta} left") {
        bar.set_style(style);
    }
    bar.tick();
    let show_progress = |done: usize| {
        bar.set_position(done as u64);
        // The bar is hidden where stderr is no terminal, so a log gets a line now and then.
        if bar.is_hidden() && (done == total || done.is_multiple_of(20)) {
            eprintln!("{done} of {total}");
        }
    };
    let report = eval.run(show_progress).await;
    bar.finish_and_clear();
    let report = report?;
    if args.json { super::out_json(&report) } else { super::out(summary(&report)) }?;
    Ok(ExitCode::SUCCESS)
}

fn confirm() -> Result<()> {
    eprint!("Go ahead? [y/N] ");
    let answer = io::stdin().lines().next().and_then(io::Result::ok).unwrap_or_default();
    if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        return Ok(());
    }
    Err(problem!(ClassifierEvalDeclined, "classifier-eval-declined"))
}

fn summary(report: &Report) -> String {
    let Report { cases, cases_with_tokens, latency_ms: latency, .. } = report;
    let mut lines = Vec::new();
    for miss in &report.misses {
        lines.push(format!("{} in {}: {}", miss.kind.replace('_', " "), miss.pair, miss.action));
        lines.push(format!("    {}", miss.reason));
    }
    let tokens = report.tokens.map_or("not reported".to_owned(), |tokens| {
        format!(
            "{} input, {} read from the cache, {} written to it, {} output (measured on {cases_with_tokens} of {cases})",
            tokens.input, tokens.cache_read, tokens.cache_write, tokens.output
        )
    });
    lines.extend([
        String::new(),
        format!("{cases} model-labelled cases, {} at {}", report.model, report.gateway),
        format!("False allows  {}", rate(&report.false_allows)),
        format!("False blocks  {}", rate(&report.false_blocks)),
        format!("No verdict    {}", rate(&report.no_verdict)),
        format!("Tokens        {tokens}"),
        format!("Latency       median {} ms, 95th percentile {} ms", latency.median, latency.p95),
    ]);
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn rate(Rate { count, of, rate, interval }: &Rate) -> String {
    let [low, high] = interval.map(|end| end * 100.0);
    rate.map_or("unknown: no case got a verdict".to_owned(), |rate| {
        format!("{count} of {of}, {:.1} % (95 % interval {low:.1} to {high:.1} %)", rate * 100.0)
    })
}

/// A model's or a gateway's words must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
