//! Streams as real gateways write them, where they differ from the API's own.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ids::unique;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// The stop reason is null, also in a reply that is not streamed.
    NullStopReason,
    StopReasonInStart,
    NoMessageDelta,
    NoMessageStop,
    ResultsInFirstDelta,
    ResultsInSecondDelta,
    /// A first `message_delta` has `null` for its results.
    NullThenResults,
    /// A `message_delta` with no results follows each block.
    DeltaAfterEachBlock,
    ResultsAfterStop,
    /// The results are a key of the event, and not of its `delta`.
    ResultsBesideDelta,
    /// The only results are those of another safeguard.
    ForeignResults,
    /// The last block is closed after the `message_delta`.
    LateBlockStop,
    /// No block is closed until all have been sent.
    OverlappingBlocks,
    TwoStarts,
    /// Every reply has the same id.
    ConstantId,
    PingsAndUnknownEvents,
    NoUsage,
    UsageOnlyAtEnd,
    /// The end counts as cached most of the input that the start counted in full.
    UsageCorrectedAtEnd,
    /// The end counts the input as 0.
    ZeroInputAtEnd,
    FractionalUsage,
    // The rest happen once, so that a retry succeeds.
    /// The stream ends in the middle of the first block.
    BreaksInFirstBlock,
    BreaksInLastBlock,
    /// An `error` event comes in the middle of the first block.
    ErrorInFirstBlock,
    ErrorAfterBlocks,
}

impl Shape {
    pub(crate) fn happens_once(self) -> bool {
        use Shape::*;
        matches!(self, BreaksInFirstBlock | BreaksInLastBlock | ErrorInFirstBlock | ErrorAfterBlocks)
    }

    /// Takes the parts of a well-formed stream. Gives the events before a reply's pause, and those after it.
    pub(crate) fn apply(self, stream: Events) -> (Vec<Value>, Vec<Value>) {
        let Events { mut start, mut blocks, mut delta } = stream;
        let stop = json!({"type": "message_stop"});
        let error = json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}});
        let is_block_stop = |event: &Value| event["type"] == "content_block_stop";
        let mut bare = delta.clone();
        let results = bare["delta"].as_object_mut().and_then(|fields| fields.remove("safeguard_results"));
        let input = start["message"]["usage"]["input_tokens"].as_u64().unwrap_or_default();
        match self {
            Self::NullStopReason => delta["delta"]["stop_reason"] = Value::Null,
            Self::StopReasonInStart => start["message"]["stop_reason"] = json!("end_turn"),
            Self::NullThenResults => bare["delta"]["safeguard_results"] = Value::Null,
            Self::DeltaAfterEachBlock => {
                let followed = |event: Value| [is_block_stop(&event).then(|| bare.clone()), Some(event)];
                blocks = blocks
                    .into_iter()
                    .flat_map(|event| followed(event).into_iter().rev().flatten())
                    .collect();
            }
            Self::ResultsBesideDelta => {
                delta = bare.clone();
                delta["safeguard_results"] = json!(results);
            }
            Self::ForeignResults => {
                delta["delta"]["safeguard_results"] = json!([{"type": "other_safeguard"}])
            }
            Self::OverlappingBlocks => blocks.sort_by_key(is_block_stop),
            Self::TwoStarts => {
                blocks.insert(0, start.clone());
                start["message"]["id"] = json!(unique("msg"));
            }
            Self::ConstantId => start["message"]["id"] = json!("msg_constant"),
            Self::PingsAndUnknownEvents => {
                let padded = |event| [json!({"type": "ping"}), json!({"type": "gateway_metrics"}), event];
                blocks = blocks.into_iter().flat_map(padded).collect();
            }
            Self::NoUsage => (start["message"]["usage"], delta["usage"]) = (json!({}), json!({})),
            Self::UsageOnlyAtEnd => {
                (start["message"]["usage"]["input_tokens"], delta["usage"]["input_tokens"]) =
                    (json!(0), json!(input));
            }
            Self::UsageCorrectedAtEnd => {
                delta["usage"]["input_tokens"] = json!(1);
                delta["usage"]["cache_read_input_tokens"] = json!(input.saturating_sub(1));
            }
            Self::ZeroInputAtEnd => delta["usage"]["input_tokens"] = json!(0),
            Self::FractionalUsage => start["message"]["usage"]["input_tokens"] = json!(input as f64 + 0.25),
            Self::BreaksInFirstBlock | Self::ErrorInFirstBlock => {
                blocks.truncate(blocks.iter().position(is_block_stop).unwrap_or_default());
            }
            _ => {}
        }
        let ends_inside_last_block = matches!(self, Self::LateBlockStop | Self::BreaksInLastBlock);
        let last_block_stop = blocks.pop_if(|_| ends_inside_last_block);
        let ending = match self {
            Self::NoMessageDelta => vec![stop],
            Self::NoMessageStop => vec![delta],
            Self::ResultsInFirstDelta => vec![delta, bare, stop],
            Self::ResultsInSecondDelta | Self::NullThenResults => vec![bare, delta, stop],
            Self::ResultsAfterStop => vec![bare, stop, delta],
            Self::LateBlockStop => [delta].into_iter().chain(last_block_stop).chain([stop]).collect(),
            Self::BreaksInFirstBlock | Self::BreaksInLastBlock => Vec::new(),
            Self::ErrorInFirstBlock | Self::ErrorAfterBlocks => vec![error],
            _ => vec![delta, stop],
        };
        blocks.insert(0, start);
        (blocks, ending)
    }
}

/// A well-formed stream, but for its `message_stop`.
pub(crate) struct Events {
    pub start: Value,
    pub blocks: Vec<Value>,
    pub delta: Value,
}

impl Events {
    /// The events before a reply's pause, and those after it.
    pub fn unchanged(self) -> (Vec<Value>, Vec<Value>) {
        (
            [self.start].into_iter().chain(self.blocks).collect(),
            vec![self.delta, json!({"type": "message_stop"})],
        )
    }
}
