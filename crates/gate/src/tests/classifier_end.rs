//! The gate once Claude Code has no classifier of its own, and what the status predicts for the next check.

use holdpoint_protocol::NextCheck;

use super::*;

fn off_switch() -> Checks {
    Checks::TurnedOff(OffSwitch { setting: "X=0".into(), source: Default::default() })
}

fn reserve(id: &str, built_in: bool) -> Effect {
    Effect::Reserve { ticket: id.into(), built_in, past_limit: false }
}

#[test]
fn no_earlier_consent_moves_a_session_to_the_built_in_classifier() {
    let standings = [None, Some(ConsentBy::Acknowledged), Some(ConsentBy::Plan)];
    for checks in [Checks::Server, Checks::Fallback, off_switch()] {
        for (standing, has_continued) in standings.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let mut bench = Bench::new(checks.clone());
            bench.feed(has_continued.then_some(Input::UseBilledChecks));
            bench.facts = Facts { standing, own_classifier: OwnClassifier::Gone, ..Facts::default() };
            assert_eq!(bench.reply("a", Results::Absent), []);
            assert_eq!(bench.gate.notice(), Some((&"a".to_owned(), NoticeCause::ClassifierGone)));

            bench.facts.built_in = true;
            let continued = bench.feed([Input::Answered("a".into(), Choice::Continue)]);
            assert_eq!(continued, [Effect::Continued(ConsentBy::Person), reserve("a", true)]);
        }
    }
}

#[test]
fn nothing_is_held_or_billed_until_it_is_known_whose_classifier_would_check() {
    let mut bench = Bench::acknowledged(Checks::Server);
    bench.facts.own_classifier = OwnClassifier::Unknown;
    assert_eq!(bench.reply("a", verdict("a")), [ruled("a", Ruling::Release(Some(Decider::Server)))]);
    assert_eq!(
        (bench.reply("b", Results::Absent), bench.gate.notice()),
        (vec![Effect::FindClassifier], None)
    );
}

#[test]
fn nothing_is_released_on_trust_until_it_is_known_whether_claude_code_could_bill_it() {
    let released = || [ruled("a", Ruling::Release(Some(Decider::Server)))];
    for kind in [CallKind::Checked, CallKind::Report] {
        for (found, forbidden) in [(OwnClassifier::Gone, false), (OwnClassifier::Present, true)] {
            let subagents_call = || [Input::Call(Call { subagent: true, kind, ..call("a") })];
            let enabled = |may_bill_by_itself| {
                let mut bench = Bench::new(Checks::Server);
                bench.reply("agent", verdict("agent"));
                let own_classifier = OwnClassifier::Unknown;
                bench.facts = Facts { own_classifier, may_bill_by_itself, forbidden, ..Facts::default() };
                bench
            };
            assert_eq!(enabled(false).feed(subagents_call()), released());

            let mut bench = enabled(true);
            assert_eq!(bench.feed(subagents_call()), [Effect::FindClassifier]);
            bench.facts.own_classifier = found;
            assert_eq!(bench.feed([Input::FactsChanged]), released());
        }
    }
}

#[test]
fn an_off_switch_that_claude_code_ignores_leaves_a_verdict_free() {
    let mut bench = Bench::new(off_switch());
    bench.facts = Facts { built_in: true, own_classifier: OwnClassifier::Gone, ..Facts::default() };
    assert_eq!(bench.reply("a", verdict("a")), [ruled("a", Ruling::Release(Some(Decider::Server)))]);
    assert_eq!(bench.reply("b", Results::Absent), [reserve("b", true)]);
}

#[test]
fn a_subagents_calls_go_to_the_built_in_classifier_and_its_report_is_not_billed() {
    let mut bench = Bench::new(Checks::Server);
    let (standing, own_classifier) = (Some(ConsentBy::Unattended), OwnClassifier::Gone);
    bench.facts = Facts { standing, unattended: true, built_in: true, own_classifier, ..Facts::default() };
    assert_eq!(bench.reply("agent", Results::Absent).last(), Some(&reserve("agent", true)));
    assert_eq!(bench.feed([Input::Call(Call { subagent: true, ..call("a") })]), [reserve("a", true)]);
    let report = Input::Call(Call { subagent: true, kind: CallKind::Report, ..call("b") });
    assert_eq!(bench.feed([report]), [ruled("b", Ruling::Release(Some(Decider::NoCheck)))]);
}

#[test]
fn the_status_foretells_what_the_table_does() {
    let all_results = [verdict("a"), Results::Absent, Results::Unusable(NoVerdict::IdsRewritten)];
    for checks in [Checks::Server, off_switch()] {
        for (results, bits) in
            all_results.iter().flat_map(|server_result| (0..32).map(move |bits| (server_result, bits)))
        {
            let is = |bit: u8| bits >> bit & 1 == 1;
            let mut bench = Bench::new(checks.clone());
            bench.facts = Facts {
                standing: is(0).then_some(ConsentBy::Acknowledged),
                built_in: is(1),
                forbidden: is(2),
                own_classifier: if is(3) { OwnClassifier::Gone } else { OwnClassifier::Present },
                ..Facts::default()
            };
            bench.feed([Input::FactsChanged, Input::ProcessStarted(checks.clone())]);
            bench.feed(is(4).then_some(Input::UseBilledChecks));
            bench.reply("a", results.clone());
            // A closing reply without calls must not hide a fault.
            bench.feed([
                Input::Stop,
                Input::TurnEnded { deferred: false },
                Input::TurnBegan,
                Input::Requesting,
            ]);
            bench.feed([Input::ReplyEnded(match results {
                Results::Absent => Results::Absent,
                _ => Results::Available(Default::default()),
            })]);

            let foretold = bench.gate.next_check(bench.facts, false);
            let met = match bench.reply("a", results.clone()).pop() {
                Some(Effect::Rule(_, Ruling::Release(_))) => NextCheck::Free,
                Some(Effect::Rule(_, Ruling::Deny(_))) => NextCheck::NoVerdicts,
                Some(Effect::Rule(_, Ruling::Defer) | Effect::Reserve { .. }) => NextCheck::Billed,
                _ => NextCheck::WillHold,
            };
            assert_eq!(foretold, met, "{checks:?} {results:?} {:?} {}", bench.facts, is(4));
        }
    }
}

#[test]
fn an_old_cards_billed_checks_change_nothing_once_checks_are_free() {
    let mut bench = Bench::new(Checks::Server);
    bench.reply("a", verdict("a"));
    assert_eq!((bench.feed([Input::UseBilledChecks]), bench.gate.consent()), (vec![], None));
}

#[test]
fn free_checks_can_be_tried_from_a_notice_of_any_cause() {
    let mut at_limit = Bench::new(Checks::Fallback);
    at_limit.feed([Input::UseBilledChecks]);
    at_limit.reply("a", Results::Absent);
    at_limit.feed([Input::OverLimit("a".into(), 1)]);
    let mut gone = Bench::new(Checks::Server);
    gone.facts.own_classifier = OwnClassifier::Gone;
    gone.reply("a", Results::Absent);
    for mut bench in [at_limit, gone] {
        assert_eq!(
            bench.feed([Input::Answered("a".into(), Choice::TryServerChecks)]),
            [ruled("a", Ruling::Defer)]
        );
    }
}

#[test]
fn a_call_that_a_person_allowed_once_needs_no_check_in_auto_mode_alone() {
    let allowed = |id| Input::Call(Call { kind: CallKind::AllowedOnce, ..call(id) });
    let mut bench = Bench::new(Checks::Server);
    assert_eq!(bench.feed([Input::Announced("a".into()), allowed("a")]), [ruled("a", Ruling::AllowOnce)]);
    bench.feed([Input::Mode { mode: Mode::Plan, auto_refused: false }]);
    let in_plan_mode = Input::Call(Call { kind: CallKind::AllowedOnce, mode: Mode::Plan, ..call("b") });
    assert_eq!(bench.feed([in_plan_mode]), [ruled("b", Ruling::Release(None))]);
}
