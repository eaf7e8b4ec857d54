//! What goes to stdout and stderr.

use std::process::ExitCode;

use holdpoint_agent::PrintOutput;
use holdpoint_core::session::{Report, classifier_ends, fallback_warning};
use holdpoint_protocol::{Problem, Result};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::options::Format;
use crate::out;

pub struct Output {
    format: Format,
    verbose: bool,
    print_output: PrintOutput,
    /// These are collected for `json` with `--verbose`, which prints them all at the end.
    messages: Vec<Value>,
    problem: Option<Problem>,
    /// Claude Code has ended by itself with this code.
    exit_code: Option<i32>,
}

impl Output {
    pub fn new(format: Format, verbose: bool, print_output: PrintOutput) -> Self {
        Self { format, verbose, print_output, messages: Vec::new(), problem: None, exit_code: None }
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
                self.print_output.take(line).into_iter().try_for_each(|message| self.message(message))
            }
            Report::Gate(news) => {
                self.print_output.note(news);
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
                self.print_output.explain(&self.problem.get_or_insert(problem).message.en);
                Ok(())
            }
        }
    }

    fn tell(&mut self, level: &str, words: &str) -> Result<()> {
        if self.format == Format::StreamJson {
            return self.message(self.print_output.system_message(level, words));
        }
        eprintln!("{words}");
        Ok(())
    }

    fn message(&mut self, message: Value) -> Result<()> {
        match self.format {
            Format::StreamJson => return out(format_args!("{message}\n")),
            Format::Json if self.verbose => self.messages.push(PrintOutput::unstreamed(message)),
            Format::Json | Format::Text => {}
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<ExitCode> {
        let problem = self.problem.take();
        for message in self.print_output.end(problem.as_ref().map(|problem| problem.message.en.as_str())) {
            self.message(message)?;
        }
        match (self.format, self.print_output.result()) {
            (Format::Text, Some(_)) if problem.is_none() => {
                let text = self.print_output.text();
                out(format_args!("{}\n", text.strip_suffix('\n').unwrap_or(&text)))?;
                for tool in self.print_output.denied() {
                    eprintln!(
                        "Denied: a call of {tool} did not run. It was refused, or needed an approval that nobody could give."
                    );
                }
            }
            (Format::Json, Some(_)) if self.verbose => {
                out(format_args!("{}\n", Value::from_iter(self.messages.drain(..))))?
            }
            (Format::Json, Some(result)) => {
                out(format_args!("{}\n", PrintOutput::unstreamed(result.clone())))?
            }
            _ => {}
        }
        if self.format != Format::StreamJson {
            self.print_output.errors().for_each(|error| eprintln!("Error: {error}"));
        }
        let has_failed = self.print_output.result().is_some() && !self.print_output.succeeded();
        let code = self.exit_code.map_or(u8::from(has_failed), |code| u8::try_from(code).unwrap_or(1));
        problem.map_or(Ok(ExitCode::from(code)), Err)
    }
}
