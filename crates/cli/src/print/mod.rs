//! `holdpoint -p`, which stands in for `claude -p`.

mod input;
mod options;
mod output;

use std::process::ExitCode;
use std::time::Duration;

use holdpoint_agent::{Flags, PrintOutput};
use holdpoint_core::print::{Run, Script, Task};
use holdpoint_platform::Quit;
use holdpoint_protocol::{Mode, Result, problem};
use holdpoint_settings::{Env, Settings};
pub use options::Args;
use options::{Format, InputFormat, OnFallback};
use output::Output;

/// After Ctrl+C, a reader of the output has this long to take the result.
const TIME_TO_PRINT: Duration = Duration::from_secs(1);

/// Asks the user's Claude Code about any flag that is newer than Holdpoint.
pub async fn read_flags(words: &[String]) -> Result<Flags> {
    let flags = Flags::read(words, "");
    if !flags.has_unknown() {
        return Ok(flags);
    }
    let settings = Settings::open(crate::enter_home()?, Env::current());
    Ok(Flags::read(words, &settings.claude().await?.help(&settings.shell()).await?))
}

pub async fn run(
    args: Args,
    prompt: Option<String>,
    profile: Option<String>,
    mut flags: Flags,
) -> Result<ExitCode> {
    let has_caller = args.input_format == InputFormat::StreamJson;
    if has_caller && args.output_format != Format::StreamJson {
        return Err(problem!(BadFlag, "needs-stream-json"));
    }
    if args.output_format == Format::StreamJson && !args.verbose {
        return Err(problem!(NeedsVerbose, "needs-verbose"));
    }
    flags.check()?;
    flags.adopt_turn_limit(&Env::current());
    holdpoint_platform::prepare_to_spawn();
    let prompt =
        if has_caller || flags.needs_no_prompt() { String::new() } else { input::whole_prompt(prompt)? };
    let (input, bad_input) = has_caller.then(input::lines).unzip();
    let (hub, events) = super::open_hub()?;
    drop(events);
    let store = hub.store.clone();
    tokio::task::spawn_blocking(move || store.prepare_to_write());
    let print_output = PrintOutput::new(flags.clone(), has_caller, &Env::current());
    let output = Output::new(args.output_format, args.verbose, print_output);
    let Args { model, resume, trust, .. } = args;
    let mode = args.permission_mode.map(Mode::from);
    let task = Task { folder: ".".into(), prompt, mode, model, profile, resume, trust };
    let (never_bills, chooses_built_in) =
        (args.on_fallback == OnFallback::Fail, args.on_fallback == OnFallback::BuiltIn);
    let chooses_sandbox = args.on_fallback == OnFallback::Sandbox;
    let script = Script { task, flags, never_bills, chooses_built_in, chooses_sandbox, input };

    let (mut run, mut is_interrupted) = (None, false);
    let work = async {
        let Run { reports, session } = hub.print.start(script).await?;
        // Printing has a thread of its own, so that a signal is handled while nobody reads the output.
        let (_, printing) =
            run.insert((session, tokio::task::spawn_blocking(move || output.print_all(reports))));
        printing.await.unwrap_or_else(|error| Err(crate::unwritable(error)))
    };
    let outcome = tokio::select! {
        biased;
        signal = holdpoint_platform::quit_or_hang_up_signal() => {
            is_interrupted = signal == Quit::Interrupted;
            Ok(ExitCode::from(signal as u8))
        }
        Some(problem) = async { bad_input?.await.ok() } => Err(problem),
        // As with plain Claude Code, a server that a command has started goes on after a run that ends well.
        outcome = work => outcome.inspect(|_| holdpoint_platform::leave_daemons_running()),
    };
    let Some((session, printing)) = run else { return outcome };
    if is_interrupted {
        hub.print.interrupt(&session).await;
    }
    let ended = hub.print.end(session).await;
    if is_interrupted {
        let _ = tokio::time::timeout(TIME_TO_PRINT, printing).await;
    }
    hub.telemetry.flush_before_exit().await;
    outcome.and_then(|code| ended.map(|()| code))
}
