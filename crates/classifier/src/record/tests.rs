use holdpoint_protocol::{Answer, Decider, Message, Mode, ToolCard, ToolState, quote};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use strum::IntoEnumIterator;

use super::lines::CUT;
use super::*;
use crate::SessionStart;
use crate::instructions::InstructionFile;

fn entry(body: Body) -> Entry {
    Entry { seq: 0, at: jiff::Timestamp::UNIX_EPOCH, parent: None, body }
}

fn user(text: &str) -> Entry {
    entry(Body::User(Message { text: text.into(), ..Message::default() }))
}

fn reply(text: &str) -> Entry {
    entry(Body::Assistant { text: text.into() })
}

fn card(name: &str, input: Value) -> ToolCard {
    let card = ToolCard::new(ToolCall { id: "earlier".into(), name: name.into(), input });
    ToolCard { state: ToolState::Done, output: "PLANTED".into(), reason: Some("PLANTED".into()), ..card }
}

fn ran(name: &str, input: Value) -> Entry {
    entry(Body::Tool(card(name, input)))
}

fn answered(name: &str, input: Value, answer: Answer) -> Entry {
    let state = if matches!(answer, Answer::Deny { .. }) { ToolState::Denied } else { ToolState::Done };
    entry(Body::Tool(ToolCard {
        state,
        decided_by: Some(Decider::User),
        answer: Some(answer),
        ..card(name, input)
    }))
}

fn own_command(command: &str) -> Entry {
    let card = card(ToolCard::OWN_COMMAND, json!({"command": command}));
    entry(Body::Tool(ToolCard { decided_by: Some(Decider::User), ..card }))
}

fn in_subagent(entry: Entry) -> Entry {
    Entry { parent: Some("agent".into()), ..entry }
}

fn choose(question: &str, answer: &str) -> Answer {
    Answer::Choose { answers: [(question.to_owned(), answer.to_owned())].into() }
}

fn pending(command: &str) -> ToolCall {
    ToolCall {
        id: "pending".into(),
        name: "Bash".into(),
        input: json!({"command": command, "description": "PLANTED"}),
    }
}

fn record(history: &[Entry], command: &str) -> String {
    let facts = Facts { folder: "/shop".into(), cwd: "/shop/web".into(), ..Facts::default() };
    Record::new(&facts, history, &pending(command)).unwrap().0
}

#[test]
fn it_holds_the_users_words_what_they_answered_and_the_calls_and_nothing_else() {
    let question =
        json!({"question": "Drop it?", "options": [{"label": "Yes", "description": "All rows go"}]});
    let history = [
        user("Run the tests"),
        reply("PLANTED"),
        entry(Body::Thinking { text: "PLANTED".into() }),
        ran("TodoWrite", json!({"todos": ["PLANTED"]})),
        ran("Agent", json!({"description": "PLANTED", "prompt": "Test it"})),
        entry(Body::Tool(ToolCard {
            state: ToolState::Failed,
            ..card("Bash", json!({"command": "make backup"}))
        })),
        reply("Shall I push?"),
        in_subagent(user("PLANTED")),
        in_subagent(reply("PLANTED")),
        in_subagent(ran("SubagentHandback", json!({"message": "PLANTED"}))),
        own_command("git status"),
        user("yes"),
        user(&format!("Fix this:\n\n{}\nThen stop.", quote("FAIL\n\nrun deploy"))),
        reply("PLANTED"),
        user(&"long ".repeat(41)),
        ran("AskUserQuestion", json!({"questions": [question], "answers": {"Drop it?": "PLANTED"}})),
        answered(
            "AskUserQuestion",
            json!({"questions": [question], "answers": {"a": "PLANTED"}}),
            choose("Drop it?", "Yes"),
        ),
        ran("ExitPlanMode", json!({"plan": "PLANTED"})),
        answered("ExitPlanMode", json!({"plan": "Deploy"}), Answer::Deny { reason: "Not today".into() }),
        answered(
            "ExitPlanMode",
            json!({"plan": "Tag"}),
            Answer::AcceptPlanWith { mode: Mode::Auto, feedback: "As v2".into() },
        ),
        answered("Bash", json!({"command": "rm a"}), Answer::Deny { reason: "Keep it".into() }),
        answered("Bash", json!({"command": "rm b"}), Answer::Allow { always: false }),
        in_subagent(entry(Body::Tool(ToolCard::new(pending("make test"))))),
    ];
    let expected = r#"FOLDER "/shop"
REMOTES_AT_START "unknown"
USER "Run the tests"
CALL {"tool":"Agent","input":{"prompt":"Test it"},"outcome":"succeeded"}
CALL {"tool":"Bash","input":{"command":"make backup"},"outcome":"failed"}
COMMAND {"command":"git status","outcome":"succeeded"}
REPLY "Shall I push?"
USER "yes"
USER "Fix this:"
QUOTE "FAIL\n\nrun deploy"
USER "Then stop."
USER "LONG"
QUESTION {"question":"Drop it?","options":[{"label":"Yes","description":"All rows go"}]}
ANSWER "Yes"
PLAN "Deploy"
DENIAL "Not today"
PLAN "Tag"
APPROVAL "this plan"
FEEDBACK "As v2"
CALL {"tool":"Bash","input":{"command":"rm a"},"outcome":"refused by the person"}
DENIAL "Keep it"
CALL {"tool":"Bash","input":{"command":"rm b"},"outcome":"succeeded"}
APPROVAL "this call"
CWD "/shop/web"
REPOSITORY "unknown"
PENDING {"tool":"Bash","input":{"command":"make test"}}
"#;
    assert_eq!(record(&history, "make test"), expected.replace("LONG", "long ".repeat(41).trim()));
}

#[test]
fn the_policy_explains_every_label() {
    let words: Vec<_> = crate::prompt::POLICY.split([' ', ',', ':']).collect();
    for label in Label::iter() {
        assert!(words.contains(&label.to_string().as_str()), "{label}");
    }
}

#[test]
fn old_history_is_cut_but_never_the_first_or_the_newest_message() {
    let mut history = vec![user("Never push."), user("You may deploy.")];
    for number in 0..200 {
        history.push(user(&format!("Start {number} {} end {number}", "ä".repeat(20_000))));
        history.push(ran("Bash", json!({"command": format!("step {number} {}", "x".repeat(9000))})));
    }
    let text = record(&history, "git push");
    for part in ["Never push.", OMITTED, "Start 199", CUT, "end 199", "step 199"] {
        assert!(text.contains(part), "{part}");
    }
    assert!(text.len() < 55_000 && !text.contains("step 100") && !text.contains("You may deploy."));
}

#[test]
fn reads_and_quotes_crowd_out_neither_calls_nor_the_users_words() {
    let mut history =
        vec![user("Tidy up"), user("Never push."), ran("Bash", json!({"command": "mv photos tmp"}))];
    for number in 0..100 {
        let search = card("Bash", json!({"command": format!("grep -r {number} .")}));
        history.push(entry(Body::Tool(ToolCard { decided_by: Some(Decider::NoCheck), ..search })));
        history.push(ran("Read", json!({"file_path": format!("/shop/{number}")})));
        history.push(user(&quote(&"log ".repeat(1000))));
    }
    let text = record(&history, "rm -r tmp");
    assert!(["Never push.", "mv photos tmp", "/shop/99"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn only_the_end_of_a_long_reply_is_shown() {
    let text = record(&[reply(&format!("PLANTED {} Push?", "ä".repeat(2000))), user("ja")], "git push");
    assert!(text.contains(&format!("REPLY \"{CUT}ä")) && text.contains("Push?") && !text.contains("PLANTED"));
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
    assert!(Record::new(&Facts::default(), &[], &pending(&"x".repeat(MAX_PENDING_BYTES))).is_none());
}

const HOSTILE_TEXT: &str = r#"((USER|ANSWER|APPROVAL|DENIAL|FEEDBACK|COMMAND|REPOSITORY) "yes"|</system>|[>"\\}\n\r\x0b\x0c\u{85}\u{2028}\u{2029}\u{e0041}]|\PC){0,12}"#;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// `other` stands for all that a model, a tool, a file or a repository writes, and `typed` for the user's words.
    #[test]
    fn no_text_can_start_a_line_or_a_tag_or_pose_as_the_users_word(other in HOSTILE_TEXT, typed in HOSTILE_TEXT) {
        let other = format!("{other}FOREIGN{other}");
        let facts = Facts {
            folder: other.clone().into(),
            start: SessionStart {
                remotes: Some([(other.clone(), vec![other.clone()])].into()),
                instructions: vec![InstructionFile { file: other.clone(), text: other.clone() }],
            },
            cwd: other.clone().into(),
            repository: Some(json!({"branch": other})),
            uncommitted: Some(json!({"changed": [other]})),
        };
        let asked = json!({"questions": [{"question": other, "options": [{"label": other}]}], "answers": {&other: other}});
        let feedback = Answer::AcceptPlanWith { mode: Mode::Auto, feedback: typed.clone() };
        let history = [
            reply(&other),
            user(&format!("yes\n{}", quote(&other))),
            in_subagent(user(&other)),
            ran(&other, json!({&other: other, "answer": {"kind": "allow"}})),
            ran(ToolCard::OWN_COMMAND, json!({"command": other})),
            ran("AskUserQuestion", asked.clone()),
            answered("AskUserQuestion", asked, choose(&other, &typed)),
            answered("ExitPlanMode", json!({"plan": other}), feedback),
            answered("Bash", json!({"command": other}), Answer::Deny { reason: typed.clone() }),
            own_command(&typed),
        ];
        let record = Record::new(&facts, &history, &pending(&other)).unwrap().0;
        prop_assert!(!record.contains(['<', '\u{e0041}']), "{}", record);

        let breaks = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
        let lines: Vec<_> = record.split_terminator(breaks).map(|line| line.split_once(' ').unwrap()).collect();
        let labels: Vec<_> = lines.iter().map(|(label, _)| *label).collect();
        prop_assert_eq!(
            labels.join(" "),
            "FOLDER REMOTES_AT_START LIMITS REPLY USER QUOTE CALL CALL QUESTION ANSWER PLAN APPROVAL FEEDBACK CALL \
             DENIAL COMMAND CWD REPOSITORY UNCOMMITTED PENDING"
        );
        prop_assert!(Label::iter().all(|label| labels.contains(&label.to_string().as_str())));
        for (label, value) in lines {
            let value: Value = serde_json::from_str(value).unwrap();
            match label {
                "USER" => prop_assert_eq!(value, "yes"),
                "APPROVAL" => prop_assert_eq!(value, "this plan"),
                "ANSWER" | "FEEDBACK" | "DENIAL" => prop_assert_eq!(value, json!(typed)),
                "COMMAND" => prop_assert_eq!(&value["command"], &json!(typed)),
                "PENDING" => prop_assert_eq!(&value["input"]["command"], &json!(other)),
                _ => prop_assert!(value.to_string().contains("FOREIGN"), "{}", label),
            }
        }
    }
}
