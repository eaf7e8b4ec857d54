//! What the targets in `fuzz/` run. The tests replay their seeds, among them every input that once failed.
#![allow(clippy::unwrap_used, reason = "a panic is how a fuzz target reports")]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_agent::transcript::Position;
use holdpoint_agent::{Line, PrintOutput, Reader, transcript};
use holdpoint_gate::unchecked::is_unchecked;
use holdpoint_protocol::ToolCall;
use holdpoint_settings::{Checkout, Env, Home, Settings};
use serde_json::json;

/// Passes lines of Claude Code's output through everything that reads them.
pub fn output(bytes: &[u8]) {
    let (mut reader, mut print_output) = (Reader::default(), PrintOutput::default());
    for line in bytes.split(|&byte| byte == b'\n') {
        let Line::Message(message) = Line::parse(line) else { continue };
        reader.read(&message);
        agent::usage::signal(&message);
        let response = &message["response"]["response"];
        agent::greeting(response);
        agent::query::mcp_servers(response);
        agent::query::suggested_files(response);
        _ = agent::query::rewound_files(response);
        agent::permissions::read(response);
        reader.context.follow(&message, None, Default::default());
        print_output.take(message);
    }
    print_output.end(None);
    print_output.text();
}

/// Reads a transcript, which must be read to its end, and only once.
pub fn transcript(bytes: &[u8]) {
    let projects = tempfile::tempdir().unwrap();
    fs::create_dir(projects.path().join("shop")).unwrap();
    fs::write(projects.path().join("shop/talk.jsonl"), bytes).unwrap();
    let file = transcript::files_of(projects.path(), "talk").remove(0);
    let mut batch = file.read(&Position::default()).unwrap();
    while !batch.is_last {
        let next = file.read(&batch.end).unwrap();
        assert!(next.is_last || next.end != batch.end);
        batch = next;
    }
    assert_eq!(file.read(&batch.end).unwrap().lines, []);
}

/// Judges a shell command, which is never run. One that counts as unchecked must hold nothing that a shell would act
/// on.
pub fn command(bytes: &[u8]) {
    let command = String::from_utf8_lossy(bytes);
    let call = ToolCall { id: "call".into(), name: "Bash".into(), input: json!({ "command": command }) };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    if !is_unchecked(&call, folder, folder) {
        return;
    }
    let mut bare = unquoted(&command);
    for harmless in ["2>&1", ">/dev/null", "> /dev/null", "&&"] {
        bare = bare.replace(harmless, " ");
    }
    assert!(!bare.contains(|character| "$`<>&(){}*?[\\\n".contains(character)), "{command}");
}

/// Reads a managed config. Either it is refused with its name, or what it says wins over the user's.
pub fn managed(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("managed.json");
    fs::write(&path, bytes).unwrap();
    let own =
        json!({"acknowledgements": {"llm.example.com:443": "2026-01-01T00:00:00Z"}, "env": {"A": "user"}});
    fs::write(folder.path().join("config.json"), own.to_string()).unwrap();
    let shell = Env::from_iter([("HOLDPOINT_MANAGED_CONFIG", path.to_string_lossy())]);
    let settings = Settings::open(Home::at(folder.path()), shell);
    let (admin, sum) = match settings.managed() {
        Ok(admin) => (admin, settings.config().unwrap()),
        Err(problem) => {
            return assert!(settings.config().is_err() && problem.to_string().contains("managed.json"));
        }
    };
    assert!(sum.managed.is_some());
    assert!(admin.env.iter().all(|(name, value)| sum.env.get(name) == Some(value)));
    let plain = serde_json::from_slice::<serde_json::Value>(bytes).unwrap_or_default();
    assert!(plain["billedChecks"] != "never" || sum.forbids_billing());
    assert_eq!(sum.forbids_billing(), sum.acknowledgements.is_empty());
}

/// Reads a set-up file, as Holdpoint's and as Conductor's. Either it is refused with its name, or each command shows
/// whole.
pub fn setup_file(bytes: &[u8]) {
    for name in [".holdpoint.json", "conductor.json"] {
        let (_folder, checkout) = checkout_with(name, bytes);
        match checkout.scripts() {
            Ok(scripts) => {
                let scripts = scripts.unwrap();
                let mut all = scripts.setup.into_iter().chain(scripts.teardown);
                assert!(all.all(|script| script.declared.text == script.line));
            }
            Err(problem) => assert!(problem.to_string().contains(name) && checkout.commands().is_empty()),
        }
    }
}

/// Reads a `launch.json`. Either it is refused with its name, or each server has a name of its own and a web address or
/// none.
pub fn launch_file(bytes: &[u8]) {
    let (_folder, checkout) = checkout_with(".claude/launch.json", bytes);
    let servers = match checkout.servers() {
        Ok(servers) => servers,
        Err(problem) => return assert!(problem.to_string().contains("launch.json")),
    };
    assert_eq!(BTreeSet::from_iter(servers.iter().map(|server| &server.name)).len(), servers.len());
    assert!(servers.iter().flat_map(|server| &server.url).all(|url| url.scheme().starts_with("http")));
    assert!(servers.iter().all(|server| server.command.is_some() || server.url.is_some()));
}

fn checkout_with(name: &str, bytes: &[u8]) -> (tempfile::TempDir, Checkout) {
    let folder = tempfile::tempdir().unwrap();
    for inside in [".git", ".claude"] {
        fs::create_dir(folder.path().join(inside)).unwrap();
    }
    fs::write(folder.path().join(name), bytes).unwrap();
    let checkout = Checkout::around(folder.path());
    (folder, checkout)
}

fn unquoted(command: &str) -> String {
    let mut open = None;
    let is_outside = |&character: &char| {
        let was_outside = open.is_none();
        match open {
            None if "'\"".contains(character) => open = Some(character),
            Some(quote) if quote == character => open = None,
            _ => {}
        }
        was_outside
    };
    command.chars().filter(is_outside).collect()
}

#[test]
fn every_seed_passes() {
    let targets = [
        ("output", output as fn(&[u8])),
        ("transcript", transcript),
        ("command", command),
        ("managed", managed),
        ("setup-file", setup_file),
        ("launch-file", launch_file),
    ];
    for (name, target) in targets {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(name);
        let seeds = fs::read_dir(folder).unwrap().map(|seed| fs::read(seed.unwrap().path()).unwrap());
        assert!(seeds.inspect(|seed| target(seed)).count() > 0);
    }
}
