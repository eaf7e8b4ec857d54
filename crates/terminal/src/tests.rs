use base64::prelude::*;

use super::*;

fn start(script: &str) -> Terminal {
    let env = Env::from_iter([("PATH", "/usr/bin:/bin")]);
    let size = TerminalSize { columns: 90, rows: 20 };
    Terminal::start(Some((Path::new("/bin/sh"), &["-c", script])), Path::new("/"), &env, size).unwrap()
}

async fn to_the_end(terminal: &Terminal) -> (String, u32) {
    let (mut all, mut from) = (Vec::new(), 0);
    loop {
        let output = terminal.read(from).await.unwrap();
        all.extend(BASE64_STANDARD.decode(output.data).unwrap());
        from = output.next;
        if let Some(code) = output.exit {
            return (String::from_utf8_lossy(&all).into_owned(), code);
        }
    }
}

#[tokio::test]
async fn a_program_gets_a_real_terminal_its_size_and_only_the_given_variables() {
    let terminal = start("read -r word; stty size; echo \"$word $TERM [$HOME]\"; exit 3");
    terminal.resize(TerminalSize { columns: 100, rows: 30 }).unwrap();
    terminal.write("grüß\r".into()).unwrap();
    assert_eq!(to_the_end(&terminal).await, ("grüß\r\n30 100\r\ngrüß xterm-256color []\r\n".into(), 3));
}

#[tokio::test]
async fn of_a_flood_only_the_end_is_kept() {
    let terminal = start("head -c 5000000 /dev/zero; printf end");
    to_the_end(&terminal).await;
    let (late, _) = to_the_end(&terminal).await;
    assert_eq!((late.len(), late.ends_with("end")), (512 << 10, true));
}

#[tokio::test]
async fn dropping_it_ends_the_program() {
    let terminal = start("exec sleep 600");
    let mut screen = terminal.screen.clone();
    drop(terminal);
    assert!(screen.wait_for(|screen| screen.exit.is_some()).await.is_ok());
}

#[tokio::test]
async fn a_reader_learns_of_the_drop_whatever_the_program_does_about_the_hang_up() {
    for answer in ["-", "''", "'exit 0'", "'exit 3'", "'echo bye'", "'echo bye; exit 0'"] {
        let terminal = start(&format!("trap {answer} HUP; printf ready; read -r word"));
        let ready = terminal.read(0).await.unwrap();
        let waiting = tokio::spawn(terminal.read(ready.next));
        tokio::task::yield_now().await;
        drop(terminal);
        assert!(waiting.await.unwrap().is_none(), "{answer}");
    }
}
