//! The background tasks and the schedules of a process. They outlive their turn, and end with the process.

use holdpoint_agent::Schedules;
use holdpoint_protocol::Task;

#[derive(Default)]
pub struct BackgroundWork {
    tasks: Vec<Task>,
    schedules: Schedules,
}

impl BackgroundWork {
    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// Counts the tasks and the schedules together.
    pub fn count(&self) -> u32 {
        self.tasks.len() as u32 + self.schedules.count()
    }

    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn has_task(&self, id: &str) -> bool {
        self.tasks.iter().any(|task| task.id == id)
    }

    pub fn set_tasks(&mut self, tasks: Vec<Task>) {
        self.tasks = tasks;
    }

    pub fn schedules(&self) -> &Schedules {
        &self.schedules
    }

    pub fn has_schedule(&self, id: &str) -> bool {
        self.schedules.listed.iter().any(|listed| listed.id == id)
    }

    pub fn schedules_mut(&mut self) -> &mut Schedules {
        &mut self.schedules
    }
}
