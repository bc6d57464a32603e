use super::{check_cut_off, spread};
use crate::{Details, MAX_IMAGE_SIDE, import};
use image::codecs::{gif::GifEncoder, jpeg::JpegEncoder};
use image::{DynamicImage, Frame, ImageFormat, Rgb, RgbImage, RgbaImage};
use pinwheel_model::{Code, FileKind::Textures};
use std::io::Cursor;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255, 255, 255];
const UPRIGHT: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];

/// Four quarters, in reading order.
fn quarters(width: u32, height: u32, colors: [[u8; 3]; 4]) -> DynamicImage {
    RgbImage::from_fn(width, height, |x, y| Rgb(colors[(2 * x / width + 2 * (2 * y / height)) as usize])).into()
}

fn encode(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn normalised(bytes: &[u8]) -> RgbaImage {
    let imported = import(Textures, bytes).unwrap();
    let image = image::load_from_memory_with_format(&imported.normalised, ImageFormat::Png).unwrap();
    assert_eq!(imported.details, Details::Image { width: image.width(), height: image.height() });
    image.as_rgba8().expect("the copy is RGBA8").clone()
}

fn with_segment(jpeg: &[u8], marker: u8, content: &[u8]) -> Vec<u8> {
    [&jpeg[..2], &[0xff, marker], &(content.len() as u16 + 2).to_be_bytes(), content, &jpeg[2..]].concat()
}

fn photo(image: &DynamicImage, orientation: u8) -> Vec<u8> {
    let mut jpeg = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 100)).unwrap();
    let exif = [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]];
    with_segment(&jpeg, 0xe1, &exif.concat())
}

fn animation() -> Vec<u8> {
    let mut gif = Vec::new();
    let frames = [UPRIGHT, [WHITE; 4]].map(|colors| Frame::new(quarters(32, 16, colors).into_rgba8()));
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    gif
}

#[test]
fn a_photo_comes_out_upright_from_each_of_the_eight_orientations() {
    // How a camera stores the upright picture under each value of the tag.
    let stored = [
        (1, [RED, GREEN, BLUE, WHITE]),
        (2, [GREEN, RED, WHITE, BLUE]),
        (3, [WHITE, BLUE, GREEN, RED]),
        (4, [BLUE, WHITE, RED, GREEN]),
        (5, [RED, BLUE, GREEN, WHITE]),
        (6, [GREEN, WHITE, RED, BLUE]),
        (7, [WHITE, GREEN, BLUE, RED]),
        (8, [BLUE, RED, WHITE, GREEN]),
    ];
    for (orientation, colors) in stored {
        let (width, height) = if orientation < 5 { (64, 32) } else { (32, 64) };
        let image = normalised(&photo(&quarters(width, height, colors), orientation));
        assert_eq!(image.dimensions(), (64, 32), "orientation {orientation}");
        let round = |channel: u8| if channel < 128 { 0 } else { 255 };
        let seen = [(16, 8), (48, 8), (16, 24), (48, 24)].map(|at| [0, 1, 2].map(|channel| round(image[at][channel])));
        assert_eq!(seen, UPRIGHT, "orientation {orientation}");
    }
}

#[test]
fn lossless_formats_and_depths_give_the_same_pixels() {
    let image = quarters(32, 16, UPRIGHT);
    let deep = encode(&image.to_rgba16().into(), ImageFormat::Png);
    let plain = [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp].map(|format| encode(&image, format));
    for (bytes, extension) in plain.into_iter().chain([deep, animation()]).zip(["png", "webp", "bmp", "png", "gif"]) {
        assert_eq!(normalised(&bytes), image.to_rgba8(), "{extension}");
        assert!(import(Textures, &bytes).unwrap().file.ends_with(extension));
    }
}

#[test]
fn a_cut_off_image_is_refused_wherever_the_cut_is() {
    let image = quarters(32, 16, UPRIGHT);
    let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Bmp];
    let with_thumbnail = with_segment(&photo(&image, 1), 0xed, &photo(&quarters(8, 8, UPRIGHT), 1));
    for whole in formats.map(|format| encode(&image, format)).into_iter().chain([animation(), with_thumbnail]) {
        check_cut_off(Textures, &whole, spread(&whole));
    }
}

#[test]
fn a_bitmap_is_judged_by_its_rows_whatever_size_it_declares() {
    let image = quarters(30, 16, UPRIGHT);
    let mut bitmap = encode(&image, ImageFormat::Bmp);
    for declared in [0, bitmap.len() as u32 + 2] {
        bitmap[2..6].copy_from_slice(&declared.to_le_bytes());
        assert_eq!(normalised(&bitmap), image.to_rgba8());
        check_cut_off(Textures, &bitmap, spread(&bitmap));
    }
}

#[test]
fn bytes_after_the_end_do_no_harm() {
    let jpeg = photo(&quarters(32, 16, UPRIGHT), 1);
    assert_eq!(normalised(&[&jpeg, b"a phone's video \xff\xe1\xff".as_slice()].concat()), normalised(&jpeg));
}

#[test]
fn the_size_limit_is_judged_from_the_header() {
    assert_eq!(normalised(&encode(&quarters(MAX_IMAGE_SIDE, 2, UPRIGHT), ImageFormat::Png)).width(), MAX_IMAGE_SIDE);
    let error = import(Textures, &encode(&quarters(2, MAX_IMAGE_SIDE + 1, UPRIGHT), ImageFormat::Png)).unwrap_err();
    assert_eq!((error.code, &*error.message), (Code::Limit, "The image is 2 × 8193 pixels; the most is 8192 a side."));

    let mut claims_to_be_huge = animation();
    claims_to_be_huge[6..10].fill(0xff);
    assert_eq!(import(Textures, &claims_to_be_huge).unwrap_err().code, Code::Limit);
}
