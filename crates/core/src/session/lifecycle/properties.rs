//! Property tests: the lifecycle keeps its rules in any order of events.
//!
//! [`Model`] plays the user, Claude Code and the session, and keeps its own count of processes and messages.

use std::collections::VecDeque;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::session::texts;

#[derive(Clone, Debug)]
enum Event {
    Say,
    User(Input),
    /// Whatever was last asked of the process, or of its start or end, is done.
    Progress,
    /// Only a running process can send this input.
    Process(Input),
    Tasks(bool),
    Outdated,
    Wait(u64),
}

fn event() -> impl Strategy<Value = Event> {
    use Input::*;
    let replace = [Urgency::Now, Urgency::AfterBackgroundWork].map(Replace);
    let by_user = [vec![Wake, Send, Stop, Release, Failed, SettingsChanged], replace.to_vec()].concat();
    let by_process = vec![
        TurnBegan,
        TurnEnded { failed: true },
        Idle,
        HandOver,
        Leftover,
        Interrupt { by_person: true },
        Exited(texts::crashed("1", "")),
    ];
    prop_oneof![
        3 => Just(Event::Say),
        3 => select(by_user).prop_map(Event::User),
        10 => Just(Event::Progress),
        3 => select(by_process).prop_map(Event::Process),
        1 => any::<bool>().prop_map(Event::Tasks),
        1 => Just(Event::Outdated),
        1 => (0..200_u64).prop_map(Event::Wait),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Process {
    None,
    Preparing,
    Running { is_asked: bool },
    Ending,
}

struct Model {
    lifecycle: Lifecycle,
    facts: Facts,
    process: Process,
    /// Claude Code has just said where it would send a message.
    is_confirmed: bool,
    /// A message's turn is not over.
    is_open: bool,
    written: u32,
    queue: VecDeque<u32>,
    sent: Vec<u32>,
}

impl Model {
    fn happen(&mut self, event: Event) {
        let is_running = matches!(self.process, Process::Running { .. });
        match event {
            Event::Say => {
                self.queue.push_back(self.written);
                self.written += 1;
                self.feed(Input::Send);
            }
            Event::User(input) => self.feed(input),
            Event::Progress => self.progress(),
            Event::Process(input) if is_running => self.feed(input),
            Event::Tasks(has_any) if is_running => self.facts.has_tasks = has_any,
            Event::Outdated if is_running => self.facts.is_outdated = true,
            Event::Wait(seconds) => self.facts.now += Duration::from_secs(seconds),
            _ => {}
        }
        self.feed(Input::Tick);
    }

    fn progress(&mut self) {
        self.facts.last_output_at = self.facts.now;
        let (process, input) = match self.process {
            Process::None => return,
            Process::Preparing => (Process::Running { is_asked: true }, Input::Spawned),
            Process::Running { is_asked: true } => (Process::Running { is_asked: false }, Input::Confirmed),
            Process::Running { .. } => (self.process, Input::TurnEnded { failed: false }),
            Process::Ending => (Process::None, Input::Gone),
        };
        self.process = process;
        self.feed(input);
    }

    fn feed(&mut self, input: Input) {
        (self.facts.has_message, self.is_confirmed) = (!self.queue.is_empty(), input == Input::Confirmed);
        for effect in self.lifecycle.on(input, self.facts) {
            let is_running = matches!(self.process, Process::Running { .. });
            match effect {
                Effect::Start => {
                    assert_eq!(self.process, Process::None, "a second process starts");
                    (self.process, self.facts.is_outdated) = (Process::Preparing, false);
                }
                Effect::Confirm => {
                    assert!(is_running);
                    self.process = Process::Running { is_asked: true };
                }
                Effect::SendNext => {
                    assert!(is_running && self.is_confirmed, "a message goes to an unknown route");
                    assert!(!self.is_open, "a message goes into a running turn");
                    assert!(
                        !self.facts.is_outdated || self.facts.has_tasks,
                        "a message goes to an old process"
                    );
                    self.is_open = true;
                    self.sent.push(self.queue.pop_front().expect("a message is sent twice"));
                }
                Effect::Interrupt => assert!(is_running),
                Effect::End(_) => {
                    assert!(is_running || self.process == Process::Preparing, "nothing is there to end");
                    (self.process, self.facts.has_tasks) = (Process::Ending, false);
                }
                Effect::TurnOver(_) => self.is_open = false,
                Effect::Fail(_) | Effect::Hung => self.feed(Input::Failed),
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_process_at_a_time_sends_each_message_once_and_the_session_can_always_go_on_and_end(
        events in prop::collection::vec(event(), 0..120),
    ) {
        let mut model = Model {
            lifecycle: Lifecycle::default(),
            facts: super::tests::facts(),
            process: Process::None,
            is_confirmed: false,
            is_open: false,
            written: 0,
            queue: VecDeque::new(),
            sent: Vec::new(),
        };
        events.into_iter().for_each(|event| model.happen(event));

        model.happen(Event::Progress);
        for _ in 0..2 * model.written + 10 {
            model.feed(Input::Send);
            model.happen(Event::Progress);
        }
        prop_assert_eq!(&model.sent, &Vec::from_iter(0..model.written));
        prop_assert!(!model.is_open, "a turn never ends");

        model.feed(Input::Close);
        model.happen(Event::Progress);
        prop_assert_eq!((model.lifecycle.phase(), model.process), (Phase::Closed, Process::None));
    }
}
