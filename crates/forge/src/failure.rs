//! Names the cause of a failed command. Nearly every cause exits with 1, so only the words tell them apart.

use holdpoint_protocol::pull_request::{ForgeProgram, ForgeRepository};
use holdpoint_protocol::{Problem, problem};

use crate::output::Output;

/// The exit code of `gh` when it has no sign-in at all.
const GH_SIGNED_OUT: i32 = 4;
const MOST_CHARS: usize = 600;

const RATE_LIMITED: [&str; 3] = ["rate limit", "http 429", "too many requests"];
const SIGNED_OUT: [&str; 4] = ["http 401", "401 unauthorized", "bad credentials", "auth login"];
const UNREACHABLE: [&str; 9] = [
    "error connecting to",
    "dial tcp",
    "dial unix",
    "connection reset",
    "i/o timeout",
    "handshake timeout",
    "http 502",
    "http 503",
    "http 504",
];

pub fn signed_out(program: ForgeProgram, host: &str) -> Problem {
    problem!(ForgeSignedOut, "forge-signed-out", program, host)
}

pub fn explain(ForgeRepository { program, host, .. }: &ForgeRepository, output: &Output) -> Problem {
    // `glab api` prints a reason that is a list only with the reply.
    let reply = crate::json::parse(&output.stdout).filter(|reply| reply["message"].is_array());
    let reason = reply.map(|reply| reply["message"].to_string()).unwrap_or_default();
    // The hints of `gh` name flags that the user cannot pass here.
    let lines = output.stderr.lines().filter(|line| !line.contains("add the `--"));
    let words = Vec::from_iter(lines.chain([reason.as_str()]).flat_map(str::split_whitespace)).join(" ");
    let lowercase = words.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lowercase.contains(phrase));
    let words: String = words.trim_start_matches("X ").chars().take(MOST_CHARS).collect();
    if says(&RATE_LIMITED) {
        problem!(ForgeRateLimit, "forge-rate-limit", host)
    } else if says(&SIGNED_OUT) || output.code == Some(GH_SIGNED_OUT) {
        signed_out(*program, host)
    } else if says(&UNREACHABLE) {
        problem!(ForgeUnreachable, "forge-unreachable", host)
    } else {
        problem!(ForgeRefused, "forge-refused", host, words)
    }
}

pub fn unreadable(repository: &ForgeRepository) -> Problem {
    problem!(ForgeRefused, "forge-unreadable", program = repository.program)
}
