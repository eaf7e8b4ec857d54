//! The ledger against the requests that the scripted API counted.

use crate::support::world::{Chat, World, checked, subagent};
use crate::support::{NEW, OLD};
use holdpoint_protocol::usage::{Basis, Cost, Figures};
use holdpoint_protocol::{Answer, Intent};
use holdpoint_rehearsal::{Classifier, Fault, Kind, Reply};
use serde_json::json;

crate::with_pinned_versions!(
    server_checks_are_free,
    totals_are_right_across_a_continue_a_restart_a_fork_and_a_clear,
    a_block_is_one_check_and_a_rule_is_none,
    a_killed_turn_is_estimated_and_the_next_is_not_counted_twice,
);

/// What these requests cost at Claude Code's list prices for its default Opus and for Sonnet.
fn price(world: &World, classifier: bool) -> f64 {
    let requests =
        world.api.requests().into_iter().filter(|request| (request.kind == Kind::Classifier) == classifier);
    let each = requests.map(|request| {
        let dollars = if request.body["model"].to_string().contains("opus") { 4e-6 } else { 2e-6 };
        (request.usage.input_tokens + 5 * request.usage.output_tokens) as f64 * dollars
    });
    each.sum()
}

#[track_caller]
fn assert_cost(cost: Cost, basis: Basis, usd: f64) {
    assert!(cost.usd.is_some_and(|booked| (booked - usd).abs() < 1e-7), "{cost:?} is not {usd}");
    assert_eq!((cost.basis, cost.complete), (basis, true));
}

fn total(world: &World) -> Figures {
    world.hub.store.usage_report(None).unwrap().total
}

#[track_caller]
fn assert_costs(world: &World, version: &str) {
    let total = total(world);
    assert_cost(total.model_cost, Basis::Measured, price(world, false));
    if version == OLD && total.fallback_checks > 0 {
        assert_eq!(total.fallback_cost, Cost { usd: None, basis: Basis::Unknown, complete: false });
    } else {
        assert_cost(total.fallback_cost, Basis::Measured, price(world, true));
    }
}

async fn turn(world: &World, chat: &Chat, replies: Vec<Reply>) {
    world.say(chat, replies).await;
    chat.idle().await;
}

async fn without_server_checks(version: &str) -> World {
    World::with(version, Fault::Healthy, json!({}), &[("CLAUDE_CODE_AUTO_MODE_SERVER", "0")]).await
}

async fn server_checks_are_free(version: &str) {
    let world = World::new(version, Fault::Healthy).await;
    let chat = world.start(vec![checked("a"), Reply::bash("ls"), checked("b").flagged()]).await;
    chat.idle().await;
    assert_eq!(
        (total(&world).server_checks, total(&world).fallback_checks, world.api.billed_checks()),
        (2, 0, 0)
    );
    assert_costs(&world, version);
}

async fn totals_are_right_across_a_continue_a_restart_a_fork_and_a_clear(version: &str) {
    let mut world = World::new(version, Fault::DropsResults).await;
    let chat = world.start(vec![checked("a")]).await;
    chat.answer(&chat.notice().await.0, Answer::Cancel).await;
    chat.idle().await;
    assert_costs(&world, version);

    world.say(&chat, vec![checked("a"), checked("a")]).await;
    chat.answer(&chat.notice().await.0, Answer::Continue).await;
    chat.idle().await;
    assert_costs(&world, version);

    world.restart().await;
    let chat = world.chat(&chat.id);
    world.api.script("inner", vec![checked("b"), Reply::text("Helped.")]);
    turn(&world, &chat, vec![subagent("inner")]).await;
    assert_costs(&world, version);

    let before = total(&world);
    let fork = world.chat(&world.hub.forks.fork(&chat.id).await.unwrap().id);
    turn(&world, &fork, vec![checked("c")]).await;
    for command in ["/compact", "/clear"] {
        fork.send(command).await;
        fork.idle().await;
    }
    turn(&world, &fork, vec![checked("c")]).await;
    assert_costs(&world, version);
    assert_eq!(world.hub.usage.of_session(&chat.id).unwrap(), before);
    assert_eq!((total(&world).fallback_checks, world.api.billed_checks()), (7, 7));

    world.hub.deletions.delete(&fork.id).await.unwrap();
    assert_eq!(world.hub.store.gateway_figures(Some(&world.api.gateway())).unwrap(), total(&world));
    assert_costs(&world, version);
}

async fn a_block_is_one_check_and_a_rule_is_none(version: &str) {
    let world = without_server_checks(version).await;
    std::fs::create_dir(world.folder.join(".claude")).unwrap();
    let rules = json!({"permissions": {"deny": ["Bash(uname *)"], "ask": ["Bash(chmod *)"]}});
    std::fs::write(world.folder.join(".claude/settings.json"), rules.to_string()).unwrap();
    world.api.set_classifier(Classifier::Block);
    let calls =
        vec![checked("a"), Reply::bash("mkdir b"), Reply::bash("uname -a > c"), Reply::bash("chmod 700 b")];
    let chat = world.start(calls).await;
    chat.answer(&chat.ask().await, Answer::Allow { always: false }).await;
    chat.idle().await;
    assert_eq!((total(&world).fallback_checks, world.api.billed_checks()), (1, 2));
    assert_costs(&world, version);
}

async fn a_killed_turn_is_estimated_and_the_next_is_not_counted_twice(version: &str) {
    let world = without_server_checks(version).await;
    world.wrap_claude(r#"echo $$ > "$HOME/pid"; exec "$CLAUDE" "$@""#);
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    turn(&world, &chat, vec![Reply::bash("sh -c 'kill -9 $(cat ~/pid)'")]).await;
    assert_eq!(total(&world).model_cost.basis, Basis::Estimated);

    turn(&world, &chat, vec![Reply::text("Back.")]).await;
    let total = total(&world);
    // The kill may come before the reply's last event, which counts its output.
    let missing = price(&world, false) - total.model_cost.usd.unwrap();
    assert!((-1e-7..0.002).contains(&missing), "{missing}");
    assert_eq!((total.fallback_checks, world.api.billed_checks()), (2, 2));
    assert_eq!(total.fallback_cost.basis, if version == NEW { Basis::Estimated } else { Basis::Unknown });
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_classifier_on_the_sessions_own_model_is_told_apart() {
    let world = without_server_checks(NEW).await;
    let chat = world.session().await;
    chat.tell(Intent::SetModel { model: Some("claude-sonnet-5".to_owned()) }).await;
    turn(&world, &chat, vec![checked("a")]).await;
    assert!(world.api.requests().iter().all(|request| request.body["model"] == "claude-sonnet-5"));
    assert_costs(&world, NEW);
}
