//! One player at a time: getting in, playing, what is kept, and being sent home.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use russh::keys::{HashAlg, PublicKey, PublicKeyOrCertificate};
use russh::{ChannelMsg, Preferred, client, compression};

use super::{Arcade, SAVING_CART, make_key, needs_ssh, prepare};
use crate::playing::{CTRL_C, DOWN, ESCAPE, UP};
use crate::program::{assert_says, install};
use crate::pty::{Kind, Terminal};

#[test]
fn plain_ssh_opens_the_launcher_which_follows_the_cart_folder() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut ann = Terminal::start(&arcade.home, Kind::Plain, &arcade.command_line("ann", &[], ""));
    ann.wait_for("> museum").send("/late").wait_for("No cart has that name");
    arcade.home.write("jam/latecomer/main.lua", SAVING_CART);
    ann.wait_for("> latecomer").send("\r").wait_for("tally=0");
    ann.send(CTRL_C).wait_for("Thanks for playing").wait_until_restored();
    assert_eq!(ann.exit_status(), 0);
}

#[test]
fn carts_in_subfolders_are_offered_unless_they_are_hidden() {
    needs_ssh!();
    let home = prepare();
    let cart = |text: &str| format!("#include ../../shared.lua\nfunction _draw() say'{text}' end");
    home.write("jam/shared.lua", "function say(text) cls() print(text,8,8,7) end")
        .write("jam/extra/tally/main.lua", &cart("the other one"))
        .write("jam/extra/dots/main.lua", &cart("so many dots"))
        .write("jam/.drafts/unfinished/main.lua", SAVING_CART);
    let arcade = Arcade::open_in(home, &[]);
    let (_, listed) = arcade.attempt("ann", &[], "list");
    assert_says(&listed, &["\ntally ", "\nextra/tally ", "\nextra/dots "]);
    assert!(!listed.contains("unfinished"));
    assert_says(&arcade.attempt("ann", &[], "extra/dot").1, &["Did you mean extra/dots?"]);
    for (name, text) in [("tally", "tally=0"), ("extra/tally", "other one"), ("dots", "so many")] {
        arcade.visit("ann", name).wait_for(text);
    }
    arcade.visit("bob", "").wait_for("museum").send("/extra dots\r").wait_for("so many");
}

#[test]
fn a_client_that_has_no_key_and_may_ask_nothing_is_told_how_to_get_in() {
    needs_ssh!();
    let arcade = Arcade::open(&["--guests"]);
    let (_, refusal) = arcade.attempt("no-key", &["-oBatchMode=yes"], "list");
    assert_says(&refusal, &[&format!("ssh -l guest -p {} 127.0.0.1", arcade.port)]);
    assert_says(&arcade.attempt("no-key", &["-oBatchMode=yes", "-lguest"], "list").1, &["museum"]);
}

#[test]
fn saves_keys_and_display_belong_to_a_public_key_and_a_guests_to_the_connection() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut ann = arcade.visit("ann", "tally");
    ann.wait_for("tally=0").send("zz").wait_for("tally=2").send("\x1bOQ").wait_for("half");
    super::choose(ann.send(ESCAPE), "Change keys");
    ann.send(&DOWN.repeat(5))
        .send("\r")
        .wait_for("press a key")
        .send("k")
        .wait_for_no("press a key");
    ann.send(CTRL_C);
    assert_eq!(ann.exit_status(), 0);

    for key in ["bob", "no-key", "no-key"] {
        let mut other = arcade.visit(key, "tally");
        other.wait_for("tally=0").send("kz").wait_for("tally=1").send(ESCAPE).wait_for("Continue");
        other
            .send(UP)
            .send("\r")
            .wait_for("museum")
            .send("/tally\r")
            .wait_for("tally=1")
            .send(CTRL_C);
        assert_eq!(other.exit_status(), 0);
    }
    let ann = arcade.visit("ann", "tally");
    ann.wait_for("tally=2").send("k").wait_for("tally=3").send("\x1bOQ").wait_for("quadrants");
    ann.wait_until("no guest's files", || {
        fs::read_dir(arcade.home.path("tmp")).unwrap().count() == 0
    });
}

#[test]
fn sigterm_says_goodbye_and_keeps_saves_and_the_host_key() {
    needs_ssh!();
    let mut arcade = Arcade::open(&[]);
    let key_file = fs::metadata(arcade.home.path("data/host_key")).unwrap();
    assert_eq!(key_file.permissions().mode() & 0o777, 0o600);
    let mut players = [arcade.visit("ann", "tally"), arcade.visit("bob", "")];
    players[1].wait_for("museum");
    players[0].wait_for("tally=0").send("z").wait_for("tally=1");
    arcade.stop();
    for player in &mut players {
        player.wait_for("The arcade is closing").wait_until_restored();
        assert_eq!(player.exit_status(), 0);
    }
    // The client would refuse a host whose key had changed.
    arcade.start_again();
    arcade.visit("ann", "tally").wait_for("tally=1");
}

#[test]
fn a_public_address_needs_a_choice_of_who_may_play() {
    let printed = crate::pty::Home::new().run(1, "serve --listen 0.0.0.0:0 --data data");
    assert_says(&printed, &["--authorized-keys FILE", "--guests"]);
}

#[test]
fn only_authorized_keys_get_in_and_the_file_is_read_as_it_changes() {
    needs_ssh!();
    let home = prepare();
    let (ann, bob) = (home.read("ann.pub"), home.read("bob.pub"));
    home.write(
        "allowed",
        &format!("\u{feff}# friends\r\n{}\r\n\r\nfrom=\"192.0.2.1\" {bob}", ann.trim()),
    );
    let arcade = Arcade::open_in(home, &["--authorized-keys", "allowed"]);
    arcade.wait_for_log("allowed:4: ignored, as it has options");
    arcade.visit("ann", "").wait_for("museum");
    for (key, user) in [("bob", "-lbob"), ("no-key", "-lbob"), ("no-key", "-lguest")] {
        assert_says(&arcade.attempt(key, &[user], "").1, &["Permission denied (publickey)"]);
    }
    arcade.home.write("allowed", &bob);
    arcade.visit("bob", "").wait_for("museum");
}

#[test]
fn a_client_may_have_only_aes_and_many_keys_to_try_first() {
    needs_ssh!();
    let home = prepare();
    let names: Vec<_> = (0..20).map(|number| format!("key{number}")).collect();
    names.iter().for_each(|name| make_key(&home, name, "ed25519"));
    home.write("allowed", &home.read("ann.pub"));
    let arcade = Arcade::open_in(home, &["--authorized-keys", "allowed"]);
    let keys = names.iter().map(String::as_str).chain(["ann"]).flat_map(|name| ["-i", name]);
    for cipher in ["-caes128-ctr", "-caes256-gcm@openssh.com"] {
        let flags: Vec<_> = keys.clone().chain([cipher]).collect();
        assert_says(&arcade.attempt("bob", &flags, "list").1, &["museum"]);
    }
}

#[test]
fn rsa_and_ecdsa_keys_get_in_too() {
    needs_ssh!();
    let home = prepare();
    ["rsa", "ecdsa"].into_iter().for_each(|kind| make_key(&home, kind, kind));
    home.write("allowed", &(home.read("rsa.pub") + &home.read("ecdsa.pub")));
    let arcade = Arcade::open_in(home, &["--authorized-keys", "allowed"]);
    for key in ["rsa", "ecdsa"] {
        arcade.visit(key, "").wait_for("museum");
    }
}

#[test]
fn a_compressed_game_goes_on_through_a_change_of_keys() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let flags = ["-t", "-v", "-Eclient-log", "-oRekeyLimit=4K"];
    let ann =
        Terminal::start(&arcade.home, Kind::Plain, &arcade.command_line("ann", &flags, "buttons"));
    ann.wait_until("new keys", || {
        arcade.home.read("client-log").matches("NEWKEYS received").count() > 2
    });
    ann.wait_for("held=").send("z").wait_for("presses=1");
}

#[test]
fn openssh_gets_compression_without_asking() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (_, printed) = arcade.attempt("ann", &["-v"], "buttons");
    let agreed = printed.lines().find(|line| line.contains("kex: server->client")).unwrap();
    assert_says(agreed, &["compression: zlib@openssh.com"]);
}

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

#[tokio::test]
async fn a_client_with_no_zlib_still_plays() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut config = client::Config::default();
    config.preferred =
        Preferred { compression: vec![compression::NONE].into(), ..Preferred::DEFAULT };
    let address = format!("127.0.0.1:{}", arcade.port);
    let mut session = client::connect(Arc::new(config), address, Trusting).await.unwrap();
    assert!(session.authenticate_none("guest").await.unwrap().success());
    let mut channel = session.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
    channel.exec(false, "tally").await.unwrap();
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).to_lowercase().contains("tally") {
        if let ChannelMsg::Data { data } = channel.wait().await.unwrap() {
            seen.extend_from_slice(&data);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn visits_leave_no_thread_or_open_file_behind_even_if_they_are_cut() {
    use rustix::process::Signal;

    use crate::pty::eventually;

    needs_ssh!();
    let arcade = Arcade::open(&["--rejoin-seconds", "1"]);
    let count =
        |kind| fs::read_dir(format!("/proc/{}/{kind}", arcade.server.id())).unwrap().count();
    let held = || ["task", "fd"].map(count);
    let before = held();
    let [ann, bob, guest] = ["ann", "bob", "no-key"].map(|key| arcade.visit(key, "tally"));
    for player in [&ann, &bob, &guest] {
        player.wait_for("tally=0").send("z").wait_for("tally=1");
    }
    assert!(held() > before);
    ann.send(CTRL_C);
    bob.signal(Signal::KILL);
    guest.signal(Signal::KILL);
    eventually(|| format!("{:?} to be {before:?}", held()), || (held() == before).then_some(()));
}

#[test]
fn a_version_1_data_folder_keeps_its_host_key_and_its_players_saves_and_settings() {
    needs_ssh!();
    let home = prepare();
    let digest =
        |name| PublicKey::from_openssh(&home.read(name)).unwrap().fingerprint(HashAlg::Sha256);
    let player: String =
        digest("ann.pub").as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    install(&home, "keeper", "jam/keeper");
    install(&home, "arcade-player", &format!("data/players/{player}"));
    // No private key is kept among the fixtures. Version 1 wrote this same format.
    make_key(&home, "data/host_key", "ed25519");
    let host_key = digest("data/host_key.pub").to_string();
    let arcade = Arcade::open_in(home, &[]);
    assert_says(&arcade.home.read("notice"), &[&host_key]);
    arcade.visit("ann", "keeper").wait_for("tally=3").send("k").wait_for("tally=4");
}

#[test]
fn a_served_cart_cannot_show_the_hosts_files() {
    needs_ssh!();
    let home = prepare();
    home.write("config.lua", "hunter2 hunter2")
        .write("jam/spy/main.lua", "#include ../../config.lua");
    let arcade = Arcade::open_in(home, &[]);
    let screen = arcade.visit("ann", "spy").wait_for("served").screen();
    assert!(!screen.contains("hunter2"), "{screen}");
}

#[test]
fn a_game_outlasts_a_restart_of_the_server_unless_it_was_left() {
    needs_ssh!();
    let mut arcade = Arcade::open(&[]);
    let ann = arcade.visit("ann", "buttons");
    ann.wait_for("presses=0").send("z").wait_for("presses=1");
    arcade.stop();
    arcade.start_again();
    arcade.visit("bob", "buttons").wait_for("presses=0");
    let mut ann = arcade.visit("ann", "buttons");
    ann.wait_for("presses=1").send("\x03");
    assert_eq!(ann.exit_status(), 0);
    let ann = arcade.visit("ann", "");
    ann.wait_for("> buttons").wait_for("Continue: 0:").send("\r").wait_for("presses=1");
    ann.wait_until("the press to be undone", || ann.send("\x7f").shows("presses=0"));
}
