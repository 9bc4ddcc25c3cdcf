// The system calls of Lua's C library. There are clocks and random numbers, but no files or environment.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const UNSUPPORTED = 52;
const REAL_TIME = 0;

/** @type {WebAssembly.Memory} */
let memory;

/** @param {WebAssembly.Memory} modulesMemory */
export function attach(modulesMemory) {
  memory = modulesMemory;
}

/** @type {(clock: number, precision: bigint, result: number) => number} */
export const clock_time_get = (clock, _precision, result) => {
  const milliseconds = clock === REAL_TIME ? Date.now() : performance.now();
  new DataView(memory.buffer).setBigUint64(result, BigInt(Math.round(milliseconds * 1e6)), true);
  return SUCCESS;
};

/** @type {(start: number, length: number) => number} */
export const random_get = (start, length) => {
  crypto.getRandomValues(new Uint8Array(memory.buffer, start, length));
  return SUCCESS;
};

/** @type {(...results: number[]) => number} */
export const environ_sizes_get = (...results) => {
  results.forEach((result) => new DataView(memory.buffer).setUint32(result, 0));
  return SUCCESS;
};

/** @param {number} status */
export function proc_exit(status) {
  throw new Error(`Lua's C library exited with ${status}`);
}

export const environ_get = () => SUCCESS;
export const fd_prestat_get = () => BAD_DESCRIPTOR;

const unsupported = () => UNSUPPORTED;
export {
  unsupported as fd_close,
  unsupported as fd_fdstat_get,
  unsupported as fd_fdstat_set_flags,
  unsupported as fd_prestat_dir_name,
  unsupported as fd_read,
  unsupported as fd_renumber,
  unsupported as fd_seek,
  unsupported as fd_write,
  unsupported as path_open,
  unsupported as path_remove_directory,
  unsupported as path_rename,
  unsupported as path_unlink_file,
};
