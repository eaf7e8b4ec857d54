//! The built-in fallback classifier.
