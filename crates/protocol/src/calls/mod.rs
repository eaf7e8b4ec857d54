//! Every call that a client can make, declared once with its input and its output.
//!
//! The hub's and the service's dispatch, the Rust clients and the page's TypeScript all follow from the two
//! tables in [`hub`] and [`service`].

pub mod hub;
pub mod service;
mod typescript;

use std::pin::Pin;

#[expect(
    ambiguous_glob_reexports,
    reason = "`declares` and `dispatch` are used with their table's name"
)]
pub use hub::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
pub use service::*;
pub use typescript::typescript;

use crate::{Problem, Result, problem};

/// A window works only with a service of the same revision. Raise it once in each release that changes a call
/// or an event.
pub const REVISION: u32 = 2;

/// The input of a call. Its type names the call and its output.
pub trait Call: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &'static str;
    type Output: Serialize;
}

/// Answers one call. [`handle!`](crate::handle!) writes the implementations.
pub trait Handle<C: Call> {
    fn handle(self, call: C) -> impl Future<Output = Result<C::Output>> + Send;
}

/// The output of a call that is under way, as JSON.
pub type PendingOutput = Pin<Box<dyn Future<Output = Result<Box<RawValue>>> + Send>>;

/// Declares a table of calls. Each row becomes a struct that implements [`Call`].
macro_rules! calls {
    ($(
        $(#[$call_attribute:meta])*
        $call:ident => $name:literal { $($(#[$attribute:meta])* $field:ident: $kind:ty),* $(,)? } -> $output:ty;
    )*) => {
        $(
            $(#[$call_attribute])*
            #[derive(serde::Serialize, serde::Deserialize, ts_rs::TS)]
            pub struct $call { $($(#[$attribute])* pub $field: $kind),* }

            impl super::Call for $call {
                const NAME: &'static str = $name;
                type Output = $output;
            }
        )*

        /// Whether this table has a call of that name.
        pub fn declares(name: &str) -> bool {
            matches!(name, $($name)|*)
        }

        /// Passes a call that arrived as JSON to its handler. This compiles only for a handler of every call in the table.
        pub fn dispatch<H>(handler: H, name: &str, input: serde_json::Value) -> super::PendingOutput
        where
            H: Send + 'static $(+ super::Handle<$call>)*,
        {
            match name {
                $($name => super::start::<$call, H>(handler, input),)*
                _ => Box::pin(std::future::ready(Err(super::bad_call(name)))),
            }
        }

        pub(super) fn describe(script: &mut super::typescript::TypeScript) {
            $(script.add_call::<$call, $output>($name);)*
        }
    };
}
use calls;

/// Says how a type answers each call: `handle! { hub: Hub; Commit { session } => hub.review.commit(&session).await, }`.
#[macro_export]
macro_rules! handle {
    ($handler:ident: $kind:ty; $($call:ident { $($field:ident),* } => $answer:expr,)*) => {$(
        impl $crate::calls::Handle<$crate::calls::$call> for $kind {
            async fn handle(
                self,
                $crate::calls::$call { $($field),* }: $crate::calls::$call,
            ) -> $crate::Result<<$crate::calls::$call as $crate::calls::Call>::Output> {
                #[allow(unused_variables, reason = "some calls need nothing of their handler")]
                let $handler = &self;
                $answer
            }
        }
    )*};
}

/// A call with no arguments may leave its input out.
pub fn read_input<C: Call>(input: Value) -> Result<C> {
    let input = if input.is_null() { Value::Object(Default::default()) } else { input };
    serde_json::from_value(input).map_err(bad_call)
}

pub fn bad_call(cause: impl std::fmt::Display) -> Problem {
    problem!(BadCall, "bad-call", cause)
}

fn start<C: Call, H: Handle<C> + Send + 'static>(handler: H, input: Value) -> PendingOutput {
    Box::pin(async move { to_raw_value(&handler.handle(read_input(input)?).await?).map_err(bad_call) })
}
