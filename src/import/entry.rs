//! Files as streams of bytes, whatever they are wrapped in: nothing, gzip, zip, or both.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use zip::ZipArchive;

use super::error::{Cause, Result};
use super::{gzip, text};

/// After unzipping.
pub const MAX_BYTES: u64 = 1 << 30;

/// Hears what share of the current step is done.
pub type Progress<'a> = &'a dyn Fn(f64);

/// Each read of a browser's file is a round trip to another process.
const FILE_BUFFER: u64 = 1 << 20;

pub trait Contents: Read + Seek {}
impl<T: Read + Seek> Contents for T {}

/// One of the user's files. It is read more than once and never held whole.
pub struct File {
    /// With the folders above it, separated by `/`.
    pub name: String,
    pub contents: Box<dyn Contents>,
}

impl File {
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), contents: Box::new(Cursor::new(bytes)) }
    }
}

type Archive = ZipArchive<BufReader<Box<dyn Contents>>>;

#[derive(Clone)]
enum Origin {
    File(Rc<RefCell<Box<dyn Contents>>>),
    Member(Rc<RefCell<Archive>>, usize),
}

/// A file, or a member of a zip archive.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// Before any gzip is undone.
    size: u64,
    origin: Origin,
}

impl Entry {
    pub fn new(mut file: File) -> Result<Self> {
        let size = file.contents.seek(SeekFrom::End(0))?;
        Ok(Self { name: file.name, size, origin: Origin::File(Rc::new(RefCell::new(file.contents))) })
    }

    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Self {
        let size = bytes.len() as u64;
        Self { name, size, origin: Origin::File(Rc::new(RefCell::new(Box::new(Cursor::new(bytes))))) }
    }

    /// Hands `consume` the unzipped bytes, which end in an error at the limit.
    pub fn read<T>(&self, progress: Progress, consume: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        if self.size > MAX_BYTES {
            return Err(Cause::TooManyBytes);
        }
        let unwrap = |stored: &mut dyn Read| {
            let counted = Counted { inner: stored, count: 0, report: &|done| progress(done as f64 / self.size as f64) };
            let mut buffered = BufReader::with_capacity(self.size.clamp(2, FILE_BUFFER) as usize, counted);
            if buffered.fill_buf()?.starts_with(gzip::MAGIC) {
                consume(&mut Counted { inner: &mut gzip::Members::new(buffered), count: 0, report: &|_| () })
            } else {
                consume(&mut buffered)
            }
        };
        match &self.origin {
            Origin::File(contents) => {
                let contents = &mut *contents.borrow_mut();
                contents.rewind()?;
                unwrap(contents)
            }
            Origin::Member(archive, index) => unwrap(&mut archive.borrow_mut().by_index(*index)?),
        }
    }

    pub fn read_all(&self) -> Result<Vec<u8>> {
        self.check_unzipped_size()?;
        self.read(&|_| (), |reader| read_up_to(reader, u64::MAX))
    }

    /// Refuses an oversized gzip before its contents are parsed or kept. Gzip ends with the unzipped size, but
    /// a truncated file ends with any bytes at all, so the claim is checked by unzipping into nothing.
    pub fn check_unzipped_size(&self) -> Result<()> {
        const BEST_RATIO: u64 = 1032;
        if self.size * BEST_RATIO > MAX_BYTES && self.claimed_size()? > MAX_BYTES {
            self.read(&|_| (), |reader| Ok(io::copy(reader, &mut io::sink())?))?;
        }
        Ok(())
    }

    fn claimed_size(&self) -> Result<u64> {
        let Origin::File(contents) = &self.origin else { return Ok(self.size) };
        let contents = &mut *contents.borrow_mut();
        contents.rewind()?;
        if read_up_to(contents, 2)? != gzip::MAGIC {
            return Ok(self.size);
        }
        let mut trailer = [0; 4];
        contents.seek(SeekFrom::End(-4))?;
        contents.read_exact(&mut trailer)?;
        Ok(u32::from_le_bytes(trailer).into())
    }

    /// The files in this zip archive.
    pub fn members(self) -> Result<Vec<Self>> {
        let is_stored_as_zip = |contents: &Rc<RefCell<Box<dyn Contents>>>| -> Result<bool> {
            let contents = &mut *contents.borrow_mut();
            contents.rewind()?;
            Ok(read_up_to(contents, 2)? != gzip::MAGIC)
        };
        let contents: Box<dyn Contents> = match &self.origin {
            Origin::File(contents) if is_stored_as_zip(contents)? => contents.replace(Box::new(io::empty())),
            // A zip is read from its end, which a stream cannot do.
            _ => Box::new(Cursor::new(self.read_all()?)),
        };
        let archive = ZipArchive::new(BufReader::with_capacity(1 << 16, contents))?;
        let archive = Rc::new(RefCell::new(archive));
        let (mut members, mut total) = (Vec::new(), 0u64);
        let mut listing = archive.borrow_mut();
        for index in 0..listing.len() {
            let member = listing.by_index_raw(index)?;
            total = total.saturating_add(member.size());
            if !member.is_dir() {
                let name = format!("{}/{}", self.name, member_path(member.name_raw()));
                members.push(Self { name, size: member.size(), origin: Origin::Member(archive.clone(), index) });
            }
        }
        if total > MAX_BYTES { Err(Cause::TooManyBytes) } else { Ok(members) }
    }
}

/// Windows writes backslashes between the folders, and `zip -r FILE .` may start each name with a dot.
fn member_path(stored: &[u8]) -> String {
    let separator = if stored.contains(&b'/') { b'/' } else { b'\\' };
    let names = stored.split(|&byte| byte == separator).filter(|name| !matches!(name, [] | [b'.'] | [b'.', b'.']));
    names.map(text::from_bytes).collect::<Vec<_>>().join("/")
}

pub fn read_up_to(reader: &mut dyn Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

struct Counted<'a> {
    inner: &'a mut dyn Read,
    count: u64,
    report: &'a dyn Fn(u64),
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.count += length as u64;
        if self.count > MAX_BYTES {
            return Err(io::Error::other(Cause::TooManyBytes));
        }
        (self.report)(self.count);
        Ok(length)
    }
}
