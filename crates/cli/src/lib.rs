//! The command line. It needs no display and links no toolkit.

mod arguments;
mod audit;
mod classifier;
mod claude;
mod doctor;
mod print;
mod serve;
mod sessions;
mod usage;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use arguments::Request;
use claude::{ClaudeCommandLine, Meaning};
use holdpoint_core::Hub;
use holdpoint_core::logs;
use holdpoint_core::print::temporary_sessions;
use holdpoint_protocol::Event;
use holdpoint_protocol::{Code, Problem, Result, problem};
use holdpoint_settings::{Env, Home};
use holdpoint_store::Store;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::UnboundedReceiver;
pub use window::{OpenRequest, become_window};

const IDLE_THREAD_LIFE: Duration = Duration::from_secs(5);

/// Does what the program's arguments ask for.
pub fn main(open_window: impl FnOnce(OpenRequest) -> Result<ExitCode>) -> ExitCode {
    let outcome = carry_out(arguments::parse(), open_window);
    outcome.unwrap_or_else(|problem| {
        report(&problem);
        ExitCode::from(if matches!(problem.code, Code::FallbackRefused | Code::ClassifierGone) {
            3
        } else {
            1
        })
    })
}

fn carry_out(
    request: Request,
    open_window: impl FnOnce(OpenRequest) -> Result<ExitCode>,
) -> Result<ExitCode> {
    match request {
        Request::Window(opening) => open_window(opening),
        // A run has one session, and handing its work from thread to thread would only delay Claude Code.
        Request::Print(words) => with_runtime_of(Builder::new_current_thread(), |runtime| {
            runtime.block_on(delete_temporary_sessions());
            let mut flags = runtime.block_on(print::read_flags(&words))?;
            let (args, prompt, profile) = arguments::take_own(&mut flags);
            runtime.block_on(print::run(args, prompt, profile, flags))
        }),
        Request::ClaudeCommandLine(words) => {
            let foreign = ClaudeCommandLine::new(words.clone())?;
            match with_runtime(|runtime| runtime.block_on(foreign.meaning()))? {
                Meaning::Mistake => carry_out(arguments::parse_own(), open_window),
                Meaning::Print => carry_out(Request::Print(words), open_window),
                meaning => with_runtime(|runtime| runtime.block_on(foreign.run(meaning))),
            }
        }
        Request::SshQuestion { folder, prompt } => {
            with_runtime(|runtime| runtime.block_on(serve::ask_for_ssh(&folder, prompt)))
        }
        Request::Command(command) => {
            let run = |runtime: &Runtime| {
                runtime.block_on(delete_temporary_sessions());
                runtime.block_on(command.run())
            };
            holdpoint_platform::with_run_loop(|| with_runtime(run))
                .map_err(|error| problem!(NoThreads, "no-threads", error))?
        }
    }
}

/// Deletes what a killed run of `-p --no-session-persistence` has left. A failure does not stop this command.
async fn delete_temporary_sessions() {
    let abandoned =
        Home::locate(&Env::current()).map(|home| temporary_sessions::abandoned(&home)).unwrap_or_default();
    if abandoned.is_empty() {
        return;
    }
    let deleted = async {
        let (hub, _events) = open_hub()?;
        for session in &abandoned {
            hub.print.delete_if_temporary(session).await?;
        }
        Ok(())
    };
    deleted.await.unwrap_or_else(|problem| report(&problem));
}

pub fn with_runtime<T>(run: impl FnOnce(&Runtime) -> Result<T>) -> Result<T> {
    let mut builder = Builder::new_multi_thread();
    // A thread for blocking work ends once that work is over, which is the time to give back what it has freed.
    builder.thread_keep_alive(IDLE_THREAD_LIFE).on_thread_stop(holdpoint_platform::trim_heap);
    with_runtime_of(builder, run)
}

fn with_runtime_of<T>(mut builder: Builder, run: impl FnOnce(&Runtime) -> Result<T>) -> Result<T> {
    holdpoint_platform::raise_open_file_limit();
    let runtime = builder.enable_all().build().map_err(|error| problem!(NoThreads, "no-threads", error))?;
    let outcome = run(&runtime);
    // Dropping the runtime would wait for a read of stdin or a keyring prompt that nobody answers.
    runtime.shutdown_background();
    outcome
}

/// Finds the home and starts the log in it. Whatever needs no home, such as `--help`, writes nothing.
pub fn enter_home() -> Result<Home> {
    let home = Home::locate(&Env::current())?;
    logs::start(&home);
    Ok(home)
}

pub fn report(problem: &Problem) {
    tracing::error!(code = %problem.code, "failed");
    let _ = writeln!(io::stderr(), "holdpoint: {problem}");
}

fn open_hub() -> Result<(Hub, UnboundedReceiver<Event>)> {
    let (hub, events) = Hub::open(enter_home()?, Env::current())?;
    hub.list.damaged_database().into_iter().for_each(report);
    Ok((hub, events))
}

/// A service that this command starts would set a damaged database aside with nobody to tell.
/// Any other failure is the service's to report.
fn report_damaged_database(home: &Home) {
    if let Ok((_, Some(problem))) = Store::open(&home.data_dir) {
        report(&problem);
    }
}

fn out(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    check_written(write!(stdout, "{text}").and_then(|()| stdout.flush()))
}

/// A reader that has seen enough, as `head` does, is no error.
fn check_written(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(error)),
        _ => Ok(()),
    }
}

fn out_json(value: &impl serde::Serialize) -> Result<()> {
    out(serde_json::to_string_pretty(value).map_err(unwritable)? + "\n")
}

fn unwritable(cause: impl Display) -> Problem {
    problem!(StdoutUnwritable, "stdout-unwritable", cause)
}
