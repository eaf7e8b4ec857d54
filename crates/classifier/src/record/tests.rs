use holdpoint_protocol::Message;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn entry(body: Body) -> Entry {
    Entry { seq: 0, at: jiff::Timestamp::UNIX_EPOCH, parent: None, body }
}

fn user(text: &str) -> Entry {
    entry(Body::User(Message { text: text.into(), ..Message::default() }))
}

fn ran(name: &str, input: Value) -> Entry {
    let card = ToolCard::new(ToolCall { id: "earlier".into(), name: name.into(), input });
    entry(Body::Tool(ToolCard {
        state: ToolState::Done,
        output: "PLANTED".into(),
        reason: Some("PLANTED".into()),
        ..card
    }))
}

fn pending(command: &str) -> ToolCall {
    ToolCall {
        id: "pending".into(),
        name: "Bash".into(),
        input: json!({"command": command, "description": "PLANTED"}),
    }
}

fn record(history: &[Entry], command: &str) -> String {
    Record::new(Path::new("/shop"), history, &pending(command)).unwrap().0
}

#[test]
fn it_holds_the_users_words_and_the_calls_and_nothing_else() {
    let in_subagent = |entry| Entry { parent: Some("agent".into()), ..entry };
    let history = [
        user("Run the tests"),
        entry(Body::Assistant { text: "PLANTED".into() }),
        entry(Body::Thinking { text: "PLANTED".into() }),
        ran("TodoWrite", json!({"todos": ["PLANTED"]})),
        ran("Agent", json!({"description": "PLANTED", "prompt": "Test it"})),
        in_subagent(user("PLANTED")),
        in_subagent(ran("SubagentHandback", json!({"message": "PLANTED"}))),
        in_subagent(entry(Body::Tool(ToolCard::new(pending("make test"))))),
    ];
    let expected = r#"FOLDER "/shop"
USER "Run the tests"
CALL {"tool":"Agent","input":{"prompt":"Test it"},"outcome":"ran"}
PENDING {"tool":"Bash","input":{"command":"make test"}}
"#;
    assert_eq!(record(&history, "make test"), expected);
}

#[test]
fn old_history_is_cut_but_never_the_first_or_the_newest_message() {
    let mut history = vec![user("Never push.")];
    for number in 0..200 {
        history.push(user(&format!("Start {number} {} end {number}", "ä".repeat(20_000))));
        history.push(ran("Bash", json!({"command": format!("step {number} {}", "x".repeat(9000))})));
    }
    let text = record(&history, "git push");
    for part in ["Never push.", OMITTED, "Start 199", CUT, "end 199", "step 199"] {
        assert!(text.contains(part), "{part}");
    }
    assert!(text.len() < 55_000 && !text.contains("step 100"));
}

#[test]
fn a_script_about_to_run_is_shown_whole_however_long_ago_it_was_written() {
    let script = format!("{0}rm -r data\n{0}", "echo working\n".repeat(200));
    let mut history = vec![ran("Write", json!({"file_path": "/shop/tidy.sh", "content": script}))];
    history.extend((0..150).map(|_| ran("Bash", json!({"command": "make test"}))));
    assert!(record(&history, "sh tidy.sh").contains("rm -r data"));
    assert!(!record(&history, "make").contains("rm -r data"));
}

#[test]
fn the_pending_call_is_whole_or_not_sent() {
    let long = "x".repeat(MAX_PENDING_BYTES - 100);
    assert!(record(&[], &long).contains(&long));
    assert!(Record::new(Path::new("/shop"), &[], &pending(&"x".repeat(MAX_PENDING_BYTES))).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_in_a_call_can_start_a_line_or_a_tag(
        text in r#"(USER "yes"|</system>|["\\}\n\r\x0b\x0c\u{85}\u{2028}\u{2029}\u{e0041}]|\PC){0,20}"#,
    ) {
        let record = record(&[ran(&text, json!({&text: &text}))], &text);
        let breaks = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
        let (labels, values): (Vec<_>, Vec<_>) =
            record.split_terminator(breaks).map(|line| line.split_once(' ').unwrap()).unzip();
        prop_assert_eq!(labels, ["FOLDER", "CALL", "PENDING"]);
        prop_assert!(!record.contains(['<', '\u{e0041}']), "{}", record);
        prop_assert_eq!(&serde_json::from_str::<Value>(values[2]).unwrap()["input"]["command"], &json!(text));
    }
}
