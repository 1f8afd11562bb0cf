//! Reading a cart in each of its forms.

use std::path::{Path, PathBuf};

use super::include::{Gatherer, with_code};
use super::sprite_files::combine;
use super::store::FileReader;
use super::{
    ASSETS_FILE, Cart, CartPath, Document, Format, LoadError, Location, MAIN_FILE,
    MAX_COMPRESSED_BYTES, Problem, SPRITES_FILE, Source, blank_rom, code_block, picture, png_cart,
};
use crate::machine::{Frame, ROM_SIZE};

/// What a launcher shows of a cart. Its text holds no control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub title: String,
    pub author: Option<String>,
    pub label: Option<Frame>,
}

/// Enough code to hold the title and author.
const HEADING_BYTES: usize = 512;

impl CartPath {
    pub fn load(&self) -> Result<Cart, LoadError> {
        self.load_noting_files().0
    }

    /// Also gives the files whose change, or arrival, would change the outcome.
    pub fn load_noting_files(&self) -> (Result<Cart, LoadError>, Vec<PathBuf>) {
        let mut loader = Loader::new(self, false);
        (loader.load(), loader.reader.files)
    }

    /// Quicker than loading, as it leaves the data, the includes and most of the code unread.
    pub fn preview(&self) -> Result<Preview, LoadError> {
        let cart = Loader::new(self, true).load()?;
        Ok(Preview { title: cart.title(), author: cart.author(), label: cart.label })
    }
}

struct Loader<'a> {
    from: &'a CartPath,
    reader: FileReader,
    is_preview: bool,
}

impl<'a> Loader<'a> {
    fn new(from: &'a CartPath, is_preview: bool) -> Self {
        Self { from, reader: FileReader::new(from.store), is_preview }
    }

    fn load(&mut self) -> Result<Cart, LoadError> {
        let path = &self.from.path;
        let in_file = |why: Problem| why.in_file(path);
        // A page holds only packed carts, so its runtime needs none of the readers below.
        if cfg!(target_os = "emscripten") {
            let is_folder = self.from.store.is_folder(path);
            let packed = self.read(&if is_folder { path.join(MAIN_FILE) } else { path.clone() })?;
            return Cart::from_packed(&packed).ok_or_else(|| in_file(Problem::NotACart));
        }
        let mut cart = Cart {
            name: self.from.name(),
            rom: blank_rom(),
            code: Source::default(),
            label: None,
            metadata: Vec::new(),
            path_checksum: if self.is_preview { None } else { self.from.checksum() },
        };
        match self.from.format().map_err(in_file)? {
            Format::P8 => {
                let document = self.data(path, &mut cart)?;
                cart.code = self.code(path, document.code_lines())?;
            }
            Format::Png => {
                let (image, label) = png_cart::read(&self.read(path)?).map_err(in_file)?;
                self.image(&image, &mut cart).map_err(in_file)?;
                cart.label = label;
            }
            Format::Rom => {
                let image = self.read(path)?;
                self.image(&image, &mut cart).map_err(in_file)?;
            }
            Format::Lua => cart.code = self.lua_file(path)?,
            Format::Folder => self.folder(&mut cart)?,
        }
        Ok(cart)
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, LoadError> {
        self.reader.read(path).map_err(|why| why.in_file(path))
    }

    fn data(&mut self, path: &Path, cart: &mut Cart) -> Result<Document, LoadError> {
        let document = Document::parse(path, self.read(path)?)?;
        cart.label = document.label()?;
        if !self.is_preview {
            cart.rom = document.rom()?;
            cart.metadata = document.metadata();
        }
        Ok(document)
    }

    fn code(&mut self, path: &Path, code: (&[u8], u32)) -> Result<Source, LoadError> {
        if self.is_preview && !code.0.trim_ascii_start().starts_with(b"#") {
            let mut heading = Source::default();
            heading.append_utf8(
                Location { file: "", line: 1 },
                &code.0[..code.0.len().min(HEADING_BYTES)],
            );
            return Ok(heading);
        }
        Gatherer::gather(&mut self.reader, path, self.from.served_folder.as_deref(), code)
    }

    fn lua_file(&mut self, path: &Path) -> Result<Source, LoadError> {
        let bytes = self.read(path)?;
        with_code(path, bytes, false, |code| self.code(path, code))
    }

    /// The 32 KiB of a `.p8.rom` or `.p8.png`.
    fn image(&self, image: &[u8], cart: &mut Cart) -> Result<(), Problem> {
        // As in PICO-8, a file that fits where code goes is code alone, and a short one is padded.
        let mut whole = image.to_vec();
        let block =
            if image.is_empty() || image.len() > png_cart::IMAGE_SIZE + png_cart::TRAILER_SIZE {
                return Err(Problem::WrongRomSize(image.len()));
            } else if image.len() <= MAX_COMPRESSED_BYTES
                || image.len() < png_cart::IMAGE_SIZE && code_block::is_compressed(image)
            {
                image
            } else {
                whole.resize(png_cart::IMAGE_SIZE, 0);
                cart.rom.copy_from_slice(&whole[..ROM_SIZE]);
                &whole[ROM_SIZE..]
            };
        let code =
            code_block::read(block, if self.is_preview { HEADING_BYTES } else { usize::MAX })?;
        cart.code = Source::new(&self.from.file_name(), code);
        Ok(())
    }

    fn folder(&mut self, cart: &mut Cart) -> Result<(), LoadError> {
        let store = self.from.store;
        let [main, assets, sprites] =
            [MAIN_FILE, ASSETS_FILE, SPRITES_FILE].map(|name| self.from.file_inside(name));
        self.reader.files.extend([main.clone(), assets.clone(), sprites.clone()]);
        if let Some(served) = &self.from.served_folder {
            // A link would show a guest the first line of whatever it leads to.
            let is_near =
                [&**served, &self.from.path].iter().any(|home| store.is_inside(&main, home));
            if !is_near
                || Format::of(&store.resolve(&main).unwrap_or_default()) != Some(Format::Lua)
            {
                return Err(Problem::NotServed.in_file(&main));
            }
        }
        let assets = store.is_file(&assets).then(|| self.data(&assets, cart)).transpose()?;
        if store.is_file(&sprites) && !self.is_preview {
            let assets = assets.unwrap_or_default();
            picture::read_sprites(&self.read(&sprites)?)
                .and_then(|sheet| combine(&mut cart.rom, &sheet, &assets, None))
                .map_err(|why| why.in_file(&sprites))?;
        }
        cart.code = self.lua_file(&main)?;
        Ok(())
    }
}
