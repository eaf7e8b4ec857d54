//! One connection to a service, for one call at a time.

use holdpoint_protocol::Result;
use holdpoint_protocol::calls::Call;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};

use super::wire::{self, ANSWER_LIMIT_MIB, Line, ServiceLine};

pub(super) type Reader = BufReader<Box<dyn AsyncRead + Send + Unpin>>;
pub(super) type Writer = Box<dyn AsyncWrite + Send + Unpin>;

/// No client's own ids are like this one.
const ID: &str = "holdpoint";

pub struct Connection {
    pub(super) reader: Reader,
    pub(super) writer: Writer,
}

impl Connection {
    pub(super) fn over(
        reader: impl AsyncRead + Send + Unpin + 'static,
        writer: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Self {
        Self { reader: BufReader::with_capacity(64 << 10, Box::new(reader)), writer: Box::new(writer) }
    }

    /// Events that come before the answer are dropped.
    pub async fn call<C: Call<Output: DeserializeOwned>>(&mut self, call: C) -> Result<C::Output> {
        self.call_with_noise(call, |_| {}).await
    }

    /// `noise` gets the lines that are not the service's, such as a login script's greeting.
    pub(super) async fn call_with_noise<C: Call<Output: DeserializeOwned>>(
        &mut self,
        call: C,
        mut noise: impl FnMut(&[u8]),
    ) -> Result<C::Output> {
        // A service that has turned this client away has still left its reason to be read.
        let _ = write(&mut self.writer, &wire::call(ID, &call)?).await;
        loop {
            let line = wire::read(&mut self.reader, ANSWER_LIMIT_MIB).await?.ok_or_else(wire::lost)?;
            match wire::parse::<ServiceLine>(&line) {
                Ok(answer) if answer.id == ID || answer.problem.is_some() => {
                    return wire::parse(answer.outcome()?.get().as_bytes());
                }
                Ok(_) => {}
                Err(_) => noise(line.trim_ascii()),
            }
        }
    }
}

pub(super) async fn write(writer: &mut (impl AsyncWrite + Unpin), line: &Line) -> std::io::Result<()> {
    writer.write_all(line).await?;
    writer.flush().await
}
