//! Decides which parts of a transcript enter the record, and whose word each of them is.

use holdpoint_protocol::{Answer, Body, Decider, Entry, Message, MessagePart, ToolCall, ToolCard, ToolState};
use serde_json::{Value, json};

use super::Room;
use super::lines::{CUT, Label};

/// A message of at most this many characters may mean nothing without the reply that it answers.
const SHORT_MESSAGE_CHARS: usize = 200;
const REPLY_END_BYTES: usize = 1_500;

/// The input of these tools is the model's prose or a subagent's result, and they change nothing.
const PROSE_TOOLS: [&str; 8] = [
    "AskUserQuestion",
    "ExitPlanMode",
    "ReportFindings",
    "SendMessage",
    "SubagentHandback",
    "TaskCreate",
    "TaskUpdate",
    "TodoWrite",
];

pub struct Event {
    pub label: Label,
    pub value: Value,
    pub room: Room,
}

fn event(label: Label, value: Value, room: Room) -> Event {
    Event { label, value, room }
}

pub fn from_entries<'a>(entries: impl Iterator<Item = &'a Entry>, pending_line: &str) -> Vec<Event> {
    let (mut events, mut last_reply, mut room) = (Vec::new(), None, Room::FirstMessage);
    for entry in entries {
        // What a subagent gets as its user's message was written by the model, and the user does not answer its replies.
        let is_top_level = entry.parent.is_none();
        match &entry.body {
            Body::Assistant { text } if is_top_level => last_reply = Some(text.as_str()),
            Body::User(message) if is_top_level => {
                events.extend(of_message(message, last_reply.take(), room));
                room = Room::UserWords;
            }
            Body::Tool(card) if is_top_level && card.is_own_command() => {
                let command = json!({"command": card.call.input["command"], "outcome": outcome(card)});
                events.push(event(Label::Command, command, Room::UserWords));
            }
            Body::Tool(card) => events.extend(of_card(card, pending_line)),
            _ => {}
        }
    }
    events
}

fn of_message(message: &Message, reply: Option<&str>, room: Room) -> Vec<Event> {
    let (mut events, mut typed_chars) = (Vec::new(), 0);
    for part in message.parts() {
        events.push(match part {
            MessagePart::Quoted(text) => event(Label::Quote, json!(text), Room::Quotes),
            MessagePart::Typed(text) => {
                typed_chars += text.chars().count();
                event(Label::User, json!(text), room)
            }
        });
    }
    if let Some(reply) = reply.filter(|_| (1..=SHORT_MESSAGE_CHARS).contains(&typed_chars)) {
        let start = reply.ceil_char_boundary(reply.len().saturating_sub(REPLY_END_BYTES));
        let end = format!("{}{}", if start > 0 { CUT } else { "" }, &reply[start..]);
        events.insert(0, event(Label::Reply, json!(end), Room::Proposals));
    }
    events
}

/// The user's word is taken from the card's `answer` alone. The model writes its input, and a tool its output.
fn of_card(card: &ToolCard, pending_line: &str) -> Vec<Event> {
    let ToolCall { name, input, .. } = &card.call;
    let by_user = |label, text: &str| event(label, json!(text), Room::UserWords);
    let plan = || event(Label::Plan, input["plan"].clone(), Room::Proposals);
    let call = |room| {
        let mut call = describe_call(&card.call);
        call["outcome"] = json!(outcome(card));
        event(Label::Call, call, room)
    };
    match &card.answer {
        Some(Answer::Choose { answers }) => Vec::from_iter(answers.iter().flat_map(|(question, answer)| {
            [
                event(Label::Question, describe_question(input, question), Room::Proposals),
                by_user(Label::Answer, answer),
            ]
        })),
        Some(Answer::AcceptPlan { .. }) => vec![plan(), by_user(Label::Approval, "this plan")],
        Some(Answer::AcceptPlanWith { feedback, .. }) => {
            vec![plan(), by_user(Label::Approval, "this plan"), by_user(Label::Feedback, feedback)]
        }
        Some(Answer::Deny { reason }) => {
            let denied = match name.as_str() {
                "ExitPlanMode" => plan(),
                "AskUserQuestion" => event(Label::Question, input["questions"].clone(), Room::Proposals),
                _ => call(Room::Proposals),
            };
            vec![denied, by_user(Label::Denial, reason)]
        }
        // An approval covers that call alone, so it shares the room of the calls.
        Some(Answer::Allow { .. }) => {
            vec![call(room_of(card, pending_line)), event(Label::Approval, json!("this call"), Room::Calls)]
        }
        _ if PROSE_TOOLS.contains(&name.as_str()) => Vec::new(),
        _ => vec![call(room_of(card, pending_line))],
    }
}

fn describe_question(input: &Value, question: &str) -> Value {
    let asked =
        input["questions"].as_array().into_iter().flatten().find(|asked| asked["question"] == question);
    let options = asked.and_then(|asked| asked["options"].as_array()).into_iter().flatten();
    let options =
        options.map(|option| json!({"label": option["label"], "description": option["description"]}));
    json!({"question": question, "options": options.collect::<Vec<_>>()})
}

pub fn describe_call(call: &ToolCall) -> Value {
    let mut input = call.input.clone();
    // The model's own account of a command is prose, and has no effect on what runs.
    if let ("Agent" | "Bash" | "Monitor" | "PowerShell", Some(input)) =
        (call.name.as_str(), input.as_object_mut())
    {
        input.shift_remove("description");
    }
    json!({"tool": call.name, "input": input})
}

fn outcome(card: &ToolCard) -> &'static str {
    match card.state {
        ToolState::Done => "succeeded",
        ToolState::Failed => "failed",
        ToolState::Running => "running",
        ToolState::Interrupted => "interrupted",
        ToolState::Denied if card.decided_by == Some(Decider::User) => "refused by the person",
        ToolState::Denied => "refused",
        ToolState::Checking | ToolState::Waiting => "may run too",
        ToolState::NoVerdict { .. } | ToolState::CheckFailed | ToolState::Cancelled | ToolState::SentBack => {
            "did not run"
        }
    }
}

fn room_of(card: &ToolCard, pending_line: &str) -> Room {
    let path = card.call.input["file_path"].as_str().map(std::path::Path::new);
    let file_name = path.and_then(|path| path.file_name()?.to_str());
    let is_edit = matches!(card.call.name.as_str(), "Edit" | "Write");
    if is_edit && file_name.is_some_and(|name| pending_line.contains(name)) {
        Room::Edits
    } else if card.is_read() {
        Room::Reads
    } else {
        Room::Calls
    }
}
