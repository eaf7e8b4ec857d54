//! How much a user can send.

use crate::protocol::Message;
use crate::{Result, problem};

pub const PROMPT_LIMIT: usize = 10 << 20;
const IMAGES: usize = 20;
/// All images of a message, before Base64.
const IMAGE_BYTES: usize = 30 << 20;
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const QUEUE: usize = 100;

pub fn check_message(message: &Message) -> Result<()> {
    let image_bytes: usize = message.images.iter().map(|image| image.data.len() / 4 * 3).sum();
    let (prompt_mib, image_mib) = (PROMPT_LIMIT >> 20, IMAGE_BYTES >> 20);
    if message.text.trim().is_empty() && message.images.is_empty() {
        Err(problem!("message_empty", "The message is empty.", "Die Nachricht ist leer."))
    } else if message.text.len() > PROMPT_LIMIT {
        Err(problem!(
            "message_too_long",
            "The message is longer than {prompt_mib} MiB. Save the text as a file in the folder and name that instead.",
            "Die Nachricht ist länger als {prompt_mib} MiB. Speichere den Text als Datei im Ordner und nenne stattdessen diese."
        ))
    } else if message.images.len() > IMAGES || image_bytes > IMAGE_BYTES {
        Err(problem!(
            "images_too_large",
            "A message can hold {IMAGES} images, of {image_mib} MiB in all. Remove some or make them smaller.",
            "Eine Nachricht fasst {IMAGES} Bilder mit zusammen {image_mib} MiB. Entferne einige oder verkleinere sie."
        ))
    } else if message.images.iter().any(|image| !IMAGE_TYPES.contains(&image.media_type.as_str())) {
        Err(problem!(
            "image_type",
            "Images must be PNG, JPEG, GIF or WebP. Convert the image and attach it again.",
            "Bilder müssen PNG, JPEG, GIF oder WebP sein. Wandle das Bild um und hänge es erneut an."
        ))
    } else {
        Ok(())
    }
}

pub(super) fn check_queue(length: usize) -> Result<()> {
    if length < QUEUE {
        return Ok(());
    }
    Err(problem!(
        "queue_full",
        "{QUEUE} messages are already waiting. Withdraw some, or wait until they are sent.",
        "Es warten schon {QUEUE} Nachrichten. Zieh einige zurück oder warte, bis sie gesendet sind."
    ))
}
