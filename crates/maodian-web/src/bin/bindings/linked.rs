//! Reads a linked module as pieces of code and data, with the references between them.
//!
//! The linker's relocations tell of every reference, also of those in vtables and other constants.

use std::ops::Range;

use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, Export, FuncType, GlobalType, KnownCustom, Linking, Operator,
    Parser, Payload, RelocationType, SymbolInfo, TypeRef,
};

use crate::Result;

/// A function, or the data of one symbol. A function's number as a piece is its index in the module.
pub(crate) struct Piece {
    /// Where it is in the file. It is empty for an imported function.
    pub(crate) bytes: Range<usize>,
    /// Where it is in memory, if it is data.
    pub(crate) address: Option<usize>,
}

/// A place in the file that names a piece.
pub(crate) struct Reference {
    pub(crate) at: usize,
    pub(crate) piece: usize,
    /// Whether it is written as a function's index, rather than as an address or a slot in the table.
    pub(crate) is_call: bool,
}

pub(crate) struct Section<'a> {
    pub(crate) id: u8,
    pub(crate) bytes: Range<usize>,
    pub(crate) custom_name: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Program<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) sections: Vec<Section<'a>>,
    pub(crate) types: Vec<FuncType>,
    pub(crate) imported_functions: usize,
    /// The type of each function, starting with the imported ones.
    pub(crate) function_types: Vec<u32>,
    /// Mangled names.
    pub(crate) function_names: Vec<(&'a str, usize)>,
    pub(crate) globals: Vec<GlobalType>,
    pub(crate) exports: Vec<Export<'a>>,
    pub(crate) table_size: usize,
    /// The slot of each function whose address is taken, and that function.
    pub(crate) slots: Vec<(usize, usize)>,
    pub(crate) pieces: Vec<Piece>,
    /// In the file's order.
    references: Vec<Reference>,
    pub(crate) data_segments: Vec<Piece>,
    /// The piece that each of the linker's symbols stands for.
    symbols: Vec<Option<usize>>,
}

impl<'a> Program<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut program = Self { bytes, ..Self::default() };
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            if let Some((id, bytes)) = payload.as_section() {
                let custom_name =
                    if let Payload::CustomSection(custom) = &payload { Some(custom.name()) } else { None };
                program.sections.push(Section { id, bytes, custom_name });
            }
            program.add(payload)?;
        }
        if program.references.is_empty() {
            return Err("the module has no relocations: link it with --emit-relocs".into());
        }
        program.references.sort_by_key(|reference| reference.at);
        Ok(program)
    }

    /// The references that a piece holds.
    pub(crate) fn references_in(&self, piece: usize) -> &[Reference] {
        let bytes = &self.pieces[piece].bytes;
        let count_before = |at| self.references.partition_point(|reference| reference.at < at);
        &self.references[count_before(bytes.start)..count_before(bytes.end)]
    }

    pub(crate) fn is_function(&self, piece: usize) -> bool {
        piece < self.function_types.len()
    }

    fn add(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::TypeSection(types) => {
                for function_type in types.into_iter_err_on_gc_types() {
                    self.types.push(function_type?);
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let TypeRef::Func(number) = import?.ty else { return Err("only functions may be imported".into()) };
                    self.imported_functions += 1;
                    self.function_types.push(number);
                    self.pieces.push(Piece { bytes: 0..0, address: None });
                }
            }
            Payload::FunctionSection(functions) => {
                for number in functions {
                    self.function_types.push(number?);
                }
            }
            Payload::TableSection(tables) if tables.count() != 1 => return Err("there must be one table".into()),
            Payload::TableSection(tables) => {
                for table in tables {
                    self.table_size = table?.ty.initial as usize;
                }
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    self.globals.push(global?.ty);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    self.exports.push(export?);
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    self.add_slots(element?)?;
                }
            }
            Payload::CodeSectionEntry(body) => self.pieces.push(Piece { bytes: body.range(), address: None }),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = &segment.kind else { return Err("passive data".into()) };
                    let bytes = segment.range.end - segment.data.len()..segment.range.end;
                    self.data_segments.push(Piece { bytes, address: Some(constant(offset_expr)?) });
                }
            }
            Payload::CustomSection(custom) => self.add_custom(custom.as_known())?,
            _ => {}
        }
        Ok(())
    }

    fn add_slots(&mut self, element: wasmparser::Element<'a>) -> Result<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        else {
            return Err("the table must be filled with a list of functions".into());
        };
        for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
            self.slots.push((slot, function? as usize));
        }
        Ok(())
    }

    fn add_custom(&mut self, custom: KnownCustom<'a>) -> Result<()> {
        match custom {
            KnownCustom::Linking(linking) => {
                for subsection in linking.subsections() {
                    let Linking::SymbolTable(symbols) = subsection? else { continue };
                    for symbol in symbols {
                        let piece = self.piece_of(symbol?);
                        self.symbols.push(piece);
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = self.sections[relocations.section_index() as usize].bytes.start;
                for entry in relocations.entries() {
                    let entry = entry?;
                    // All other kinds count in symbols.
                    if entry.ty != RelocationType::TypeIndexLeb
                        && let Some(piece) = self.symbols[entry.index as usize]
                    {
                        let is_call = entry.ty == RelocationType::FunctionIndexLeb;
                        self.references.push(Reference { at: start + entry.offset as usize, piece, is_call });
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn piece_of(&mut self, symbol: SymbolInfo<'a>) -> Option<usize> {
        match symbol {
            SymbolInfo::Func { index, name, .. } => {
                self.function_names.extend(name.map(|name| (name, index as usize)));
                Some(index as usize)
            }
            SymbolInfo::Data { symbol: Some(data), .. } => {
                let segment = self.data_segments.get(data.index as usize)?;
                let start = segment.bytes.start + data.offset as usize;
                let bytes = start..start + data.size as usize;
                // The linker's own symbols, such as the heap's start, lie outside the segment that they name.
                if bytes.end > segment.bytes.end {
                    return None;
                }
                self.pieces.push(Piece { bytes, address: Some(segment.address? + data.offset as usize) });
                Some(self.pieces.len() - 1)
            }
            _ => None,
        }
    }
}

fn constant(expression: &ConstExpr) -> Result<usize> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as usize),
        _ => Err("an offset is not a constant".into()),
    }
}
