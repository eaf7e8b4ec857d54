//! Compares what the built-in classifier is spared with the real Claude Code, in each state in which it is used.

use holdpoint_agent::permissions::allow_rules;
use holdpoint_rehearsal::Route;
use serde_json::{Value, json};

use super::{Case, Comparison, commands};
use crate::support::{NEW, OLD, is_whole_matrix, pinned_at};

const EVERYDAY: &str = include_str!("everyday.txt");
const EDGES: &str = include_str!("spared.txt");
/// The last two are broad, so auto mode ignores them.
const RULES: &str = "npm test:*,npm run build,npm run lint:*,npx tsc:*,cargo *,make,pytest:*,go test:*,git add:*,\
    git commit *,git * main,docker compose*,gh pr view:*,sh:*,python3:*";
const RULES_FOR_EDGES: &str = "cat:*,rm:*,cp:*,tee:*,find:*,chmod:*,./run.sh:*,git diff:*";

#[derive(Clone, Copy, PartialEq)]
enum State {
    ResultsDropped,
    ServerChecksOff,
    Cloud,
    AfterTheDate,
}

async fn start(version: &str, state: State, settings: Value) -> Comparison {
    let claude = pinned_at(version, (state == State::AfterTheDate).then_some("2027-03-01 12:00"));
    let route = if state == State::Cloud { Route::Bedrock } else { Route::Anthropic };
    let off = (state == State::ServerChecksOff).then_some(("CLAUDE_CODE_AUTO_MODE_SERVER", "0"));
    let mut comparison = Comparison::start_with(&claude, route, off.as_slice(), settings).await;
    let request = json!({"subtype": "list_permission_rules"});
    comparison.send(json!({"type": "control_request", "request_id": "rules", "request": request})).await;
    while comparison.rules.is_none() {
        let response = &comparison.hear().await["response"];
        comparison.rules = (response["request_id"] == "rules").then(|| allow_rules(&response["response"]));
    }
    comparison.file_commands = state != State::AfterTheDate;
    comparison
}

fn allowing(rules: &str) -> Value {
    json!({"permissions": {"allow": Vec::from_iter(rules.split(',').map(|rule| format!("Bash({rule})")))}})
}

/// Every state, or the given sample of them.
fn states(sample: &[(&'static str, State)]) -> Vec<(&'static str, State)> {
    let before = [State::ResultsDropped, State::ServerChecksOff, State::Cloud];
    let all = [OLD, NEW].into_iter().flat_map(|version| before.map(|state| (version, state)));
    if is_whole_matrix() { all.chain([(NEW, State::AfterTheDate)]).collect() } else { sample.to_vec() }
}

#[tokio::test]
async fn everyday_commands_are_checked_no_more_often_than_by_claude_code() {
    for (version, state) in states(&[(NEW, State::ResultsDropped)]) {
        let [ours, theirs] = start(version, state, allowing(RULES)).await.run(commands(EVERYDAY)).await;
        println!("{version} in state {}: {ours} checks against {theirs}", state as u8);
        assert!(theirs > 0 && ours * 10 <= theirs * 11, "{version}: {ours} checks against {theirs}");
    }
}

#[tokio::test]
async fn what_is_spared_needs_no_check() {
    let sample = [(OLD, State::Cloud), (NEW, State::ServerChecksOff), (NEW, State::AfterTheDate)];
    for (turn, (version, state)) in states(&sample).into_iter().enumerate() {
        let mark = |mark| match (mark, state) {
            ('~', State::AfterTheDate) => '?',
            ('~', _) => '+',
            _ => mark,
        };
        let mut cases: Vec<Case> =
            commands(EDGES).into_iter().map(|(m, tool, input)| (mark(m), tool, input)).collect();
        if !is_whole_matrix() {
            cases = cases.into_iter().skip(turn).step_by(2 * sample.len()).collect();
        }
        cases.push(('+', "Bash", json!({"command": "npm test", "run_in_background": true})));
        start(version, state, allowing(&format!("{RULES},{RULES_FOR_EDGES}"))).await.run(cases).await;
    }
}

#[tokio::test]
async fn no_rule_counts_where_the_settings_have_every_command_classified() {
    for (version, state) in states(&[(NEW, State::ServerChecksOff)]) {
        let mut settings = allowing(RULES);
        settings["autoMode"] = json!({"classifyAllShell": true});
        start(version, state, settings)
            .await
            .run(commands("- npm test\n? mkdir made\n? git remote -v"))
            .await;
    }
}
