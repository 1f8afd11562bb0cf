mod folders;
mod formats;
mod includes;

use std::fs;

use super::*;

/// A folder of files to load carts from.
struct Files(tempfile::TempDir);

impl Files {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn load(&self, name: &str) -> Cart {
        Cart::load(&self.path(name)).unwrap()
    }

    fn code(&self, name: &str) -> String {
        p8scii::to_unicode(&self.load(name).code.text)
    }

    #[track_caller]
    fn assert_refused(&self, name: &str, part_of_message: &str) {
        let message = Cart::load(&self.path(name)).map(|cart| cart.name).unwrap_err().to_string();
        assert!(message.contains(part_of_message), "{message}");
    }
}

fn p8(body: &str) -> String {
    format!("pico-8 cartridge // http://www.pico-8.com\nversion 42\n{body}")
}
