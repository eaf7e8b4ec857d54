use std::path::Path;

use serde_json::json;

use super::Flags;

fn read(line: &str, help: &str) -> Flags {
    Flags::read(&shlex::split(line).unwrap(), help)
}

fn parts(flags: &Flags) -> (String, String) {
    (Vec::from_iter(flags.words()).join(" "), flags.prompt.join("|"))
}

#[test]
fn values_are_told_from_the_prompt_as_claude_code_tells_them() {
    for (line, words, prompt) in [
        ("-p hi --max-turns 3", "--print --max-turns=3", "hi"),
        ("--system-prompt --odd -pc hi", "--system-prompt=--odd --print --continue", "hi"),
        ("--allowedTools a b -p hi", "--allowed-tools=a --allowed-tools=b --print", "hi"),
        ("--add-dir=a hi", "--add-dir=a", "hi"),
        ("--tools '' -- --hi", "--tools=", "--hi"),
        ("-w -d api hi", "--worktree --debug=api", "hi"),
        ("-prabc -", "--print --resume=abc", "-"),
    ] {
        assert_eq!(parts(&read(line, "")), (words.to_owned(), prompt.to_owned()), "{line}");
    }
}

#[test]
fn a_later_versions_flags_are_read_by_its_help() {
    let help = "Options:\n  -z, --zone <name>   Where\n      --quick is no flag\n  --quick  Go <fast>\n  --tags <tags...>\n";
    let line = "--zone eu --tags a b --quick hi -z us --hidden x";
    assert!(read(line, "").has_unknown());
    let words = "--zone=eu --tags=a --tags=b --quick -zus --hidden=x";
    assert_eq!(parts(&read(line, help)), (words.to_owned(), "hi".to_owned()));
}

#[test]
fn a_second_process_gets_what_is_left_of_the_budget() {
    let flags = read("-w tree --max-turns 5 --max-budget-usd 2 --init --effort low", "");
    assert_eq!(parts(&flags.after(0.5)).0, "--max-turns=5 --effort=low --max-budget-usd=1.5");
}

#[test]
fn flags_that_escape_the_gate_are_refused_by_name() {
    for (line, name) in [("--bare", "--bare"), ("--background", "--bg"), ("--sdk-url=x", "--sdk-url")] {
        assert!(read(line, "").check().unwrap_err().message.en.contains(name));
    }
    assert!(read("--append-system-prompt --bare", "").check().is_ok());
}

#[test]
fn settings_keep_their_meaning_in_holdpoints_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = "\u{feff}{\"permissions\": {\"deny\": [\"Read(/keys/**)\", \"Bash(rm *)\"]},
        \"sandbox\": {\"filesystem\": {\"denyRead\": [\"./keys\", \"/etc\", \"~/.ssh\"]}}}\r\n";
    std::fs::write(folder.path().join("ci.json"), file).unwrap();
    let mut flags = read("--settings ci.json --setting-sources user,local", "");
    let run_flags = flags.take_settings(folder.path(), None).unwrap();
    let deny = [format!("Read(/{}/keys/**)", folder.path().display()), "Bash(rm *)".to_owned()];
    assert_eq!(run_flags.settings["permissions"], json!({"deny": deny}));
    assert_eq!(
        run_flags.settings["sandbox"]["filesystem"]["denyRead"],
        json!([folder.path().join("keys"), "/etc", "~/.ssh"])
    );
    assert_eq!(run_flags.sources.unwrap(), ["user", "local"]);
    assert_eq!(parts(&flags).0, "--setting-sources=user,local");

    for line in ["--settings '{oops'", "--settings missing.json"] {
        assert_eq!(read(line, "").take_settings(Path::new("/"), None).err().unwrap().code, "bad_flag");
    }
}
