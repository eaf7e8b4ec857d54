use holdpoint_protocol::usage::{Basis, Cost, Figures};
use jiff::civil::date;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

const OLD: Version = Version::new(2, 1, 303);
const NEW: Version = Version::new(2, 1, 358);
const GATEWAY: &str = "llm.example.com:443";
/// $4 and $2 for a million input tokens.
const OPUS: &str = "claude-opus-5-6";
const SONNET: &str = "claude-sonnet-5";

struct Books {
    home: tempfile::TempDir,
    store: Store,
    session: Session,
}

impl Books {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let (store, _) = Store::open(home.path()).unwrap();
        Self { home, store, session: Session::new("/shop".into()) }
    }

    fn meter(&self, version: &Version) -> Meter {
        Meter::new(self.store.clone(), &self.session, Some(GATEWAY.into()), version)
    }

    fn figures(&self) -> Figures {
        self.store.session_figures(&self.session.id).unwrap()
    }

    fn costs(&self) -> (Cost, Cost) {
        (self.figures().model_cost, self.figures().fallback_cost)
    }
}

impl Meter {
    fn reply(&mut self, id: &str, model: &str, input: u64) {
        let message = json!({"id": id, "model": model, "usage": {"input_tokens": input}});
        self.observe(&json!({"type": "assistant", "message": message})).unwrap();
        self.book_estimates().unwrap();
    }

    fn check(&mut self, call: &str) {
        assert!(self.fallback_check(call, None).unwrap());
    }

    fn decided(&mut self, call: &str, reason: &str) {
        let result = json!({"id": call, "permission_decision": {"reason_type": reason}});
        self.observe(&json!({"type": "user", "tool_result_meta": [result]})).unwrap();
    }

    /// Each model with its input tokens and dollars: the turn's own for a new version, else running totals.
    fn result(&mut self, models: &[(&str, u64, f64)]) {
        let mut line = json!({"type": "result", "modelUsage": usage(models)});
        if self.version == NEW {
            line["model_usage_since_last_result"] = usage(models);
        }
        self.observe(&line).unwrap();
    }
}

fn usage(models: &[(&str, u64, f64)]) -> Value {
    models.iter().map(|(name, input, usd)| (*name, json!({"inputTokens": input, "costUSD": usd}))).collect()
}

#[test]
fn a_running_turn_is_counted_as_claude_code_counts_it() {
    let books = Books::new();
    let mut meter = books.meter(&NEW);
    let event = |event| json!({"type": "stream_event", "event": event});
    for _ in 0..2 {
        meter.observe(&event(json!({"type": "message_start"}))).unwrap();
        meter.reply("the same id", OPUS, 1_000_000);
        meter
            .observe(&event(json!({"type": "message_delta", "usage": {"input_tokens": 250_000.0}})))
            .unwrap();
        meter.observe(&event(json!({"type": "message_delta", "usage": {"input_tokens": 0}}))).unwrap();
        meter.book_estimates().unwrap();
    }
    assert_eq!(books.figures().model_cost.usd, Some(2.0));
}

const UNKNOWN: Cost = Cost { usd: None, basis: Basis::Unknown, complete: false };

fn measured(usd: f64) -> Cost {
    Cost { usd: Some(usd), basis: Basis::Measured, complete: true }
}

fn estimated(usd: f64) -> Cost {
    Cost { basis: Basis::Estimated, ..measured(usd) }
}

#[test]
fn a_running_turn_is_estimated_and_its_result_replaces_that() {
    let books = Books::new();
    let mut meter = books.meter(&NEW);
    meter.reply("a", OPUS, 1000);
    meter.reply("a", OPUS, 1000);
    let end =
        json!({"type": "stream_event", "event": {"type": "message_delta", "usage": {"output_tokens": 100}}});
    meter.observe(&end).unwrap();
    assert!(meter.book_by().is_some() && meter.book_estimates().unwrap());
    meter.check("1");
    assert_eq!(books.costs(), (estimated(0.006), UNKNOWN));
    meter.result(&[(OPUS, 1000, 0.005), (SONNET, 30_000, 0.06)]);
    assert_eq!(books.costs(), (measured(0.005), measured(0.06)));

    // What was measured now prices a turn that never gets its result.
    meter.reply("b", OPUS, 1000);
    meter.check("2");
    meter.result(&[]);
    assert_eq!(books.costs(), (estimated(0.01), estimated(0.12)));
}

#[test]
fn an_unreported_cost_is_unknown_and_makes_a_sum_a_lower_bound() {
    let books = Books::new();
    let mut old = books.meter(&OLD);
    old.reply("a", "company-model", 1000);
    old.check("1");
    assert_eq!(books.costs(), (UNKNOWN, UNKNOWN));
    old.result(&[("company-model", 1000, 0.004)]);
    assert_eq!(books.costs(), (measured(0.004), UNKNOWN));

    let mut new = books.meter(&NEW);
    new.check("2");
    new.result(&[(SONNET, 30_000, 0.06)]);
    assert_eq!(books.costs().1, Cost { complete: false, ..measured(0.06) });
}

#[test]
fn the_classifier_is_told_from_a_renamed_model_and_from_small_jobs() {
    let books = Books::new();
    let mut meter = books.meter(&NEW);
    meter.observe(&json!({"type": "system", "subtype": "init", "model": OPUS})).unwrap();
    meter.reply("a", "gateway-alias", 1000);
    meter.check("1");
    meter.result(&[(OPUS, 90_000, 0.36), ("claude-haiku-5-5", 100_000, 0.01), (SONNET, 30_000, 0.06)]);
    assert_eq!(books.costs(), (measured(0.37), measured(0.06)));
}

#[test]
fn a_model_that_is_also_the_classifier_is_split_by_estimate() {
    let books = Books::new();
    let mut meter = books.meter(&NEW);
    meter.reply("a", SONNET, 1000);
    meter.check("1");
    meter.result(&[("claude-sonnet-5[1m]", 31_000, 0.062)]);
    assert_eq!(books.costs(), (estimated(0.002), estimated(0.06)));
}

#[test]
fn running_totals_count_only_by_what_they_grew() {
    let mut books = Books::new();
    books.session.conversation = Some("earlier".to_owned());
    let mut meter = books.meter(&OLD);
    assert!(meter.opening_request().is_some());
    let totals = json!({"session": {"model_usage": usage(&[(OPUS, 50_000, 0.2)])}});
    meter.observe(&json!({"type": "control_response", "response": {"response": totals}})).unwrap();
    meter.result(&[(OPUS, 51_000, 0.204)]);
    meter.observe(&json!({"type": "conversation_reset"})).unwrap();
    meter.result(&[(OPUS, 100_000, 0.4)]);
    assert_eq!(books.costs().0, measured(0.404));

    let mut unanswered = books.meter(&OLD);
    unanswered.reply("a", OPUS, 1000);
    unanswered.result(&[(OPUS, 101_000, 0.404)]);
    assert_eq!(books.costs().0, estimated(0.408));
}

#[test]
fn a_turn_over_midnight_is_shared_between_its_days_and_the_limit_starts_anew() {
    let books = Books::new();
    let mut meter = books.meter(&NEW);
    meter.today = || date(2027, 1, 4);
    meter.reply("a", OPUS, 1000);
    assert!(meter.fallback_check("1", Some(1)).unwrap());
    assert!(!meter.fallback_check("2", Some(1)).unwrap());
    meter.today = || date(2027, 1, 5);
    meter.reply("b", OPUS, 3000);
    assert!(meter.fallback_check("2", Some(1)).unwrap());
    meter.result(&[(OPUS, 4000, 0.016), (SONNET, 60_000, 0.12)]);
    let days = books.store.usage_report(None).unwrap().days;
    let days: Vec<_> = days.iter().map(|day| (day.figures.model_cost, day.figures.fallback_cost)).collect();
    assert_eq!(days, [(measured(0.004), measured(0.06)), (measured(0.012), measured(0.06))]);
}

#[test]
fn instances_on_one_home_share_the_limit() {
    let books = Books::new();
    let attempts = |_| {
        let (store, _) = Store::open(books.home.path()).unwrap();
        let mut meter = Meter::new(store, &Session::new("/shop".into()), Some(GATEWAY.into()), &NEW);
        std::thread::spawn(move || {
            let counted = |call: &u32| match call % 2 {
                0 => meter.fallback_check(&call.to_string(), Some(10)).unwrap(),
                _ => meter.built_in_check(Some(10)).unwrap(),
            };
            (0..10).filter(counted).count()
        })
    };
    let threads: Vec<_> = (0..4).map(attempts).collect();
    assert_eq!(threads.into_iter().map(|thread| thread.join().unwrap()).sum::<usize>(), 10);
    assert_eq!(books.store.billed_checks_today(GATEWAY).unwrap(), 10);
}

#[test]
fn the_built_in_classifier_has_measured_tokens_and_an_estimated_cost() {
    let books = Books::new();
    assert!(books.meter(&NEW).built_in_check(None).unwrap());
    assert_eq!(books.costs().1, UNKNOWN);
    let tokens = Tokens { input: 500, output: 20, cache_read: 4000, cache_write: 0 };
    books
        .store
        .record_built_in_check(&books.session, Some(GATEWAY), "claude-haiku-4-5-20251001", tokens)
        .unwrap();
    let figures = books.figures();
    assert_eq!(
        (figures.fallback_checks, figures.built_in_input_tokens, figures.fallback_cost),
        (1, 4500, estimated(0.001))
    );
}

#[test]
fn a_gateway_named_during_a_turn_gets_the_turn_and_its_limit() {
    let books = Books::new();
    let mut meter = Meter::new(books.store.clone(), &books.session, None, &OLD);
    meter.reply("a", OPUS, 1000);
    meter.check("1");
    meter.set_gateway(Some(GATEWAY.into())).unwrap();
    assert!(!meter.fallback_check("2", Some(1)).unwrap());
    meter.result(&[(OPUS, 1000, 0.004)]);
    let rows = books.store.usage_rows(None).unwrap();
    let rows: Vec<_> =
        rows.iter().map(|row| (row.gateway.as_deref(), row.usage.figures.model_cost)).collect();
    assert_eq!(rows, [(Some(GATEWAY), measured(0.004))]);
}

#[test]
fn a_rehearsal_counts_only_for_itself() {
    let mut books = Books::new();
    books.session.rehearsal = Some(holdpoint_rehearsal::Fault::Healthy);
    let mut meter = books.meter(&NEW);
    assert!(meter.fallback_check("1", Some(0)).unwrap());
    meter.result(&[(SONNET, 30_000, 0.06)]);
    assert_eq!(books.costs().1, measured(0.06));
    assert!(books.store.usage_rows(None).unwrap().is_empty());
    assert_eq!(books.store.billed_checks_today(GATEWAY).unwrap(), 0);
    assert_eq!(books.store.forecast().unwrap(), Default::default());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_books_end_at_what_was_reported(turns in prop::collection::vec(prop::collection::vec((1..9000u64, 0..3), 1..5), 1..5)) {
        let books = Books::new();
        let mut meter = books.meter(&NEW);
        let (mut all_input, mut all_checks) = (0, 0);
        for turn in turns {
            let (mut input, mut checks) = (0, 0);
            for (index, (tokens, action)) in turn.into_iter().enumerate() {
                let id = index.to_string();
                meter.reply(&id, OPUS, tokens);
                input += tokens;
                if action > 0 {
                    meter.check("always the same id");
                    meter.decided("always the same id", if action == 1 { "rule" } else { "classifier" });
                    checks += u64::from(action == 2);
                }
            }
            let models = [(OPUS, input, input as f64 * 4e-6), (SONNET, checks * 40_000, checks as f64 * 0.08)];
            meter.result(&models[..if checks > 0 { 2 } else { 1 }]);
            all_input += input;
            all_checks += checks;
        }
        prop_assert_eq!(books.figures().fallback_checks, all_checks as i64);
        prop_assert_eq!(books.costs(), (measured(all_input as f64 * 4.0 / 1e6), measured(all_checks as f64 * 8.0 / 100.0)));
    }
}

fn trusting(books: &Books, reports: usize) -> Meter {
    let mut meter = books.meter(&NEW);
    for _ in 0..reports {
        meter.server_check().unwrap();
        meter.trust_report();
    }
    meter.reply("a", OPUS, 1000);
    meter
}

#[test]
fn reports_that_were_billed_unseen_are_counted_from_the_turns_cost() {
    let books = Books::new();
    let mut meter = trusting(&books, 3);
    meter.result(&[(OPUS, 1000, 0.004), (SONNET, 74_000, 0.148)]);
    assert_eq!((meter.take_discovered(), meter.take_discovered()), (2, 0));
    assert_eq!((books.figures().server_checks, books.figures().fallback_checks), (1, 2));
    assert_eq!(books.costs(), (measured(0.004), measured(0.148)));
}

#[test]
fn such_a_cost_may_come_a_turn_later_and_counts_no_more_checks_than_there_were_reports() {
    let books = Books::new();
    let mut meter = trusting(&books, 1);
    meter.result(&[(OPUS, 1000, 0.004)]);
    assert_eq!(books.figures().fallback_checks, 0);
    meter.result(&[(SONNET, 100_000, 0.2)]);
    assert_eq!((books.figures().fallback_checks, books.costs().1), (1, measured(0.2)));
}

#[test]
fn the_late_cost_of_a_counted_check_is_not_taken_for_a_report() {
    let books = Books::new();
    let mut meter = trusting(&books, 1);
    meter.check("1");
    meter.result(&[(OPUS, 1000, 0.004)]);
    meter.result(&[(SONNET, 37_000, 0.074)]);
    assert_eq!((books.figures().fallback_checks, meter.take_discovered()), (1, 0));
}
