//! A scan of the user's own map, fitted beneath ours.

use super::frame::Frame;
use base64::Engine;
use imagesize::ImageType;
use sandtable_core::scene::{Point, Scene};
use sandtable_input::{InputError, Place, find, read_limited};
use std::path::Path;

/// In MB.
const LARGEST_SCAN: u64 = 64;

/// A site by its number, and the pixel of the scan that is its centre.
pub type Pin = (String, Point);

/// A scan of a map, to draw over.
pub struct Underlay {
    bytes: Vec<u8>,
    media_type: &'static str,
    /// In pixels.
    size: Point,
    pins: Vec<Pin>,
}

impl Underlay {
    /// With no `pins` the scan is taken to be cropped to the play area.
    pub fn open(path: &Path, pins: Vec<Pin>) -> Result<Underlay, InputError> {
        let bytes = read_limited(path, LARGEST_SCAN)?;
        let wrong =
            || Place::new(path.to_string_lossy()).error("this is not a PNG, JPEG, GIF or WebP picture");
        let media_type = match imagesize::image_type(&bytes).map_err(|_| wrong())? {
            ImageType::Png => "image/png",
            ImageType::Jpeg => "image/jpeg",
            ImageType::Gif => "image/gif",
            ImageType::Webp => "image/webp",
            _ => return Err(wrong()),
        };
        let size = imagesize::blob_size(&bytes)
            .ok()
            .filter(|size| size.width > 0 && size.height > 0)
            .ok_or_else(wrong)?;
        Place::new("--pin").require(
            [0, 2, 3].contains(&pins.len()),
            "give two pins, or three for a scan that is stretched",
        )?;
        Ok(Underlay { bytes, media_type, size: (size.width as f64, size.height as f64), pins })
    }

    /// `svg` with the scan after its background, and cut to the map.
    pub(super) fn beneath(&self, svg: &str, frame: &Frame, scene: &Scene) -> Result<String, InputError> {
        let pixel = |point: Point| (f64::from(frame.at(point).0), f64::from(frame.at(point).1));
        let corners = || scene.sites.iter().flat_map(|site| &site.outline).map(|&corner| pixel(corner));
        let edge = |pick: fn(f64, f64) -> f64| {
            corners().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
        };
        let (west, north) = edge(f64::min);
        let (east, south) = edge(f64::max);
        let (width, height) = self.size;
        let mut pairs = Vec::new();
        for (number, on_scan) in &self.pins {
            // `b8.23` is `B08.23`.
            let plain = |number: &str| {
                number
                    .split('.')
                    .map(|part| {
                        let digits = part.trim_start_matches(char::is_alphabetic);
                        [&part[..part.len() - digits.len()], digits.trim_start_matches('0')]
                            .concat()
                            .to_lowercase()
                    })
                    .collect::<Vec<_>>()
            };
            let numbers = || scene.sites.iter().map(|site| site.number.as_str());
            let at = numbers()
                .position(|other| plain(other) == plain(number))
                .map_or_else(|| find("hex or sector", number, numbers()), Ok);
            pairs.push((
                *on_scan,
                pixel(scene.sites[at.map_err(|error| error.or_at(&Place::new("--pin")))?].centre),
            ));
        }
        if pairs.is_empty() {
            pairs = vec![
                ((0.0, 0.0), (west, north)),
                ((width, 0.0), (east, north)),
                ((0.0, height), (west, south)),
            ];
        }
        let matrix = fit(&pairs)
            .ok_or_else(|| Place::new("--pin").error("the pins must be apart, and not in a line"))?;
        let image = format!(
            "<clipPath id=\"map\"><rect x=\"{west}\" y=\"{north}\" width=\"{}\" height=\"{}\"/></clipPath>\n\
             <g clip-path=\"url(#map)\"><image width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" transform=\"matrix({})\" href=\"data:{};base64,{}\"/></g>\n",
            east - west,
            south - north,
            matrix.map(|part| part.to_string()).join(" "),
            self.media_type,
            base64::engine::general_purpose::STANDARD.encode(&self.bytes),
        );
        let (background, rest) = svg.split_at(svg.find("/>\n").map_or(0, |end| end + 3));
        Ok([background, &image, rest].concat())
    }
}

/// The SVG matrix that takes each first point to its second: by turning and scaling for two pairs, and
/// also by stretching for three.
fn fit(pairs: &[(Point, Point)]) -> Option<[f64; 6]> {
    let (from, to) = pairs[0];
    let arm = |(a, b): (Point, Point)| ((a.0 - from.0, a.1 - from.1), (b.0 - to.0, b.1 - to.1));
    let (u, big_u) = arm(pairs[1]);
    let (v, big_v) = pairs.get(2).map_or(((-u.1, u.0), (-big_u.1, big_u.0)), |&pair| arm(pair));
    let area = u.0 * v.1 - u.1 * v.0;
    let big_area = big_u.0 * big_v.1 - big_u.1 * big_v.0;
    let a = (big_u.0 * v.1 - big_v.0 * u.1) / area;
    let b = (big_u.1 * v.1 - big_v.1 * u.1) / area;
    let c = (big_v.0 * u.0 - big_u.0 * v.0) / area;
    let d = (big_v.1 * u.0 - big_u.1 * v.0) / area;
    (area.abs() >= 1.0 && big_area.abs() >= 1.0).then_some([
        a,
        b,
        c,
        d,
        to.0 - a * from.0 - c * from.1,
        to.1 - b * from.0 - d * from.1,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pins_land_on_their_sites_and_two_of_them_keep_the_scans_shape() {
        // A quarter turn, at twice the size.
        let two = [((10.0, 10.0), (100.0, 50.0)), ((20.0, 10.0), (100.0, 70.0))];
        assert_eq!(fit(&two), Some([0.0, 2.0, -2.0, 0.0, 120.0, 30.0]));
        let three = [((0.0, 0.0), (5.0, 5.0)), ((10.0, 0.0), (25.0, 5.0)), ((0.0, 10.0), (5.0, 35.0))];
        assert_eq!(fit(&three), Some([2.0, 0.0, 0.0, 3.0, 5.0, 5.0]));
        assert_eq!(fit(&[two[0], two[0]]), None);
    }
}
