//! Files as streams of bytes, whatever they are wrapped in: nothing, gzip, zip, or both.

use std::cell::{RefCell, RefMut};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use zip::{CompressionMethod, ZipArchive};

use super::error::{Advice, Cause, Result};
use super::{gzip, text};

/// After unzipping.
pub const MAX_BYTES: u64 = 1 << 30;

/// Hears what share of the current step is done.
pub type OnProgress<'a> = &'a dyn Fn(f64);

/// Each read of a browser's file is a round trip to another process.
const FILE_BUFFER: u64 = 1 << 20;

pub trait Contents: Read + Seek {}
impl<T: Read + Seek> Contents for T {}

type Shared = Rc<RefCell<Box<dyn Contents>>>;
type Archive = ZipArchive<BufReader<Box<dyn Contents>>>;

#[derive(Clone)]
enum Origin {
    Given(Shared),
    Member(Rc<RefCell<Archive>>, usize),
    /// The body of an array that is held whole. It is never unzipped, whatever its first bytes are.
    Held(Rc<Vec<u8>>),
}

/// One of the user's files, or a member of one. It is read more than once.
#[derive(Clone)]
pub struct File {
    /// With the folders above it, separated by `/`.
    pub name: String,
    /// Before any gzip is undone.
    size: u64,
    origin: Origin,
}

impl File {
    pub fn new(name: String, size: u64, contents: impl Contents + 'static) -> Self {
        Self { name, size, origin: Origin::Given(Rc::new(RefCell::new(Box::new(contents)))) }
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self::new(name.into(), bytes.len() as u64, Cursor::new(bytes))
    }

    pub fn held(name: &str, body: Vec<u8>) -> Self {
        Self { name: name.into(), size: body.len() as u64, origin: Origin::Held(Rc::new(body)) }
    }

    /// Hands `consume` the unzipped bytes, which end in an error at the limit.
    pub fn read<T>(&self, progress: OnProgress, consume: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        if self.size > MAX_BYTES {
            return Err(Cause::TooManyBytes);
        }
        let (mut contents, mut archive);
        let stored: &mut dyn Read = match &self.origin {
            Origin::Held(body) => return consume(&mut &body[..]),
            Origin::Given(given) => {
                contents = rewound(given)?;
                &mut *contents
            }
            Origin::Member(shared, index) => {
                archive = shared.borrow_mut();
                &mut archive.by_index(*index)?
            }
        };
        let counted = Counted { inner: stored, count: 0, report: &|done| progress(done as f64 / self.size as f64) };
        let mut buffered = BufReader::with_capacity(self.size.clamp(2, FILE_BUFFER) as usize, counted);
        if !buffered.fill_buf()?.starts_with(gzip::MAGIC) {
            return consume(&mut buffered);
        }
        consume(&mut Counted { inner: &mut gzip::Members::new(buffered), count: 0, report: &|_| () })
    }

    pub fn start(&self, length: u64) -> Result<Vec<u8>> {
        self.read(&|_| (), |reader| read_up_to(reader, length))
    }

    pub fn read_all(&self) -> Result<Vec<u8>> {
        self.check_unzipped_size()?;
        self.start(u64::MAX)
    }

    /// Refuses an oversized gzip before its contents are parsed or kept. Gzip ends with the unzipped size, but
    /// a truncated file ends with any bytes at all, so the claim is checked by unzipping into nothing.
    pub fn check_unzipped_size(&self) -> Result<()> {
        const BEST_RATIO: u64 = 1032;
        let Origin::Given(contents) = &self.origin else { return Ok(()) };
        let mut claim = [0; 4];
        if self.size * BEST_RATIO > MAX_BYTES && is_gzip(contents)? {
            contents.borrow_mut().seek(SeekFrom::End(-4))?;
            contents.borrow_mut().read_exact(&mut claim)?;
        }
        if u64::from(u32::from_le_bytes(claim)) > MAX_BYTES {
            self.read(&|_| (), |reader| Ok(io::copy(reader, &mut io::sink())?))?;
        }
        Ok(())
    }

    /// The files in this zip archive.
    pub fn members(&self) -> Result<Vec<Self>> {
        let contents: Box<dyn Contents> = match &self.origin {
            Origin::Given(contents) if !is_gzip(contents)? => contents.replace(Box::new(io::empty())),
            // A zip is read from its end, which a stream cannot do.
            _ => Box::new(Cursor::new(self.read_all()?)),
        };
        let archive = ZipArchive::new(BufReader::with_capacity(1 << 16, contents))?;
        let archive = Rc::new(RefCell::new(archive));
        let (mut members, mut total) = (Vec::new(), 0u64);
        let mut listing = archive.borrow_mut();
        for index in 0..listing.len() {
            let member = listing.by_index_raw(index)?;
            if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&member.compression()) {
                let method = if member.compression() == CompressionMethod::BZIP2 { "bzip2" } else { "a rare method" };
                return Err(Cause::foreign(&format!("zip compressed with {method}"), Advice::Unpack));
            }
            total = total.saturating_add(member.size());
            if !member.is_dir() {
                let name = format!("{}/{}", self.name, member_path(member.name_raw()));
                members.push(Self { name, size: member.size(), origin: Origin::Member(archive.clone(), index) });
            }
        }
        if total > MAX_BYTES { Err(Cause::TooManyBytes) } else { Ok(members) }
    }
}

fn rewound(contents: &Shared) -> Result<RefMut<'_, Box<dyn Contents>>> {
    contents.borrow_mut().rewind()?;
    Ok(contents.borrow_mut())
}

fn is_gzip(contents: &Shared) -> Result<bool> {
    Ok(read_up_to(&mut *rewound(contents)?, 2)? == gzip::MAGIC)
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
