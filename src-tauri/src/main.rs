//! The `holdpoint` program: a window and a command line over one core.

mod cli;
mod window;

use std::io::Write;
use std::process::ExitCode;

use holdpoint_core::settings::{Env, Home};
use holdpoint_core::{Problem, Result, logs, problem};

use cli::Request;

fn main() -> ExitCode {
    run(cli::parse()).unwrap_or_else(|problem| {
        report(&problem);
        ExitCode::FAILURE
    })
}

fn run(request: Request) -> Result<ExitCode> {
    let runtime = tokio::runtime::Runtime::new().map_err(|error| {
        problem!(
            "no_threads",
            "Holdpoint could not start its threads ({error}). Close other programs and try again.",
            "Holdpoint konnte seine Threads nicht starten ({error}). Schließe andere Programme und versuche es erneut."
        )
    })?;
    let outcome = match request {
        Request::Window(opening) => window::run(runtime.handle(), opening),
        Request::Print { args, prompt, profile } => runtime.block_on(cli::print::run(*args, prompt, profile)),
        Request::Command(command) => runtime.block_on(command.run()),
    };
    // Dropping the runtime would wait for a read of stdin or a keyring prompt that nobody answers.
    runtime.shutdown_background();
    outcome
}

/// Finds the home and starts the log in it. Whatever needs no home, such as `--help`, writes nothing.
fn enter_home() -> Result<Home> {
    let home = Home::locate(&Env::current())?;
    logs::start(&home);
    Ok(home)
}

fn report(problem: &Problem) {
    tracing::error!(code = problem.code, "failed");
    let _ = writeln!(std::io::stderr(), "holdpoint: {problem}");
}
