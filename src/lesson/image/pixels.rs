//! A picture as opaque pixels.

use super::Format;
use super::orientation::Orientation;
use std::io::Cursor;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// A small file can claim a size that would fill the memory.
const MOST_PIXELS: usize = 50_000_000;

pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// The red, green and blue of each pixel, row by row from the top.
    pub rgb: Vec<[u8; 3]>,
}

pub(super) fn decode(bytes: &[u8], format: Format) -> Result<(Pixels, Orientation), String> {
    let (pixels, orientation) = match format {
        Format::Png => (decode_png(bytes)?, Orientation::default()),
        Format::Jpeg => decode_jpeg(bytes)?,
    };
    if pixels.rgb.is_empty() || pixels.rgb.len() != pixels.width * pixels.height {
        return Err(damaged("it has not the size that it states"));
    }
    Ok((pixels, orientation))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the picture is damaged ({})", cause.to_string().trim().trim_end_matches('.'))
}

fn check_size(width: usize, height: usize) -> Result<(), String> {
    if width.saturating_mul(height) > MOST_PIXELS {
        return Err(format!("the picture is {width}×{height}, and the limit is 50 million pixels"));
    }
    Ok(())
}

fn decode_png(bytes: &[u8]) -> Result<Pixels, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    check_size(reader.info().width as usize, reader.info().height as usize)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let rgb = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(on_white).collect();
    Ok(Pixels { width: frame.width as usize, height: frame.height as usize, rgb })
}

fn decode_jpeg(bytes: &[u8]) -> Result<(Pixels, Orientation), String> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    check_size(width, height)?;
    let samples = decoder.decode().map_err(damaged)?;
    let samples_in_a_pixel = (samples.len() / (width * height).max(1)).max(1);
    let rgb = samples.chunks_exact(samples_in_a_pixel).map(on_white).collect();
    let orientation = decoder.exif().and_then(|exif| Orientation::in_exif(exif)).unwrap_or_default();
    Ok((Pixels { width, height, rgb }, orientation))
}

/// The colour of a pixel that is grey or coloured, and may be transparent, on a white ground.
fn on_white(samples: &[u8]) -> [u8; 3] {
    let blend = |sample: u8, alpha: u8| 255 - (u16::from(255 - sample) * u16::from(alpha) / 255) as u8;
    match *samples {
        [grey] => [grey; 3],
        [grey, alpha] => [blend(grey, alpha); 3],
        [red, green, blue] => [red, green, blue],
        [red, green, blue, alpha] => [red, green, blue].map(|sample| blend(sample, alpha)),
        _ => [255; 3],
    }
}

impl Pixels {
    /// Keeps the proportions. Each new pixel is the mean of those that it covers.
    pub(super) fn shrunk_to(&self, [most_width, most_height]: [usize; 2]) -> Self {
        let factor = (most_width as f64 / self.width as f64).min(most_height as f64 / self.height as f64).min(1.0);
        let width = ((self.width as f64 * factor).round() as usize).max(1);
        let height = ((self.height as f64 * factor).round() as usize).max(1);
        let mut sums = vec![([0_u32; 3], 0_u32); width * height];
        for (y, row) in self.rgb.chunks_exact(self.width).enumerate() {
            let new_y = (y as u64 * height as u64 / self.height as u64) as usize;
            for (x, pixel) in row.iter().enumerate() {
                let new_x = (x as u64 * width as u64 / self.width as u64) as usize;
                let (sum, count) = &mut sums[new_y * width + new_x];
                for (total, &sample) in sum.iter_mut().zip(pixel) {
                    *total += u32::from(sample);
                }
                *count += 1;
            }
        }
        let rgb = sums.into_iter().map(|(sum, count)| sum.map(|total| (total / count) as u8)).collect();
        Self { width, height, rgb }
    }

    pub(super) fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.rgb.as_flattened())?;
        Ok(bytes)
    }
}
