//! Making a small square of a picture that the user picked.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, ImageBitmap};

const SIDE: u32 = 112;
const QUALITY: f64 = 0.7;

/// A JPEG in base 64, unless the browser cannot read the file. Of a tall picture it takes the top,
/// where the face is.
pub async fn thumbnail(file: File) -> Option<String> {
    let decoding = window().create_image_bitmap_with_blob(&file).ok()?;
    let picture: ImageBitmap = JsFuture::from(decoding).await.ok()?.unchecked_into();
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(SIDE);
    canvas.set_height(SIDE);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let (side, width, height) =
        (f64::from(SIDE), f64::from(picture.width()), f64::from(picture.height()));
    let [width, height] = [width, height].map(|it| it * side / width.min(height));
    // JPEG has no transparency, and would make it black.
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, side, side);
    context
        .draw_image_with_image_bitmap_and_dw_and_dh(
            &picture,
            (side - width) / 2.0,
            0.0,
            width,
            height,
        )
        .ok()?;
    let address =
        canvas.to_data_url_with_type_and_encoder_options("image/jpeg", &QUALITY.into()).ok()?;
    Some(address.split_once(',')?.1.into())
}
