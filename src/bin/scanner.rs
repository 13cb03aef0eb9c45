//! The QR decoder, built apart from the app so that it is loaded only when someone scans.

use wasm_bindgen::prelude::wasm_bindgen;

/// The text of the first QR code in an image, given four bytes to a pixel.
#[wasm_bindgen]
pub fn decode(width: usize, height: usize, pixels: &[u8]) -> Option<String> {
    let green = |x: usize, y: usize| pixels.get((y * width + x) * 4 + 1).copied().unwrap_or(0);
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(width, height, green);
    image.detect_grids().iter().find_map(|grid| Some(grid.decode().ok()?.1))
}

fn main() {}
