//! Makes a built file ready to run.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Where the DOS header keeps the offset of the PE header.
const PE_OFFSET_AT: u64 = 0x3c;

/// From the start of the PE header: its magic number, and the low half of `SizeOfStackReserve`.
const MAGIC_AT: u64 = 24;
const STACK_RESERVE_AT: u64 = MAGIC_AT + 72;

const MAGIC_32_BIT: [u8; 2] = 0x10b_u16.to_le_bytes();
const MAGIC_64_BIT: [u8; 2] = 0x20b_u16.to_le_bytes();

/// The extension alone makes a file executable.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Each linker has a flag of its own, so [`set_stack_size`] does it for all of them.
pub fn stack_link_flag(_megabytes: u64) -> Option<String> {
    None
}

/// Writes the size of the stack into an executable's header.
pub fn set_stack_size(executable: &Path, megabytes: u64) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(executable)?;
    let header = u64::from(u32::from_le_bytes(read_at(&mut file, PE_OFFSET_AT)?));
    // Each thread reserves as much, and a 32-bit program has only 2 GB of addresses.
    let max_mb = match read_at(&mut file, header + MAGIC_AT)? {
        MAGIC_32_BIT => 256,
        MAGIC_64_BIT => 2048,
        _ => return Err(io::ErrorKind::InvalidData.into()),
    };
    let bytes = (megabytes.clamp(8, max_mb) as u32) << 20;
    file.seek(SeekFrom::Start(header + STACK_RESERVE_AT))?;
    file.write_all(&bytes.to_le_bytes())
}

fn read_at<const N: usize>(file: &mut File, offset: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}
