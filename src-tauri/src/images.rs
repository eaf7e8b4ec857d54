//! Scales down an image file before the page gets it, where its pixels would be copied many times over.

use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits, Rgba, RgbaImage, imageops};

/// The API takes 5 MB of Base64.
const MAX_UNSCALED_BYTES: usize = 7 << 19;
/// Claude Code scales any image down to this, in pixels.
const LONGEST_SIDE: u32 = 2000;
const PIXELS_MIB: u64 = 256;

pub fn is_scaled(path: &Path) -> bool {
    std::fs::metadata(path).is_ok_and(|file| file.len() > MAX_UNSCALED_BYTES as u64)
}

/// Returns the image as a JPEG, turned upright and on a white background.
pub fn scaled(path: &Path) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(PIXELS_MIB << 20);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    let side = LONGEST_SIDE.min(image.width().max(image.height()));
    image = image.thumbnail(side, side);
    image.apply_orientation(orientation);
    let mut page = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
    imageops::overlay(&mut page, &image, 0, 0);

    let mut jpeg = Vec::new();
    for quality in [85, 60, 30] {
        jpeg.clear();
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&page)?;
        if jpeg.len() <= MAX_UNSCALED_BYTES {
            break;
        }
    }
    Ok(jpeg)
}

#[test]
fn an_image_keeps_its_shape_and_what_is_clear_becomes_white() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.png");
    for (size, expected) in [((4000, 20), (2000, 10)), ((30, 20), (30, 20))] {
        RgbaImage::new(size.0, size.1).save(&path).unwrap();
        let result = image::load_from_memory(&scaled(&path).unwrap()).unwrap().into_rgb8();
        assert_eq!((result.dimensions(), result[(5, 5)].0), (expected, [255; 3]));
    }
    std::fs::write(&path, "no image").unwrap();
    assert!(scaled(&path).is_err());
}
