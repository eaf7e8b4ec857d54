//! A remote's address leads to the right page, or to a refusal.

use super::*;

const GITHUB: &str = "https://github.com/team/shop/compare/main...fix/%231?expand=1";
const AZURE: &str =
    "https://dev.azure.com/org/My%20Shop/_git/shop/pullrequestcreate?sourceRef=fix%2F%231&targetRef=main";
const GITLAB_FORM: &str =
    "-/merge_requests/new?merge_request%5Bsource_branch%5D=fix%2F%231&merge_request%5Btarget_branch%5D=main";
const BITBUCKET_FORM: &str =
    "pull-requests?create&sourceBranch=refs%2Fheads%2Ffix%2F%231&targetBranch=refs%2Fheads%2Fmain";

#[tokio::test]
async fn each_form_of_an_address_gives_its_page_or_a_refusal() {
    let repository = Scratch::new(&format!(
        r"touch a; {COMMIT}; git switch -qc 'fix/#1'; git remote add origin none
          printf 'Host work github.com-work gitlab.com-odd\nHostName github.com\nHost lab\nHostName gitlab.example\n' >../ssh_config
          git config core.sshCommand 'ssh -F ~/ssh_config'; git config url.git@github.com:.insteadOf gh:
          git config url./srv/mirror/.insteadOf https://www.github.com/"
    ));

    let github = [
        "git@github.com:team/shop.git",
        "github.com:/team/shop",
        "GIT@GitHub.com:team/shop.git/",
        "[git@github.com:22]:team/shop.git",
        "ssh://git@ssh.github.com:443/team/shop.git",
        "git+ssh://git@github.com/team/shop",
        "git://github.com/team/shop.git",
        "https://me:token@github.com/team/shop.git?secret#secret",
        "https://www.github.com/team/shop",
        "gh:team/shop",
        "work:team/shop.git",
        "git@github.com-work:team/shop.git",
        "ssh://git@gitlab.com-odd/team/shop",
    ];
    let azure = [
        "https://org@dev.azure.com/org/My%20Shop/_git/shop",
        "git@ssh.dev.azure.com:v3/org/My%20Shop/shop",
        "org@vs-ssh.visualstudio.com:v3/org/My Shop/shop",
    ];
    let others = [
        ("git@lab:a/b/c.git", format!("https://gitlab.example/a/b/c/{GITLAB_FORM}")),
        ("http://gitlab.example:8080/a/b", format!("http://gitlab.example:8080/a/b/{GITLAB_FORM}")),
        ("ssh://git@altssh.gitlab.com:443/a/b", format!("https://gitlab.com/a/b/{GITLAB_FORM}")),
        ("https://github.example:8443/team/shop", GITHUB.replace("github.com", "github.example:8443")),
        (
            "https://org.visualstudio.com/My%20Shop/_git/shop",
            AZURE.replace("dev.azure.com/org", "org.visualstudio.com"),
        ),
        (
            "ssh://git@bitbucket.org:22/team/shop.git",
            "https://bitbucket.org/team/shop/pull-requests/new?source=fix%2F%231&dest=main".into(),
        ),
        (
            "https://me@bitbucket.example/stash/scm/KEY/shop.git",
            format!("https://bitbucket.example/stash/projects/KEY/repos/shop/{BITBUCKET_FORM}"),
        ),
        (
            "https://code.example/scm/~me/shop.git",
            format!("https://code.example/users/me/repos/shop/{BITBUCKET_FORM}"),
        ),
    ];
    let refused = [
        "/srv/git/shop.git",
        "../shop",
        "./github.com:team/shop",
        r"C:\git\shop",
        "file:///srv/shop",
        "unknown:team/shop.git",
        "git@github.com-other:team/shop.git",
        "git@gitlab.example:~me/shop.git",
        "git@github.example:/srv/git/shop.git",
        "ssh://git@bitbucket.example:7999/key/shop.git",
        "ssh://git@[::1]/team/shop",
        "https://notgitlab.example/team/shop",
        "https://git-codecommit.eu-west-1.amazonaws.com/v1/repos/shop",
        "codecommit::eu-west-1://shop",
        "hg::https://github.com/team/shop",
        "git@a;b:team/shop",
    ];
    let cases = (github.map(|address| (address, Some(GITHUB.to_owned()))).into_iter())
        .chain(azure.map(|address| (address, Some(AZURE.to_owned()))))
        .chain(others.map(|(address, page)| (address, Some(page))))
        .chain(refused.map(|address| (address, None)));
    let opened = repository.open("").await;
    for (address, expected) in cases {
        repository.sh(&format!("git remote set-url origin '{address}'"));
        let page = opened.pull_request_page(Some("main")).await.map_err(|problem| problem.code.to_string());
        assert_eq!(page, expected.ok_or("no_remote".to_owned()), "{address}");
    }

    repository.sh("git remote set-url --push origin gh:team/shop");
    assert_eq!(opened.pull_request_page(Some("main")).await.unwrap(), GITHUB);
}
