//! The ledger's raw sums. They only ever get added to, so that processes can share a row.

use crate::protocol::Session;

/// Whose sums they are.
#[derive(Clone, Debug)]
pub struct Account {
    pub session: String,
    pub gateway: Option<String>,
    pub rehearsal: bool,
}

impl Account {
    pub fn new(session: &Session, gateway: Option<String>) -> Self {
        Self { session: session.id.clone(), gateway, rehearsal: session.rehearsal.is_some() }
    }
}

macro_rules! tally {
    ($($column:ident),*) => {
        /// The columns of `store/ledger.sql`. Money is in whole billionths of a dollar, so that taking
        /// back an estimate leaves exactly nothing.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Tally {
            $(pub $column: i64,)*
        }

        impl Tally {
            pub const COLUMNS: &[&str] = &[$(stringify!($column)),*];

            pub fn values(&self) -> Vec<i64> {
                vec![$(self.$column),*]
            }

            pub fn read<E>(value: impl Fn(&str) -> Result<i64, E>) -> Result<Self, E> {
                Ok(Self { $($column: value(stringify!($column))?),* })
            }

            pub fn add(&mut self, other: &Self) {
                $(self.$column = self.$column.saturating_add(other.$column);)*
            }

            pub fn negated(&self) -> Self {
                Self { $($column: self.$column.saturating_neg()),* }
            }
        }
    };
}

tally!(
    model_measured,
    model_estimated,
    unpriced_replies,
    server_checks,
    fallback_checks,
    fallback_measured,
    fallback_measured_checks,
    fallback_estimated,
    fallback_estimated_checks,
    built_in_checks,
    built_in_estimated,
    built_in_estimated_checks,
    built_in_input_tokens,
    built_in_output_tokens
);
