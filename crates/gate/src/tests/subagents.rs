use super::*;

fn ending(id: &str, kind: CallKind, task: &str) -> Input {
    Input::Call(Call { kind, subagent: true, id: task.into(), ..call(id) })
}

fn report(id: &str) -> Input {
    ending(id, CallKind::Report, id)
}

fn reserve(id: &str) -> Effect {
    Effect::Reserve { ticket: id.into(), built_in: false, past_limit: false }
}

fn enabled() -> Bench {
    let mut bench = Bench::new(Checks::Server);
    bench.reply("start", verdict("start"));
    bench
}

fn broken() -> Bench {
    let mut bench = enabled();
    bench.feed([Input::Requesting, Input::ReplyEnded(Results::Absent)]);
    bench
}

fn cause(bench: &Bench) -> Option<NoticeCause> {
    bench.gate.notice().map(|(_, cause)| cause)
}

#[test]
fn verdicts_that_return_do_not_release_a_held_report() {
    let mut bench = broken();
    assert_eq!((bench.feed([report("r")]), cause(&bench)), (vec![], Some(NoticeCause::Fallback)));
    assert_eq!(bench.reply("a", verdict("a")), [ruled("a", Ruling::Release(Some(Decider::Server)))]);
    assert_eq!(cause(&bench), Some(NoticeCause::Review));
}

#[test]
fn a_report_goes_to_claude_codes_classifier_even_where_the_built_in_one_is_chosen() {
    let mut bench = broken();
    bench.facts.built_in = true;
    let effects = bench.feed([report("r"), Input::Answered("r".into(), Choice::Continue)]);
    assert_eq!(effects, [Effect::Continued(ConsentBy::Person), reserve("r")]);
}

#[test]
fn continue_allows_the_reviews_of_one_workflow_and_nothing_else() {
    let mut bench = enabled();
    let review = |id, task| ending(id, CallKind::Review, task);
    assert_eq!(bench.feed([review("a", "one"), review("b", "other"), review("c", "one")]), []);
    assert_eq!(bench.feed([Input::Answered("a".into(), Choice::Continue)]), [reserve("a"), reserve("c")]);
    assert_eq!(bench.gate.notice(), Some((&"b".into(), NoticeCause::Review)));
    assert_eq!((bench.gate.consent(), bench.gate.state()), (None, ServerState::Enabled));
}

#[test]
fn an_acknowledgement_covers_a_review_and_leaves_the_session_enabled() {
    let mut bench = enabled();
    bench.facts.standing = Some(ConsentBy::Acknowledged);
    assert_eq!(bench.feed([ending("a", CallKind::Review, "one")]), [reserve("a")]);
    assert_eq!((bench.gate.consent(), bench.gate.state()), (None, ServerState::Enabled));
}

#[test]
fn the_report_of_a_subagent_in_the_background_outlasts_a_stopping_turn() {
    let mut bench = enabled();
    assert_eq!(bench.feed([Input::Stop, report("r")]), [Effect::Interrupt(Halt::Person)]);
    let released = ruled("r", Ruling::Release(Some(Decider::Server)));
    assert_eq!(bench.feed([Input::TurnEnded { deferred: false }]), [released]);
}

#[test]
fn a_late_verdict_does_not_make_a_process_trusted_that_has_stopped_asking() {
    let mut bench = enabled();
    bench.feed([Input::StoppedAsking { billed: false }]);
    bench.reply("a", verdict("a"));
    let asked = ruled("b", Ruling::AskPerson(Doubt::Subagent));
    assert_eq!(bench.feed([ending("b", CallKind::Checked, "one")]), [asked]);
}
