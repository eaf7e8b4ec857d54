//! Follows a process's subagents: whose they are, and what Claude Code does when one ends.
//!
//! In auto mode a subagent ends with a call that hands back its report, and that call is checked like any other.
//! A workflow's agent has no such call, and a subagent may fail to make it. Claude Code then has its own
//! classifier review the work, whether or not server checks arrive. A forked skill is never reviewed.

use std::collections::{HashMap, HashSet};

use holdpoint_protocol::{Mode, ToolCall};
use serde_json::{Value, json};

use super::events::{DecidedBy, Hook, SubagentEvent, ToolEnding, ToolResult};
use super::json::{list, parse, words};

const HAND_BACK: &str = "SubagentHandback";
/// Holdpoint's own name for the card of a review.
const REVIEW: &str = "SubagentReview";
/// How Claude Code tells a subagent that it cannot end yet.
const REMINDER: &str = "[handback-send-enforce]";
/// The parent that a typed skill's messages name. No call has that id.
const TYPED_SKILL: &str = "forked-command-";

pub fn hands_back(call: &ToolCall) -> bool {
    call.name == HAND_BACK
}

pub fn starts_workflow(call: &ToolCall) -> bool {
    call.name == "Workflow"
}

#[derive(Default)]
pub struct Subagents {
    /// The tasks are in the order of their start. A subagent's id is that of its task.
    tasks: Vec<Task>,
    /// For each agent of a workflow, this holds the workflow's id.
    workflows: HashMap<String, String>,
    /// The subagent that made each call, until the call's task starts or the subagent ends.
    callers: HashMap<String, String>,
    /// These subagents may end outside auto mode. Claude Code reviews one if auto mode is on once all hooks have run.
    ending_unreviewed: HashSet<String>,
}

struct Task {
    id: String,
    kind: Kind,
    /// The call that started it.
    call: String,
    /// The subagent that made that call.
    caller: Option<String>,
    has_reported: bool,
    was_reminded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Agent,
    Skill { typed: bool },
    Workflow,
    Other,
}

impl Subagents {
    pub(super) fn read(&mut self, line: &Value) -> Option<SubagentEvent> {
        match (line["type"].as_str()?, line["subtype"].as_str()) {
            ("system", Some("task_started")) => return self.started(line),
            ("system", Some("task_notification")) => return self.ended(line),
            ("system", Some("task_progress")) => {
                for progress in list(&line["workflow_progress"]) {
                    let Some(agent) = progress["agentId"].as_str() else { continue };
                    self.workflows.insert(agent.to_owned(), words(&line["task_id"]));
                    if !matches!(progress["state"].as_str(), Some("start" | "progress")) {
                        self.ending_unreviewed.remove(agent);
                    }
                }
            }
            ("control_request", _) => {
                return self.hook(words(&line["request_id"]), &line["request"]["input"]);
            }
            ("user", _) if is_reminder(&line["message"]["content"]) => {
                let task = self.own_task(line["agent_id"].as_str()?)?;
                (task.has_reported, task.was_reminded) = (false, true);
            }
            _ => {}
        }
        None
    }

    fn started(&mut self, line: &Value) -> Option<SubagentEvent> {
        let (id, call) = (words(&line["task_id"]), line["tool_use_id"].as_str());
        let kind = match line["task_type"].as_str() {
            Some("local_workflow") => Kind::Workflow,
            Some("local_agent") if line["skip_transcript"] == true => Kind::Skill { typed: call.is_none() },
            Some("local_agent") => Kind::Agent,
            _ => Kind::Other,
        };
        let call = call.unwrap_or(&id).to_owned();
        let typed = (kind == Kind::Skill { typed: true }).then(|| {
            let input = json!({"skill": words(&line["description"]).trim_start_matches('/')});
            SubagentEvent::SkillTyped(ToolCall { id: call.clone(), name: "Skill".to_owned(), input })
        });
        let caller = self.callers.remove(&call);
        self.tasks.retain(|task| task.id != id);
        self.tasks.push(Task { id, kind, call, caller, has_reported: false, was_reminded: false });
        typed
    }

    fn ended(&mut self, line: &Value) -> Option<SubagentEvent> {
        let index = self.tasks.iter().position(|task| line["task_id"] == task.id)?;
        let Task { id, kind, call, .. } = self.tasks.remove(index);
        let goes_on = |agent: &String| *agent != id && self.workflows.get(agent) != Some(&id);
        self.callers.retain(|_, caller| goes_on(caller));
        self.ending_unreviewed.retain(goes_on);
        self.workflows.retain(|_, workflow| *workflow != id);
        match kind {
            Kind::Agent | Kind::Workflow => Some(SubagentEvent::Ended(call)),
            Kind::Skill { typed: true } => {
                let ending =
                    if line["status"] == "completed" { ToolEnding::Done } else { ToolEnding::Failed };
                Some(SubagentEvent::SkillEnded(result(call, String::new(), ending)))
            }
            Kind::Skill { typed: false } | Kind::Other => None,
        }
    }

    fn hook(&mut self, ticket: String, input: &Value) -> Option<SubagentEvent> {
        let (agent, call) = (words(&input["agent_id"]), words(&input["tool_use_id"]));
        let result = match input["hook_event_name"].as_str()? {
            "SubagentStop" if self.is_reviewed(&agent, input) => {
                return Some(SubagentEvent::Review(self.review(ticket, agent, input)));
            }
            "SubagentStop" => return Some(SubagentEvent::AfterTool { ticket, call, result: None }),
            "PostToolUse" => result(call, output(&input["tool_response"]), ToolEnding::Done),
            "PostToolUseFailure" => result(call, words(&input["error"]), ToolEnding::Failed),
            "PermissionDenied" => ToolResult {
                decided_by: Some(DecidedBy::Classifier),
                ..result(call, words(&input["reason"]), ToolEnding::Refused)
            },
            _ => {
                // A hook of the user's can send a subagent back to work.
                self.ending_unreviewed.remove(&agent);
                self.callers.extend((!agent.is_empty()).then_some((call, agent)));
                return None;
            }
        };
        let is_of_workflow = self.task_of(&agent).is_some_and(|task| task.kind == Kind::Workflow);
        Some(SubagentEvent::AfterTool {
            ticket,
            call: result.call.clone(),
            result: is_of_workflow.then_some(result),
        })
    }

    fn is_reviewed(&mut self, agent: &str, input: &Value) -> bool {
        match self.own_task(agent) {
            Some(task) => {
                !std::mem::take(&mut task.was_reminded) && task.kind == Kind::Agent && !task.has_reported
            }
            // Claude Code's own small helpers have no type.
            None => self.task_of(agent).is_some() && !words(&input["agent_type"]).is_empty(),
        }
    }

    fn review(&self, ticket: String, agent: String, input: &Value) -> Hook {
        let report = json!({"message": words(&input["last_assistant_message"])});
        Hook {
            call: ToolCall { id: ticket.clone(), name: REVIEW.to_owned(), input: report },
            ticket,
            mode: parse(&input["permission_mode"]).unwrap_or(Mode::Auto),
            cwd: words(&input["cwd"]).into(),
            parent: self.call_of(&agent),
            agent: Some(agent),
            rewritten: false,
        }
    }

    fn own_task(&mut self, agent: &str) -> Option<&mut Task> {
        self.tasks.iter_mut().find(|task| task.id == agent)
    }

    /// A workflow's agent can make a call before the workflow has listed it.
    fn task_of(&self, agent: &str) -> Option<&Task> {
        let id = self.workflows.get(agent).map_or(agent, String::as_str);
        let newest_workflow =
            || self.tasks.iter().rfind(|task| task.kind == Kind::Workflow && !id.is_empty());
        self.tasks.iter().find(|task| task.id == id).or_else(newest_workflow)
    }

    /// Returns a subagent's task, and then the tasks that it is part of.
    fn lineage(&self, agent: &str) -> impl Iterator<Item = &Task> {
        let outer = |task: &&Task| self.task_of(task.caller.as_deref()?);
        std::iter::successors(self.task_of(agent), outer).take(self.tasks.len())
    }

    /// The call that a message of a subagent's belongs under.
    pub(super) fn parent(line: &Value) -> Option<&str> {
        let parent = line["parent_tool_use_id"].as_str()?;
        line["agent_id"].as_str().filter(|_| parent.starts_with(TYPED_SKILL)).or(Some(parent))
    }

    pub(super) fn call_of(&self, agent: &str) -> Option<String> {
        self.task_of(agent).map(|task| task.call.clone())
    }

    pub fn let_end_unreviewed(&mut self, agent: &str) {
        self.ending_unreviewed.insert(agent.to_owned());
    }

    /// Whether a switch to auto mode could still have Claude Code review a subagent whose end was let through.
    pub fn any_is_ending_unreviewed(&self) -> bool {
        self.ending_unreviewed.iter().any(|agent| self.task_of(agent).is_some())
    }

    pub fn any_is_running(&self) -> bool {
        self.tasks.iter().any(|task| task.kind != Kind::Other)
    }

    /// A subagent is a task from its start, and a command once it has run for some seconds.
    pub fn has_task_for(&self, call: &str) -> bool {
        self.task_for(call).is_some()
    }

    /// Claude Code's own small helpers, such as the one that answers a side question, are not known.
    pub fn knows(&self, agent: &str) -> bool {
        self.workflows.contains_key(agent) || self.tasks.iter().any(|task| task.id == agent)
    }

    pub fn task_for(&self, call: &str) -> Option<&str> {
        self.tasks.iter().find(|task| task.call == call).map(|task| &*task.id)
    }

    /// The ids of the tasks whose end would end this subagent, its own first.
    pub fn tasks_of(&self, agent: &str) -> Vec<String> {
        self.lineage(agent).map(|task| task.id.clone()).collect()
    }

    /// Whether the subagent runs in a skill that the user typed. There Claude Code asks no person, and holds its
    /// messages back until the skill has ended.
    pub fn is_in_typed_skill(&self, agent: &str) -> bool {
        self.lineage(agent).any(|task| task.kind == Kind::Skill { typed: true })
    }

    /// Notes that the subagent's report was let through. The call's result can come after the subagent's end.
    pub fn has_reported(&mut self, agent: &str) {
        if let Some(task) = self.own_task(agent) {
            task.has_reported = true;
        }
    }
}

fn is_reminder(content: &Value) -> bool {
    content.as_str().or(content[0]["text"].as_str()).is_some_and(|text| text.starts_with(REMINDER))
}

fn result(call: String, output: String, ending: ToolEnding) -> ToolResult {
    ToolResult {
        call,
        output,
        ending,
        decided_by: None,
        todo: None,
        moved: None,
        hunks: None,
        images: Vec::new(),
        task: None,
    }
}

fn output(response: &Value) -> String {
    match response["stdout"].as_str() {
        Some(stdout) => [stdout, &words(&response["stderr"])].join("\n").trim().to_owned(),
        None => response.as_str().map_or_else(|| response.to_string(), str::to_owned),
    }
}
