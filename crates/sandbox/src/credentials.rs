//! The files that sandboxed commands may not read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::{Place, read_text, real, strings, words};

/// These lie below the user's home.
const USUAL: &str = ".ssh .aws .azure .gnupg .kube .netrc .npmrc .pgpass .pypirc .git-credentials .vault-token \
    .password-store .cargo/credentials .cargo/credentials.toml .docker/config.json .gem/credentials \
    .terraform.d/credentials.tfrc.json .config/gcloud .config/gh .config/glab-cli .config/hub \
    .config/git/credentials .local/share/keyrings .claude.json";
/// People export their key in these, so each is hidden if it holds the session's.
const SHELL_FILES: &str = ".bashrc .bash_profile .bash_history .profile .zshrc .zshenv .zprofile .zsh_history \
    .config/fish/config.fish";
/// These variables name a file with a credential.
const FILE_VARIABLES: &str = "AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE AZURE_FEDERATED_TOKEN_FILE \
    CLAUDE_CODE_CLIENT_KEY GOOGLE_APPLICATION_CREDENTIALS";

pub(crate) fn files(place: &Place) -> BTreeSet<PathBuf> {
    let (home, claude) = (place.user_home(), place.claude_config());
    let mut files = Vec::from_iter(USUAL.split(' ').map(|name| home.join(name)));
    files.extend([".credentials.json", ".claude.json", "backups"].map(|name| claude.join(name)));
    files.push(place.home.config_dir.join("config.json"));
    let named = FILE_VARIABLES.split(' ').filter_map(|name| place.route.effective.filled(name));
    files.extend(named.map(|file| place.resolve(file, &place.folder)));

    // A command could read the key as the helper does, or run the helper.
    let helpers = ["apiKeyHelper", "customHeadersHelper", "awsCredentialExport"].into_iter();
    let helper_words = helpers.flat_map(|key| strings(&place.account.settings[key])).flat_map(words);
    let helper_files = helper_words.map(|word| real(&place.resolve(&word, &place.folder)));
    let is_system =
        |file: &PathBuf| ["/usr", "/bin", "/nix", "/opt/homebrew"].iter().any(|it| file.starts_with(it));
    files.extend(helper_files.filter(|file| file.is_file() && !is_system(file)));

    let of_folder =
        [".claude/settings.json", ".claude/settings.local.json"].map(|name| place.folder.join(name));
    let suspects = SHELL_FILES.split(' ').map(|name| home.join(name)).chain(of_folder);
    let holds_key =
        |file: &PathBuf| read_text(file).is_some_and(|text| place.route.hide_credentials(&text) != text);
    files.extend(suspects.chain([claude.join("settings.json")]).filter(holds_key));
    files.iter().filter(|file| file.exists()).map(|file| real(file)).collect()
}
