//! Odd and damaged transcripts. Real ones are in the tests of the command line.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use holdpoint_agent::transcript::files_under;
use holdpoint_protocol::Mode;
use proptest::prelude::*;
use serde_json::Value;

use super::*;

impl Scratch {
    fn transcript(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(format!("projects/-shop/{name}.jsonl"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn append(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let mut file = File::options().append(true).create(true).open(self.transcript(name)).unwrap();
        file.write_all(bytes.as_ref()).unwrap();
    }

    /// The codes of the problems, and whether anything changed.
    fn import(&self) -> (Vec<String>, bool) {
        let projects = self.folder.path().join("projects");
        let files = self.store.changed_transcripts(files_under(&projects, &projects)).unwrap();
        let all: Vec<_> = files.iter().map(|file| self.store.import(file).unwrap()).collect();
        let codes = all.iter().filter_map(|imported| Some(imported.problem.as_ref()?.code.to_string()));
        (codes.collect(), all.iter().any(|imported| imported.changed))
    }

    fn texts(&self, session: &str) -> Vec<String> {
        let text = |entry: Entry| match entry.body {
            Body::User(message) => format!("> {}", message.text),
            Body::Assistant { text } => text,
            Body::Tool(card) => format!("{:?}", card.state),
            other => json!(other)["kind"].as_str().unwrap().to_owned(),
        };
        self.store
            .entries(session, None, Anchor::Latest, 1000)
            .unwrap()
            .entries
            .into_iter()
            .map(text)
            .collect()
    }
}

fn line(kind: &str, content: impl Into<Value>, more: Value) -> String {
    let content = content.into();
    let id = format!("id of {}", content.as_str().map_or_else(|| content.to_string(), str::to_owned));
    let mut line = json!({ "type": kind, "uuid": id, "cwd": "/my shöp", "message": { "content": content } });
    line.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    format!("{line}\n")
}

fn turn(prompt: &str) -> String {
    line("user", prompt, json!({})) + &line("assistant", format!("re {prompt}"), json!({}))
}

#[test]
fn a_growing_file_is_read_once_however_it_is_cut() {
    let scratch = Scratch::new();
    let whole = turn("größe") + &turn("two");
    for part in whole.as_bytes().chunks(7) {
        scratch.append("a", part);
        assert_eq!(scratch.import().0, [""; 0]);
    }
    assert_eq!(scratch.texts("a"), ["> größe", "re größe", "> two", "re two"]);
    assert_eq!(scratch.import(), (vec![], false));
}

#[test]
fn what_was_read_is_not_read_again() {
    let scratch = Scratch::new();
    let padding = format!("{}\n", json!({ "type": "later-kind", "text": "x".repeat(5000) }));
    scratch.append("a", turn("one") + &padding);
    scratch.import();
    fs::write(scratch.transcript("a"), turn("eno") + &padding + &turn("two")).unwrap();
    scratch.import();
    assert_eq!(scratch.texts("a"), ["> one", "re one", "> two", "re two"]);
}

#[test]
fn a_rewritten_file_adds_only_what_is_new_even_with_an_earlier_time() {
    let scratch = Scratch::new();
    scratch.append("a", turn("one") + &turn("two"));
    scratch.import();
    fs::write(scratch.transcript("a"), turn("two") + &turn("new")).unwrap();
    File::open(scratch.transcript("a")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    scratch.import();
    assert_eq!(scratch.texts("a"), ["> one", "re one", "> two", "re two", "> new", "re new"]);
}

#[test]
fn damage_hides_neither_other_lines_nor_other_files() {
    let scratch = Scratch::new();
    let deep = format!("{{\"message\":{}{}}}\n", "[".repeat(9000), "]".repeat(9000));
    scratch.append("a", turn("one") + "{\"type\":\"us\n\0\0\0\n[]\n" + &deep + &turn("two"));
    scratch.append("binary", b"\xff\xfe\0garbage\n\x01");
    scratch.append("carriage-returns", turn("one").replace('\n', "\r"));
    scratch.append("empty", "");
    scratch.append("--help", turn("not an id"));
    fs::create_dir(scratch.transcript("folder")).unwrap();
    File::create(scratch.transcript("huge")).unwrap().set_len(5 << 30).unwrap();

    let (mut problems, _) = scratch.import();
    problems.sort();
    assert_eq!(problems, ["transcript_damaged", "transcript_damaged", "transcript_too_large"]);
    assert_eq!(scratch.texts("a"), ["> one", "re one", "note", "> two", "re two"]);
    assert_eq!(scratch.store.sessions().unwrap().len(), 2);
}

#[test]
fn a_line_past_the_limit_is_left_out_with_a_note() {
    let scratch = Scratch::new();
    scratch.append("a", turn("one"));
    File::options().write(true).open(scratch.transcript("a")).unwrap().set_len(65 << 20).unwrap();
    scratch.append("a", format!("\n{}", turn("two")));
    scratch.import();
    assert_eq!(scratch.texts("a"), ["> one", "re one", "note", "> two", "re two"]);
}

#[test]
fn a_file_as_an_editor_or_javascript_writes_it_reads_like_a_clean_one() {
    let scratch = Scratch::new();
    let odd = turn("CUT") + "\n" + turn("two").trim_end();
    scratch.append(
        "a",
        format!("\u{feff}{}", odd.replace('\n', "\r\n").replace("CUT", r"\ud83e\udd80\\ud83e \ud83e")),
    );
    assert_eq!(scratch.import(), (vec![], true));
    assert_eq!(scratch.texts("a"), ["> 🦀\\ud83e \u{fffd}", "re 🦀\\ud83e \u{fffd}", "> two", "re two"]);
}

#[test]
fn only_a_persons_words_become_the_users() {
    let scratch = Scratch::new();
    let queued = |prompt, kind| {
        let attachment = json!({ "type": "queued_command", "prompt": prompt, "origin": { "kind": kind } });
        line("attachment", prompt, json!({ "attachment": attachment }))
    };
    let lines = [
        line("user", "<command-name>/model</command-name>", json!({})),
        line("user", "<local-command-stdout>Set</local-command-stdout>", json!({})),
        line("user", "mine", json!({ "permissionMode": "bypassPermissions" })),
        line("user", "expanded", json!({ "isMeta": true })),
        line("user", "summary", json!({ "isCompactSummary": true })),
        line("user", "to a subagent", json!({ "isSidechain": true })),
        line("user", "finished", json!({ "origin": { "kind": "task-notification" } })),
        queued("a report", "peer"),
        queued("typed meanwhile", "human"),
        line("user", "<bash-input>ls</bash-input>", json!({})),
        line("user", "<bash-stdout>a file</bash-stdout><bash-stderr></bash-stderr>", json!({})),
        line("assistant", json!([{ "type": "tool_use", "id": "t", "name": "Bash", "input": {} }]), json!({})),
        line("user", "[Request interrupted by user]", json!({})),
    ];
    scratch.append("a", lines.concat());
    scratch.import();
    assert_eq!(scratch.texts("a"), ["> mine", "> typed meanwhile", "> !ls", "note", "Interrupted"]);
    let session = scratch.store.session("a").unwrap();
    assert_eq!((&*session.title, session.mode, session.folder), ("mine", Mode::Default, "/my shöp".into()));
}

#[test]
fn a_call_without_a_result_may_still_run_only_if_it_is_recent() {
    let scratch = Scratch::new();
    let call = json!([{ "type": "tool_use", "id": "t", "name": "Bash", "input": {} }]);
    scratch.append("recent", line("assistant", call.clone(), json!({})));
    scratch.append("old", line("assistant", call, json!({ "timestamp": "2020-01-01T00:00:00Z" })));
    scratch.import();
    assert_eq!(scratch.texts("recent"), ["Running"]);
    assert_eq!(scratch.store.unsettled_sessions().unwrap(), ["old"]);
}

#[test]
fn the_latest_name_wins() {
    let scratch = Scratch::new();
    let title_after = |kind: &str, title: &str| {
        scratch.append("a", line(kind, title, json!({ "customTitle": title, "aiTitle": title })));
        scratch.import();
        scratch.store.session("a").unwrap().title
    };
    assert_eq!(title_after("user", "prompt"), "prompt");
    assert_eq!(title_after("ai-title", "summary"), "summary");
    assert_eq!(title_after("custom-title", "named there"), "named there");
    scratch.store.update_session("a", |session| session.title = "named here".into()).unwrap();
    assert_eq!(title_after("custom-title", "named there"), "named here");
    assert_eq!(title_after("ai-title", "another summary"), "named here");
    assert_eq!(title_after("custom-title", "named again"), "named again");
}

#[test]
fn own_turns_are_not_imported_and_a_crash_after_clear_loses_no_conversation() {
    let scratch = Scratch::new();
    let clear = "<command-name>/clear</command-name>";
    scratch.add(None, user("here"));
    scratch.append(&scratch.id, turn("here") + &turn("there"));
    scratch.import();
    scratch.add(None, Body::User(Message { text: "/clear".into(), ..message(clear) }));
    scratch.append("next", line("user", clear, json!({})) + &turn("afterwards"));
    scratch.import();

    assert_eq!(
        scratch.texts(&scratch.id),
        ["> here", "> there", "re there", "> /clear", "> afterwards", "re afterwards"]
    );
    let sessions = scratch.store.sessions().unwrap();
    assert_eq!(
        sessions.iter().map(|session| session.conversation.as_deref()).collect::<Vec<_>>(),
        [Some("next")]
    );
}

#[test]
fn a_deleted_session_stays_deleted() {
    let scratch = Scratch::new();
    scratch.append("a", turn("one"));
    scratch.import();
    scratch.store.delete_session("a", Vec::new()).unwrap();
    scratch.append("a", turn("two"));
    assert_eq!(scratch.import(), (vec![], false));
    assert_eq!(found(&scratch.store, "one"), [""; 0]);
    assert_eq!(scratch.store.sessions().unwrap().len(), 1);
}

#[test]
fn several_processes_import_each_line_once() {
    let scratch = Scratch::new();
    scratch.append("a", (0..400).map(|n| turn(&n.to_string())).collect::<String>());
    let projects = scratch.folder.path().join("projects");
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let (store, _) = Store::open(scratch.folder.path()).unwrap();
                store.import(&files_under(&projects, &projects)[0]).unwrap();
            });
        }
    });
    let expected: Vec<_> = (0..400).flat_map(|n| [format!("> {n}"), format!("re {n}")]).collect();
    assert_eq!(scratch.texts("a"), expected);
}

/// `PROPTEST_CASES=100000` makes this a fuzz run.
#[test]
fn no_mangled_line_disturbs_its_neighbours() {
    let scratch = Scratch::new();
    let samples = [
        turn("<command-message>x</command-message><command-name>/x</command-name>"),
        line(
            "assistant",
            json!([{ "type": "tool_use", "id": "t", "name": "Bash", "input": { "a": [1] } }]),
            json!({}),
        ),
        line(
            "user",
            json!([{ "type": "tool_result", "tool_use_id": "t", "content": [{ "text": "ü" }] }]),
            json!({}),
        ),
        line("system", "", json!({ "subtype": "compact_boundary", "timestamp": "9999-12-30T00:00:00Z" })),
    ]
    .concat();
    let piece = r#"\\u[dD][89c][0-9a]{0,2}|["\\{}\[\],:\n]|null|1e999|-0|\PC"#;
    proptest!(seeded(), |(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..9_usize, piece), 1..6))| {
        let mut bytes = samples.clone().into_bytes();
        for (at, cut, piece) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), piece.bytes());
        }
        let id = uuid::Uuid::new_v4().to_string();
        scratch.append(&id, [turn("first").as_bytes(), &bytes, b"\n", turn("last").as_bytes()].concat());
        prop_assert_eq!(scratch.import(), (vec![], true));
        fs::remove_file(scratch.transcript(&id)).unwrap();
        let texts = scratch.texts(&id);
        prop_assert_eq!([&texts[..2], &texts[texts.len() - 2..]].concat(), ["> first", "re first", "> last", "re last"]);
    });
}

#[test]
fn a_command_that_sets_the_model_to_work_is_a_prompt() {
    let scratch = Scratch::new();
    let command = |name: &str, words: &str| {
        let tags = format!(
            "<command-name>/{name}</command-name>\n  <command-message>{name}</command-message>\n  <command-args>{words}</command-args>"
        );
        line("user", tags, json!({}))
    };
    let reply = line("assistant", "On it.", json!({}));
    scratch.append(
        "a",
        command("model", "opus") + &command("goal", "") + &command("goal", "green tests") + &reply,
    );
    scratch.import();
    assert_eq!(scratch.texts("a"), ["> /goal green tests", "On it."]);
    assert_eq!(scratch.store.session("a").unwrap().title, "/goal green tests");
}
