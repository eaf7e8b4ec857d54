//! A set of environment variables.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use holdpoint_platform::System;

/// Any value may be a secret, so `Debug` prints only names.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Env(BTreeMap<String, String>);

impl Env {
    /// Returns this process's variables, except for those that are not Unicode.
    pub fn current() -> Self {
        std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&System::THIS.variable_key(name)).map(String::as_str)
    }

    /// The value, unless it is empty.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    /// Whether Claude Code reads the variable as switched on.
    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(is_truthy)
    }

    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.0.insert(System::THIS.variable_key(&name.into()), value.into());
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(&System::THIS.variable_key(name));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The variables that say where requests go, as whom, and whether their checks are free.
    pub fn routing(&self) -> Self {
        const STARTS: [&str; 6] = [
            "ANTHROPIC_",
            "AWS_PROFILE",
            "CLAUDE_CODE_AUTO_MODE_",
            "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS",
            "CLAUDE_CODE_USE_",
            "CLAUDE_CONFIG_DIR",
        ];
        let routes = |name: &str| STARTS.iter().any(|start| name.starts_with(start));
        self.iter().filter(|(name, value)| routes(name) && !value.is_empty()).collect()
    }

    pub fn into_map(self) -> BTreeMap<String, String> {
        self.0
    }

    pub fn home_dir(&self) -> Option<PathBuf> {
        self.filled(System::THIS.home_variable()).map(PathBuf::from)
    }
}

pub(super) fn is_truthy(value: &str) -> bool {
    ["1", "true", "yes", "on"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Env {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(variables: I) -> Self {
        let mut env = Self::default();
        env.extend(variables);
        env
    }
}

impl<N: Into<String>, V: Into<String>> Extend<(N, V)> for Env {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, variables: I) {
        for (name, value) in variables {
            self.insert(name, value);
        }
    }
}

impl fmt::Debug for Env {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.0.keys()).finish()
    }
}
