//! What goes to stdout and stderr.

use std::process::ExitCode;

use holdpoint_agent::Printout;
use holdpoint_core::session::{Report, classifier_ends, fallback_warning};
use holdpoint_protocol::{Problem, Result};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::options::Format;
use crate::out;

pub struct Output {
    format: Format,
    verbose: bool,
    printout: Printout,
    /// For `json` with `--verbose`, which prints them all at the end.
    messages: Vec<Value>,
    problem: Option<Problem>,
    /// Claude Code has ended by itself with this code.
    exit_code: Option<i32>,
}

impl Output {
    pub fn new(format: Format, verbose: bool, printout: Printout) -> Self {
        Self { format, verbose, printout, messages: Vec::new(), problem: None, exit_code: None }
    }

    /// Prints each report as it comes. This blocks for as long as nobody reads.
    pub fn print_all(mut self, mut reports: UnboundedReceiver<Report>) -> Result<ExitCode> {
        while let Some(report) = reports.blocking_recv() {
            self.take(report)?;
        }
        self.finish()
    }

    fn take(&mut self, report: Report) -> Result<()> {
        match report {
            Report::Line(line) => {
                self.printout.take(line).into_iter().try_for_each(|message| self.message(message))
            }
            Report::Gate(news) => {
                self.printout.note(news);
                Ok(())
            }
            Report::Exited(code) => {
                self.exit_code = Some(code);
                Ok(())
            }
            Report::Fallback { gateway } => self.tell("warning", &fallback_warning(gateway.as_deref())),
            Report::ClassifierEnds { date } => self.tell("notice", &classifier_ends(date.as_deref()).en),
            Report::Warning(warning) => self.tell("warning", &warning),
            Report::Stderr(words) => {
                eprintln!("{words}");
                Ok(())
            }
            Report::Problem(problem) => {
                self.printout.explain(&self.problem.get_or_insert(problem).message.en);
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
            Format::StreamJson => return out(format_args!("{message}\n")),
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
                out(format_args!("{}\n", text.strip_suffix('\n').unwrap_or(&text)))?;
                for tool in self.printout.denied() {
                    eprintln!(
                        "Denied: a call of {tool} did not run. It was refused, or needed an approval that nobody could give."
                    );
                }
            }
            (Format::Json, Some(_)) if self.verbose => {
                out(format_args!("{}\n", Value::from_iter(self.messages.drain(..))))?
            }
            (Format::Json, Some(result)) => out(format_args!("{}\n", Printout::unstreamed(result.clone())))?,
            _ => {}
        }
        if self.format != Format::StreamJson {
            self.printout.errors().for_each(|error| eprintln!("Error: {error}"));
        }
        let has_failed = self.printout.result().is_some() && !self.printout.succeeded();
        let code = self.exit_code.map_or(u8::from(has_failed), |code| u8::try_from(code).unwrap_or(1));
        problem.map_or(Ok(ExitCode::from(code)), Err)
    }
}
