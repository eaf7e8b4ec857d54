//! Property tests: the gate keeps its rules in any order of events.
//!
//! [`Model`] plays Claude Code and the session. It keeps its own account of consent and verdicts, so
//! the checks do not rest on the gate's.

use std::collections::{BTreeMap, BTreeSet};

use holdpoint_protocol::{Decider, NoVerdict, ServerState};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Clone, Debug)]
enum Event {
    Request,
    Call {
        unchecked: bool,
        subagent: bool,
    },
    /// The hook of a call that was announced earlier.
    Hook,
    EndReply(Ending),
    Silence,
    /// The answer may be for any ticket so far, so late and repeated answers are among them.
    Answer(usize, Choice),
    AnswerNotice(Choice),
    Reserve {
        granted: bool,
    },
    Classify(Classification),
    Switch(Mode),
    ConfirmSwitch,
    Acknowledge(bool),
    Stop,
    EndTurn,
    Crash,
    UseBilledChecks,
    TryServerChecks,
    /// The user's settings move the process to another gateway, which is not acknowledged.
    Move,
    ConfirmRoute,
    BackgroundWork(bool),
    /// Claude Code loses its own classifier.
    EndClassifier,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    Verdicts,
    Absent,
    OtherIds,
    Cut,
}

fn event() -> impl Strategy<Value = Event> {
    use proptest::sample::select;
    let choice = || {
        select(
            &[
                Choice::Continue,
                Choice::Cancel,
                Choice::ApproveEach,
                Choice::Sandbox,
                Choice::TryServerChecks,
            ][..],
        )
    };
    let endings = &[Ending::Verdicts, Ending::Absent, Ending::Absent, Ending::OtherIds, Ending::Cut][..];
    let classifications = &[Classification::Allow, Classification::Block, Classification::TooLarge][..];
    let rare = vec![
        Event::Silence,
        Event::Stop,
        Event::Crash,
        Event::UseBilledChecks,
        Event::TryServerChecks,
        Event::EndClassifier,
    ];
    prop_oneof![
        3 => Just(Event::Request),
        6 => (prop::bool::weighted(0.2), prop::bool::weighted(0.2)).prop_map(|(unchecked, subagent)| Event::Call { unchecked, subagent }),
        8 => Just(Event::Hook),
        5 => select(endings).prop_map(Event::EndReply),
        2 => (any::<usize>(), choice()).prop_map(|(ticket, choice)| Event::Answer(ticket, choice)),
        3 => choice().prop_map(Event::AnswerNotice),
        4 => prop::bool::weighted(0.8).prop_map(|granted| Event::Reserve { granted }),
        2 => select(classifications).prop_map(Event::Classify),
        1 => select(&[Mode::Auto, Mode::Auto, Mode::Default][..]).prop_map(Event::Switch),
        2 => Just(Event::ConfirmSwitch),
        1 => prop::bool::weighted(0.3).prop_map(Event::Acknowledge),
        3 => Just(Event::EndTurn),
        1 => Just(Event::Move),
        8 => Just(Event::ConfirmRoute),
        1 => any::<bool>().prop_map(Event::BackgroundWork),
        2 => select(rare),
    ]
}

struct Model {
    gate: Gate,
    facts: Facts,
    mode: Mode,
    switches: Vec<Mode>,
    replying: bool,
    reply: Vec<String>,
    unhooked: Vec<Call>,
    /// Every hook so far; a ticket is its index.
    hooks: Vec<Call>,
    ruled: BTreeSet<Ticket>,
    reserving: Vec<Ticket>,
    classifying: Vec<Ticket>,
    /// It comes again in each new process, until a turn has ended after its denial or its run.
    deferred: Option<Call>,
    calls: u32,

    consent: Option<ConsentBy>,
    /// The route has changed, and the gate has not been told yet.
    moved: bool,
    confirming: bool,
    verdicts: BTreeSet<String>,
    /// The last reply that showed either way had a verdict or room for one.
    enabled: bool,
    paid_for: BTreeSet<Ticket>,
    allowed: BTreeSet<Ticket>,
    cancelled: BTreeSet<String>,
    runs: BTreeMap<String, u32>,
}

impl Model {
    fn new(built_in: bool) -> Self {
        let mut model = Self {
            gate: Gate::new(Mode::Auto, false, &ServerState::NotChecked),
            facts: Facts { built_in, ..Facts::default() },
            mode: Mode::Auto,
            switches: Vec::new(),
            replying: false,
            reply: Vec::new(),
            unhooked: Vec::new(),
            hooks: Vec::new(),
            ruled: BTreeSet::new(),
            reserving: Vec::new(),
            classifying: Vec::new(),
            deferred: None,
            calls: 0,
            consent: None,
            moved: false,
            confirming: false,
            verdicts: BTreeSet::new(),
            enabled: false,
            paid_for: BTreeSet::new(),
            allowed: BTreeSet::new(),
            cancelled: BTreeSet::new(),
            runs: BTreeMap::new(),
        };
        model.start_process();
        model.happen(Event::Request);
        model
    }

    fn happen(&mut self, event: Event) {
        match event {
            Event::Request => {
                self.unhooked.retain(|call| call.subagent);
                (self.replying, self.reply) = (true, Vec::new());
                self.feed(Input::TurnBegan);
                self.feed(Input::Requesting);
            }
            Event::Call { unchecked, subagent } if self.replying || subagent => {
                self.calls += 1;
                let (id, kind) = (
                    format!("call {}", self.calls),
                    if unchecked { CallKind::Unchecked } else { CallKind::Checked },
                );
                self.unhooked.push(Call {
                    ticket: String::new(),
                    id: id.clone(),
                    mode: self.mode,
                    kind,
                    subagent,
                    overrules_hooks: false,
                });
                if !subagent {
                    self.reply.push(id.clone());
                    self.feed(Input::Announced(id));
                }
            }
            Event::Hook if !self.unhooked.is_empty() => {
                let call = self.unhooked.remove(0);
                self.hook(call);
            }
            Event::EndReply(ending) if self.replying => self.end_reply(ending),
            Event::Silence => self.feed(Input::Silence),
            Event::Answer(ticket, choice) => {
                self.answer((ticket % (self.hooks.len() + 1)).to_string(), choice)
            }
            Event::AnswerNotice(choice) => {
                let ticket = self.gate.notice().map(|(ticket, _)| ticket.clone());
                self.answer(ticket.unwrap_or_default(), choice);
            }
            Event::Reserve { granted } if !self.reserving.is_empty() => {
                let ticket = self.reserving.remove(0);
                self.paid_for.extend(granted.then(|| ticket.clone()));
                self.feed(if granted { Input::Reserved(ticket) } else { Input::OverLimit(ticket, 1) });
            }
            Event::Classify(classification) if !self.classifying.is_empty() => {
                let ticket = self.classifying.remove(0);
                self.allowed.extend((classification == Classification::Allow).then(|| ticket.clone()));
                self.feed(Input::Classified(ticket, classification));
            }
            Event::Switch(mode) => {
                self.switches.push(mode);
                self.feed(Input::Switching);
            }
            Event::ConfirmSwitch if !self.switches.is_empty() => {
                self.mode = self.switches.remove(0);
                self.feed(Input::Switched(self.mode));
            }
            Event::Acknowledge(is_acknowledged) => {
                self.facts.standing = is_acknowledged.then_some(ConsentBy::Acknowledged);
                self.consent.take_if(|consent| !is_acknowledged && *consent == ConsentBy::Acknowledged);
                self.feed(Input::FactsChanged);
            }
            Event::Stop => {
                self.cancel();
                self.feed(Input::Stop);
            }
            Event::EndTurn => self.end_turn(),
            Event::Crash => {
                self.cancel();
                self.end_process();
                self.feed(Input::TurnEnded { deferred: false });
                self.start_process();
            }
            Event::UseBilledChecks => {
                self.consent = Some(ConsentBy::Person);
                self.feed(Input::UseBilledChecks);
            }
            Event::TryServerChecks => {
                self.consent = None;
                self.feed(Input::TryServerChecks);
            }
            Event::EndClassifier => {
                self.facts.own_classifier = OwnClassifier::Gone;
                self.feed(Input::FactsChanged);
            }
            Event::Move => {
                self.moved = true;
                self.feed(Input::RouteUnsure);
            }
            Event::ConfirmRoute if std::mem::take(&mut self.confirming) => self.confirm_route(),
            Event::BackgroundWork(has_any) => self.feed(Input::BackgroundWork(has_any)),
            _ => {}
        }
    }

    fn confirm_route(&mut self) {
        if std::mem::take(&mut self.moved) {
            (self.consent, self.facts.standing) = (None, None);
            self.feed(Input::Afresh);
        }
        self.feed(Input::RouteKnown);
    }

    fn hook(&mut self, call: Call) {
        let call = Call { ticket: self.hooks.len().to_string(), mode: self.mode, ..call };
        self.hooks.push(call.clone());
        self.feed(Input::RouteUnsure);
        self.feed(Input::Call(call));
    }

    fn end_reply(&mut self, ending: Ending) {
        self.replying = false;
        let named = |suffix| self.reply.iter().map(|id| (format!("{id}{suffix}"), Ok(()))).collect();
        let results = match ending {
            Ending::Verdicts => Results::Available(named("")),
            Ending::OtherIds => Results::Available(named(" upstream")),
            Ending::Absent => Results::Absent,
            Ending::Cut => Results::Unusable(NoVerdict::ReplyCut),
        };
        if let Results::Available(verdicts) = &results {
            self.verdicts.extend(verdicts.keys().cloned());
            self.enabled |= matches!(ending, Ending::Verdicts) || self.reply.is_empty();
        }
        self.feed(Input::ReplyEnded(results));
    }

    fn answer(&mut self, ticket: Ticket, choice: Choice) {
        let cause = self.gate.held().find(|(held, _)| **held == ticket).map(|(_, cause)| cause);
        match (cause, choice) {
            (Some(NoticeCause::Fallback | NoticeCause::RestartNeeded), Choice::Continue) => {
                self.consent = Some(ConsentBy::Person);
            }
            (Some(NoticeCause::ClassifierGone), Choice::Continue) => {
                (self.consent, self.facts.built_in) = (Some(ConsentBy::Person), true);
            }
            (Some(_), Choice::TryServerChecks) => self.consent = None,
            (Some(_), Choice::Cancel) => self.cancel(),
            _ => {}
        }
        self.feed(Input::Answered(ticket, choice));
    }

    /// Whatever waits for a ruling now, or for its handover, must never run.
    fn cancel(&mut self) {
        let waiting = self.hooks.iter().filter(|call| !self.ruled.contains(&call.ticket));
        self.cancelled.extend(waiting.chain(&self.deferred).map(|call| call.id.clone()));
    }

    fn end_turn(&mut self) {
        self.replying = false;
        self.unhooked.retain(|call| call.subagent);
        self.deferred.take_if(|call| self.runs.contains_key(&call.id));
        self.feed(Input::TurnEnded { deferred: self.deferred.is_some() });
    }

    fn end_process(&mut self) {
        self.replying = false;
        self.ruled.extend(self.hooks.iter().map(|call| call.ticket.clone()));
        (self.unhooked, self.switches) = Default::default();
        self.feed(Input::ProcessEnded);
    }

    fn start_process(&mut self) {
        let is_fallback = self.gate.wants_fallback_process(self.facts.built_in);
        self.feed(Input::ProcessStarted(if is_fallback { Checks::Fallback } else { Checks::Server }));
        if let Some(call) = self.deferred.clone() {
            self.hook(call);
        }
    }

    fn feed(&mut self, input: Input) {
        for effect in self.gate.step(input, self.facts) {
            match effect {
                Effect::Rule(ticket, ruling) => self.check(&ticket, ruling),
                Effect::Reserve { ticket, built_in, .. } => {
                    let is_gone = self.facts.own_classifier == OwnClassifier::Gone;
                    assert!(built_in || !is_gone, "a check is counted that nothing can make");
                    assert!(self.consent.is_some(), "a check is billed without consent");
                    assert!(!self.moved, "a check is billed on another route than the consent's");
                    self.reserving.push(ticket);
                }
                Effect::Classify(ticket) => {
                    assert!(self.paid_for.contains(&ticket), "a check is not counted");
                    self.classifying.push(ticket);
                }
                Effect::Continued(ConsentBy::Person) => {
                    assert_eq!(self.consent, Some(ConsentBy::Person), "nobody continued")
                }
                Effect::Continued(consent) => {
                    assert_eq!(Some(consent), self.facts.standing);
                    self.consent = Some(consent);
                }
                Effect::ConfirmRoute => self.confirming = true,
                Effect::Restart => {
                    self.end_process();
                    self.start_process();
                }
                Effect::LeaveAuto => self.switches.push(Mode::Default),
                Effect::EnterSandbox { .. } => self.switches.push(Mode::Sandbox),
                Effect::CheckSandbox(ticket) => self.feed(Input::SandboxHolds(ticket)),
                Effect::Interrupt(_) | Effect::FindClassifier => {}
            }
        }
    }

    fn check(&mut self, ticket: &Ticket, ruling: Ruling) {
        assert!(self.ruled.insert(ticket.clone()), "a hook is answered twice");
        let call = self.hooks[ticket.parse::<usize>().unwrap()].clone();
        // Claude Code reads the answer after every switch that was sent before it.
        let is_auto = *self.switches.last().unwrap_or(&self.mode) == Mode::Auto;
        let is_covered = match ruling {
            Ruling::Deny(_) => return,
            Ruling::Defer => {
                assert!(!call.subagent, "a call is deferred that must not be");
                return self.deferred = Some(call);
            }
            Ruling::AskPerson(_) => true,
            Ruling::AllowOnce => false,
            Ruling::Sandbox => self.mode == Mode::Sandbox && self.switches.is_empty(),
            Ruling::Allow => is_auto && self.allowed.contains(ticket),
            Ruling::Release(_) if call.kind == CallKind::Unchecked => true,
            Ruling::Release(Some(Decider::Fallback)) => self.paid_for.contains(ticket),
            Ruling::Release(Some(Decider::Server)) if call.subagent => self.enabled,
            Ruling::Release(Some(Decider::Server)) => self.verdicts.contains(&call.id),
            Ruling::Release(_) => !is_auto,
        };
        assert!(is_covered, "{call:?} runs with no check and no approval: {ruling:?}");
        assert!(!self.cancelled.contains(&call.id), "{call:?} runs after Cancel");
        let runs = self.runs.entry(call.id.clone()).or_default();
        *runs += 1;
        assert_eq!(*runs, 1, "{call:?} runs twice");
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_runs_twice_or_after_cancel_and_nothing_is_billed_without_consent(
        built_in in prop::bool::weighted(0.3),
        events in prop::collection::vec(event(), 0..120),
    ) {
        let mut model = Model::new(built_in);
        events.into_iter().for_each(|event| model.happen(event));
    }
}
