//! `holdpoint doctor`

use std::process::ExitCode;

use holdpoint_protocol::Result;
use holdpoint_protocol::doctor::{DoctorTarget, Finding, Offer, RemainingBlockers, Remedy};

#[derive(clap::Args)]
#[command(
    after_help = "It sends at most four small billed requests, and exits with 0 only if the finding is `eligible`."
)]
pub struct Args {
    /// Check this profile's gateway
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Print one JSON object instead of the report in Markdown
    #[arg(long)]
    json: bool,
    /// If it is eligible, remove its acknowledgement and what turns server checks off in Holdpoint's config
    #[arg(long)]
    restore: bool,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (hub, _events) = super::open_hub()?;
    let target = DoctorTarget { session: None, profile: args.profile, folder: std::env::current_dir().ok() };
    let plan = hub.doctor.plan_check(target.clone()).await?;
    if plan.requests > 0 {
        eprintln!("Sending at most {} small billed requests to {}.", plan.requests, plan.gateway);
    }
    let checkup = hub.doctor.check_gateway(target.clone(), String::new()).await?;
    if args.json {
        super::out_json(&checkup.report.json())?;
    } else {
        super::out(&checkup.markdown.en)?;
    }
    hub.telemetry.flush_before_exit().await;
    let RemainingBlockers { mut offers, mut still_off } = checkup.leftovers;
    // Running sessions belong to the window.
    offers.retain(|offer| offer.remedy != Remedy::MoveSessions);
    if args.restore && !offers.is_empty() {
        let remedies = offers.iter().map(|offer| offer.remedy).collect();
        still_off = hub.doctor.restore_server_checks(target, remedies).await?.still_off;
        list("Done:", &offers);
    } else {
        list("Run this again with --restore to:", &offers);
    }
    if let Some(advice) = still_off {
        eprintln!("{}", advice.en);
    }
    Ok(if checkup.report.finding == Finding::Eligible { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn list(title: &str, offers: &[Offer]) {
    if !offers.is_empty() {
        eprintln!("\n{title}");
        offers.iter().for_each(|offer| eprintln!("- {}", offer.label.en));
    }
}
