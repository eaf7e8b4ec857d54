use super::*;

const ENTER: Effect = Effect::EnterSandbox { is_standing_answer: false };

fn check(id: &str) -> Effect {
    Effect::CheckSandbox(id.into())
}

fn waiting_for_the_check() -> Bench {
    let mut bench = Bench::holding();
    assert_eq!(bench.feed([Input::Answered("a".into(), Choice::Sandbox)]), [ENTER]);
    assert_eq!(bench.feed([Input::Answered("a".into(), Choice::Sandbox)]), []);
    assert_eq!(bench.feed([Input::Switched(Mode::Sandbox)]), [check("a")]);
    bench
}

#[test]
fn no_call_runs_in_the_sandbox_before_it_was_found_to_hold() {
    let mut bench = waiting_for_the_check();
    let read = Call { kind: CallKind::Unchecked, mode: Mode::AcceptEdits, ..call("b") };
    assert_eq!(bench.feed([Input::Call(read)]), [check("b")]);
    for id in ["a", "b"] {
        assert_eq!(bench.feed([Input::SandboxHolds(id.into())]), [ruled(id, Ruling::Sandbox)]);
    }
    assert_eq!(bench.gate.next_check(bench.facts, false), holdpoint_protocol::NextCheck::Sandbox);
}

#[test]
fn a_sandbox_that_does_not_start_brings_the_notice_back() {
    let mut bench = Bench::holding();
    let effects = bench.feed([Input::Answered("a".into(), Choice::Sandbox), Input::Switched(Mode::Auto)]);
    assert_eq!(effects, [ENTER]);
    assert!(bench.gate.notice().is_some());
}

#[test]
fn a_call_is_not_left_to_a_sandbox_that_the_session_has_left() {
    let mut bench = waiting_for_the_check();
    assert_eq!(bench.feed([Input::Switching, Input::SandboxHolds("a".into())]), []);
    // It goes to a new process, which asks the server again.
    assert_eq!(bench.feed([Input::Switched(Mode::Auto)]), [ruled("a", Ruling::Defer)]);
}

#[test]
fn a_standing_answer_outranks_consent_and_leaves_free_checks_alone() {
    for (standing, forbidden) in [(None, false), (Some(ConsentBy::Acknowledged), false), (None, true)] {
        let mut bench = Bench::new(Checks::Server);
        bench.facts = Facts { sandbox: true, standing, forbidden, ..Facts::default() };
        let released = ruled("a", Ruling::Release(Some(holdpoint_protocol::Decider::Server)));
        assert_eq!(bench.reply("a", verdict("a")), [released]);
        assert_eq!(bench.reply("b", Results::Absent), [Effect::EnterSandbox { is_standing_answer: true }]);
    }
}
