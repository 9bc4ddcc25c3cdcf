//! Writes Photoshop files for the tests, following Adobe's specification of the format.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Left, top, right and bottom.
pub(crate) type Edges = [i32; 4];

pub(crate) enum Setting {
    Number(f64),
    Flag(bool),
    Member(&'static str),
    Raw(Vec<u8>),
    List(Vec<Setting>),
    Record(Vec<(&'static str, Setting)>),
}

pub(crate) fn rgb([red, green, blue]: [u8; 3]) -> Setting {
    let part = |key, value: u8| (key, Setting::Number(value.into()));
    Setting::Record(vec![part("Rd  ", red), part("Grn ", green), part("Bl  ", blue)])
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

fn area([left, top, right, bottom]: Edges) -> Vec<u8> {
    [top, left, bottom, right].into_iter().flat_map(i32::to_be_bytes).collect()
}

impl Setting {
    fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Number(number) => [&b"doub"[..], &number.to_be_bytes()].concat(),
            Self::Flag(flag) => [&b"bool"[..], &[u8::from(*flag)]].concat(),
            Self::Member(name) => [&b"enum\0\0\0\0Type"[..], &counted(name.as_bytes())].concat(),
            Self::Raw(bytes) => [&b"tdta"[..], &counted(bytes)].concat(),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::bytes).collect();
                [&b"VlLs"[..], &(items.len() as u32).to_be_bytes(), &items.concat()].concat()
            }
            Self::Record(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|(key, it)| [counted(key.as_bytes()), it.bytes()].concat()).collect();
                [&b"Objc\0\0\0\0\0\0\0\0null"[..], &(fields.len() as u32).to_be_bytes(), &fields.concat()].concat()
            }
        }
    }
}

/// A descriptor with its version.
pub(crate) fn descriptor(fields: Vec<(&'static str, Setting)>) -> Vec<u8> {
    [&[0, 0, 0, 16], &Setting::Record(fields).bytes()[4..]].concat()
}

#[derive(Clone, Default)]
pub(crate) struct Layer {
    pub name: String,
    pub edges: Edges,
    /// Each channel's id and samples.
    pub channels: Vec<(i16, Vec<u8>)>,
    pub blend: [u8; 4],
    pub opacity: u8,
    pub is_clipped: bool,
    pub is_hidden: bool,
    pub mask: Option<Edges>,
    pub blocks: Vec<([u8; 4], Vec<u8>)>,
    pub children: Option<Vec<Layer>>,
}

pub(crate) fn empty(name: &str) -> Layer {
    Layer { name: name.into(), blend: *b"norm", opacity: 255, ..Layer::default() }
}

/// A layer of one colour, whose last sample is its alpha.
pub(crate) fn solid(name: &str, edges: Edges, samples: &[u8]) -> Layer {
    let count = ((edges[2] - edges[0]) * (edges[3] - edges[1])) as usize;
    let ids = (0..samples.len() as i16 - 1).chain([-1]);
    Layer { edges, channels: ids.zip(samples).map(|(id, sample)| (id, vec![*sample; count])).collect(), ..empty(name) }
}

pub(crate) fn group(name: &str, children: Vec<Layer>) -> Layer {
    Layer { blend: *b"pass", children: Some(children), ..empty(name) }
}

/// Point text whose baseline starts at `origin`. Each run is its words and its settings.
pub(crate) fn text(name: &str, origin: [f64; 2], paragraph: &str, runs: &[(&str, &str)]) -> Layer {
    let words: String = runs.iter().map(|(words, _)| *words).chain(["\r"]).collect();
    let escape = |byte| if b"()\\".contains(&byte) { vec![b'\\', byte] } else { vec![byte] };
    let escaped: Vec<u8> = utf16(&words).into_iter().flat_map(escape).collect();
    let sheets: Vec<_> =
        runs.iter().map(|(_, style)| format!("<< /StyleSheet << /StyleSheetData << {style} >> >> >>")).collect();
    let lengths: Vec<_> = runs.iter().map(|(words, _)| words.encode_utf16().count().to_string()).collect();
    let rest = format!(
        ") >> /ParagraphRun << /RunArray [ << /ParagraphSheet << /Properties << {paragraph} >> >> >> ] >>
        /StyleRun << /RunArray [ {} ] /RunLengthArray [ {} ] >> >>
        /ResourceDict << /FontSet [ << /Name (Body-Regular) >> << /Name (Body-Bold) >> ] >> >>",
        sheets.join(" "),
        lengths.join(" ")
    );
    let engine = [&b"<< /EngineDict << /Editor << /Text (\xfe\xff"[..], &escaped, rest.as_bytes()].concat();
    let matrix: Vec<u8> = [1.0, 0.0, 0.0, 1.0, origin[0], origin[1]].into_iter().flat_map(f64::to_be_bytes).collect();
    empty(name).block(
        b"TySh",
        [&[0, 1][..], &matrix, &[0, 50], &descriptor(vec![("EngineData", Setting::Raw(engine))])].concat(),
    )
}

impl Layer {
    pub(crate) fn block(mut self, key: &[u8; 4], bytes: Vec<u8>) -> Self {
        self.blocks.push((*key, bytes));
        self
    }

    pub(crate) fn numbered(self, number: u32) -> Self {
        self.block(b"lyid", number.to_be_bytes().into())
    }

    pub(crate) fn blended(self, key: &[u8; 4]) -> Self {
        Self { blend: *key, ..self }
    }

    pub(crate) fn clipped(self) -> Self {
        Self { is_clipped: true, ..self }
    }

    pub(crate) fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// With a mask that has `value` inside the edges, and hides the rest.
    pub(crate) fn masked(mut self, edges: Edges, value: u8) -> Self {
        self.channels.push((-2, vec![value; ((edges[2] - edges[0]) * (edges[3] - edges[1])) as usize]));
        Self { mask: Some(edges), ..self }
    }

    /// With a vector mask of rectangles and their operations, in a document of [`SIDE`] pixels a side.
    pub(crate) fn outlined(self, rectangles: &[(Edges, i16)]) -> Self {
        let mut bytes = vec![0, 0, 0, 3, 0, 0, 0, 0];
        for ([left, top, right, bottom], operation) in rectangles {
            bytes.extend([&[0, 0, 0, 4][..], &operation.to_be_bytes(), &[0; 20]].concat());
            for point in [[top, left], [top, right], [bottom, right], [bottom, left]] {
                bytes.extend([0, 2]);
                bytes.extend(
                    point
                        .repeat(3)
                        .into_iter()
                        .flat_map(|at| (((i64::from(*at) << 24) / i64::from(SIDE)) as i32).to_be_bytes()),
                );
            }
        }
        self.block(b"vmsk", bytes)
    }
}

pub(crate) const SIDE: i32 = 120;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub is_large: bool,
    pub depth: u16,
    pub mode: u16,
    pub compression: u16,
}

pub(crate) const RGB: Format = Format { is_large: false, depth: 8, mode: 3, compression: 1 };

impl Format {
    fn length(self, length: usize) -> Vec<u8> {
        (length as u64).to_be_bytes()[if self.is_large { 0 } else { 4 }..].to_vec()
    }

    fn section(self, bytes: &[u8]) -> Vec<u8> {
        [&self.length(bytes.len()), bytes].concat()
    }

    fn row(self, samples: &[u8], is_color: bool) -> Vec<u8> {
        let linear = |sample: u8| match f32::from(sample) / 255.0 {
            value if !is_color => value,
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        let differences = |values: Vec<u16>| {
            let before = std::iter::once(0).chain(values.clone());
            values.into_iter().zip(before).map(|(value, before)| value.wrapping_sub(before))
        };
        let wide: Vec<_> = samples.iter().map(|sample| u16::from(*sample) * 257).collect();
        let floats: Vec<_> = samples.iter().map(|sample| linear(*sample).to_be_bytes()).collect();
        match (self.depth, self.compression == 3) {
            (16, false) => wide.into_iter().flat_map(u16::to_be_bytes).collect(),
            (16, true) => differences(wide).flat_map(u16::to_be_bytes).collect(),
            (32, false) => floats.concat(),
            (32, true) => {
                let planar = (0..4).flat_map(|byte| floats.iter().map(move |float| u16::from(float[byte])));
                differences(planar.collect()).map(|it| it as u8).collect()
            }
            (_, true) => differences(wide).map(|it| it as u8).collect(),
            (_, false) => samples.to_vec(),
        }
    }

    fn channel(self, samples: &[u8], width: usize, is_color: bool) -> Vec<u8> {
        let rows: Vec<_> = samples.chunks(width.max(1)).map(|row| self.row(row, is_color)).collect();
        let data = match self.compression {
            0 => rows.concat(),
            1 => {
                let pack = |run: &[u8]| match run {
                    [first, _, ..] if run.iter().all(|it| it == first) => vec![(257 - run.len()) as u8, *first],
                    _ => [&[run.len() as u8 - 1], run].concat(),
                };
                let rows: Vec<Vec<u8>> = rows.iter().map(|row| row.chunks(128).flat_map(pack).collect()).collect();
                let skipped = if self.is_large { 0 } else { 2 };
                let lengths = rows.iter().flat_map(|row| (row.len() as u32).to_be_bytes().into_iter().skip(skipped));
                lengths.chain(rows.concat()).collect()
            }
            _ => {
                let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(&rows.concat()).unwrap();
                encoder.finish().unwrap()
            }
        };
        [&self.compression.to_be_bytes()[..], &data].concat()
    }

    /// A layer's record, and its channels.
    fn record(self, layer: &Layer) -> (Vec<u8>, Vec<u8>) {
        let mut record = [area(layer.edges), (layer.channels.len() as u16).to_be_bytes().into()].concat();
        let mut pixels = Vec::new();
        for (id, samples) in &layer.channels {
            let edges = layer.mask.filter(|_| *id == -2).unwrap_or(layer.edges);
            let channel = self.channel(samples, (edges[2] - edges[0]) as usize, *id >= 0);
            record.extend(id.to_be_bytes().into_iter().chain(self.length(channel.len())));
            pixels.extend(channel);
        }
        let flags = [layer.opacity, layer.is_clipped.into(), u8::from(layer.is_hidden) * 2, 0];
        record.extend([*b"8BIM", layer.blend, flags].concat());
        let mask = layer.mask.map(|edges| [area(edges), vec![0; 4]].concat()).unwrap_or_default();
        let mut rest = [counted(&mask), vec![0; 8]].concat();
        let name = [&(layer.name.encode_utf16().count() as u32).to_be_bytes()[..], &utf16(&layer.name)].concat();
        for (key, bytes) in layer.blocks.iter().chain([&(*b"luni", name)]) {
            rest.extend([&b"8BIM"[..], key, &counted(bytes)].concat());
        }
        ([record, counted(&rest)].concat(), pixels)
    }

    fn header(self, channels: u16, side: i32) -> Vec<u8> {
        let version = [0, 1 + u8::from(self.is_large), 0, 0, 0, 0, 0, 0];
        let rest = [self.depth, self.mode].map(u16::to_be_bytes);
        [&b"8BPS"[..], &version, &channels.to_be_bytes(), &side.to_be_bytes(), &side.to_be_bytes(), &rest.concat()]
            .concat()
    }

    /// A square file without layers, whose planes are one below the other in `samples`.
    pub(crate) fn flat(self, channels: u16, side: i32, palette: &[u8], samples: &[u8]) -> Vec<u8> {
        let width = samples.len() / usize::from(channels) / side as usize;
        [self.header(channels, side), counted(palette), vec![0; 4], self.length(0), self.channel(samples, width, true)]
            .concat()
    }

    /// A file of layers, from the bottom up. Its merged picture is left out, as the importer needs none.
    pub(crate) fn layered(self, layers: Vec<Layer>) -> Vec<u8> {
        let (records, pixels): (Vec<_>, Vec<_>) = flatten(layers).iter().map(|layer| self.record(layer)).unzip();
        let list =
            self.section(&[(records.len() as u16).to_be_bytes().into(), records.concat(), pixels.concat()].concat());
        let section = match self.depth {
            8 => [list, vec![0; 4]].concat(),
            depth => [self.length(0), vec![0; 4], format!("8BIMLr{depth}").into(), list].concat(),
        };
        [self.header(3, SIDE), vec![0; 8], self.section(&section)].concat()
    }
}

fn flatten(layers: Vec<Layer>) -> Vec<Layer> {
    let mut flat = Vec::new();
    for mut layer in layers {
        if let Some(children) = layer.children.take() {
            flat.push(empty("</Layer group>").block(b"lsct", vec![0, 0, 0, 3]));
            flat.extend(flatten(children));
            let divider = [[0, 0, 0, 1], *b"8BIM", layer.blend].concat();
            layer = layer.block(b"lsct", divider);
        }
        flat.push(layer);
    }
    flat
}
