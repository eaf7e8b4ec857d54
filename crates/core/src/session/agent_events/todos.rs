//! The model's to-do list, as its tool calls change it.

use holdpoint_agent::TodoChange;
use holdpoint_protocol::{Todo, TodoStatus};

/// `id` is the one that a new item got.
pub fn apply(todos: &mut Vec<Todo>, change: TodoChange, id: Option<String>) {
    match change {
        TodoChange::Replace(new) => *todos = new,
        TodoChange::Add(content) => todos.push(Todo { id, content, status: TodoStatus::Pending }),
        TodoChange::Remove(id) => todos.retain(|todo| todo.id.as_ref() != Some(&id)),
        TodoChange::Update { id, content, status } => {
            if let Some(todo) = todos.iter_mut().find(|todo| todo.id.as_ref() == Some(&id)) {
                todo.status = status.unwrap_or(todo.status);
                if let Some(content) = content {
                    todo.content = content;
                }
            }
        }
    }
}
