//! The model's to-do list, as its tool calls change it.

use crate::agent::{TodoChange, todo_change};
use crate::protocol::{Todo, TodoStatus, ToolCall};

#[derive(Default)]
pub(super) struct Todos(Vec<(Option<String>, Todo)>);

impl Todos {
    /// `id` is the one that a new item got. False if the call was about something else.
    pub fn follow(&mut self, call: &ToolCall, id: Option<String>) -> bool {
        let Some(change) = todo_change(call) else { return false };
        match change {
            TodoChange::Replace(todos) => self.0 = todos.into_iter().map(|todo| (None, todo)).collect(),
            TodoChange::Add(content) => self.0.push((id, Todo { content, status: TodoStatus::Pending })),
            TodoChange::Remove(id) => self.0.retain(|(other, _)| other.as_ref() != Some(&id)),
            TodoChange::Update { id, content, status } => {
                if let Some((_, todo)) = self.0.iter_mut().find(|(other, _)| other.as_ref() == Some(&id)) {
                    todo.status = status.unwrap_or(todo.status);
                    if let Some(content) = content {
                        todo.content = content;
                    }
                }
            }
        }
        true
    }

    pub fn list(&self) -> Vec<Todo> {
        self.0.iter().map(|(_, todo)| todo.clone()).collect()
    }
}
