//! Limits the size of a message and of the queue.

use holdpoint_protocol::{Message, Result, problem};

pub const PROMPT_LIMIT: usize = 10 << 20;
const IMAGES: usize = 20;
/// All images of a message may have this many bytes together, before Base64.
const IMAGE_BYTES: usize = 30 << 20;
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const QUEUE: usize = 100;

pub fn check_message(message: &Message) -> Result<()> {
    let image_bytes: usize = message.images.iter().map(|image| image.data.len() / 4 * 3).sum();
    let (prompt_mib, image_mib) = (PROMPT_LIMIT >> 20, IMAGE_BYTES >> 20);
    if message.text.trim().is_empty() && message.images.is_empty() {
        Err(problem!(MessageEmpty, "message-empty"))
    } else if message.text.len() > PROMPT_LIMIT {
        Err(problem!(MessageTooLong, "message-too-long", prompt_mib))
    } else if message.images.len() > IMAGES || image_bytes > IMAGE_BYTES {
        Err(problem!(ImagesTooLarge, "images-too-large", images = IMAGES, image_mib))
    } else if message.images.iter().any(|image| !IMAGE_TYPES.contains(&image.media_type.as_str())) {
        Err(problem!(ImageType, "image-type"))
    } else {
        Ok(())
    }
}

pub(super) fn check_queue(length: usize) -> Result<()> {
    if length < QUEUE {
        return Ok(());
    }
    Err(problem!(QueueFull, "queue-full", queue = QUEUE))
}
