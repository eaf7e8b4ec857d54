//! Tells a folder on another machine's disk, such as a home on NFS, from one on a local disk.

use std::path::Path;

/// Whether other machines may use this folder too. It then shares neither sockets nor mapped memory with them.
pub fn is_on_network_disk(folder: &Path) -> bool {
    // A folder that does not exist yet will lie on the disk of the nearest one above it.
    folder.ancestors().find_map(ask_system).unwrap_or(false)
}

/// This machine's name if the folder is on a network disk. It holds only characters that a file's name may have.
pub fn machine_name_on(folder: &Path) -> Option<String> {
    let is_odd = |letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter);
    is_on_network_disk(folder).then(|| whoami::hostname().unwrap_or_default().replace(is_odd, "_"))
}

#[cfg(target_os = "linux")]
fn ask_system(path: &Path) -> Option<bool> {
    /// The values of `f_type` in statfs(2).
    const NETWORK_TYPES: [u32; 11] = [
        0x0000_6969, // NFS
        0xff53_4d42, // CIFS
        0xfe53_4d42, // SMB 2 and 3
        0x5346_414f, // OpenAFS
        0x6b41_4653, // the kernel's own AFS
        0x00c3_6400, // Ceph
        0x0bd0_0bd0, // Lustre
        0x4750_4653, // GPFS
        0x1983_0326, // BeeGFS
        0x0102_1997, // 9P, as for the Windows drives in WSL
        0x6573_5546, // FUSE, which sshfs, GlusterFS and a virtual machine's shared folders use
    ];
    rustix::fs::statfs(path).ok().map(|disk| NETWORK_TYPES.contains(&(disk.f_type as u32)))
}

#[cfg(target_os = "macos")]
fn ask_system(path: &Path) -> Option<bool> {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(path).ok().map(|disk| disk.f_flags & MNT_LOCAL == 0)
}

/// The final path of a mapped drive names its share too.
#[cfg(windows)]
fn ask_system(path: &Path) -> Option<bool> {
    path.canonicalize().ok().map(|path| path.to_string_lossy().starts_with(r"\\?\UNC\"))
}
