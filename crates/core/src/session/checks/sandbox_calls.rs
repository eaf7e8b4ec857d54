//! Decides which calls stay in the sandbox, and asks a person about the others.

use std::path::Path;

use holdpoint_agent::sandbox::{command_of, send_outside};
use holdpoint_agent::{HookAccess, HookAnswer, Permission};
use holdpoint_gate::{CallKind, Ticket};
use holdpoint_protocol::{Body, Decider, Mode, Result, Text, ToolState, text};
use holdpoint_sandbox::CommitRisk;

use crate::session::process::PendingCall;
use crate::session::process::sandbox::{Approval, Commit, Grant};
use crate::session::state::State;

/// Answers the hook of a call, now that the sandbox has been found to hold.
pub fn answer(state: &mut State, ticket: &Ticket, pending: &PendingCall) -> Result<()> {
    let Some(process) = state.process.running_mut() else { return Ok(()) };
    let call = &pending.call;
    let commit = process.sandbox_mut().survey.commit.take();
    let sandbox = process.sandbox();
    let edited = call.input["file_path"].as_str().filter(|_| ["Edit", "Write"].contains(&call.name.as_str()));
    let cwd = pending.cwd.as_deref().unwrap_or(Path::new(""));
    let needed = |reason: Text| {
        (HookAnswer::Ask(&reason.en).message(ticket), Approval::Needed { reason, grant: None })
    };
    let outside_reason = text!("sandbox-ask-outside");

    let leaving = match (command_of(call), commit) {
        (Some(command), _) if pending.kind == CallKind::AllowedOnce => {
            Some((send_outside(ticket, call, command, &outside_reason.en), Approval::Given))
        }
        (_, Some(Commit { command, risk })) if sandbox.state.may_be_left => {
            let is_alone =
                state.transcript.left_to_the_mode().next().is_none() && !process.background().has_tasks();
            let is_granted = state.route.sandbox_grants(&state.record.session.folder).commits;
            let approval = commit_approval(risk, is_alone, is_granted);
            Some((send_outside(ticket, call, &command, &outside_reason.en), approval))
        }
        _ if sandbox.state.may_run_outside(call) => Some(needed(outside_reason)),
        _ if edited.is_some_and(|file| sandbox.survey.walls.protects(&cwd.join(file))) => {
            Some(needed(text!("sandbox-ask-protected")))
        }
        _ => None,
    };
    let is_confined = sandbox.state.confines(call) && !sandbox.is_planning;
    let mut message = match leaving {
        Some((message, approval)) => {
            process.sandbox_mut().approvals.insert(call.id.clone(), approval);
            message
        }
        None => {
            let decided_by = match pending.kind {
                CallKind::Unchecked => Some(Decider::NoCheck),
                _ => command_of(call).map(|_| Decider::Sandbox),
            };
            state.transcript.change_card(&call.id, |card| {
                (card.state, card.decided_by) = (ToolState::Running, decided_by)
            })?;
            // By itself Claude Code would ask about each command that sets a variable, as `A=1 make` does.
            // Deny rules, ask rules and its own safety checks still apply.
            if is_confined { HookAnswer::Allow("") } else { HookAnswer::Release }.message(ticket)
        }
    };
    state.operator.with_caller(|caller| {
        message = caller.amend(message.take());
        // If a hook of the caller's changes the call, it comes here again.
        caller.ruled(&call.id, HookAccess::AsItIs);
    });
    state.process.send(message);
    Ok(())
}

/// A lasting yes counts only where git runs nothing else, and no other command can change that meanwhile.
fn commit_approval(risk: CommitRisk, is_alone: bool, is_granted: bool) -> Approval {
    let reason = match risk {
        CommitRisk::None if is_alone && is_granted => return Approval::Given,
        CommitRisk::None => {
            return Approval::Needed {
                reason: text!("sandbox-ask-commit"),
                grant: is_alone.then_some(Grant::Commits),
            };
        }
        CommitRisk::Hooks => text!("sandbox-ask-commit-hooks"),
        CommitRisk::Repository(folder) => text!("sandbox-ask-commit-repository", folder = folder.display()),
    };
    Approval::Needed { reason, grant: None }
}

/// Puts an approval into the sandbox's words. Returns none if a person's earlier yes has answered it.
pub fn prepare_approval(state: &mut State, mut permission: Permission) -> Result<Option<Permission>> {
    let Some(process) = state.process.running_mut() else { return Ok(Some(permission)) };
    let id = permission.call.id.clone();
    let (reason, grant) = match (process.sandbox_mut().approvals.remove(&id), permission.host()) {
        // An ask rule of the user's still asks.
        (Some(Approval::Given), _) if permission.only_leaves_sandbox(&text!("sandbox-ask-outside").en) => {
            state.transcript.change_card(&id, |card| {
                (card.state, card.decided_by) = (ToolState::Running, Some(Decider::User))
            })?;
            process.send(permission.allow(false));
            return Ok(None);
        }
        (Some(Approval::Given), _) => (text!("sandbox-ask-outside"), None),
        (Some(Approval::Needed { reason, grant }), _) => (reason, grant),
        (None, Some(host)) if state.gate.mode() == Mode::Sandbox => {
            (text!("sandbox-ask-host", host), Some(Grant::Host(host.to_owned())))
        }
        (None, _) => return Ok(Some(permission)),
    };
    let rule = grant.as_ref().map(|grant| match grant {
        Grant::Host(host) => host.clone(),
        Grant::Commits => "git add, git commit".to_owned(),
    });
    permission.reword(reason, rule);
    process.sandbox_mut().grants.extend(grant.map(|grant| (id, grant)));
    Ok(Some(permission))
}

/// Stores an "always" for the folder. The yes counts for this call even if the config cannot be written.
pub fn on_answered(state: &mut State, call: &str, is_lasting: bool) -> Result<()> {
    let grant = state.process.running_mut().and_then(|process| process.sandbox_mut().grants.remove(call));
    let Some(grant) = grant.filter(|_| is_lasting) else { return Ok(()) };
    let stored = state.settings.add_sandbox_grant(&state.record.session.folder, |grants| match grant {
        Grant::Host(host) => grants.hosts.push(host),
        Grant::Commits => grants.commits = true,
    });
    state.host.settings_changed();
    stored.or_else(|problem| state.transcript.add(None, Body::Problem(problem)).map(drop))
}
