//! Reads how a call of Claude Code's to-do tools changes the to-do list.

use holdpoint_protocol::{Todo, TodoStatus, ToolCall};

use super::json::{parse, words};

pub enum TodoChange {
    Replace(Vec<Todo>),
    Add(String),
    Update { id: String, content: Option<String>, status: Option<TodoStatus> },
    Remove(String),
}

pub fn todo_change(call: &ToolCall) -> Option<TodoChange> {
    let input = &call.input;
    match call.name.as_str() {
        "TodoWrite" => parse(&input["todos"]).map(TodoChange::Replace),
        "TaskCreate" => Some(TodoChange::Add(words(&input["subject"]))),
        "TaskUpdate" if input["status"] == "deleted" => Some(TodoChange::Remove(words(&input["taskId"]))),
        "TaskUpdate" => Some(TodoChange::Update {
            id: words(&input["taskId"]),
            content: parse(&input["subject"]),
            status: parse(&input["status"]),
        }),
        _ => None,
    }
}
