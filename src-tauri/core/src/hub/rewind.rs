//! Taking files back to how they were before a message.

use super::Hub;
use crate::protocol::Rewind;
use crate::session::{Command, Query, words};
use crate::{Result, agent};

super::calls::calls! {
    rewind(session: String, message: String, preview: bool) -> Rewind;
}

impl Hub {
    pub async fn rewind(&self, session: String, message: String, preview: bool) -> Result<Rewind> {
        let query = Query::Rewind { message, preview };
        let response = self.task(&session).await?.ask(|reply| Command::Query(query, reply)).await?;
        agent::rewind(&response).map_err(|error| words::refused(&error))
    }
}
