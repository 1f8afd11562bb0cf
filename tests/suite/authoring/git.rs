//! Teams, with real git.

use std::fs;
use std::process::Command;

use fantasy_console::author::write_data;
use fantasy_console::cart::{Cart, DataFiles, Document, picture};
use fantasy_console::machine::Rom;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::program::assert_says;
use crate::pty::{Home, PROGRAM};

const SHARED: usize = 0x1000;
const MAP: usize = 0x2000;
const SFX: usize = 0x3200;

/// One clone, whose branches `ann` and `bob` both start from `start`. Ann's is checked out last.
struct Team {
    home: Home,
    cart: &'static str,
}

/// What somebody changes the data with.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tool {
    /// The map editor, where the memory is shared.
    Editor,
    SpriteEditor,
    Pico8,
    Paint,
}

/// An address, the bits to change there, and their new value.
type Edit = (usize, u8, u8);

fn edited(mut rom: Rom, edits: &[Edit]) -> Rom {
    edits.iter().for_each(|&(at, mask, value)| rom[at] = rom[at] & !mask | value & mask);
    rom
}

fn tile(x: usize, y: usize, value: u8) -> Edit {
    (MAP + y * 128 + x, 0xff, value)
}

fn pixel(x: usize, y: usize, colour: u8) -> Edit {
    (y * 64 + x / 2, 15 << (x % 2 * 4), colour * 17)
}

impl Team {
    /// The map is a walled room, whose rows look alike.
    fn new(cart: &'static str) -> Self {
        let team = Self { home: Home::new(), cart };
        team.git(0, "init -q -b start");
        if cart != "." {
            team.home.write(cart, "pico-8 cartridge\nversion 42\n__lua__\na=1\n\n\n\nb=1\n");
        }
        team.home.run(0, "new .");
        let walls: Vec<_> = (0..32).flat_map(|y| [tile(0, y, 1), tile(63, y, 1)]).collect();
        team.edit(Tool::Editor, &walls);
        team.commit();
        team
    }

    #[track_caller]
    fn git(&self, status: i32, arguments: &str) -> String {
        let (found, printed) = self.try_git(arguments);
        assert_eq!(found, Some(status), "git {arguments}\n{printed}");
        printed
    }

    fn try_git(&self, arguments: &str) -> (Option<i32>, String) {
        let output = Command::new("git")
            .args(["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "core.fsync=none"])
            .args(arguments.split(' '))
            .env("GIT_CONFIG_GLOBAL", self.home.path("none"))
            .env("GIT_EDITOR", "true")
            .current_dir(self.home.path(""))
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code(), printed)
    }

    fn commit(&self) {
        self.git(0, "add -A");
        self.git(0, "commit -q --allow-empty -m Work");
    }

    fn rom(&self) -> Rom {
        *Cart::load(&self.home.path(self.cart)).unwrap().rom
    }

    fn edit(&self, tool: Tool, edits: &[Edit]) {
        let path = |name| self.home.path(if self.cart == "." { name } else { self.cart });
        match tool {
            Tool::Editor => {
                let files = DataFiles::read(&self.home.path(self.cart)).unwrap();
                write_data(&files, &edited(*files.rom(), edits)).unwrap();
            }
            Tool::SpriteEditor => {
                let files = DataFiles::read(&self.home.path(self.cart)).unwrap();
                let changed = files.changed_to(&edited(*files.rom(), edits), |_| true).unwrap();
                changed.into_iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
            }
            Tool::Pico8 => {
                let mut document = Document::open(&path("assets.p8")).unwrap();
                document.set_rom(&edited(*document.rom().unwrap(), edits));
                fs::write(path("assets.p8"), document.to_bytes()).unwrap();
            }
            Tool::Paint => {
                let mut rom = [0; size_of::<Rom>()];
                let sheet = picture::read_sprites(&self.home.bytes("sprites.png")).unwrap();
                rom[..sheet.len()].copy_from_slice(&sheet);
                let is_tall = edits.iter().any(|edit| edit.0 >= SHARED);
                let size = if is_tall { MAP } else { sheet.len() };
                let png = picture::write_sprites(&edited(rom, edits)[..size]);
                fs::write(path("sprites.png"), png).unwrap();
            }
        }
    }

    fn diverge(&self, ann: impl Fn(), bob: impl Fn()) {
        self.git(0, "checkout -q -B bob start");
        bob();
        self.commit();
        self.git(0, "checkout -q -B ann start");
        ann();
        self.commit();
    }

    fn diverge_in_editor(&self, ann: &[Edit], bob: &[Edit]) {
        self.diverge(|| self.edit(Tool::Editor, ann), || self.edit(Tool::Editor, bob));
    }

    /// Merges Bob's branch by lines, as a forge may. Tells whether git saw no conflict.
    fn merge_on_forge(&self, is_squashed: bool) -> bool {
        let attributes = self.home.path(".git/info/attributes");
        let own = fs::read(&attributes).unwrap_or_default();
        fs::write(&attributes, "* !merge\n").unwrap();
        let how = if is_squashed { "--squash" } else { "--no-commit" };
        let is_clean = self.try_git(&format!("merge {how} bob")).0 == Some(0);
        self.git(0, if is_clean { "commit -q --allow-empty -m Merge" } else { "reset -q --hard" });
        fs::write(attributes, own).unwrap();
        is_clean
    }

    fn replace(&self, old: &str, new: &str) {
        self.home.write(self.cart, &self.home.read(self.cart).replace(old, new));
    }
}

/// Edits that crowd into a few sprites, rows and sounds, shared out so that none meet.
fn random_edits(random: &mut StdRng) -> [Vec<Edit>; 2] {
    let mut places: Vec<(usize, u8)> = (0..12)
        .map(|_| match random.random_range(0..6) {
            0 => (random.random_range(0..3) * 64 + 4, 15 << (4 * random.random_range(0..2))),
            1 => (0x1000 + random.random_range(0..6) * 128, 0xff),
            2 => (0x3001, 1 << random.random_range(0..8)),
            3 => (0x3100 + 4 * random.random_range(0..64), 0x3f),
            4 => (SFX + 68 * random.random_range(0..64), 0xff),
            _ => (MAP + 128 * random.random_range(0..32) + 5, 0xff),
        })
        .collect();
    places.sort_unstable();
    places.dedup();
    let mut sides = [Vec::new(), Vec::new()];
    for (at, mask) in places {
        sides[random.random_range(0..2)].push((at, mask, random.random()));
    }
    sides
}

#[test]
fn edits_to_different_things_always_merge_whatever_made_them() {
    let mut random = StdRng::seed_from_u64(1);
    for (cart, tools) in [(".", 3), ("game.p8", 2)] {
        let team = Team::new(cart);
        for round in 0..12 {
            let [ann, bob] = random_edits(&mut random);
            let tools = [0; 2].map(|_| random.random_range(0..tools));
            let work = |tool: usize, edits: &[Edit]| {
                let (sprites, rest): (Vec<Edit>, Vec<Edit>) =
                    edits.iter().partition(|edit| edit.0 < 0x1000 && tool == 2);
                team.edit([Tool::Editor, Tool::Pico8, Tool::Editor][tool], &rest);
                if tool == 2 {
                    team.edit(Tool::Paint, &sprites);
                }
            };
            team.git(0, "checkout -q start");
            let wanted = edited(edited(team.rom(), &ann), &bob);
            team.diverge(|| work(tools[0], &ann), || work(tools[1], &bob));
            if round % 2 == 0 {
                // As in a fresh clone.
                fs::write(team.home.path(".git/info/attributes"), "").unwrap();
                team.git(1, "merge --no-commit bob");
                team.home.run(0, "merge");
                team.git(0, "commit -q --no-edit");
            } else {
                team.git(0, "merge --no-edit bob");
            }
            assert!(team.rom() == wanted, "{cart} {round} {tools:?}\n{ann:?}\n{bob:?}");
            assert_eq!(team.git(0, "status --short"), "");
        }
    }
}

#[test]
fn a_forge_that_reads_no_attributes_conflicts_rather_than_move_a_tile() {
    for cart in [".", "game.p8"] {
        let team = Team::new(cart);
        team.git(0, "rm -q .gitattributes");
        team.commit();
        let (start, ann) = (team.rom(), [tile(5, 3, 2), tile(5, 7, 2), tile(5, 14, 2)]);
        team.diverge_in_editor(&ann, &[tile(48, 11, 3)]);
        team.git(1, "merge bob");
        assert_says(&team.home.run(0, "merge"), &[".gitattributes", "merged"]);
        assert!(team.rom() == edited(edited(start, &ann), &[tile(48, 11, 3)]));
    }
}

/// Each side stamps a few of the room's rows, which git then cannot tell from the others.
fn random_tiles(random: &mut StdRng) -> [Vec<Edit>; 2] {
    let rows = rand::seq::index::sample(random, 32, 5).into_vec();
    let (ann, bob) = rows.split_at(random.random_range(1..5));
    [(ann, 5), (bob, 48)].map(|(rows, x)| rows.iter().map(|&y| tile(x, y, 2)).collect())
}

#[test]
fn what_a_forge_merges_wrongly_fails_check_until_merge_repairs_it() {
    let mut random = StdRng::seed_from_u64(2);
    for (cart, is_squashed) in [(".", false), ("game.p8", false), (".", true), ("game.p8", true)] {
        let (team, check) = (Team::new(cart), format!("check {cart}"));
        let (start, mut repairs) = (team.rom(), 0);
        for round in 0..16 {
            let ([ann, bob], tool) = (random_tiles(&mut random), [Tool::Editor, Tool::Pico8]);
            // As in a fresh clone.
            fs::write(team.home.path(".git/info/attributes"), "").unwrap();
            team.diverge(|| team.edit(tool[round % 2], &ann), || team.edit(Tool::Pico8, &bob));
            if !team.merge_on_forge(is_squashed) {
                continue;
            }
            let later = [tile(20, 20, 9)];
            team.edit(Tool::Editor, &later);
            team.commit();
            let wanted = edited(start, &[&ann[..], &bob, &later].concat());
            if team.rom() != wanted {
                assert_says(&team.home.run(1, &check), &["by lines, and got map ("]);
                assert_says(&team.home.run(0, "merge"), &["repaired"]);
                assert!(team.rom() == wanted, "{cart} {is_squashed}\n{ann:?}\n{bob:?}");
                team.commit();
                repairs += 1;
                // The author may then put the tiles anywhere.
                team.git(0, "revert --no-edit HEAD");
            }
            team.home.run(0, &check);
        }
        assert!(repairs > 0, "{cart} {is_squashed}");
    }
}

#[test]
fn a_forge_conflicts_over_whatever_a_clone_that_is_set_up_has_committed() {
    let mut random = StdRng::seed_from_u64(3);
    for cart in [".", "game.p8"] {
        let team = Team::new(cart);
        team.edit(Tool::Pico8, &[tile(1, 1, 1)]);
        team.commit();
        team.home.run(0, "merge");
        // A file that came with a stale checksum is no change.
        team.git(0, "add --renormalize .");
        assert_eq!(team.git(0, "status --short"), "");
        for _ in 0..6 {
            let [ann, bob] = random_tiles(&mut random);
            team.diverge(|| team.edit(Tool::Pico8, &ann), || team.edit(Tool::Pico8, &bob));
            team.git(0, "add --renormalize .");
            assert_eq!(team.git(0, "status --short"), "");
            assert!(!team.merge_on_forge(false), "{cart}\n{ann:?}\n{bob:?}");
        }
    }
}

#[test]
fn an_export_into_a_clone_has_a_checksum_that_covers_its_label() {
    let team = Team::new(".");
    team.home.run(0, "export . plain.p8");
    team.home.run(0, "export . copy/");
    team.home.run(0, "export . a.label.png");
    team.home.run(0, "export . labelled.p8 --label a.label.png");
    let [plain, copy, labelled] = ["plain.p8", "copy/assets.p8", "labelled.p8"]
        .map(|name| Document::open(&team.home.path(name)).unwrap());
    assert!([&plain, &copy, &labelled].into_iter().all(Document::has_true_checksum));
    assert_ne!(plain.checksum(), labelled.checksum());
}

#[test]
fn two_pixels_of_a_shared_byte_merge_and_two_tiles_never_make_a_third() {
    use Tool::*;
    let (left, right) = ([pixel(64, 96, 1)], [pixel(65, 96, 2)]);
    let pairs = [
        (SpriteEditor, SpriteEditor, true),
        (Pico8, SpriteEditor, true),
        (Paint, Paint, true),
        (Paint, SpriteEditor, true),
        (Editor, Editor, false),
        (Editor, Pico8, false),
        (SpriteEditor, Editor, false),
        (Pico8, Pico8, false),
    ];
    for (cart, has_tall_sheet) in [("game.p8", false), (".", false), (".", true)] {
        let team = Team::new(cart);
        if has_tall_sheet {
            team.edit(Paint, &[pixel(0, 127, 5)]);
            team.home.run(0, "apply .");
            team.commit();
        }
        let start = team.rom();
        let pairs = pairs.iter().filter(|pair| cart == "." || pair.0 != Paint);
        for (&(ann, bob, merges), is_set_up) in pairs.flat_map(|it| [(it, false), (it, true)]) {
            team.diverge(|| team.edit(ann, &left), || team.edit(bob, &right));
            if !is_set_up {
                fs::write(team.home.path(".git/info/attributes"), "").unwrap();
            }
            team.try_git("merge --no-commit bob");
            let mut wanted = edited(start, &[left[0], right[0]]);
            if merges {
                team.home.run(0, "merge");
            } else {
                assert_says(&team.home.run(1, "merge"), &["or sprite 200", "--pixels"]);
                team.home.run(0, if ann == Pico8 { "merge --pixels" } else { "merge --theirs" });
                wanted = if ann == Pico8 { wanted } else { edited(start, &right) };
            }
            assert!(team.rom() == wanted, "{cart} {has_tall_sheet} {ann:?} {bob:?} {is_set_up}");
            team.commit();
        }
    }
}

#[test]
fn a_side_is_chosen_for_one_thing_at_a_time() {
    for (cart, is_set_up) in [(".", false), (".", true), ("game.p8", false), ("game.p8", true)] {
        let team = Team::new(cart);
        if is_set_up {
            team.home.run(0, "merge");
        }
        let start = team.rom();
        let ann =
            [pixel(8, 16, 1), pixel(9, 16, 1), tile(4, 4, 7), tile(1, 40, 0x10), pixel(0, 0, 3)];
        let bob =
            [pixel(8, 16, 2), pixel(8, 17, 2), tile(4, 4, 8), tile(1, 40, 0x01), tile(9, 9, 9)];
        let lower = |edit: Edit| if edit.0 > 0x3000 { (edit.0 - MAP, 0xff, edit.2) } else { edit };
        let (ann, bob) = (ann.map(lower), bob.map(lower));
        team.diverge_in_editor(&ann, &bob);
        team.git(1, "merge bob");
        let printed = team.home.run(1, "merge");
        assert_says(
            &printed,
            &["sprite 33", "map (4,4): ours 7, theirs 8", "(1,40) or sprite 160"],
        );
        assert_says(&team.home.run(1, "merge --ours sfx 3"), &["sfx 3 is not in conflict"]);
        assert!(!team.home.run(1, "merge --ours map 4,4").contains("(4,4)"));
        assert!(!team.home.run(1, "merge --theirs sprite 33").contains("sprite 33"));
        team.home.run(0, "merge --ours");
        assert!(team.rom() == edited(start, &[bob[0], bob[1], ann[2], ann[3], ann[4], bob[4]]));
        team.git(0, "commit -q --no-edit");
        assert_eq!(team.git(0, "status --short"), "");
    }
}

#[test]
fn a_whole_carts_code_merges_by_lines_and_a_fix_by_hand_is_kept() {
    let team = Team::new("game.p8");
    let work = |old, new, edit| {
        team.replace(old, new);
        team.edit(Tool::Editor, &[edit]);
    };
    team.diverge(|| work("a=1", "a=2", tile(1, 1, 5)), || work("b=1", "b=2", tile(2, 1, 6)));
    team.git(1, "merge bob");
    team.home.run(0, "merge");
    assert_says(&team.home.read("game.p8"), &["a=2\n\n\n\nb=2\n__"]);
    team.git(0, "reset -q --hard");

    team.diverge(|| work("a=1", "a=2", tile(1, 1, 5)), || work("a=1", "a=3", tile(2, 1, 6)));
    assert_says(&team.git(1, "merge bob"), &["the code at line 4"]);
    team.home.run(1, "merge");
    team.replace("<<<<<<< ours\na=2\n=======\na=3\n>>>>>>> theirs\n", "a=2\n");
    team.home.run(0, "merge");
    assert_eq!(team.rom()[MAP + 129..][..2], [5, 6]);
    assert_says(&team.home.read("game.p8"), &["__lua__\na=2\n\n"]);
}

#[test]
fn repainting_does_not_conflict_with_a_copy_of_the_earlier_painting() {
    let team = Team::new(".");
    team.home.run(0, "merge");
    team.edit(Tool::Paint, &[pixel(40, 0, 1)]);
    team.commit();
    team.diverge_in_editor(&[tile(1, 1, 1)], &[pixel(40, 0, 2)]);
    team.git(0, "merge --no-edit bob");
    assert_eq!(team.rom()[20], 2);
}

#[test]
fn a_diff_names_what_changed() {
    let team = Team::new(".");
    team.home.run(0, "merge");
    assert!(team.git(0, "config merge.fantasy-console.driver").contains(PROGRAM));
    team.edit(Tool::Editor, &[pixel(8, 16, 1), tile(48, 11, 3), (SFX + 20 * 68, 0xff, 1)]);
    assert_says(&team.git(0, "diff"), &["\nsprite 33, map (48,11), sfx 20\n", "png\nsprite 33\n"]);
    team.commit();
    assert_says(&team.git(0, "show"), &["+sprite 33: 10000000", "+map (48,11): 3"]);
}
