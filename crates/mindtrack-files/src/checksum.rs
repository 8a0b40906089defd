//! Checks of a file's content, for damage that leaves its size alone.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use ring::digest;

const BUFFER_BYTES: usize = 1 << 18;

/// In hexadecimal.
pub(crate) fn sha256(path: &Path) -> io::Result<String> {
    let mut digest = digest::Context::new(&digest::SHA256);
    for_each_block(path, |block| digest.update(block))?;
    Ok(digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Text has no zero bytes, and they are what a crash or a broken copy tends to leave.
pub(crate) fn is_text(path: &Path) -> io::Result<bool> {
    let mut has_zeros = false;
    for_each_block(path, |block| has_zeros |= block.contains(&0))?;
    Ok(!has_zeros)
}

fn for_each_block(path: &Path, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    while !file.fill_buf()?.is_empty() {
        visit(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(())
}
