//! `holdpoint -p`: one turn, printed as plain `claude -p` prints it.

use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use clap::ValueEnum;
use holdpoint_core::agent::Printout;
use holdpoint_core::hub::Task;
use holdpoint_core::protocol::Mode;
use holdpoint_core::session::{PROMPT_LIMIT, Report, classifier_ends, fallback_warning};
use holdpoint_core::{Problem, Result, problem};
use serde_json::Value;

/// With a prompt among the arguments, an open pipe that stays silent this long is taken to be empty.
const STDIN_WAIT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// How the result is printed; stream-json needs --verbose
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    output_format: Format,
    /// With json or stream-json, print every message of the turn
    #[arg(long)]
    verbose: bool,
    /// [default: the session's, else the one of Claude Code's settings, else auto]
    #[arg(long, value_enum, value_name = "MODE")]
    permission_mode: Option<PermissionMode>,
    /// A model's alias or full name
    #[arg(long)]
    model: Option<String>,
    /// Go on with this session, whether Holdpoint or plain Claude Code made it
    #[arg(short, long, value_name = "SESSION_ID")]
    resume: Option<String>,
    /// Trust the folder, now and from now on
    #[arg(long)]
    trust: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    StreamJson,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "camelCase")]
enum PermissionMode {
    Auto,
    #[value(alias = "manual")]
    Default,
    AcceptEdits,
    Plan,
    DontAsk,
    BypassPermissions,
}

impl From<PermissionMode> for Mode {
    fn from(mode: PermissionMode) -> Self {
        match mode {
            PermissionMode::Auto => Self::Auto,
            PermissionMode::Default => Self::Default,
            PermissionMode::AcceptEdits => Self::AcceptEdits,
            PermissionMode::Plan => Self::Plan,
            PermissionMode::DontAsk => Self::DontAsk,
            PermissionMode::BypassPermissions => Self::BypassPermissions,
        }
    }
}

pub async fn run(args: Args, prompt: Option<String>, profile: Option<String>) -> Result<ExitCode> {
    if args.output_format == Format::StreamJson && !args.verbose {
        return Err(problem!(NeedsVerbose, "needs-verbose"));
    }
    let prompt = whole_prompt(prompt)?;
    let (hub, events) = super::open_hub()?;
    drop(events);
    let Args { model, resume, trust, .. } = args;
    let task = Task {
        folder: ".".into(),
        prompt,
        mode: args.permission_mode.map(Mode::from),
        model,
        profile,
        resume,
        trust,
    };
    let mut output = Output { format: args.output_format, verbose: args.verbose, ..Output::default() };
    let turn = async {
        let mut reports = hub.run_unattended(task).await?;
        while let Some(report) = reports.recv().await {
            output.take(report)?;
        }
        output.finish()
    };
    let outcome = tokio::select! {
        biased;
        code = interruption() => Ok(ExitCode::from(code)),
        outcome = turn => outcome,
    };
    hub.shutdown().await;
    outcome
}

/// The exit code that a shell reports for the signal.
async fn interruption() -> u8 {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => 143, Ok(()) = tokio::signal::ctrl_c() => 130 };
    }
    let _ = tokio::signal::ctrl_c().await;
    130
}

fn whole_prompt(argument: Option<String>) -> Result<String> {
    let piped = if io::stdin().is_terminal() { String::new() } else { read_stdin(argument.is_some())? };
    let parts: Vec<_> = argument.into_iter().chain([piped]).filter(|part| !part.is_empty()).collect();
    if parts.iter().all(|part| part.trim().is_empty()) {
        return Err(problem!(NoPrompt, "no-prompt"));
    }
    Ok(parts.join("\n"))
}

fn read_stdin(is_optional: bool) -> Result<String> {
    let (began, beginning) = mpsc::channel();
    let reading = std::thread::spawn(move || -> io::Result<Vec<u8>> {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        stdin.by_ref().take(1).read_to_end(&mut bytes)?;
        let _ = began.send(());
        // One byte past the limit is enough for the core to refuse it.
        stdin.take(PROMPT_LIMIT as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    });
    if is_optional && beginning.recv_timeout(STDIN_WAIT) == Err(mpsc::RecvTimeoutError::Timeout) {
        eprintln!(
            "Nothing came on stdin in {} s, so it is ignored. To skip the wait, add < /dev/null.",
            STDIN_WAIT.as_secs()
        );
        return Ok(String::new());
    }
    let bytes = reading
        .join()
        .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
        .map_err(|error| problem!(StdinUnreadable, "stdin-unreadable", error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[derive(Default)]
struct Output {
    format: Format,
    verbose: bool,
    printout: Printout,
    /// For `json` with `--verbose`, which prints them all at the end.
    messages: Vec<Value>,
    problem: Option<Problem>,
}

impl Output {
    fn take(&mut self, report: Report) -> Result<()> {
        match report {
            Report::Line(line) => {
                self.printout.take(line).into_iter().try_for_each(|message| self.message(message))
            }
            Report::Fallback { gateway } => self.tell("warning", &fallback_warning(gateway.as_deref())),
            Report::ClassifierEnds { date } => self.tell("notice", &classifier_ends(date.as_deref()).en),
            Report::Warning(warning) => self.tell("warning", &warning),
            Report::Stderr(words) => {
                eprintln!("{words}");
                Ok(())
            }
            Report::Problem(problem) => {
                self.problem.get_or_insert(problem);
                Ok(())
            }
        }
    }

    fn tell(&mut self, level: &str, words: &str) -> Result<()> {
        if self.format == Format::StreamJson {
            return self.message(self.printout.system_message(level, words));
        }
        eprintln!("{words}");
        Ok(())
    }

    fn message(&mut self, message: Value) -> Result<()> {
        match self.format {
            Format::StreamJson => return super::out(format_args!("{message}\n")),
            Format::Json if self.verbose => self.messages.push(Printout::unstreamed(message)),
            Format::Json | Format::Text => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<ExitCode> {
        let problem = self.problem.take();
        for message in self.printout.end(problem.as_ref().map(|problem| problem.message.en.as_str())) {
            self.message(message)?;
        }
        match (self.format, self.printout.result()) {
            (Format::Text, Some(_)) if problem.is_none() => {
                let text = self.printout.text();
                super::out(format_args!("{}\n", text.strip_suffix('\n').unwrap_or(&text)))?;
                for tool in self.printout.denied() {
                    eprintln!(
                        "Denied: a call of {tool} did not run. It was refused, or needed an approval that nobody could give."
                    );
                }
            }
            (Format::Json, Some(_)) if self.verbose => {
                super::out(format_args!("{}\n", Value::from_iter(self.messages.drain(..))))?
            }
            (Format::Json, Some(result)) => {
                super::out(format_args!("{}\n", Printout::unstreamed(result.clone())))?
            }
            _ => {}
        }
        problem.map_or(Ok(if self.printout.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }), Err)
    }
}
