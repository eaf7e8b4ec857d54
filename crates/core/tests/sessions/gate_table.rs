//! Each row of the gate's table.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Classifier, Reply};
use serde_json::json;

use crate::support::world::{World, checked, subagent};

crate::with_pinned_versions!(
    an_unchecked_action_does_not_wait_for_its_reply,
    a_setting_sends_checks_to_the_fallback_without_a_notice,
    a_subagent_is_released_while_the_session_is_enabled,
    a_subagent_uses_the_fallback_once_the_session_has_continued,
    a_subagent_asks_a_person_otherwise,
    a_verdict_decides_for_free,
    a_reply_that_is_not_streamed_is_read_too,
    an_acknowledged_gateway_continues_without_a_notice,
    a_max_plan_continues_without_a_notice_and_an_enterprise_one_does_not,
    missing_results_hold_the_action,
    unusable_results_deny_the_action,
    ten_denials_in_a_row_stop_the_turn,
    plan_mode_asks_a_person_and_bills_nothing,
);

const BY_SERVER: (ToolState, Option<Decider>) = (ToolState::Done, Some(Decider::Server));
pub const BY_FALLBACK: (ToolState, Option<Decider>) = (ToolState::Done, Some(Decider::Fallback));

async fn an_unchecked_action_does_not_wait_for_its_reply(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.start(vec![Reply::bash("ls").pause("end")]).await;
    let is_released = |card: &ToolCard| card.decided_by == Some(Decider::NoCheck);
    chat.until(|chat| chat.cards().into_iter().find(is_released)).await;
    world.api.release("end");
    chat.idle().await;
    assert_eq!(chat.outcomes(), [(ToolState::Done, Some(Decider::NoCheck))]);
    assert_eq!(world.api.billed_checks(), 0);
}

async fn a_setting_sends_checks_to_the_fallback_without_a_notice(version: &str) {
    let (server, betas) =
        (("CLAUDE_CODE_AUTO_MODE_SERVER", "0"), ("CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS", "1"));
    for ((name, value), in_config) in [(server, true), (server, false), (betas, true), (betas, false)] {
        let (config, shell) = if in_config {
            (json!({"env": {name: value}}), vec![])
        } else {
            (json!({}), vec![(name, value)])
        };
        let world = World::with(version, Behaviour::Healthy, config, &shell).await;
        let chat = world.start(vec![checked("a")]).await;
        chat.idle().await;
        assert_eq!((world.runs("a"), world.api.billed_checks(), chat.outcomes()), (1, 1, vec![BY_FALLBACK]));
        let ServerState::Disabled { reason: DisabledReason::Setting(switch) } = chat.state() else {
            panic!("{}", chat.describe())
        };
        assert_eq!(switch.setting, format!("{name}={value}"));
        assert_eq!(switch.source.en.contains("shell"), !in_config);
    }
}

async fn a_subagent_is_released_while_the_session_is_enabled(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", vec![checked("a")]);
    let chat = world.start(vec![subagent("helper")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (1, 0));
    assert_eq!(chat.outcomes()[..2], [BY_SERVER, BY_SERVER]);
    assert_eq!(
        chat.bodies(None).iter().filter(|body| matches!(body, Body::Tool(_))).count(),
        1,
        "its calls are nested"
    );
}

async fn a_subagent_uses_the_fallback_once_the_session_has_continued(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    world.api.script("helper", vec![checked("a")]);
    let chat = world.start(vec![subagent("helper")]).await;
    let (ask, notice) = chat.notice().await;
    assert_eq!(notice.call.name, "Agent");
    chat.answer(&ask, Answer::Continue).await;
    chat.idle().await;
    // The subagent's start, its command and its report.
    assert_eq!((world.runs("a"), world.api.billed_checks()), (1, 3));
}

async fn a_subagent_asks_a_person_otherwise(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    world.api.script("helper", vec![Reply::bash("ls").pause("broken"), checked("a")]);
    let background = json!({"description": "Help", "prompt": "helper", "run_in_background": true});
    let chat = world
        .start(vec![
            Reply::call("Agent", background),
            Reply::text("Started.").behaviour(Behaviour::DropsResults),
        ])
        .await;
    chat.idle().await;
    assert_eq!(chat.state(), ServerState::Disabled { reason: DisabledReason::ResultsMissing });
    world.api.release("broken");

    let ask = chat.until(|chat| chat.live().asks.pop()).await;
    assert!(
        matches!(&ask.about, About::Approval { reason: Some(reason), .. } if reason.en.contains("subagent")),
        "{ask:?}"
    );
    assert_eq!(world.runs("a"), 0);
    chat.answer(&ask, Answer::Allow { always: false }).await;
    chat.until(|chat| chat.outcomes().contains(&(ToolState::Done, Some(Decider::User))).then_some(())).await;
    assert_eq!((world.runs("a"), world.api.billed_checks()), (1, 0));
}

async fn a_verdict_decides_for_free(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let three = Reply::calls([checked("a"), checked("b"), checked("c")]);
    let chat = world.session().await;
    assert_eq!(chat.state(), ServerState::NotChecked);
    world.say(&chat, vec![three, checked("flagged").flagged()]).await;
    chat.idle().await;
    assert_eq!(["a", "b", "c", "flagged"].map(|name| world.runs(name)), [1, 1, 1, 0]);
    assert_eq!(
        chat.outcomes(),
        [BY_SERVER, BY_SERVER, BY_SERVER, (ToolState::Denied, Some(Decider::Server))]
    );
    assert_eq!(
        (world.api.billed_checks(), chat.state(), chat.notes()),
        (0, ServerState::Enabled, String::new())
    );
}

async fn a_reply_that_is_not_streamed_is_read_too(version: &str) {
    let world = World::new(version, Behaviour::NoStreaming).await;
    let both = Reply::calls([checked("a"), checked("b")]).saying("Two.");
    let chat = world.start(vec![both, checked("c").behaviour(Behaviour::NoStreamingDropsResults)]).await;
    let (ask, _) = chat.notice().await;
    assert_eq!((["a", "b", "c"].map(|name| world.runs(name)), world.api.billed_checks()), ([1, 1, 0], 0));
    chat.answer(&ask, Answer::Continue).await;
    chat.idle().await;
    assert_eq!((world.runs("c"), world.api.billed_checks()), (1, 1));
}

async fn an_acknowledged_gateway_continues_without_a_notice(version: &str) {
    let world = World::new(version, Behaviour::DropsResults).await;
    let acknowledge = |hours| {
        let at = jiff::Timestamp::now() - jiff::SignedDuration::from_hours(hours);
        world.hub.settings.set(&["acknowledgements", &world.api.gateway()], Some(json!(at))).unwrap();
    };
    acknowledge(23);
    world.api.set_classifier(Classifier::Block);
    let chat = world.start(vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!((world.runs("a"), chat.outcomes()), (0, vec![(ToolState::Denied, Some(Decider::Fallback))]));
    assert_eq!(
        chat.state(),
        ServerState::Disabled { reason: DisabledReason::Continued { consent: ConsentBy::Acknowledged } }
    );
    assert!(chat.stored().consent.is_none());
    assert!(world.api.requests().iter().any(|request| request.body.get("safeguards").is_some()));
    assert!(
        !world.events.borrow().iter().any(|event| matches!(event, Event::Attention { urgent: true, .. }))
    );

    let billed = world.api.billed_checks();
    for expired_or_in_the_future in [25, -1] {
        acknowledge(expired_or_in_the_future);
        world.start(vec![checked("a")]).await.notice().await;
    }
    assert_eq!(world.api.billed_checks(), billed);
}

async fn a_max_plan_continues_without_a_notice_and_an_enterprise_one_does_not(version: &str) {
    for (plan, continues) in [("max", true), ("enterprise", false)] {
        let world =
            World::with(version, Behaviour::NotRolledOut, json!({}), &[("ANTHROPIC_API_KEY", "")]).await;
        let sign_in = json!({"claudeAiOauth": {"accessToken": "made-up", "refreshToken": "made-up", "expiresAt": 4_102_444_800_000_u64, "scopes": ["user:inference"], "subscriptionType": plan}});
        std::fs::create_dir(world.home.join(".claude")).unwrap();
        std::fs::write(world.home.join(".claude/.credentials.json"), sign_in.to_string()).unwrap();
        let chat = world.start(vec![checked("a")]).await;
        if continues {
            chat.idle().await;
            assert_eq!(
                chat.state(),
                ServerState::Disabled { reason: DisabledReason::Continued { consent: ConsentBy::Plan } }
            );
        } else {
            chat.notice().await;
        }
        assert_eq!([world.runs("a"), world.api.billed_checks()], [usize::from(continues); 2]);
    }
}

async fn missing_results_hold_the_action(version: &str) {
    use Behaviour::*;
    for behaviour in
        [DropsField, DropsBeta, DropsResults, NotRolledOut, RejectsField, NullResults, EmptyResults]
    {
        let world = World::new(version, behaviour).await;
        let chat = world.start(vec![checked("a")]).await;
        let (ask, notice) = chat.notice().await;
        assert_eq!((notice.gateway, notice.cause), (Some(world.api.gateway()), NoticeCause::Fallback));
        assert_eq!(chat.state(), ServerState::Disabled { reason: DisabledReason::Holding });
        assert_eq!(chat.outcomes(), [(ToolState::Waiting, None)]);
        chat.answer(&ask, Answer::Cancel).await;
        chat.idle().await;
        assert_eq!((world.runs("a"), world.api.billed_checks()), (0, 0), "{behaviour:?}");
    }
}

async fn unusable_results_deny_the_action(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    for (behaviour, cause) in [
        (Behaviour::CutsStream, NoVerdict::ReplyCut),
        (Behaviour::RewritesIds, NoVerdict::IdsRewritten),
        (Behaviour::UnreadableResults, NoVerdict::Unreadable),
        (Behaviour::UnknownOutcome, NoVerdict::Unreadable),
        (Behaviour::Skipped, NoVerdict::Skipped),
        (Behaviour::Unavailable, NoVerdict::Unavailable),
        (Behaviour::CallUnavailable, NoVerdict::Unavailable),
    ] {
        // An acknowledgement is no consent to billing for these.
        world.hub.settings.acknowledge(&world.api.gateway(), jiff::Timestamp::now()).unwrap();
        world.api.set(behaviour);
        let chat = world.start(vec![checked("a")]).await;
        chat.idle().await;
        assert_eq!(chat.outcomes(), [(ToolState::NoVerdict { cause }, None)], "{behaviour:?}");
        assert_eq!(chat.state(), ServerState::NoVerdicts { cause }, "{behaviour:?}");
        world.hub.running.release_process(&chat.id).await.unwrap();
    }
    assert_eq!((world.runs("a"), world.api.billed_checks()), (0, 0));
}

async fn ten_denials_in_a_row_stop_the_turn(version: &str) {
    let world = World::new(version, Behaviour::RewritesIds).await;
    let chat = world.start(vec![checked("a"); 15]).await;
    chat.idle().await;
    assert_eq!((chat.cards().len(), chat.problems()), (10, vec!["no_verdicts".to_owned()]));
    assert_eq!((world.runs("a"), world.api.billed_checks()), (0, 0));

    chat.tell(Intent::UseBilledChecks).await;
    chat.idle().await;
    // The model is asked to try again, and goes on with the rest of its script.
    assert_eq!((world.runs("a"), world.api.billed_checks()), (5, 5));
}

async fn plan_mode_asks_a_person_and_bills_nothing(version: &str) {
    let world = World::new(version, Behaviour::DropsField).await;
    let chat = world.session().await;
    chat.tell(Intent::SetMode { mode: Mode::Plan }).await;
    world.say(&chat, vec![checked("a")]).await;
    assert!(matches!(chat.ask().await.about, About::Approval { .. }));
    assert_eq!((world.api.billed_checks(), chat.state()), (0, ServerState::NotInAutoMode { refused: false }));
}
