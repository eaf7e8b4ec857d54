//! Gives sandboxed commands package caches of their own, so that they cannot poison the user's.

use std::io;
use std::path::{Path, PathBuf};

use holdpoint_settings::{Env, Home, replace_file};

use crate::read_text;

/// Each of these variables names a folder in which a tool keeps what it has fetched or built.
const CACHE_VARIABLES: &str = "XDG_CACHE_HOME npm_config_cache npm_config_devdir pnpm_config_store_dir \
    YARN_CACHE_FOLDER YARN_GLOBAL_FOLDER BUN_INSTALL_CACHE_DIR DENO_DIR PIP_CACHE_DIR UV_CACHE_DIR POETRY_CACHE_DIR \
    CARGO_HOME GOCACHE GOMODCACHE GRADLE_USER_HOME NUGET_PACKAGES COMPOSER_CACHE_DIR";

/// The folder of one session's sandbox.
#[derive(Clone)]
pub struct Caches(pub PathBuf);

impl Caches {
    pub(crate) fn writable(&self) -> PathBuf {
        self.0.join("caches")
    }

    /// The script also runs ahead of commands outside the sandbox, so it lies where no sandboxed command can write.
    pub(crate) fn script(&self) -> PathBuf {
        self.0.join("before-command.sh")
    }

    /// Writes the script that Claude Code runs ahead of each command, and returns its path.
    ///
    /// Claude Code reads it only once, so a process needs it from its start. It acts only inside the sandbox.
    pub fn write_script(&self, variables: &Env) -> io::Result<PathBuf> {
        let quote = |path: &Path| shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned();
        let (caches, npmrc) = (quote(&self.writable()), quote(&self.0.join("npmrc")));
        let of_user = variables.filled("CLAUDE_ENV_FILE").map(|file| quote(file.as_ref()));
        let of_user =
            of_user.map(|file| format!("if [ -r {file} ]; then . {file}; fi\n")).unwrap_or_default();
        let exports = String::from_iter(
            CACHE_VARIABLES.split(' ').map(|name| format!("export {name}={caches}/{name}\n")),
        );
        let script = format!(
            r#"{of_user}if [ -n "${{SANDBOX_RUNTIME-}}" ] && [ -w {caches} ]; then
if [ ! -d {caches}/CARGO_HOME ]; then
mkdir -p {caches}/CARGO_HOME
ln -sf "${{CARGO_HOME:-$HOME/.cargo}}/config.toml" {caches}/CARGO_HOME/
fi
{exports}export NPM_CONFIG_USERCONFIG="${{NPM_CONFIG_USERCONFIG:-${{npm_config_userconfig:-}}}}"
[ -n "$NPM_CONFIG_USERCONFIG" ] || NPM_CONFIG_USERCONFIG={npmrc}
fi
"#
        );
        Home::create_dir(&self.0)?;
        replace_file(&self.script(), script.as_bytes()).map(|()| self.script())
    }

    /// Creates the caches. The user's `.npmrc` is hidden, so npm gets a copy with its registries and no token.
    pub fn prepare(&self, variables: &Env) -> io::Result<()> {
        Home::create_dir(&self.writable())?;
        let own = variables.home_dir().and_then(|home| read_text(&home.join(".npmrc"))).unwrap_or_default();
        let (copy, public) = (self.0.join("npmrc"), without_credentials(&own));
        if read_text(&copy).unwrap_or_default() == public {
            Ok(())
        } else {
            replace_file(&copy, public.as_bytes())
        }
    }
}

fn without_credentials(npmrc: &str) -> String {
    let is_public = |line: &&str| {
        let (key, value) = line.split_once('=').unwrap_or_default();
        let is_secret = ["_auth", "_password", "key"].iter().any(|word| key.contains(word));
        let has_login = value.contains("://") && value.contains('@');
        !(key.is_empty() || is_secret || has_login)
    };
    npmrc.lines().filter(is_public).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn npm_keeps_its_registries_and_loses_its_tokens() {
    let npmrc = "registry=https://npm.example\r\n//npm.example/:_authToken=a\n_password = b\n; c\n\
                 proxy=http://d:e@proxy.example\n@shop:registry=https://shop.example";
    assert_eq!(
        without_credentials(npmrc),
        "registry=https://npm.example\n@shop:registry=https://shop.example\n"
    );
}
