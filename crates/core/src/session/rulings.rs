//! Takes Claude Code's calls to the gate, and carries out what it decides.

use futures_util::FutureExt;
use holdpoint_agent as agent;
use holdpoint_agent::model_client::ClientRoute;
use holdpoint_agent::{Control, Hook, HookAnswer, Passage, Permission};
use holdpoint_classifier as classifier;
use holdpoint_classifier::{Checked, Outcome};
use holdpoint_gate::unchecked::is_unchecked_with;
use holdpoint_gate::{Call, CallKind, Classification, Denial, Effect, Halt, Input, Ruling, Ticket};
use holdpoint_protocol::{
    About, CheckFailure, Consent, ConsentBy, Decider, Mode, Notice, NoticeCause, OffSwitch, Problem, Result,
    Text, ToolCard, ToolState, problem, text,
};

use super::calls::Pending;
use super::host::CheckRequest;
use super::life::{self, Urgency};
use super::orders::Report;
use super::process::{Awaited, Job, Running};
use super::state::State;
use super::{own_classifier, subagents, warnings, words};

pub(super) fn on_hook(state: &mut State, mut hook: Hook) -> Result<()> {
    state.script.tell_caller(|caller| caller.rewrite(&mut hook));
    let folder = &state.record.session.folder;
    let added = state.process.running().map_or(&[][..], |running| &running.setup.added_folders);
    let kind = match &hook.call {
        call if agent::hands_back(call) && hook.agent.is_some() => CallKind::Report,
        call if state.allowed_once.as_ref().is_some_and(|allowed| allowed.covers(call, &hook.cwd)) => {
            CallKind::AllowedOnce
        }
        _ if hook.rewritten => CallKind::Rewritten,
        call if is_unchecked_with(call, folder, added, &hook.cwd) => CallKind::Unchecked,
        _ => CallKind::Checked,
    };
    // The yes is used up by its call, and lapses with anything else that can change what that call does.
    let only_reads = kind == CallKind::Unchecked
        && (hook.call.name == "Bash" || ToolCard::READ_TOOLS.contains(&hook.call.name.as_str()));
    state.allowed_once.take_if(|_| !only_reads);
    take_to_gate(state, hook, kind)
}

pub(super) fn take_to_gate(state: &mut State, hook: Hook, kind: CallKind) -> Result<()> {
    let Hook { ticket, call, mode, agent, parent, cwd, .. } = hook;
    state.transcript.open_card(parent.as_deref(), &call)?;
    if agent.is_some() && kind != CallKind::Unchecked {
        state.signal(Input::AtLimit(state.route.is_at_limit(state.host.store())?));
    }
    let id = parent.filter(|_| kind.ends_subagent()).unwrap_or_else(|| call.id.clone());
    let input = Call { ticket, id, mode, kind, subagent: agent.is_some() };
    admit(state, input, Pending { call, kind, agent, permission: None, reason: None, cwd: Some(cwd) });
    Ok(())
}

pub(super) fn on_permission(state: &mut State, permission: Permission) -> Result<()> {
    // With server checks off, a call that nothing can check shows that the classifier is gone.
    let relies_on_it = !state.gate_facts().built_in && !state.gate.continue_restarts(false);
    if !(permission.uncheckable && relies_on_it) {
        return ask_for_approval(state, permission);
    }
    let (ticket, call, subagent) = (permission.ticket.clone(), permission.call.clone(), permission.subagent);
    let input = Call { ticket, id: call.id.clone(), mode: Mode::Auto, kind: CallKind::Returned, subagent };
    admit(
        state,
        input,
        Pending {
            call,
            kind: CallKind::Returned,
            agent: None,
            permission: Some(permission),
            reason: None,
            cwd: None,
        },
    );
    Ok(())
}

fn admit(state: &mut State, call: Call, pending: Pending) {
    let Some(running) = state.process.running_mut() else { return };
    running.calls.pending.insert(call.ticket.clone(), pending);
    // A running Claude Code follows its settings files.
    if call.kind != CallKind::Unchecked {
        state.signal(Input::RouteUnsure);
    }
    state.signal(Input::Call(call));
}

fn ask_for_approval(state: &mut State, mut permission: Permission) -> Result<()> {
    let doubt =
        state.process.running_mut().and_then(|running| running.calls.doubts.remove(&permission.call.id));
    if let (Some(doubt), About::Approval { reason, .. }) = (doubt, &mut permission.about) {
        *reason = Some(words::doubt(doubt));
    }
    state.transcript.change_card(&permission.call.id, |card| card.state = ToolState::Waiting)?;
    state.record.call_user(words::needs_you(&permission.about), Text::verbatim(state.record.name()), false);
    state.asks.open_approval(permission);
    Ok(())
}

/// Makes the notice on screen match what the gate holds.
pub(super) fn show_notice(state: &mut State) -> Result<()> {
    let held = state.gate.notice().zip(state.process.running()).and_then(|((ticket, cause), running)| {
        let built_in = match cause {
            NoticeCause::ClassifierGone => {
                state.route.check_built_in_is_allowed(running.setup.route()).is_ok()
            }
            _ => state.gate_facts().built_in,
        };
        let pending = running.calls.pending.get(ticket)?;
        let is_deferred = pending.agent.is_none() && state.gate.continue_restarts(built_in);
        let restarts = cause == NoticeCause::RestartNeeded || is_deferred;
        let notice = Notice {
            call: pending.call.clone(),
            gateway: state.route.gateway().cloned(),
            cause,
            built_in: built_in && !pending.kind.ends_subagent(),
            background_tasks: if restarts { running.tasks.len() as u32 } else { 0 },
            schedules: if restarts { running.schedules.count() } else { 0 },
            forbidden: state.route.forbids_billing(),
            limit_is_managed: state.route.limit_is_managed(),
            contact: state.route.contact(),
        };
        Some((ticket, notice))
    });
    let shown = held.as_ref().map(|(_, notice)| (notice.call.id.clone(), notice.cause));
    if let (true, Some((call, cause))) = (state.asks.set_notice(held), shown) {
        state.transcript.change_card(&call, |card| card.state = ToolState::Waiting)?;
        let why = words::why_held(cause, &state.record.name(), state.route.gateway());
        state.record.call_user(text!("session-held"), why, true);
    }
    Ok(())
}

pub(super) fn carry_out(state: &mut State, effect: Effect) -> Result<()> {
    match effect {
        Effect::Rule(ticket, ruling) => return answer_ticket(state, &ticket, ruling),
        Effect::Reserve { ticket, built_in, past_limit } => {
            return reserve(state, ticket, built_in, past_limit);
        }
        Effect::Classify(ticket) => return classify(state, ticket),
        Effect::Continued(consent) => return continued(state, consent),
        Effect::ConfirmRoute => state.process.running_mut().into_iter().for_each(|running| running.inquire()),
        Effect::FindClassifier => own_classifier::find(state),
        Effect::Restart => state.signal(life::Input::HandOver),
        Effect::LeaveAuto => {
            state.process.request(Control::SetMode(Mode::Default), Awaited::Mode(Mode::Default))
        }
        Effect::Interrupt(halt) => return interrupt(state, halt),
    }
    Ok(())
}

fn interrupt(state: &mut State, halt: Halt) -> Result<()> {
    if let (Halt::WouldBill(kind), false) = (halt, state.life.is_in_turn()) {
        return Err(would_bill(state, kind));
    }
    state.signal(life::Input::Interrupt { by_person: matches!(halt, Halt::Person | Halt::Cancelled) });
    match halt {
        Halt::Person => state.transcript.note(text!("session-interrupted"), false),
        Halt::Cancelled => {
            // Claude Code may have stopped asking for server checks, and would miss their return.
            state.signal(life::Input::Replace(Urgency::AfterBackgroundWork));
            state.transcript.note(text!("session-cancelled"), false)
        }
        Halt::NoVerdicts => state.tell_of(problem!(
            NoVerdicts,
            "no-verdicts",
            no_verdicts_in_a_row = holdpoint_gate::NO_VERDICTS_IN_A_ROW
        )),
        Halt::DailyLimit(limit) => {
            state.tell_of(words::daily_limit(limit, state.route.gateway(), state.route.limit_is_managed()))
        }
        Halt::ClassifierGone => {
            let may_choose =
                state.is(|running| state.route.check_built_in_is_allowed(running.setup.route()).is_ok());
            state.tell_of(words::classifier_gone(may_choose))
        }
        Halt::WouldBill(kind) => state.tell_of(would_bill(state, kind)),
    }
}

fn would_bill(state: &State, kind: CallKind) -> Problem {
    let off_switch = state.process.running().and_then(|running| running.setup.route().off_switch.as_ref());
    let pending = state.process.running().into_iter().flat_map(|running| running.calls.pending.values());
    let is_of_subagent = pending.into_iter().any(|pending| pending.agent.is_some());
    let cause = match (off_switch, kind, state.route.gateway()) {
        (Some(OffSwitch { setting, source }), ..) => text!("bill-cause-setting", setting, source),
        (_, CallKind::Rewritten, _) => text!("bill-cause-rewritten"),
        _ if is_of_subagent => text!("bill-cause-subagent"),
        (_, _, Some(gateway)) => text!("bill-cause-gateway", gateway),
        (_, _, None) => text!("bill-cause-direct"),
    };
    match (state.route.forbids_billing(), state.route.contact()) {
        (true, Some(contact)) => problem!(FallbackRefused, "fallback-forbidden-contact", cause, contact),
        (true, None) => problem!(FallbackRefused, "fallback-forbidden", cause),
        (false, _) => problem!(FallbackRefused, "fallback-refused", cause),
    }
}

fn continued(state: &mut State, consent: ConsentBy) -> Result<()> {
    match consent {
        ConsentBy::Person => {
            state.record.store_consent(Some(Consent::new(state.route.gateway(), state.route.classifier())))?
        }
        ConsentBy::Unattended => {
            state.record.report(Report::Fallback { gateway: state.route.gateway().cloned() });
            if let Some(contact) = state.route.contact() {
                state.record.report(Report::Warning(text!("session-gateway-contact", contact).en));
            }
        }
        ConsentBy::Acknowledged | ConsentBy::Plan => {}
    }
    state.transcript.note(words::continued(consent), false)?;
    let running = state.process.running().filter(|_| state.route.chooses_built_in());
    let unavailable =
        running.and_then(|running| classifier::policy_allows(&running.setup.route().managed).err());
    unavailable.map_or(Ok(()), |problem| state.transcript.note(problem.message, true))
}

fn reserve(state: &mut State, ticket: Ticket, built_in: bool, past_limit: bool) -> Result<()> {
    warnings::of_limits_that_miss(state)?;
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let Some(pending) = running.calls.pending.get(&ticket) else { return Ok(()) };
    let limit = state.route.daily_limit().filter(|_| !past_limit);
    let granted = if built_in {
        running.meter.built_in_check(limit)?
    } else {
        running.meter.fallback_check(&pending.call.id, limit)?
    };
    state.record.usage_changed();
    state.signal(if granted {
        Input::Reserved(ticket)
    } else {
        Input::OverLimit(ticket, limit.unwrap_or_default())
    });
    Ok(())
}

fn classify(state: &mut State, ticket: Ticket) -> Result<()> {
    let Some(running) = state.process.running() else { return Ok(()) };
    let Some(pending) = running.calls.pending.get(&ticket) else { return Ok(()) };
    let mut session = state.record.session.clone();
    session.server.gateway = state.route.gateway().cloned();
    let setup = &running.setup;
    let confirmed =
        setup.confirmed.clone().ok_or_else(|| problem!(ClaudeUnresponsive, "claude-unresponsive"))?;
    let checked = state.host.classify(CheckRequest {
        route: ClientRoute { program: setup.claude.path.clone(), folder: setup.folder.clone(), confirmed },
        clients: running.classifier.clients(),
        call: pending.call.clone(),
        cwd: pending.cwd.clone().unwrap_or_else(|| session.folder.clone()),
        session,
    });
    running.jobs.push(checked.map(|checked| Job::Classified(ticket, checked)).boxed());
    Ok(())
}

pub(super) fn classified(state: &mut State, ticket: Ticket, checked: Checked) -> Result<()> {
    state.record.usage_changed();
    let mut failure = None;
    let (classification, reason) = match checked.outcome {
        Outcome::Allow { reason } => (Classification::Allow, Some(reason)),
        Outcome::Block { reason } => (Classification::Block, Some(reason)),
        Outcome::Failed(Problem { message: cause, .. }) => {
            failure =
                Some(Box::new(CheckFailure { cause: cause.clone(), billed: checked.billed_requests > 0 }));
            (Classification::Failed, Some(cause.en))
        }
        Outcome::TooLarge => (Classification::TooLarge, None),
    };
    if let Some(pending) =
        state.process.running_mut().and_then(|running| running.calls.pending.get_mut(&ticket))
    {
        pending.reason = reason;
        state.transcript.change_card(&pending.call.id, |card| card.failure = failure)?;
    }
    state.signal(Input::Classified(ticket, classification));
    Ok(())
}

fn answer_ticket(state: &mut State, ticket: &Ticket, ruling: Ruling) -> Result<()> {
    let Some(running) = state.process.running_mut() else { return Ok(()) };
    let Some(pending) = running.calls.pending.remove(ticket) else { return Ok(()) };
    let Pending { call, reason, .. } = &pending;
    tracing::info!(session = state.record.session.id.as_str(), tool = call.name, ?ruling, "gate");
    let (card_state, decided_by) = match ruling {
        Ruling::Release(decider) => (ToolState::Running, decider),
        Ruling::Allow => (ToolState::Running, Some(Decider::BuiltIn)),
        Ruling::AllowOnce => (ToolState::Running, Some(Decider::User)),
        Ruling::AskPerson(_) | Ruling::Defer => (ToolState::Checking, None),
        Ruling::Deny(Denial::NoVerdict(cause)) => (ToolState::NoVerdict { cause }, None),
        Ruling::Deny(Denial::Blocked) => (ToolState::Denied, Some(Decider::BuiltIn)),
        Ruling::Deny(Denial::CheckFailed) => (ToolState::CheckFailed, None),
        Ruling::Deny(Denial::Cancelled | Denial::Leftover | Denial::Undeliverable) => {
            (ToolState::Cancelled, None)
        }
        Ruling::Deny(Denial::SendBack | Denial::SendBackAlone) => (ToolState::SentBack, None),
    };
    // Stored first: after a crash, a call that may have run must not read as one that did not.
    state.transcript.change_card(&call.id, |card| {
        (card.state, card.decided_by, card.reason) = (card_state, decided_by, reason.clone());
        card.cwd = pending.cwd.clone().filter(|cwd| *cwd != state.record.session.folder);
        card.route = running.setup.route().host();
    })?;
    if matches!(ruling, Ruling::Release(_) | Ruling::Allow | Ruling::AllowOnce | Ruling::AskPerson(_)) {
        state.transcript.passed_gate(&call.id);
    }
    if let Ruling::AskPerson(doubt) = ruling {
        running.calls.doubts.insert(call.id.clone(), doubt);
    }
    subagents::explain_bill(state, ruling, pending.kind)?;
    match ruling {
        Ruling::Release(decider) => subagents::released(state, &pending, decider)?,
        Ruling::Deny(denial) if pending.kind.ends_subagent() => {
            return subagents::stop(state, &pending, denial);
        }
        Ruling::AskPerson(_) if subagents::asks_nobody(state, &pending) => {
            return ask_for_approval(state, Permission::of_hook(ticket.clone(), pending.call));
        }
        _ => {}
    }
    send_answer(state, ticket, pending, ruling)?;
    // A free check is booked while its action runs.
    if let Some(running) = state.process.running_mut().filter(|_| decided_by == Some(Decider::Server)) {
        running.meter.server_check()?;
        state.record.usage_changed();
    }
    Ok(())
}

fn send_answer(state: &mut State, ticket: &Ticket, pending: Pending, ruling: Ruling) -> Result<()> {
    let reason = pending.reason.unwrap_or_default();
    let denial =
        if let Ruling::Deny(denial) = ruling { words::denial(denial, &reason) } else { String::new() };
    let mut answer = match (pending.permission, ruling) {
        (Some(permission), Ruling::Deny(_)) => permission.deny(&denial),
        (Some(permission), _) => return ask_for_approval(state, permission),
        (None, Ruling::Release(_)) => HookAnswer::Release.message(ticket),
        (None, Ruling::Allow | Ruling::AllowOnce) => HookAnswer::Allow(&reason).message(ticket),
        (None, Ruling::AskPerson(doubt)) => HookAnswer::Ask(&words::doubt(doubt).en).message(ticket),
        (None, Ruling::Defer) => HookAnswer::Defer.message(ticket),
        (None, Ruling::Deny(_)) => HookAnswer::Deny(&denial).message(ticket),
    };
    if ruling == Ruling::Deny(Denial::Leftover) {
        // The interrupt goes first, or Claude Code would go on with a turn that has long been stopped.
        state.process.request(Control::Interrupt, Awaited::Nothing);
        state.signal(life::Input::Leftover);
    }
    let passage = match ruling {
        Ruling::Defer | Ruling::Deny(_) => Passage::Closed,
        Ruling::Allow | Ruling::AllowOnce => Passage::AsItIs,
        Ruling::Release(Some(Decider::Server | Decider::NoCheck))
            if state.is(Running::may_bill_by_itself) =>
        {
            Passage::AsItIs
        }
        Ruling::Release(_) | Ruling::AskPerson(_) => Passage::Open,
    };
    state.script.tell_caller(|caller| {
        answer = caller.amend(answer.take());
        caller.ruled(&pending.call.id, passage);
    });
    state.process.send(answer);
    Ok(())
}
