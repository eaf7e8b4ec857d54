//! The error type of all calls, which has a code and a translated message.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Code, Text};

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// An error whose message names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{}", message.en)]
pub struct Problem {
    /// Logs hold the code alone, because a message may quote the user.
    pub code: Code,
    pub message: Text,
}

/// `problem!(SomeCode, …)`, followed by what [`text!`](crate::text!) takes.
#[macro_export]
macro_rules! problem {
    ($code:ident, $($message:tt)*) => {
        $crate::Problem { code: $crate::Code::$code, message: $crate::text!($($message)*) }
    };
    ($code:literal, $($message:tt)*) => {
        $crate::Problem { code: $code.into(), message: $crate::text!($($message)*) }
    };
}
