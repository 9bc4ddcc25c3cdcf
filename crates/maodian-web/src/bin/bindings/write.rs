//! Writes the main module and the parts.
//!
//! A part imports the main module's memory, table and globals, so every address stays as the linker gave it. Starting
//! the part puts its data in the memory, and its functions in the table.

use std::collections::{BTreeSet, HashMap};

use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, DataSection, ElementSection, Elements, EntityType, ExportKind, ExportSection,
    Function, FunctionSection, GlobalType, ImportSection, MemoryType, Module, RawSection, RefType, SectionId,
    TableSection, TableType, ValType,
};
use wasmparser::ExternalKind;

use crate::Result;
use crate::linked::Program;
use crate::parts::{Part, function_at};

/// What `parts.js` calls the main module's exports.
const MAIN: &str = "main";
const TABLE: &str = "table";

pub(crate) fn main(program: &Program, parts: &[Part]) -> Result<Vec<u8>> {
    let slots = program.table_size + parts.iter().map(|part| part.entrances.len()).sum::<usize>();
    let mut module = Module::new();
    for section in &program.sections {
        match (section.id, section.custom_name) {
            (_, Some(name)) if name == "linking" || name.starts_with("reloc.") => continue,
            (id, _) if id == SectionId::Table as u8 => module.section(TableSection::new().table(table_type(slots))),
            (id, _) if id == SectionId::Export as u8 => module.section(&main_exports(program, parts)),
            (id, _) if id == SectionId::Code as u8 => module.section(&main_code(program, parts)?),
            (id, _) if id == SectionId::Data as u8 => module.section(&main_data(program, parts)),
            (id, _) => module.section(&RawSection { id, data: &program.bytes[section.bytes.clone()] }),
        };
    }
    Ok(module.finish())
}

fn main_exports(program: &Program, parts: &[Part]) -> ExportSection {
    let mut exports = ExportSection::new();
    for export in &program.exports {
        let kind = match export.kind {
            ExternalKind::Func | ExternalKind::FuncExact => ExportKind::Func,
            ExternalKind::Table => ExportKind::Table,
            ExternalKind::Memory => ExportKind::Memory,
            ExternalKind::Global => ExportKind::Global,
            ExternalKind::Tag => ExportKind::Tag,
        };
        exports.export(export.name, kind, export.index);
    }
    exports.export(TABLE, ExportKind::Table, 0);
    for global in 0..program.globals.len() {
        exports.export(&global_name(global), ExportKind::Global, global as u32);
    }
    for function in parts.iter().flat_map(|part| &part.imports).collect::<BTreeSet<_>>() {
        exports.export(&function_name(*function), ExportKind::Func, *function as u32);
    }
    exports
}

/// Memory starts as zeros, so the parts' data is erased, and long runs of zeros are left out.
fn main_data(program: &Program, parts: &[Part]) -> DataSection {
    const SHORTEST_GAP: usize = 256;
    let mut bytes = program.bytes.to_vec();
    for (_, stretch) in parts.iter().flat_map(|part| &part.data) {
        bytes[stretch.clone()].fill(0);
    }
    let is_blank = |block: &[u8]| block.iter().all(|byte| *byte == 0);
    let mut data = DataSection::new();
    for segment in &program.data_segments {
        let mut address = segment.address.unwrap_or_default();
        let blocks: Vec<&[u8]> = bytes[segment.bytes.clone()].chunks(SHORTEST_GAP).collect();
        for run in blocks.chunk_by(|one, next| is_blank(one) == is_blank(next)).map(<[_]>::concat) {
            if !is_blank(&run) {
                data.active(0, &offset(address), run.iter().copied());
            }
            address += run.len();
        }
    }
    data
}

/// Every function keeps its index. Those that have left are emptied, and dropped later.
fn main_code(program: &Program, parts: &[Part]) -> Result<CodeSection> {
    let need_part = function_at(program, "maodian_need_part")?;
    let mut emptied = Function::new([]);
    emptied.instructions().unreachable().end();
    let mut replaced = HashMap::new();
    for (number, part) in parts.iter().enumerate() {
        replaced.extend(part.functions.iter().map(|function| (*function, emptied.clone())));
        for &(slot, function) in &part.entrances {
            replaced.insert(function, entrance(program, function, slot, need_part, number));
        }
    }
    let mut code = CodeSection::new();
    for function in program.imported_functions..program.function_types.len() {
        match replaced.get(&function) {
            Some(body) => code.function(body),
            None => code.raw(&program.bytes[program.pieces[function].bytes.clone()]),
        };
    }
    Ok(code)
}

/// Asks for the part, and passes the call on to it. Without the part, a function that has no result does nothing.
fn entrance(program: &Program, function: usize, slot: usize, need_part: usize, part: usize) -> Function {
    let type_number = program.function_types[function];
    let signature = &program.types[type_number as usize];
    let mut body = Function::new([]);
    let mut code = body.instructions();
    code.i32_const(part as i32).call(need_part as u32);
    if signature.results().is_empty() {
        code.i32_eqz().if_(BlockType::Empty).return_().end();
    } else {
        code.drop();
    }
    for parameter in 0..signature.params().len() {
        code.local_get(parameter as u32);
    }
    code.i32_const(slot as i32).call_indirect(0, type_number).end();
    body
}

pub(crate) fn part(program: &Program, part: &Part) -> Vec<u8> {
    let indices: HashMap<usize, u32> = part.imports.iter().chain(&part.functions).copied().zip(0..).collect();
    let mut module = Module::new();
    for section in program.sections.iter().filter(|section| section.id == SectionId::Type as u8) {
        module.section(&RawSection { id: section.id, data: &program.bytes[section.bytes.clone()] });
    }
    module.section(&part_imports(program, part));

    let mut functions = FunctionSection::new();
    let mut code = CodeSection::new();
    for &function in &part.functions {
        functions.function(program.function_types[function]);
        code.raw(&renumbered(program, function, &indices));
    }

    let is_inside = |function: &usize| {
        part.functions.binary_search(function).is_ok() && part.entrances.iter().all(|(_, other)| other != function)
    };
    let mut elements = ElementSection::new();
    for (slot, function) in program.slots.iter().filter(|(_, function)| is_inside(function)).chain(&part.entrances) {
        elements.active(None, &offset(*slot), Elements::Functions(vec![indices[function]].into()));
    }

    let mut data = DataSection::new();
    for (address, bytes) in &part.data {
        data.active(0, &offset(*address), program.bytes[bytes.clone()].iter().copied());
    }
    module.section(&functions).section(&elements).section(&code).section(&data);
    module.finish()
}

fn part_imports(program: &Program, part: &Part) -> ImportSection {
    let mut imports = ImportSection::new();
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import(MAIN, "memory", memory).import(MAIN, TABLE, table_type(program.table_size));
    for (number, global) in program.globals.iter().enumerate() {
        let global = GlobalType { val_type: ValType::I32, mutable: global.mutable, shared: false };
        imports.import(MAIN, &global_name(number), global);
    }
    for &function in &part.imports {
        imports.import(MAIN, &function_name(function), EntityType::Function(program.function_types[function]));
    }
    imports
}

/// A function's body, with its calls written for another module. The linker leaves five bytes for each index.
fn renumbered(program: &Program, function: usize, indices: &HashMap<usize, u32>) -> Vec<u8> {
    let bytes = &program.pieces[function].bytes;
    let mut body = program.bytes[bytes.clone()].to_vec();
    for call in program.references_in(function).iter().filter(|reference| reference.is_call) {
        let index = indices[&call.piece];
        let mut padded = [0, 7, 14, 21, 28].map(|shift| (index >> shift) as u8 | 0x80);
        padded[4] &= 0x7f;
        body[call.at - bytes.start..][..5].copy_from_slice(&padded);
    }
    body
}

fn table_type(slots: usize) -> TableType {
    TableType { element_type: RefType::FUNCREF, table64: false, minimum: slots as u64, maximum: None, shared: false }
}

fn offset(number: usize) -> ConstExpr {
    ConstExpr::i32_const(number as i32)
}

fn function_name(function: usize) -> String {
    format!("f{function}")
}

fn global_name(global: usize) -> String {
    format!("g{global}")
}
