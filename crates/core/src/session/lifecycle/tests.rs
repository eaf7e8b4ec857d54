//! Tests the lifecycle as a table: from a phase, an input leads to a phase with these effects.

use std::time::{Duration, Instant};

use Effect::*;
use Input::*;
use holdpoint_agent::Ending::{Busy, Idle as Quiet};

use super::machine::{REST_AFTER, TIME_TO_ANSWER, TIME_TO_SIGN_IN, TIME_TO_STOP};
use super::*;
use crate::session::texts;

struct Bench {
    lifecycle: Lifecycle,
    facts: Facts,
}

pub(super) fn facts() -> Facts {
    let now = Instant::now();
    Facts {
        now,
        last_output_at: now,
        has_message: false,
        has_unstarted: false,
        has_tasks: false,
        has_schedules: false,
        has_asks: false,
        is_outdated: false,
        expects_more: false,
        unattended: None,
    }
}

impl Bench {
    /// Returns the state after these inputs, with one message queued at each `Send`.
    fn after(inputs: &[Input]) -> Self {
        let mut bench = Self { lifecycle: Lifecycle::default(), facts: facts() };
        bench.feed(inputs);
        bench
    }

    fn feed(&mut self, inputs: &[Input]) -> Vec<Effect> {
        let mut all = Vec::new();
        for input in inputs {
            self.facts.has_message |= *input == Send;
            let effects = self.lifecycle.on(input.clone(), self.facts);
            self.facts.has_message &= !effects.contains(&SendNext);
            all.extend(effects);
        }
        all
    }

    fn wait(&mut self, time: Duration) -> Vec<Effect> {
        self.facts.now += time;
        self.feed(&[Tick])
    }

    fn phase(&self) -> String {
        format!("{:?}", self.lifecycle.phase()).chars().take_while(|c| c.is_alphabetic()).collect()
    }
}

const PREPARING: &[Input] = &[Send];
const GREETING: &[Input] = &[Send, Spawned];
const READY: &[Input] = &[Wake, Spawned, Confirmed];
const CONFIRMING: &[Input] = &[Wake, Spawned, Confirmed, Send];
const IN_TURN: &[Input] = &[Send, Spawned, Confirmed];
const HANDING_OVER: &[Input] = &[Send, Spawned, Confirmed, HandOver];
const ENDING: &[Input] = &[Wake, Spawned, Confirmed, Release];

const FINISHED: Input = TurnEnded { failed: false };
const FAILED: Input = TurnEnded { failed: true };
const BY_PERSON: Input = Input::Interrupt { by_person: true };

/// The way to a phase, the inputs from there, the phase that they lead to, and their effects.
type Row = (&'static [Input], Vec<Input>, &'static str, Vec<Effect>);

#[test]
fn each_row_of_the_table() {
    let exited = || Exited(texts::crashed("1", ""));
    let crashed = || Fail(texts::crashed("1", ""));
    let now = || Replace(Urgency::Now);
    #[rustfmt::skip]
    let table: Vec<Row> = vec![
        (&[],          vec![Send],                           "Preparing",  vec![Start]),
        (&[],          vec![now()],                          "Preparing",  vec![Start]),
        (&[],          vec![Close, Send],                    "Closed",     vec![]),
        (PREPARING,    vec![Untrusted, Send],                "Untrusted",  vec![]),
        (PREPARING,    vec![Untrusted, SettingsChanged],     "Preparing",  vec![Start]),
        (PREPARING,    vec![now(), now(), Gone],             "Preparing",  vec![End(Quiet), Start]),
        (PREPARING,    vec![Stop, Gone],                     "Asleep",     vec![End(Busy)]),
        (PREPARING,    vec![Failed, Gone],                   "Asleep",     vec![TurnOver(TurnEnd::Failed), End(Busy)]),
        (GREETING,     vec![Confirmed],                      "InTurn",     vec![SendNext]),
        (GREETING,     vec![now(), Confirmed],               "Ending",     vec![End(Quiet)]),
        (GREETING,     vec![exited()],                       "Greeting",   vec![crashed()]),
        (GREETING,     vec![Leftover, Confirmed, FAILED],    "Confirming", vec![TurnOver(TurnEnd::Stopped), Confirm]),
        (READY,        vec![Send],                           "Confirming", vec![Confirm]),
        (READY,        vec![TurnBegan, FINISHED],            "Ready",      vec![TurnOver(TurnEnd::Finished)]),
        (READY,        vec![exited(), Gone],                 "Asleep",     vec![End(Quiet)]),
        (CONFIRMING,   vec![Confirmed],                      "InTurn",     vec![SendNext]),
        (CONFIRMING,   vec![Stop, Confirmed],                "Ready",      vec![]),
        (CONFIRMING,   vec![TurnBegan, Confirmed],           "InTurn",     vec![]),
        (CONFIRMING,   vec![exited(), Gone],                 "Preparing",  vec![End(Quiet), Start]),
        (IN_TURN,      vec![Send, FINISHED],                 "Confirming", vec![TurnOver(TurnEnd::Finished), Confirm]),
        (IN_TURN,      vec![Send, FAILED],                   "Ready",      vec![TurnOver(TurnEnd::Failed)]),
        (IN_TURN,      vec![Send, BY_PERSON, FAILED],        "Ready",      vec![Effect::Interrupt, TurnOver(TurnEnd::Stopped)]),
        (IN_TURN,      vec![now(), FINISHED],                "Ending",     vec![TurnOver(TurnEnd::Finished), End(Quiet)]),
        (IN_TURN,      vec![Leftover, FAILED],               "InTurn",     vec![]),
        (IN_TURN,      vec![Close, Gone],                    "Closed",     vec![End(Busy), TurnOver(TurnEnd::CutOff)]),
        (IN_TURN,      vec![exited()],                       "InTurn",     vec![crashed()]),
        (HANDING_OVER, vec![FINISHED, Gone, Spawned, Confirmed], "InTurn", vec![Start]),
        (HANDING_OVER, vec![BY_PERSON, Gone],                "Asleep",     vec![TurnOver(TurnEnd::Stopped)]),
        (ENDING,       vec![Send, now(), Wake],              "Ending",     vec![]),
        (ENDING,       vec![Send, Gone],                     "Preparing",  vec![Start]),
    ];
    for (before, inputs, phase, effects) in table {
        let mut bench = Bench::after(before);
        assert_eq!((bench.feed(&inputs), &*bench.phase()), (effects, phase), "{before:?}, then {inputs:?}");
    }
}

#[test]
fn a_process_that_does_not_answer_is_hung() {
    let stopping = [IN_TURN, &[BY_PERSON]].concat();
    let signing_in = [GREETING, &[SigningIn]].concat();
    for (before, patience) in [
        (GREETING, TIME_TO_ANSWER),
        (&signing_in, TIME_TO_SIGN_IN),
        (CONFIRMING, TIME_TO_ANSWER),
        (&stopping, TIME_TO_STOP),
    ] {
        let mut bench = Bench::after(before);
        assert_eq!(bench.wait(patience - Duration::from_secs(1)), []);
        assert_eq!(bench.wait(Duration::from_secs(1)), [Hung]);
    }
    assert_eq!(Bench::after(IN_TURN).wait(Duration::from_secs(86_400)), []);
}

#[test]
fn background_work_keeps_its_process() {
    for is_task in [true, false] {
        let mut bench = Bench::after(READY);
        (bench.facts.has_tasks, bench.facts.has_schedules, bench.facts.is_outdated) =
            (is_task, !is_task, true);
        bench.feed(&[Replace(Urgency::AfterBackgroundWork)]);
        assert_eq!(bench.wait(REST_AFTER * 10), []);
        (bench.facts.has_tasks, bench.facts.has_schedules) = (false, false);
        assert_eq!(bench.feed(&[Tick]), [End(Quiet)]);
    }
}

#[test]
fn an_idle_process_rests() {
    assert_eq!(Bench::after(READY).wait(REST_AFTER), [End(Quiet)]);
}

#[test]
fn a_script_waits_for_its_background_tasks_but_not_for_ever() {
    let mut bench = Bench::after(IN_TURN);
    (bench.facts.unattended, bench.facts.has_tasks) = (Some(Duration::from_secs(600)), true);
    assert_eq!(bench.feed(&[FINISHED, Input::Idle]), [TurnOver(TurnEnd::Finished)]);
    assert_eq!(bench.wait(Duration::from_secs(600)), [End(Quiet)]);
    bench.feed(&[Gone]);
    assert_eq!(bench.phase(), "Closed");
}
