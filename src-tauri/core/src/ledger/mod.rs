//! What sessions and their checks cost.
