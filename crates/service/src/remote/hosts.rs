//! The hosts that the user's ssh config names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Returns the hosts in the order of the files. Patterns name no host.
pub fn known_hosts(user_home: &Path) -> Vec<String> {
    let mut hosts = Vec::new();
    read(&user_home.join(".ssh/config"), user_home, &mut HashSet::new(), &mut hosts);
    let mut listed = HashSet::new();
    hosts.retain(|host| !host.contains(['*', '?', '!']) && listed.insert(host.clone()));
    hosts
}

fn read(file: &Path, user_home: &Path, visited: &mut HashSet<PathBuf>, hosts: &mut Vec<String>) {
    if !file.canonicalize().is_ok_and(|file| file.is_file() && visited.insert(file)) {
        return;
    }
    let text = std::fs::read(file).unwrap_or_default();
    for line in String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').lines() {
        let is_separator = |letter: char| letter.is_whitespace() || letter == '=';
        let Some((keyword, rest)) = line.trim().split_once(is_separator) else { continue };
        let values = shlex::Shlex::new(rest.trim_start_matches(is_separator));
        if keyword.eq_ignore_ascii_case("host") {
            hosts.extend(values);
        } else if keyword.eq_ignore_ascii_case("include") {
            let home = PathBuf::from(glob::Pattern::escape(&user_home.to_string_lossy()));
            for value in values {
                let pattern =
                    value.strip_prefix("~/").map_or(home.join(".ssh").join(&value), |below| home.join(below));
                for file in glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten() {
                    read(&file, user_home, visited, hosts);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hosts_are_read_as_people_write_them() {
        let home = tempfile::Builder::new().prefix("a [b]").tempdir().unwrap();
        let write =
            |name: &str, text: &[u8]| std::fs::write(home.path().join(".ssh").join(name), text).unwrap();
        std::fs::create_dir_all(home.path().join(".ssh/more")).unwrap();
        assert_eq!(known_hosts(home.path()), [""; 0]);
        write("more/1", b"# Gr\xfc\xdfe\nHost lab\nInclude config\n");
        write("last", b"Host build gpu");
        write(
            "config",
            b"\xef\xbb\xbfHost build b2 # old\r\n  HostName 10.0.0.1\r\n#Host gone\r\nInclude more/* ~/.ssh/last\r\n\
              \thost = \"dev\"\r\nHOST=*.corp !x prod\r\nMatch host other\r\n",
        );
        assert_eq!(known_hosts(home.path()), ["build", "b2", "lab", "gpu", "dev", "prod"]);
    }
}
