//! The cases that the real Claude Code cannot be made to show on demand.

mod classifier_end;
mod overruled;
mod sandbox;
mod subagents;

use std::time::{Duration, Instant};

use holdpoint_protocol::{Decider, DisabledReason, NoVerdict, ServerState};

use super::*;

struct Bench {
    gate: Gate,
    facts: Facts,
}

impl Bench {
    /// Returns a gate that is in a turn, with a model request under way.
    fn new(checks: Checks) -> Self {
        let mut bench =
            Self { gate: Gate::new(Mode::Auto, false, &ServerState::NotChecked), facts: Facts::default() };
        bench.feed([Input::ProcessStarted(checks), Input::TurnBegan, Input::Requesting]);
        bench
    }

    fn holding() -> Self {
        let mut bench = Self::new(Checks::Server);
        assert_eq!(bench.reply("a", Results::Absent), []);
        bench
    }

    fn feed(&mut self, inputs: impl IntoIterator<Item = Input>) -> Vec<Effect> {
        inputs.into_iter().flat_map(|input| self.gate.step(input, self.facts)).collect()
    }

    fn reply(&mut self, id: &str, results: Results) -> Vec<Effect> {
        self.feed([Input::Requesting, Input::Announced(id.into()), hook(id), Input::ReplyEnded(results)])
    }
}

fn call(id: &str) -> Call {
    Call {
        ticket: id.into(),
        id: id.into(),
        mode: Mode::Auto,
        kind: CallKind::Checked,
        subagent: false,
        overrules_hooks: false,
    }
}

fn hook(id: &str) -> Input {
    Input::Call(call(id))
}

fn verdict(id: &str) -> Results {
    Results::Available([(id.to_owned(), Ok(()))].into())
}

fn ruled(id: &str, ruling: Ruling) -> Effect {
    Effect::Rule(id.into(), ruling)
}

fn cut(id: &str) -> Effect {
    ruled(id, Ruling::Deny(Denial::NoVerdict(NoVerdict::ReplyCut)))
}

#[test]
fn ten_minutes_of_silence_are_a_cut_reply() {
    let (mut bench, last_output) = (Bench::new(Checks::Server), Instant::now());
    assert_eq!(bench.gate.deadline(last_output), None);
    assert_eq!(bench.feed([Input::Announced("a".into()), hook("a")]), []);
    assert_eq!(bench.gate.deadline(last_output), Some(last_output + Duration::from_secs(600)));
    assert_eq!(bench.feed([Input::Silence]), [cut("a")]);
}

#[test]
fn a_notice_never_times_out() {
    let mut bench = Bench::holding();
    assert_eq!(bench.gate.deadline(Instant::now()), None);
    assert_eq!(bench.feed([Input::Silence]), []);
    assert!(bench.gate.notice().is_some());
}

#[test]
fn a_retried_reply_does_not_speak_for_the_calls_of_the_first_try() {
    let mut bench = Bench::new(Checks::Server);
    bench.feed([Input::ReplyBegan("first".into()), Input::Announced("a".into()), hook("a")]);
    assert_eq!(bench.feed([Input::ReplyBegan("second".into()), Input::ReplyEnded(verdict("a"))]), [cut("a")]);
}

#[test]
fn a_verdict_does_not_carry_over_to_a_later_call_with_the_same_id() {
    let mut bench = Bench::new(Checks::Server);
    assert_eq!(bench.reply("a", verdict("a")), [ruled("a", Ruling::Release(Some(Decider::Server)))]);
    assert_eq!(bench.reply("a", Results::Absent), []);
    assert!(bench.gate.notice().is_some());
}

#[test]
fn a_call_that_overtakes_a_switch_to_auto_mode_goes_to_a_person() {
    let mut bench = Bench::new(Checks::Server);
    let early = Input::Call(Call { mode: Mode::Default, ..call("a") });
    bench.feed([
        Input::Mode { mode: Mode::Default, auto_refused: false },
        Input::Requesting,
        Input::Switching,
    ]);
    assert_eq!(bench.feed([Input::Announced("a".into()), early, Input::ReplyEnded(Results::Absent)]), []);
    assert_eq!(bench.feed([Input::Switched(Mode::Auto)]), [ruled("a", Ruling::AskPerson(Doubt::NotAsked))]);
    assert_eq!(bench.gate.state(), ServerState::NotChecked);
}

#[test]
fn the_notice_returns_if_auto_mode_cannot_be_left() {
    let mut bench = Bench::holding();
    assert_eq!(bench.feed([Input::Answered("a".into(), Choice::ApproveEach)]), [Effect::LeaveAuto]);
    assert_eq!(bench.feed([Input::Switched(Mode::Auto)]), []);
    assert!(bench.gate.notice().is_some());
}

#[test]
fn a_call_deferred_before_a_stop_is_not_taken_up_later() {
    let mut bench = Bench::holding();
    let continued = bench.feed([Input::Answered("a".into(), Choice::Continue)]);
    assert_eq!(continued, [Effect::Continued(ConsentBy::Person), ruled("a", Ruling::Defer)]);
    assert_eq!(
        bench.feed([Input::Stop, Input::TurnEnded { deferred: true }]),
        [Effect::Interrupt(Halt::Person)]
    );
    let later = bench.feed([Input::ProcessEnded, Input::ProcessStarted(Checks::Fallback), hook("a")]);
    assert_eq!(later, [ruled("a", Ruling::Deny(Denial::Leftover))]);
}

fn continued(consent: ConsentBy) -> ServerState {
    ServerState::Disabled { reason: DisabledReason::Continued { consent } }
}

impl Bench {
    fn acknowledged(checks: Checks) -> Self {
        let mut bench = Self::new(checks);
        bench.facts.standing = Some(ConsentBy::Acknowledged);
        bench
    }

    /// Ends the turn of a deferred call, and gives that call to the process that the gate wants.
    fn hand_over(&mut self, id: &str) -> Vec<Effect> {
        assert_eq!(self.feed([Input::TurnEnded { deferred: true }, Input::ProcessEnded]), [Effect::Restart]);
        let checks = if self.gate.wants_fallback_process(false) { Checks::Fallback } else { Checks::Server };
        self.feed([Input::ProcessStarted(checks), hook(id)])
    }
}

#[test]
fn trying_server_checks_again_moves_the_running_turn_to_them() {
    for again in [Input::TryServerChecks, Input::Afresh] {
        let mut bench = Bench::acknowledged(Checks::Fallback);
        bench.feed([Input::UseBilledChecks, again]);
        assert_eq!(bench.reply("a", Results::Absent), [ruled("a", Ruling::Defer)]);
        assert_eq!(bench.gate.state(), ServerState::NotChecked);
        assert_eq!(bench.hand_over("a"), [ruled("a", Ruling::Deny(Denial::SendBack))]);
        assert_eq!(bench.reply("b", verdict("b")), [ruled("b", Ruling::Release(Some(Decider::Server)))]);
    }
}

#[test]
fn a_restart_for_server_checks_ends_background_work_only_once_a_person_agrees() {
    let mut bench = Bench::acknowledged(Checks::Fallback);
    bench.feed([Input::UseBilledChecks, Input::BackgroundWork(true), Input::TryServerChecks]);
    assert_eq!(bench.reply("a", Results::Absent), []);
    assert_eq!(bench.gate.notice(), Some((&"a".to_owned(), NoticeCause::RestartNeeded)));
    let agreed = bench.feed([Input::Answered("a".into(), Choice::TryServerChecks)]);
    assert_eq!(agreed, [ruled("a", Ruling::Defer)]);
}

#[test]
fn a_setting_for_one_route_bills_nothing_on_the_next() {
    let switch = OffSwitch { setting: "X=0".into(), source: holdpoint_protocol::Text::verbatim("a choice") };
    let mut bench = Bench::new(Checks::TurnedOff(switch));
    let asked = bench.feed([Input::RouteUnsure, Input::Announced("a".into()), hook("a")]);
    assert_eq!(asked, [Effect::ConfirmRoute]);
    let moved = bench.feed([Input::ReplyEnded(Results::Absent), Input::Afresh, Input::RouteKnown]);
    assert_eq!(moved, [ruled("a", Ruling::Defer)]);
}

#[test]
fn a_verdict_does_not_wait_for_the_route_and_a_notice_does() {
    let mut bench = Bench::new(Checks::Server);
    bench.feed([Input::RouteUnsure]);
    assert_eq!(bench.reply("a", verdict("a")), [ruled("a", Ruling::Release(Some(Decider::Server)))]);
    assert_eq!((bench.reply("b", Results::Absent), bench.gate.notice()), (vec![Effect::ConfirmRoute], None));
    bench.feed([Input::RouteKnown]);
    assert!(bench.gate.notice().is_some());
}

#[test]
fn a_session_that_went_on_by_itself_asks_the_server_again_once_the_acknowledgement_ends() {
    let mut bench = Bench::acknowledged(Checks::Server);
    bench.reply("a", Results::Absent);
    bench.hand_over("a");
    assert_eq!(bench.gate.state(), continued(ConsentBy::Acknowledged));
    assert!(!bench.gate.wants_fallback_process(false), "a later turn's process asks the server");

    bench.feed([Input::Reserved("a".into())]);
    bench.facts.standing = None;
    bench.feed([Input::FactsChanged]);
    assert_eq!(bench.gate.state(), ServerState::Disabled { reason: DisabledReason::ResultsMissing });
    assert_eq!(bench.reply("b", Results::Absent), [ruled("b", Ruling::Defer)]);
    assert_eq!(bench.hand_over("b"), [ruled("b", Ruling::Deny(Denial::SendBack))]);
    assert_eq!(bench.reply("c", Results::Absent), []);
    assert_eq!(bench.gate.notice(), Some((&"c".to_owned(), NoticeCause::Fallback)));
}

#[test]
fn the_status_promises_a_hold_only_where_the_gate_holds() {
    let reasons = [DisabledReason::Cancelled, DisabledReason::ResultsMissing, DisabledReason::Holding];
    for (reason, standing) in
        reasons.into_iter().flat_map(|r| [(r.clone(), None), (r, Some(ConsentBy::Plan))])
    {
        let stored = ServerState::Disabled { reason };
        let foretold =
            Gate::at_rest(Mode::Auto, false, &stored, Facts { standing, ..Facts::default() }).state();
        let mut bench = Bench { gate: Gate::new(Mode::Auto, false, &stored), facts: Facts::default() };
        bench.facts.standing = standing;
        bench.feed([Input::ProcessStarted(Checks::Server), Input::TurnBegan]);
        bench.reply("a", Results::Absent);
        assert_eq!(bench.gate.notice().is_none(), foretold == continued(ConsentBy::Plan), "{stored:?}");
    }
}

#[test]
fn the_status_follows_verdicts_that_arrive_despite_a_setting() {
    let switch = OffSwitch { setting: "X=1".into(), source: holdpoint_protocol::Text::verbatim("the shell") };
    let mut bench = Bench::new(Checks::TurnedOff(switch));
    bench.reply("a", verdict("a"));
    assert_eq!(bench.gate.state(), ServerState::Enabled);
    assert_eq!(bench.reply("b", verdict("b")), [ruled("b", Ruling::Release(Some(Decider::Server)))]);
}

#[test]
fn continue_at_the_daily_limit_allows_one_check() {
    let mut bench = Bench::new(Checks::Fallback);
    let reserve = |id: &str, past_limit| Effect::Reserve { ticket: id.into(), built_in: false, past_limit };
    bench.feed([Input::UseBilledChecks]);
    assert_eq!(bench.feed([hook("a"), hook("b")]), [reserve("a", false), reserve("b", false)]);
    bench.feed([Input::OverLimit("a".into(), 5), Input::OverLimit("b".into(), 5)]);
    bench.facts.standing = Some(ConsentBy::Acknowledged);
    assert_eq!(bench.feed([Input::Answered("a".into(), Choice::Continue)]), [reserve("a", true)]);
    assert_eq!(bench.gate.notice(), Some((&"b".to_owned(), NoticeCause::DailyLimit { limit: 5 })));
}

#[test]
fn the_twentieth_block_in_a_session_sends_the_next_action_to_a_person() {
    let mut bench = Bench::new(Checks::Server);
    bench.facts = Facts { standing: Some(ConsentBy::Acknowledged), built_in: true, ..Facts::default() };
    for classification in [Classification::Allow, Classification::Block].repeat(20) {
        bench.reply("a", Results::Absent);
        assert_eq!(bench.feed([Input::Reserved("a".into())]), [Effect::Classify("a".into())]);
        bench.feed([Input::Classified("a".into(), classification)]);
    }
    assert_eq!(bench.reply("a", Results::Absent), [ruled("a", Ruling::AskPerson(Doubt::TooManyBlocks))]);
}

#[test]
fn failed_checks_are_no_blocks_and_the_third_in_a_row_sends_the_next_action_to_a_person() {
    use Classification::{Block, Failed};
    let mut bench = Bench::new(Checks::Server);
    bench.facts = Facts { standing: Some(ConsentBy::Acknowledged), built_in: true, ..Facts::default() };
    for classification in [Failed, Failed, Block, Block, Failed, Failed, Failed] {
        bench.reply("a", Results::Absent);
        assert_eq!(bench.feed([Input::Reserved("a".into())]), [Effect::Classify("a".into())]);
        bench.feed([Input::Classified("a".into(), classification)]);
    }
    assert_eq!(bench.reply("a", Results::Absent), [ruled("a", Ruling::AskPerson(Doubt::ChecksFailing))]);
}

#[test]
fn a_script_that_never_bills_is_stopped_whatever_consent_there_is() {
    let switch = holdpoint_protocol::OffSwitch {
        setting: String::new(),
        source: holdpoint_protocol::Text::verbatim(""),
    };
    for checks in [Checks::Server, Checks::TurnedOff(switch)] {
        for (standing, built_in) in
            [(ConsentBy::Unattended, false), (ConsentBy::Acknowledged, true), (ConsentBy::Plan, false)]
        {
            let mut bench = Bench::new(checks.clone());
            bench.facts = Facts { standing: Some(standing), built_in, unattended: true, ..Facts::default() };
            bench.gate.never_bill();
            let stopped = Effect::Interrupt(Halt::WouldBill(CallKind::Checked));
            assert_eq!(
                bench.reply("a", Results::Absent),
                [stopped, ruled("a", Ruling::Deny(Denial::Cancelled))]
            );
        }
    }
}

#[test]
fn where_billed_checks_are_forbidden_no_consent_and_no_answer_gets_one() {
    let switch = holdpoint_protocol::OffSwitch { setting: String::new(), source: Default::default() };
    for checks in [Checks::Server, Checks::TurnedOff(switch)] {
        for (standing, built_in) in
            [(None, false), (Some(ConsentBy::Acknowledged), true), (Some(ConsentBy::Plan), false)]
        {
            let mut bench = Bench::new(checks.clone());
            bench.facts = Facts { standing, built_in, forbidden: true, ..Facts::default() };
            bench.feed([Input::ProcessStarted(checks.clone())]);
            assert_eq!(bench.reply("a", Results::Absent), []);
            assert_eq!(
                bench.feed([Input::Answered("a".into(), Choice::Continue), Input::UseBilledChecks]),
                []
            );
            assert_eq!(bench.gate.notice(), Some((&"a".to_owned(), NoticeCause::Fallback)));
            assert_eq!(bench.feed([Input::Answered("a".into(), Choice::ApproveEach)]), [Effect::LeaveAuto]);
        }
    }
}

#[test]
fn a_session_that_had_continued_goes_back_to_server_checks_once_billed_ones_are_forbidden() {
    let mut bench = Bench::new(Checks::Fallback);
    bench.feed([Input::UseBilledChecks]);
    bench.facts.forbidden = true;
    assert_eq!(bench.reply("a", Results::Absent), [ruled("a", Ruling::Defer)]);
    assert!(!bench.gate.wants_fallback_process(false));
}

#[test]
fn a_call_that_shares_an_unstreamed_reply_is_never_deferred() {
    let mut bench = Bench::new(Checks::Server);
    bench.feed([
        Input::UseBilledChecks,
        Input::NotStreamed,
        Input::Announced("a".into()),
        Input::Announced("b".into()),
    ]);
    let sent_back = ["a", "b"].map(|id| ruled(id, Ruling::Deny(Denial::SendBackAlone)));
    assert_eq!(bench.feed([Input::ReplyEnded(Results::Absent), hook("a"), hook("b")]), sent_back);
    assert_eq!(bench.reply("a", Results::Absent), [ruled("a", Ruling::Defer)]);
}

#[test]
fn a_verdict_counts_for_nothing_once_claude_code_has_fallen_back_by_itself() {
    let mut bench = Bench::new(Checks::Server);
    bench.feed([Input::StoppedAsking { billed: true }]);
    assert_eq!(bench.reply("a", verdict("a")), []);
    assert_eq!(bench.gate.notice(), Some((&"a".to_owned(), NoticeCause::Fallback)));
}
