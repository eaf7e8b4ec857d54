//! Parses the command line.

use std::env;
use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use holdpoint_agent::Flags;
use holdpoint_protocol::Result;
use holdpoint_service::remote::{ASKER, Ssh};

use crate::window::OpenRequest;
use crate::{audit, classifier, doctor, out, print, serve, sessions, usage};

pub const PROFILE_VARIABLE: &str = "HOLDPOINT_PROFILE";
/// They stand for options of `-p`, for a caller that cannot add any.
const VARIABLES: [(&str, &str); 3] =
    [("on_fallback", "HOLDPOINT_ON_FALLBACK"), ("profile", PROFILE_VARIABLE), ("trust", "HOLDPOINT_TRUST")];

/// A session manager for Claude Code that makes billed auto mode checks visible and chosen.
#[derive(Parser)]
#[command(
    name = "holdpoint",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    override_usage = "holdpoint [FOLDER] [--profile NAME]\n       \
                      holdpoint --remote HOST [FOLDER]\n       \
                      holdpoint -p [OPTIONS] [PROMPT]\n       \
                      holdpoint COMMAND",
    after_help = "-p also takes the other flags of `claude -p`, and any other command or flag goes to Claude Code.\n\
                  HOLDPOINT_ON_FALLBACK, HOLDPOINT_PROFILE and \
                  HOLDPOINT_TRUST stand for its options of those names.\n\
                  HOLDPOINT_HOME names a folder to hold the config and the data instead of the platform's own."
)]
struct Cli {
    /// The folder to open a new session in; with -p, the prompt
    #[arg(value_name = "FOLDER_OR_PROMPT", value_hint = ValueHint::DirPath)]
    subject: Option<OsString>,
    /// Work in the current folder with no window, as `claude -p` does
    #[arg(short, long)]
    print: bool,
    /// The gateway profile for the new session, if not the folder's own; "" for none
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Open a window on that host's sessions, through your own ssh
    #[arg(long, value_name = "HOST", value_parser = host, value_hint = ValueHint::Hostname, conflicts_with = "print")]
    remote: Option<String>,
    /// Open the window on this session
    #[arg(long, value_name = "ID", conflicts_with_all = ["print", "subject"])]
    show: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for -p")]
    print_args: print::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// List and search sessions, or drive one with no window
    Sessions(sessions::Args),
    /// Reach or end the service that the sessions work in
    Serve(serve::Args),
    /// Find out whether the server's checks get through a gateway
    Doctor(doctor::Args),
    /// Show what sessions and their checks have cost
    Usage(usage::Args),
    /// Print one JSON line for each action: who decided on it, and whether that was billed
    Audit(audit::Args),
    /// Measure the built-in fallback classifier
    Classifier(classifier::Args),
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

pub enum Request {
    Window(OpenRequest),
    Print(Vec<String>),
    /// It may be a command line for Claude Code.
    ClaudeCommandLine(Vec<String>),
    Command(Command),
    SshQuestion {
        folder: PathBuf,
        prompt: String,
    },
}

/// Ends the program on `--help`, `--version` and a mistake in the arguments.
pub fn parse() -> Request {
    let words = Vec::from_iter(env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    if let (Some(folder), [prompt]) = (env::var_os(ASKER), &words[..]) {
        return Request::SshQuestion { folder: folder.into(), prompt: prompt.clone() };
    }
    if words.first().is_some_and(|word| Command::has_subcommand(word)) {
        return parse_own();
    }
    let mut flags = Flags::read(&words, "");
    // The Agent SDK gives no `-p`.
    if flags.has("--print") || flags.has("--input-format") {
        return Request::Print(words);
    }
    // Claude Code has these too, with another meaning or under `-p` alone.
    let is_own = |word: &String| ["--remote", "--show"].contains(&word.split('=').next().unwrap_or_default());
    let is_for_window = words.iter().any(is_own);
    let has_profile = !flags.take(&["--profile"]).is_empty();
    if has_profile && !is_for_window && flags.prompt.len() > 1 {
        let advice = format!(
            "--profile goes before one FOLDER or with -p, and after a command of Holdpoint's. \
             For a command of Claude Code's, set {PROFILE_VARIABLE}"
        );
        grammar().error(ErrorKind::ArgumentConflict, advice).exit();
    }
    let has_own = is_for_window || has_profile || !flags.take(&["--trust", "--on-fallback"]).is_empty();
    let asks_about_holdpoint = flags.prompt.is_empty()
        && words.iter().any(|word| ["-h", "--help", "-V", "--version"].contains(&word.as_str()));
    let names_folder = match &flags.prompt[..] {
        [] => flags.is_empty(),
        [folder] => flags.is_empty() && (Path::new(folder).exists() || folder.contains(['/', '\\'])),
        _ => false,
    };
    if has_own || asks_about_holdpoint || names_folder {
        parse_own()
    } else {
        Request::ClaudeCommandLine(words)
    }
}

/// Reads the arguments as the window's or a command's.
pub fn parse_own() -> Request {
    let cli = Cli::from_arg_matches(&grammar().get_matches()).unwrap_or_else(|error| error.exit());
    if let Some(command) = cli.command {
        return Request::Command(command);
    }
    if cli.subject.is_none() && cli.profile.is_some() {
        grammar().error(ErrorKind::MissingRequiredArgument, "--profile needs a FOLDER or -p").exit();
    }
    // Absolute, because a window that is already open has another current folder.
    let place =
        |folder| if cli.remote.is_some() { Ok(PathBuf::from(folder)) } else { std::path::absolute(folder) };
    let folder = cli.subject.map(place).transpose().unwrap_or_else(|error| {
        grammar().error(ErrorKind::InvalidValue, format!("FOLDER is not a usable path: {error}")).exit()
    });
    Request::Window(OpenRequest { folder, profile: cli.profile, host: cli.remote, session: cli.show })
}

fn host(name: &str) -> Result<String> {
    Ssh::check_host(name).map(|()| name.to_owned())
}

/// Takes out the flags of `-p` that Holdpoint reads itself, the prompt and the profile.
pub fn take_own(flags: &mut Flags) -> (print::Args, Option<String>, Option<String>) {
    let mut grammar = Cli::command().args_override_self(true);
    grammar = grammar.mut_arg("trust", |option| option.value_parser(BoolishValueParser::new()));
    // A CI system sets a variable that has no value to an empty one.
    for (id, name) in
        VARIABLES.into_iter().filter(|(_, name)| env::var_os(name).is_some_and(|value| !value.is_empty()))
    {
        grammar = grammar.mut_arg(id, |option| option.env(name));
    }
    let names = grammar.get_arguments().filter_map(|option| option.get_long()).chain(["help", "version"]);
    let names = Vec::from_iter(names.map(|name| format!("--{name}")));
    let own = flags.take(&Vec::from_iter(names.iter().map(String::as_str)));
    let words = ["holdpoint".to_owned()].into_iter().chain(own.words()).chain(["--".to_owned()]);
    let matches = grammar.get_matches_from(words.chain(flags.prompt.drain(..)));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    (cli.print_args, cli.subject.map(|prompt| prompt.to_string_lossy().into_owned()), cli.profile)
}

/// Makes the options of `-p` an error without it, so that the window never ignores one.
fn grammar() -> clap::Command {
    let of_print = print::Args::augment_args(clap::Command::new("print"));
    Cli::command().mut_args(|option| {
        let needs_print = of_print.get_arguments().any(|other| other.get_id() == option.get_id());
        if needs_print { option.requires("print") } else { option }
    })
}

/// Reads the value of `--days`.
pub fn days(typed: &str) -> Result<NonZeroU16, String> {
    typed.parse().map_err(|_| format!("give a whole number of days from 1 to {}", NonZeroU16::MAX))
}

impl Command {
    pub async fn run(self) -> Result<ExitCode> {
        match self {
            Self::Sessions(args) => sessions::run(args).await,
            Self::Serve(args) => serve::run(args).await,
            Self::Doctor(args) => doctor::run(args).await,
            Self::Usage(args) => usage::run(args).await,
            Self::Audit(args) => audit::run(args),
            Self::Classifier(args) => classifier::run(args).await,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut grammar(), "holdpoint", &mut script);
                out(String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
            }
        }
    }
}
