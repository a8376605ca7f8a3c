// Packs a picked folder as a zip, uncompressed, so that the server reads a vault in only one way.

const TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});
const NAMES_ARE_UTF8 = 0x800;
const FIRST_DAY = 0x21;

// `files` are pairs of a path and a blob.
export async function zipped(files) {
  const [contents, directory] = [[], []];
  let position = 0;
  for (const [path, blob] of files) {
    const [name, bytes] = [new TextEncoder().encode(path), new Uint8Array(await blob.arrayBuffer())];
    const about = [...short(20, NAMES_ARE_UTF8, 0, 0, FIRST_DAY), ...long(checksum(bytes), bytes.length, bytes.length), ...short(name.length, 0)];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    contents.push(header, bytes);
    directory.push(Uint8Array.from([...long(0x02014b50), ...short(20), ...about, ...short(0, 0, 0), ...long(0, position), ...name]));
    position += header.length + bytes.length;
  }
  const end = [...long(0x06054b50), ...short(0, 0, files.length, files.length), ...long(new Blob(directory).size, position), ...short(0)];
  return new Blob([...contents, ...directory, Uint8Array.from(end)]);
}

const short = (...numbers) => numbers.flatMap((number) => [number & 255, (number >>> 8) & 255]);
const long = (...numbers) => numbers.flatMap((number) => short(number, number >>> 16));

function checksum(bytes) {
  let sum = ~0;
  for (let place = 0; place < bytes.length; place++) sum = TABLE[(sum ^ bytes[place]) & 255] ^ (sum >>> 8);
  return ~sum;
}
