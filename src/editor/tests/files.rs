use super::*;
use crate::cart::{Cart, DataFiles, Document, picture};
use crate::machine::memory::{MAP, SHARED};

/// The first byte of sprites 1 and 2.
const ONE: usize = 4;
const TWO: usize = 8;

fn on_disk(path: &Path, address: usize) -> u8 {
    DataFiles::read(path).unwrap().rom()[address]
}

fn change_on_disk(path: &Path, address: usize, value: u8) {
    let mut document = Document::open(path).unwrap();
    let mut rom = document.rom().unwrap();
    rom[address] = value;
    document.set_rom(&rom);
    // A longer file is seen to have changed, however coarse the file system's clock.
    fs::write(path, [&document.to_bytes()[..], b"\n"].concat()).unwrap();
}

impl TestEditor {
    fn wait(&mut self) -> &mut Self {
        (0..2).for_each(|_| _ = self.editor.check_disk());
        self.send(&Event::Redraw);
        self
    }
}

#[test]
fn a_save_changes_only_the_rows_edited_and_keeps_newer_code() {
    let (_folder, path) = new_cart("");
    let cart = |code: &str, row: &str| {
        format!("\u{feff}{CODE}{code}\n__gfx__\n{row}\nAB\n\n__meta:x__\nhi").replace('\n', "\r\n")
    };
    fs::write(&path, cart("#include missing.lua", "1")).unwrap();
    let mut app = TestEditor::open(&path);
    app.keys("space ctrl+z ctrl+s");
    assert_eq!(fs::read_to_string(&path).unwrap(), cart("#include missing.lua", "1"));
    fs::write(&path, cart("newer()", "1")).unwrap();
    app.keys("space ctrl+s").sees("saved");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        cart("newer()", &format!("{:0<128}", "100000007"))
    );
}

#[test]
fn sprite_rows_that_an_early_carts_map_overrides_are_left_alone() {
    let rest = "5\n".repeat(70) + "__map__\n" + &"01\n".repeat(64);
    let (_folder, path) = new_cart(&format!("__gfx__\n0\n{rest}"));
    TestEditor::open(&path).keys("space ctrl+s");
    assert!(on_disk(&path, ONE) == 7 && fs::read_to_string(&path).unwrap().ends_with(&rest));
}

#[test]
fn changes_on_disk_are_merged_and_are_not_ours_to_undo() {
    let (_folder, path) = new_cart("");
    let mut app = TestEditor::open(&path);
    app.keys("space");
    change_on_disk(&path, TWO, 3);
    app.wait().sees("merged: sprite 2");
    change_on_disk(&path, MAP, 9);
    app.keys("ctrl+s").sees("map (0,0)");
    assert_eq!([ONE, TWO, MAP].map(|address| on_disk(&path, address)), [7, 3, 9]);
    app.keys("ctrl+z*3 ctrl+s");
    assert_eq!([ONE, TWO, MAP].map(|address| on_disk(&path, address)), [0, 3, 9]);
}

#[test]
fn a_clash_is_asked_about_and_either_answer_can_be_had() {
    for (answer, saved) in [("esc", 3), ("m", 7), ("t", 3), ("t ctrl+z ctrl+s", 7)] {
        let (_folder, path) = new_cart("");
        let mut app = TestEditor::open(&path);
        app.keys("space");
        change_on_disk(&path, ONE, 3);
        app.wait().sees("clash with the disk: sprite 1");
        app.keys("ctrl+s").sees("keep mine").keys(answer);
        assert_eq!(on_disk(&path, ONE), saved, "{answer}");
        assert_eq!(app.editor.is_unsaved(), answer == "esc");
    }
}

#[test]
fn a_clash_that_arrives_during_the_question_is_asked_about_too() {
    let (_folder, path) = new_cart("");
    let mut app = TestEditor::open(&path);
    change_on_disk(&path, ONE, 3);
    app.keys("space w space ctrl+q s");
    change_on_disk(&path, TWO, 3);
    assert!(!app.keys("m").sees("sprite 1, sprite 2").has_quit());
    assert_eq!(on_disk(&path, TWO), 3);
}

#[test]
fn a_text_editor_that_writes_back_old_art_does_not_undo_a_save() {
    let (_folder, path) = new_cart("");
    let mut app = TestEditor::open(&path);
    app.keys("space ctrl+s");
    fs::write(&path, CODE.to_owned() + "newer()\n").unwrap();
    assert!(app.keys("ctrl+q").sees("Not saved: sprite 1").keys("s m").has_quit());
    assert_eq!(on_disk(&path, ONE), 7);
    assert!(fs::read_to_string(&path).unwrap().contains("newer()"));
}

#[test]
fn a_file_that_is_broken_or_gone_costs_no_work() {
    let (_folder, path) = new_cart("__gfx__\n5\n");
    let mut app = TestEditor::open(&path);
    let broken = CODE.to_owned() + "__gfx__\nz\n";
    fs::write(&path, &broken).unwrap();
    app.keys("space ctrl+s").sees("Not saved").sees("game.p8:6").keys("esc");
    assert_eq!(fs::read_to_string(&path).unwrap(), broken);
    fs::remove_file(&path).unwrap();
    app.wait().keys("ctrl+s m");
    assert_eq!([0, ONE].map(|address| on_disk(&path, address)), [5, 7]);
}

#[test]
fn a_cart_that_was_renamed_is_made_again_with_its_code() {
    let (_folder, path) = new_cart("__gfx__\n5\n");
    let mut app = TestEditor::open(&path);
    fs::write(&path, CODE.to_owned() + "newer()\n__gfx__\n5\n__meta:x__\n").unwrap();
    app.wait();
    fs::rename(&path, path.with_file_name("renamed.p8")).unwrap();
    app.wait().keys("space ctrl+s m");
    let cart = Cart::load(&path).unwrap();
    assert_eq!(cart.code.text, b"-- mine\nnewer()");
    assert_eq!((cart.rom[0], cart.rom[ONE], &cart.metadata[..]), (5, 7, &b"__meta:x__\n"[..]));
}

#[test]
fn unsaved_work_is_offered_until_it_is_restored_or_discarded() {
    let (_folder, path) = new_cart("");
    TestEditor::open(&path).keys("shift+right");
    change_on_disk(&path, TWO, 3);
    assert!(TestEditor::open(&path).sees("sprite 1").keys("space esc ctrl+q").has_quit());
    TestEditor::open(&path).keys("r ctrl+s w*2 space");
    assert_eq!([ONE, TWO].map(|address| on_disk(&path, address)), [0x77, 3]);
    TestEditor::open(&path).sees("sprite 3").keys("d space ctrl+q d");
    assert_eq!(TestEditor::open(&path).find("Unsaved work"), None);
}

#[test]
fn two_editors_keep_their_own_unsaved_work() {
    let (_folder, path) = new_cart("");
    let mut first = TestEditor::open(&path);
    first.keys("space");
    TestEditor::open(&path).keys("w space");
    drop(first);
    let mut apps = [TestEditor::open(&path), TestEditor::open(&path)];
    apps.iter_mut().for_each(|app| _ = app.keys("r ctrl+s"));
    assert_eq!([ONE, TWO].map(|address| on_disk(&path, address)), [7, 7]);
}

#[test]
fn every_form_of_cart_is_saved_as_it_came() {
    let folder = tempfile::tempdir().unwrap();
    let cart = Cart::from_code("game", "-- title\nprint(1)");
    for (name, bytes) in [("a.p8.png", cart.to_png()), ("a.p8.rom", cart.to_rom())] {
        let path = folder.path().join(name);
        fs::write(&path, bytes.unwrap()).unwrap();
        let before = Cart::load(&path).unwrap();
        TestEditor::open(&path).keys("space ctrl+s");
        let after = Cart::load(&path).unwrap();
        assert_eq!((after.rom[ONE], after.code, after.label), (7, before.code, before.label));
    }
    let path = folder.path().join("new.p8");
    TestEditor::open(&path).sees("a new cart").keys("space ctrl+s");
    assert_eq!(Cart::load(&path).unwrap().rom[ONE], 7);

    let error = |name: &str| {
        Editor::open(&folder.path().join(name), folder.path()).err().unwrap().to_string()
    };
    assert!(error("code.lua").contains("as main.lua"));
    assert!(error("nowhere/new.p8").contains("nowhere"));
}

#[test]
fn a_folders_sprites_go_to_both_of_its_files() {
    for sheet_size in [None, Some(SHARED), Some(MAP)] {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("game");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("main.lua"), "print(1)").unwrap();
        if let Some(size) = sheet_size {
            fs::write(folder.join("sprites.png"), picture::write_sprites(&vec![0; size])).unwrap();
        }
        let mut app = TestEditor::open(&folder);
        app.keys("space ctrl+s");
        assert_eq!(on_disk(&folder.join("assets.p8"), ONE), 7);
        app.keys("f2 space ctrl+down*2 space ctrl+s right space ctrl+s");
        assert_eq!(Cart::load(&folder).unwrap().rom, app.editor.rom);
        assert_eq!(on_disk(&folder.join("assets.p8"), SHARED), 1);
        if let Some(size) = sheet_size {
            let png = fs::read(folder.join("sprites.png")).unwrap();
            assert_eq!(picture::read_sprites(&png).unwrap(), app.editor.rom[..size]);
        }
    }
}

#[test]
fn a_save_in_a_clone_notes_whether_shared_memory_was_drawn_or_tiled() {
    let (folder, path) = new_cart("");
    fs::create_dir(folder.path().join(".git")).unwrap();
    let mut app = TestEditor::open(&path);
    app.keys("pagedown*2 space f2 down*36 space ctrl+s");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("\ndrawn 129 ") && text.contains("\ntiled 144 "), "{text}");
}
