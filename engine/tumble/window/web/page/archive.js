// Downloads and unpacks the archives that export/web_archive.py writes.

/** @typedef {{url: string, size: number}} Download */
/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

const STALLED_SECONDS = 30;

/** @param {ArrayBuffer} data @returns {Files} */
function unpack(data) {
  const length = new DataView(data).getUint32(0, true);
  /** @type {[string, number][]} */
  const listing = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
  const files = new Map();
  let start = 4 + length;
  for (const [path, size] of listing) {
    files.set(path, new Uint8Array(data, start, size));
    start += size;
  }
  return files;
}

/** @param {Download} archive @param {(bytes: number) => void} arrived @returns {Promise<Files>} */
export async function download({ url }, arrived) {
  const abort = new AbortController();
  let timer = 0;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), 1000 * STALLED_SECONDS);
  };
  let cause = "the connection failed";
  try {
    watch();
    const response = await fetch(url, { signal: abort.signal });
    cause = response.ok ? "it was cut short or damaged" : `the host answered ${response.status}`;
    if (!response.ok || !response.body) throw new Error(cause);
    const counter = new TransformStream({
      transform(chunk, onward) {
        watch();
        arrived(chunk.length);
        onward.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
    return unpack(await new Response(unzipped).arrayBuffer());
  } catch (error) {
    if (abort.signal.aborted) cause = `nothing came for ${STALLED_SECONDS} seconds`;
    throw new Error(`Could not download ${url}: ${cause}.`, { cause: error });
  } finally {
    clearTimeout(timer);
  }
}
