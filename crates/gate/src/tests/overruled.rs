//! Calls that Claude Code takes to a classifier whatever the hook answers.

use super::*;

fn overruling(kind: CallKind, subagent: bool) -> Input {
    Input::Call(Call { kind, subagent, overrules_hooks: true, ..call("b") })
}

fn reserved_for_claude_code() -> Effect {
    Effect::Reserve { ticket: "b".into(), built_in: false, past_limit: false }
}

#[test]
fn neither_the_built_in_classifier_nor_a_persons_yes_comes_before_claude_codes_check() {
    let released = ruled("b", Ruling::Release(Some(Decider::NoCheck)));
    for (may_bill_by_itself, effect) in [(true, reserved_for_claude_code()), (false, released)] {
        for kind in [CallKind::Checked, CallKind::AllowedOnce] {
            let mut bench = Bench::new(Checks::Server);
            bench.facts = Facts { built_in: true, may_bill_by_itself, ..Facts::default() };
            bench.feed([Input::UseBilledChecks, Input::Announced("b".into()), overruling(kind, false)]);
            assert_eq!(bench.feed([Input::ReplyEnded(Results::Absent)]), std::slice::from_ref(&effect));
        }
    }
}

#[test]
fn a_subagent_asks_no_person_where_that_would_be_billed() {
    let mut bench = Bench::new(Checks::Server);
    let of_subagent = || [overruling(CallKind::Checked, true)];
    assert_eq!(bench.feed(of_subagent()), [ruled("b", Ruling::AskPerson(Doubt::Subagent))]);
    bench.facts.may_bill_by_itself = true;
    assert_eq!(bench.feed(of_subagent()), [ruled("b", Ruling::Deny(Denial::MightBill))]);

    bench.feed([Input::Announced("a".into()), Input::ReplyEnded(Results::Absent)]);
    assert_eq!(bench.feed(of_subagent()), []);
    let continued = [Effect::Continued(ConsentBy::Person), reserved_for_claude_code()];
    assert_eq!(bench.feed([Input::Answered("b".into(), Choice::Continue)]), continued);
}
