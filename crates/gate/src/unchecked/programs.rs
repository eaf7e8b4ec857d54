//! The programs that only read, and the flags with which they still do.

use super::paths::Place;

/// A program's harmless flags. In `long`, names are separated by spaces and `name=` takes a value.
struct Flags {
    short: &'static str,
    /// Short flags whose value is a number.
    counted: &'static str,
    /// Short flags whose value is a pattern or a name, never a file.
    valued: &'static str,
    long: &'static str,
    /// The program takes a bare count, as in `head -5`.
    bare_count: bool,
}

const NONE: Flags = Flags { short: "", counted: "", valued: "", long: "", bare_count: false };
const LS: Flags = Flags { short: "1AFRSadhilrt", ..NONE };
const HEAD: Flags = Flags { counted: "cn", bare_count: true, ..NONE };
const GREP: Flags = Flags {
    short: "EFHILchilnoqrsvwx",
    counted: "ABCm",
    long: "count exclude= exclude-dir= ignore-case include= line-number recursive",
    ..NONE
};
const RG: Flags = Flags {
    short: "FHSchilnovw",
    counted: "ABCm",
    valued: "gt",
    long: "count files-with-matches glob= hidden ignore-case line-number no-heading type=",
    ..NONE
};
const GIT_STATUS: Flags = Flags { short: "bs", long: "branch porcelain short", ..NONE };
const GIT_DIFF: Flags =
    Flags { long: "cached name-only name-status no-color numstat shortstat staged stat", ..NONE };
const GIT_LOG: Flags = Flags {
    short: "p",
    counted: "n",
    long: "all author= decorate graph name-only name-status no-merges oneline since= stat",
    bare_count: true,
    ..NONE
};
const GIT_SHOW: Flags = Flags { long: "name-only name-status oneline stat", ..NONE };

/// Whether this is a `cd` that stays where it is, as models like to put before a command.
pub fn stays_here(words: &[String], place: &Place) -> bool {
    matches!(words, [program, path] if program == "cd" && is_readable(path, place) && place.is_cwd(path))
}

pub fn only_reads(words: &[String], place: &Place) -> bool {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let readable = |paths: &[&str]| paths.iter().all(|path| is_readable(path, place));
    let reads = |flags: &Flags, rest| flags.operands(rest).is_some_and(|paths| readable(&paths));
    let searches = |flags: &Flags, rest: &[&str]| {
        flags.operands(rest).is_some_and(|operands| operands.get(1..).is_some_and(readable))
    };
    match words.as_slice() {
        ["pwd"] | ["true"] => true,
        ["sleep", seconds] => {
            seconds.parse::<f32>().is_ok() && seconds.starts_with(|c: char| c.is_ascii_digit())
        }
        ["echo", rest @ ..] => !rest.iter().any(|word| word.contains('\\') || is_flag(word)),
        ["which", names @ ..] => !names.is_empty() && names.iter().all(|name| is_name(name)),
        ["ls", rest @ ..] => reads(&LS, rest),
        ["cat", rest @ ..] => reads(&Flags { short: "n", ..NONE }, rest),
        ["head" | "tail", rest @ ..] => reads(&HEAD, rest),
        ["wc", rest @ ..] => reads(&Flags { short: "clmw", ..NONE }, rest),
        ["stat", rest @ ..] => reads(&NONE, rest),
        ["du", rest @ ..] => reads(&Flags { short: "achks", ..NONE }, rest),
        ["sort", rest @ ..] => reads(&Flags { short: "hnru", ..NONE }, rest),
        // `uniq` would write to its second operand.
        ["uniq"] | ["uniq", "-c"] => true,
        ["grep", rest @ ..] => searches(&GREP, rest),
        ["rg", rest @ ..] => searches(&RG, rest),
        ["sed", "-n", script, paths @ ..] => prints_lines(script) && readable(paths),
        ["find", rest @ ..] => {
            let (paths, tests) = rest.split_at(rest.iter().take_while(|word| !word.starts_with('-')).count());
            readable(paths) && only_tests(tests)
        }
        ["git", rest @ ..] => !place.resembles_bare_repository() && git_only_reads(rest, place),
        _ => false,
    }
}

/// Recognises more programs that only read, in the forms that are known to pass where the server gives no results.
pub fn also_reads(words: &[&str], place: &Place) -> bool {
    let readable = |paths: &[&str]| paths.iter().all(|path| is_readable(path, place));
    let reads = |flags: &Flags, rest| flags.operands(rest).is_some_and(|paths| readable(&paths));
    match words {
        ["date" | "whoami" | "uname" | "hostname" | "id" | "nproc"]
        | ["uname", "-a" | "-m" | "-r" | "-s"]
        | ["ps", "aux"]
        | ["df", "-h"]
        | ["docker", "ps" | "images"]
        | ["node", "-v" | "--version"]
        | ["python" | "python3", "--version"]
        | ["xargs", "wc", "-l"] => true,
        ["date", format] => format.starts_with("+%"),
        ["printf", text] => !text.contains('%') && !text.starts_with('-'),
        ["xargs", "grep", rest @ ..] => GREP.operands(rest).is_some_and(|operands| operands.len() == 1),
        ["test", "-d" | "-e" | "-f", path] => is_readable(path, place),
        ["basename" | "dirname" | "file" | "nl" | "realpath" | "sha256sum", rest @ ..] => reads(&NONE, rest),
        ["diff", rest @ ..] => reads(&Flags { short: "qu", ..NONE }, rest),
        ["tree", rest @ ..] => reads(&Flags { short: "ad", counted: "L", ..NONE }, rest),
        ["jq", "-r", filter, paths @ ..] | ["jq", filter, paths @ ..] => {
            filter.starts_with('.')
                && filter.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
                && !filter.contains("env")
                && readable(paths)
        }
        ["git", rest @ ..] => !place.resembles_bare_repository() && git_also_reads(rest, place),
        _ => false,
    }
}

fn git_also_reads(words: &[&str], place: &Place) -> bool {
    let are_revisions =
        |range: &str| range.replace("...", "..").split("..").all(|name| is_readable(name, place));
    match words {
        ["remote" | "tag" | "reflog" | "describe"]
        | ["remote", "-v"]
        | ["stash" | "worktree", "list"]
        | ["branch", "-r" | "-v" | "-vv" | "--list"]
        | ["tag", "-l" | "--list"]
        | ["describe", "--tags"]
        | ["rev-parse", "HEAD" | "--show-toplevel"]
        | ["rev-parse", "--abbrev-ref" | "--short", "HEAD"] => true,
        ["config", "--get", key] => key.split('.').all(is_name),
        ["blame", path] => is_readable(path, place),
        ["merge-base", one, other] => is_name(one) && is_name(other),
        ["grep", "-n", pattern] | ["grep", pattern] => is_value(pattern),
        ["show", file] => file.strip_prefix("HEAD:").is_some_and(|path| is_readable(path, place)),
        ["diff", rest @ ..] => GIT_DIFF.operands(rest).is_some_and(|all| all.into_iter().all(are_revisions)),
        ["log", rest @ ..] if !rest.iter().any(|word| word.starts_with("-n") && word.len() > 2) => {
            GIT_LOG.operands(rest).is_some_and(|all| all.into_iter().all(are_revisions))
        }
        _ => false,
    }
}

/// Whether the command only makes, copies, edits or removes ordinary files of the folder.
pub fn only_changes_files(words: &[&str], place: &Place) -> bool {
    let changes = |short, rest| {
        let paths = Flags { short, ..NONE }.operands(rest);
        paths.is_some_and(|paths| !paths.is_empty() && paths.iter().all(|path| is_writable(path, place)))
    };
    match words {
        ["mkdir", rest @ ..] => changes("p", rest),
        ["rm", rest @ ..] => changes("fr", rest),
        ["touch" | "rmdir", rest @ ..] => changes("", rest),
        ["cp", from, to] => {
            [from, to].iter().all(|path| is_writable(path, place) && !place.is_directory(path))
        }
        _ => false,
    }
}

pub fn is_writable(word: &str, place: &Place) -> bool {
    is_readable(word, place) && place.can_write(word) && place.is_apart_from_cwd(word)
}

fn git_only_reads(words: &[&str], place: &Place) -> bool {
    let (flags, rest) = match words {
        ["branch"] | ["branch", "-a" | "--show-current"] | ["ls-files"] => return true,
        ["status", rest @ ..] => (&GIT_STATUS, rest),
        ["diff", rest @ ..] => (&GIT_DIFF, rest),
        ["log", rest @ ..] => (&GIT_LOG, rest),
        ["show", rest @ ..] => (&GIT_SHOW, rest),
        _ => return false,
    };
    let mut halves = rest.splitn(2, |word| *word == "--");
    let revisions = halves.next().and_then(|words| flags.operands(words));
    let attached_count = |word: &&str| word.strip_prefix("-n").is_some_and(is_number);
    let is_ancestor = |word: &str| word.strip_prefix("HEAD~").is_some_and(is_number);
    !rest.iter().any(attached_count)
        && revisions
            .is_some_and(|words| words.iter().all(|word| is_ancestor(word) || is_readable(word, place)))
        && halves.flatten().all(|path| is_readable(path, place))
}

impl Flags {
    /// Returns the words that are left without the flags, or `None` if a flag is not listed.
    fn operands<'a>(&self, words: &[&'a str]) -> Option<Vec<&'a str>> {
        let mut operands = Vec::new();
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            let known = if let Some(long) = word.strip_prefix("--") {
                let listed = |name: &str| self.long.split_whitespace().any(|known| known == name);
                match long.split_once('=') {
                    Some((name, value)) => listed(&format!("{name}=")) && is_value(value),
                    None => listed(long) || (listed(&format!("{long}=")) && is_value(words.next()?)),
                }
            } else if let Some(short) = word.strip_prefix('-') {
                let (letter, attached) = short.split_at_checked(1)?;
                if self.counted.contains(letter) {
                    is_number(if attached.is_empty() { words.next()? } else { attached })
                } else if self.valued.contains(letter) {
                    attached.is_empty() && is_value(words.next()?)
                } else {
                    short.chars().all(|c| self.short.contains(c)) || (self.bare_count && is_number(short))
                }
            } else {
                operands.push(word);
                true
            };
            if !known {
                return None;
            }
        }
        Some(operands)
    }
}

/// Whether `find` is given nothing but tests, and so no action.
fn only_tests(mut words: &[&str]) -> bool {
    loop {
        words = match words {
            [] => return true,
            ["-not" | "-o" | "-empty", rest @ ..] => rest,
            ["-type", "d" | "f", rest @ ..] => rest,
            ["-maxdepth" | "-mindepth", depth, rest @ ..] if is_number(depth) => rest,
            ["-name" | "-iname" | "-path", pattern, rest @ ..] if is_value(pattern) => rest,
            _ => return false,
        };
    }
}

/// Whether a `sed` script only prints lines, as `5p` and `5,20p` do.
fn prints_lines(script: &str) -> bool {
    script.strip_suffix('p').is_some_and(|lines| lines.splitn(2, ',').all(is_number))
}

pub fn is_readable(word: &str, place: &Place) -> bool {
    // These are fine in a file tool's path, but in a command only quotes keep them harmless.
    !word.starts_with('-') && !word.contains(['[', ']', '#', '&', '\'']) && place.can_read(word)
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.contains(char::is_alphabetic) && !word.contains(' ')
}

fn is_value(word: &str) -> bool {
    !word.is_empty() && !word.starts_with(['-', '/', '~']) && !word.contains("..")
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
