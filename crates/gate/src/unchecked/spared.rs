//! Recognises the calls that Claude Code keeps from its own classifier where the server gives no results.
//!
//! The built-in classifier is not asked about them either. They are released and never allowed, so Claude Code
//! still decides: a mistake here can cost a check or an approval, but runs nothing unchecked.

use std::path::{Path, PathBuf};

use holdpoint_protocol::ToolCall;

use super::paths::Place;
use super::shell::{self, Command, Script};
use super::{allow_rules, has_only, programs};

/// Claude Code looks at the paths of these before it looks at a rule.
const READERS: &str = "awk base64 cat cmp column comm cut diff du file grep head hexdump jq ls md5sum nl od paste \
    rg sha1sum sha256sum sort stat strings tail tr tree uniq wc";
pub(super) const WRITERS: &str = "chmod cp ln mkdir mv rm rmdir tee touch";
/// No rule is trusted for these: they run other commands, change the shell, or have a language of their own.
const OPAQUE: &str = ". alias awk bash builtin cd command declare env eval exec export find flock ionice jq nice \
    nohup popd printf pushd read sed set setsid sh source stdbuf sudo test time timeout trap unset watch xargs zsh";

/// What Claude Code lets pass at this moment.
pub struct Exemptions<'a> {
    /// The allow rules that it lists in auto mode, which leaves out the broad ones.
    pub rules: &'a [String],
    /// Whether commands and redirections that change files in the folder pass too.
    pub file_commands: bool,
    pub folder: &'a Path,
    /// The folders of `--add-dir`.
    pub added: &'a [PathBuf],
    pub cwd: &'a Path,
}

pub fn is_spared(call: &ToolCall, exemptions: &Exemptions) -> bool {
    let text = |key| call.input[key].as_str();
    match call.name.as_str() {
        "Bash" => {
            has_only(call, &["command", "description", "timeout", "run_in_background"])
                && text("command").and_then(|source| script_passes(source, exemptions)) == Some(true)
        }
        "WebFetch" => text("url").is_some_and(|url| allow_rules::cover_url(exemptions.rules, url)),
        tool => allow_rules::cover_mcp_tool(exemptions.rules, tool),
    }
}

fn script_passes(source: &str, exemptions: &Exemptions) -> Option<bool> {
    let place = Place::new(exemptions.folder, exemptions.cwd)?.with(exemptions.added);
    let script = shell::parse(source)?;
    let (first, rest) = script.commands.split_first()?;
    let commands = match first.words.as_deref() {
        Some(words) if programs::stays_here(words, &place) => rest,
        Some([program, path]) if program == "cd" && programs::is_readable(path, &place) => {
            // After a change of directory, which can fail, Claude Code distrusts git and every write.
            let entered = place.enter(path)?;
            let passes = |command: &Command| {
                let program = program_of(command);
                program != "git"
                    && !is_among(WRITERS, program)
                    && [&place, &entered]
                        .iter()
                        .all(|place| reads(command, place) || is_allowed(command, place, exemptions))
            };
            return Some(script.written.is_empty() && rest.iter().all(passes));
        }
        _ => &script.commands,
    };
    if commands.iter().any(|command| program_of(command) == "git") && writes_git_internals(&script) {
        return Some(false);
    }
    let changes_files = |command: &Command| {
        let words = literal_words(command).filter(|_| exemptions.file_commands);
        words.is_some_and(|words| programs::only_changes_files(&words, &place))
    };
    let passes =
        |command| reads(command, &place) || changes_files(command) || is_allowed(command, &place, exemptions);
    let may_write = |file: &String| exemptions.file_commands && programs::is_writable(file, &place);
    Some(script.written.iter().all(may_write) && commands.iter().all(passes))
}

/// With these names a script could make a bare repository of its own, whose hooks git would then run.
fn writes_git_internals(script: &Script) -> bool {
    let writers = script.commands.iter().filter(|command| is_among(WRITERS, program_of(command)));
    let paths = writers.flat_map(|command| command.words.iter().flatten()).chain(&script.written);
    paths
        .flat_map(|path| path.split('/'))
        .any(|name| is_among("head hooks objects refs", &name.to_lowercase()))
}

fn reads(command: &Command, place: &Place) -> bool {
    let Some(mut words) = command.words.clone() else { return false };
    for &index in &command.patterns {
        if !is_among("cat grep head ls tail wc", &words[0]) || !place.can_read_matches(&words[index]) {
            return false;
        }
        words[index] = words[index].replace('*', "x");
    }
    programs::only_reads(&words, place)
        || programs::also_reads(&Vec::from_iter(words.iter().map(String::as_str)), place)
}

fn is_allowed(command: &Command, place: &Place, exemptions: &Exemptions) -> bool {
    let program = program_of(command);
    let operands_are = |fits: fn(&str, &Place) -> bool, takes_flags: bool| {
        let is_flag =
            |word: &str| word.strip_prefix('-').is_some_and(|flag| flag.chars().all(char::is_alphanumeric));
        literal_words(command).is_some_and(|words| {
            words[1..].iter().all(|word| (takes_flags && is_flag(word)) || fits(word, place))
        })
    };
    let is_trusted = match program {
        "git" => !place.resembles_bare_repository() && !leaves_the_repository(&command.text),
        _ if is_among(OPAQUE, program) => false,
        _ if is_among(READERS, program) => operands_are(programs::is_readable, true),
        _ if is_among(WRITERS, program) => {
            operands_are(programs::is_writable, !is_among("cp ln mv", program))
        }
        _ => true,
    };
    is_trusted && allow_rules::cover_command(exemptions.rules, without_timer(&command.text))
}

/// Whether git is pointed at other files or another configuration than the repository's own.
fn leaves_the_repository(text: &str) -> bool {
    text.contains("git -") || ["--no-index", "--output", " /", "../"].iter().any(|part| text.contains(part))
}

fn without_timer(text: &str) -> &str {
    let timed = text.strip_prefix("timeout ").and_then(|rest| rest.split_once(' '));
    match timed {
        Some((seconds, rest)) if seconds.parse::<u32>().is_ok() => rest,
        _ => text.strip_prefix("time ").unwrap_or(text),
    }
}

/// Returns the program's name without its directory.
fn program_of(command: &Command) -> &str {
    let path = without_timer(&command.text).split(' ').next().unwrap_or_default();
    path.rsplit('/').next().unwrap_or_default()
}

fn literal_words(command: &Command) -> Option<Vec<&str>> {
    let words = command.words.as_ref().filter(|_| command.patterns.is_empty())?;
    Some(words.iter().map(String::as_str).collect())
}

pub(super) fn is_among(names: &str, program: &str) -> bool {
    names.split_whitespace().any(|name| name == program)
}
