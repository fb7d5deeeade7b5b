// A second checker of Seamstress certificates, written from docs/certificates.md. It shares no code with the first.
//
//     node check.mjs CERT...     exit status 0: accepted, 1: rejected, 2: it cannot tell
//
// It needs Node 20.12 or a browser. A page that is opened from a file may not load a module or a worker's script. So
// this file has no `import` or `export`, and the checker is one function, whose text a page can hand to a worker.
// SPDX-License-Identifier: MIT OR Apache-2.0

/**
 * A cell is its number in reading order. A piece, as it lies, is a number with a byte for each colour: north in the
 * lowest, then east, south and west. 0 is grey, and an empty cell. A board is a piece for each cell.
 *
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {boolean} builtIn
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} pieces
 * @property {Int32Array} across At 4 * cell + side, the cell across that side, or -1 on the rim.
 *
 * @typedef {{pins: number[], region: number[], maxBreaks: number, bound?: number}} RegionClaim
 * @typedef {{board: number[], distance: number, pinned: number[]}} WithinClaim
 * @typedef {{board: number[], score: number, id: string}} NamedBoard
 * @typedef {{puzzle: Puzzle, named?: NamedBoard, inRegion?: RegionClaim, within?: WithinClaim}} Claims
 * @typedef {Claims & {sentence: string, pinned: string, link: string, breaks: number[][]}} Statement
 * @typedef {{order: number[], limits: number[]}} Case
 * @typedef {{cells: number[], floor: number}} Floor So many breaks are certain on the seams of these cells.
 * @typedef {{stage: "clauses" | "region" | "within", done: number, placements: number}} Progress `done` is 0 to 1.
 * @typedef {{verdict: "accepted" | "rejected" | "unknown", reason: string}} Finding
 * @typedef {{statement: (statement: Statement) => void, progress?: (progress: Progress) => void}} Listener
 * @typedef {typeof seamstressChecker} Checker
 */

function seamstressChecker() {
  "use strict";

  const MIB = 2 ** 20;
  const SIDES = [0, 1, 2, 3];

  class Rejection extends Error {}
  /** Any other error also means that the checker cannot tell. @type {(reason: string) => never} */
  const giveUp = (reason) => { throw new Error(reason); };
  /** @type {(reason: string) => never} */
  const reject = (reason) => { throw new Rejection(reason); };
  /** @param {number} length */
  const range = (length) => Array.from({ length }, (_, index) => index);
  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  /** @param {number} number */
  const count = (number, noun = "piece") => `${number} ${noun}${number === 1 ? "" : "s"}`;

  // ---- The zip ----

  /** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream @param {number} limit @param {string} excess */
  async function readAll(stream, limit, excess) {
    const reader = stream.getReader(), chunks = [];
    for (let size = 0, next; !(next = await reader.read()).done; chunks.push(next.value)) {
      if ((size += next.value.length) > limit) await reader.cancel().finally(() => giveUp(excess));
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  const CRC_STEPS = range(256).map((byte) => range(8).reduce((crc) => (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0), byte));
  /** @param {Uint8Array} bytes */
  const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_STEPS[(crc ^ byte) & 255] ^ (crc >>> 8), -1) >>> 0;

  /** Every member but the LRAT proofs, by name. The zip's two lists of them must agree.
   * @param {Uint8Array<ArrayBuffer>} zip */
  async function unzip(zip) {
    const damaged = "the zip is damaged, or is of a sort that this checker does not read";
    const view = new DataView(zip.buffer);
    const u16 = (/** @type {number} */ at) => (at + 2 > zip.length ? giveUp(damaged) : view.getUint16(at, true));
    const u32 = (/** @type {number} */ at) => u16(at) + u16(at + 2) * 0x10000;
    const text = (/** @type {number} */ at, /** @type {number} */ length) =>
      String.fromCharCode(...zip.subarray(at, at + length));
    if (text(0, 4) !== "PK\x03\x04") giveUp("this is not a certificate, which is a zip file");
    let end = zip.length - 22;
    while (end >= 0 && u32(end) !== 0x06054b50) end = end > zip.length - 22 - 0xffff ? end - 1 : -1;
    if (end < 0 || end + 22 + u16(end + 20) !== zip.length) giveUp("the zip is damaged: its end is missing");
    const total = u16(end + 10);
    if (u32(end + 4) !== 0 || u16(end + 8) !== total || u32(end + 16) + u32(end + 12) !== end) giveUp(damaged);
    if (total > 60000) giveUp("the zip has over 60,000 members");

    /** @type {Map<string, Uint8Array>} */
    const members = new Map();
    const names = new Set();
    let entry = u32(end + 16), room = 64 * MIB;
    for (let index = 0; index < total; index++, entry += 46 + u16(entry + 28) + u16(entry + 30) + u16(entry + 32)) {
      const [flags, method] = [u16(entry + 8), u16(entry + 10)];
      const [crc, packed, size, head] = [16, 20, 24, 42].map((field) => u32(entry + field));
      const name = text(entry + 46, u16(entry + 28)), start = head + 30 + u16(head + 26) + u16(head + 28);
      const agree = name === text(head + 30, u16(head + 26)) && flags === u16(head + 6) && method === u16(head + 8);
      const isPlain = (flags & 1) === 0 && (method === 0 || method === 8);
      if (u32(entry) !== 0x02014b50 || u32(head) !== 0x04034b50 || !agree || !isPlain) giveUp(damaged);
      names.add(name);
      if (name.endsWith(".lrat.gz") && method === 0) continue;
      const limit = name === "claim.json" ? MIB : name.endsWith(".lrat.gz") ? Math.max(MIB, 20 * packed) : 16 * MIB;
      if (size > limit || (room -= Math.max(size, packed)) < 0) giveUp(`${quoted(name)} is too large`);
      const stored = new Blob([zip.subarray(start, start + packed)]).stream();
      const stream = method === 0 ? stored : stored.pipeThrough(new DecompressionStream("deflate-raw"));
      const bytes = await readAll(stream, size, damaged).catch(() => giveUp(damaged));
      if (start + packed > u32(end + 16) || bytes.length !== size || crc32(bytes) !== crc) giveUp(damaged);
      members.set(name, bytes);
    }
    if (entry !== end) giveUp(damaged);
    if (names.size < total) reject("two members of the zip have the same name");
    return members;
  }

  // ---- JSON ----

  /** A stranger's text, safe to print. @param {unknown} value */
  const quoted = (value) => JSON.stringify(String(value).slice(0, 40).replace(/[^ -~]/g, "?"));

  /** @param {Uint8Array} bytes */
  function utf8(bytes) {
    try { return new TextDecoder("utf-8", { fatal: true }).decode(bytes); } catch { return undefined; }
  }

  /** @param {string | undefined} text @returns {Record<string, unknown> | undefined} */
  function parseObject(text) {
    try { return asObject(JSON.parse(text ?? "")); } catch { return undefined; }
  }

  /** @param {unknown} value */
  const asObject = (value) =>
    value instanceof Object && !Array.isArray(value) ? /** @type {Record<string, unknown>} */ (value) : undefined;

  /** Rejects what `JSON.parse` lets by: a key given twice, and a number that is not written as a whole one.
   * @param {string} text Valid JSON. @param {string} what */
  function checkSpelling(text, what) {
    const open = [];
    for (const [token, string, colon] of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")\s*(:?)|[{}]|[-\d][-+.\deE]*/g)) {
      if (token === "{") open.push(new Set());
      else if (token === "}") open.pop();
      else if (colon) {
        const keys = open[open.length - 1], key = JSON.parse(string);
        if (keys.has(key)) reject(`${what} has the key ${quoted(key)} twice`);
        keys.add(key);
      } else if (!string && !/^(\d+|-[1-9]\d*)$/.test(token)) reject(`${what} has a number that is not whole`);
    }
  }

  /** The keys of an object that are not null. It may have no others than `known`.
   * @param {unknown} value @param {string[]} known @param {string} what */
  function fields(value, known, what) {
    if (Array.isArray(value)) giveUp(`${what} is a list where an object should be`);
    const entries = Object.entries(asObject(value) ?? reject(`${what} is not an object`));
    for (const [key] of entries) if (!known.includes(key)) reject(`${what} has the unknown key ${quoted(key)}`);
    return Object.fromEntries(entries.filter((entry) => entry[1] !== null));
  }

  /** @param {unknown} value @param {string} what @returns {unknown[]} */
  const list = (value, what) => (Array.isArray(value) ? value : reject(`${what} is not a list`));

  /** @param {unknown} value @param {string} what */
  function whole(value, what, least = 0, most = Infinity) {
    if (typeof value !== "number") reject(`${what} is not a number`);
    if (value < least || value > most) reject(`${what} is out of range`);
    return Number.isSafeInteger(value) ? value : giveUp(`${what} is too large for this checker`);
  }

  /** @param {ArrayBuffer} bytes */
  const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
  /** @param {string} text */
  async function sha256(text) {
    if (!crypto.subtle) giveUp("the browser withholds SHA-256 from this address. Save the page, and open the file");
    return hex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  }

  // ---- Pieces and boards ----

  /** In what a cell wants, a side on which any colour but grey will do. */
  const ANY = 0x20;
  /** @param {number} piece @param {number} side */
  const colour = (piece, side) => (piece >> (8 * side)) & 255;
  /** A quarter turn clockwise. @param {number} piece */
  const turned = (piece) => (piece << 8) | (piece >>> 24);
  /** @param {number} piece */
  const turns = (piece) => [...new Set([piece, turned(piece), turned(turned(piece)), turned(turned(turned(piece)))])];
  /** The same for all turns of a piece. @param {number} piece */
  const kind = (piece) => Math.min(...turns(piece));
  /** 1 in each byte that is not 0, as adding 63 carries into its bit 6. @param {number} sides */
  const coloured = (sides) => ((sides + 0x3f3f3f3f) >> 6) & 0x01010101;
  /** The sides on which a piece is not as wanted. The product adds up four bytes.
   * @param {number} piece @param {number} want */
  const misses = (piece, want) => Math.imul(coloured(piece ^ want) & ~(want >> 5), 0x01010101) >>> 24;
  /** Whether a piece has grey on the rim and only there. @param {number} piece @param {number} want */
  const fitsRim = (piece, want) => coloured(piece) === coloured(want);

  /** What a cell's neighbours show it: grey on the rim, and `ANY` from an empty cell.
   * @param {Puzzle} puzzle @param {ArrayLike<number>} board @param {number} cell */
  function wanted({ across }, board, cell) {
    let want = 0;
    for (let side = 0; side < 4; side++) {
      const other = across[4 * cell + side];
      if (other >= 0) want |= (colour(board[other], side ^ 2) || ANY) << (8 * side);
    }
    return want;
  }

  /** The seams of `cells`, each once, whose other end is one of them or holds a piece.
   * @param {Puzzle} puzzle @param {number[]} board @param {number[]} cells */
  function seamsOf({ across }, board, cells) {
    const inside = new Set(cells);
    const seams = cells.flatMap((cell) => SIDES.map((side) => ({ cell, side, other: across[4 * cell + side] })));
    return seams.filter(({ cell, other }) => other >= 0 && (inside.has(other) ? cell < other : board[other] !== 0));
  }

  /** Those of `seams` that lie between two pieces and do not match.
   * @param {number[]} board @param {ReturnType<typeof seamsOf>} seams */
  const breaksAmong = (board, seams) => seams.filter(({ cell, side, other }) =>
    board[cell] !== 0 && board[other] !== 0 && colour(board[cell], side) !== colour(board[other], side ^ 2));

  /** What is left of `pieces` without those on `board`, or nothing if it has one too many.
   * @param {number[]} pieces @param {number[]} board */
  function leftOver(pieces, board) {
    /** @type {Map<number, number>} */
    const copies = new Map();
    for (const piece of pieces.filter(Boolean).map(kind)) copies.set(piece, (copies.get(piece) ?? 0) + 1);
    for (const piece of board.filter(Boolean).map(kind)) copies.set(piece, (copies.get(piece) ?? 0) - 1);
    return [...copies.values()].some((left) => left < 0) ? undefined : [...copies].filter(([, left]) => left > 0);
  }

  /** Finds the turns of `pieces` that fit a cell's rim with at most so many misses, the fewest first, and remembers
   * its answers. Each turn comes with the index of its piece. An entry of 0 in `pieces` is no piece.
   * @param {number[]} pieces */
  function catalogue(pieces) {
    const all = pieces.flatMap((piece, index) => (piece ? turns(piece).map((turn) => [turn, index]) : []));
    /** @type {Map<number, Int32Array>[]} */
    const known = range(5).map(() => new Map());
    let size = 0;
    /** @param {number} want @param {number} most */
    const find = (want, most) => {
      const found = all.filter(([turn]) => fitsRim(turn, want) && misses(turn, want) <= most);
      const sorted = Int32Array.from(found.sort(([a], [b]) => misses(a, want) - misses(b, want)).flat());
      if ((size += sorted.byteLength + 200) < 256 * MIB) known[most].set(want, sorted);
      return sorted;
    };
    return (/** @type {number} */ want, /** @type {number} */ room) =>
      known[Math.min(room, 4)].get(want) ?? find(want, Math.min(room, 4));
  }

  /** @param {number[]} board */
  const letters = (board) =>
    board.map((piece) => String.fromCharCode(...SIDES.map((side) => 97 + colour(piece, side)))).join("");

  /** @param {unknown} text @param {number} cells @param {string} what */
  function readPieces(text, cells, what) {
    if (typeof text !== "string" || text.length !== 4 * cells || /[^a-z]/.test(text)) {
      reject(`${what} is not ${4 * cells} letters`);
    }
    return range(cells).map((at) => sum(SIDES.map((side) => (text.charCodeAt(4 * at + side) - 97) << (8 * side))));
  }

  /** @param {unknown} value @returns {Promise<Puzzle>} */
  async function readPuzzle(value) {
    const builtIn = typeof value === "string";
    if (builtIn && !Object.hasOwn(BUILT_IN, value)) reject(`there is no puzzle called ${quoted(value)}`);
    const given = fields(builtIn ? BUILT_IN[value] : value, ["rows", "cols", "pieces"], "the puzzle");
    const rows = whole(given.rows, "rows", 1, 64), cols = whole(given.cols, "cols", 1, 64);
    const cells = range(whole(rows * cols, "the number of cells", 2, 1024));
    const pieces = readPieces(given.pieces, cells.length, "pieces");
    const across = Int32Array.from(cells.flatMap((cell) => [
      cell >= cols ? cell - cols : -1,
      (cell + 1) % cols > 0 ? cell + 1 : -1,
      cell + cols < cells.length ? cell + cols : -1,
      cell % cols > 0 ? cell - 1 : -1,
    ]));
    const hash = builtIn ? "" : await sha256(letters(pieces));
    const name = builtIn ? value : `the ${rows}x${cols} puzzle whose pieces have the SHA-256 ${hash}`;
    const puzzle = { name, builtIn, rows, cols, pieces, across }, empty = cells.map(() => 0);
    const shapes = cells.map((cell) => coloured(wanted(puzzle, empty, cell)));
    if (!leftOver(pieces.map(coloured), shapes)) reject("the puzzle's pieces cannot fill its board");
    return puzzle;
  }

  /** A legal board. @param {Puzzle} puzzle @param {unknown} text @param {string} what */
  function readBoard(puzzle, text, what) {
    const board = readPieces(text, puzzle.pieces.length, what), empty = board.map(() => 0);
    const isMisplaced = board.some((piece, cell) => piece !== 0 && !fitsRim(piece, wanted(puzzle, empty, cell)));
    if (isMisplaced) reject(`${what} has a piece whose grey sides are not those on the rim`);
    if (!leftOver(puzzle.pieces, board)) reject(`${what} has a piece that the puzzle lacks, or has it too often`);
    return board;
  }

  /** @param {Puzzle} puzzle @param {unknown} value @param {string} what */
  const readCells = ({ rows, cols }, value, what) => list(value, what).map((cell) => {
    if (!Array.isArray(cell) || cell.length !== 2) reject(`${what} has a cell that is not [row, col]`);
    return whole(cell[0], `a row in ${what}`, 0, rows - 1) * cols + whole(cell[1], `a column in ${what}`, 0, cols - 1);
  });
  /** @param {Puzzle} puzzle @param {unknown} value @param {string} what */
  const readSet = (puzzle, value, what) => [...new Set(readCells(puzzle, value, what))];

  /** @param {Puzzle} puzzle @param {number[]} board */
  function boardId({ name, rows, cols }, board) {
    const half = board.map((piece) => turned(turned(piece))).reverse(), all = [board, half];
    const quarter = (/** @type {number[]} */ from) =>
      from.map((_, cell) => turned(from[(rows - 1 - (cell % cols)) * cols + Math.floor(cell / cols)]));
    const texts = (rows === cols ? [...all, ...all.map(quarter)] : all).map(letters).sort();
    const withClue = texts.find((text) => name === "eternity2" && text.startsWith(CLUES[0].piece, 4 * CLUES[0].cell));
    return sha256(withClue ?? texts[0]);
  }

  // ---- Claims ----

  /** @param {Puzzle} puzzle @param {Record<string, unknown>} given @returns {RegionClaim} */
  function readRegionClaim(puzzle, given) {
    const pins = readBoard(puzzle, given.edges, "edges"), region = readSet(puzzle, given.region, "the region");
    if (region.some((cell) => pins[cell] !== 0)) reject("the region holds a pin");
    const bound = given.bound === undefined ? undefined : whole(given.bound, "bound");
    return { pins, region, bound, maxBreaks: whole(given.max_breaks, "max_breaks", bound === undefined ? 0 : -1) };
  }

  /** @param {Uint8Array | undefined} bytes @returns {Promise<Claims>} */
  async function readClaims(bytes) {
    const text = utf8(bytes ?? giveUp("this is not a certificate: it has no claim.json")) ?? "";
    const json = parseObject(text) ?? giveUp("claim.json is not a JSON object");
    const isPlain = /"format"\s*:\s*\d+\s*[,}]/.test(text) && text.split('"format"').length === 2;
    if (typeof json.format !== "number" || !isPlain) giveUp("claim.json does not state its format");
    if (json.format > 2) giveUp(`it is of format ${json.format}, and needs a newer checker`);
    checkSpelling(text, "claim.json");
    const format = whole(json.format, "format", 1), regionKeys = ["edges", "region", "max_breaks"];
    const ownKeys = format === 1 ? ["bound"] : ["board", "score", "id", "within", "pinned"];
    const given = fields(json, ["format", "puzzle", ...regionKeys, ...ownKeys], "claim.json");
    const puzzle = await readPuzzle(given.puzzle);
    if (format === 1) return { puzzle, inRegion: readRegionClaim(puzzle, given) };

    const board = readBoard(puzzle, given.board, "the board"), seams = seamsOf(puzzle, board, range(board.length));
    if (board.includes(0)) reject("the board is not full");
    const named = { board, score: seams.length - breaksAmong(board, seams).length, id: await boardId(puzzle, board) };
    if (given.score !== named.score) reject(`the board's score is ${named.score}, which is not what is stated`);
    if (given.id !== named.id) reject("the id is not that of the board");
    /** @type {Claims} */
    const claims = { puzzle, named };
    if (regionKeys.some((key) => key in given)) {
      const { pins, region, maxBreaks } = (claims.inRegion = readRegionClaim(puzzle, given));
      const emptied = board.map((piece, cell) => (region.includes(cell) ? 0 : piece));
      if (letters(pins) !== letters(emptied)) reject("the pins are not the board with the region emptied");
      const breaks = breaksAmong(board, seamsOf(puzzle, board, region)).length;
      if (breaks !== maxBreaks + 1) reject(`the board has ${breaks} breaks in the region, not ${maxBreaks + 1}`);
    }
    if ("within" in given || "pinned" in given) {
      const distance = whole(given.within, "within", 0, 32);
      claims.within = { board, distance, pinned: readSet(puzzle, given.pinned, "pinned") };
    }
    return claims.inRegion || claims.within ? claims : reject("claim.json makes no claim");
  }

  /** The claims in words, with what it takes to draw them. @param {Claims} claims @returns {Statement} */
  function state(claims) {
    const { puzzle, named, inRegion, within } = claims, board = named?.board ?? inRegion?.pins ?? [];
    const clues = CLUES.filter(({ cell, piece }) => puzzle.name === "eternity2" && letters([board[cell]]) === piece);
    const size = within?.pinned.length;
    const areClues = size === clues.length && clues.every(({ cell }) => within?.pinned.includes(cell));
    const pinned = !size ? "" : !areClues ? count(size, "cell") : size === 1 ? "its clue" : `its ${size} clues`;
    let sentence = `On ${puzzle.name}, `;
    if (named) {
      const ways = [
        inRegion && `by changing the region's ${count(inRegion.region.length, "cell")}`,
        within && `by changing any ${count(within.distance, "cell")}${pinned && `, with ${pinned} pinned`}`,
      ];
      sentence += `this ${named.score} cannot be improved ${ways.filter(Boolean).join(", nor ")}. `;
      sentence += `Its id is ${named.id}.`;
    } else if (inRegion) {
      const { region, maxBreaks, bound } = inRegion, pins = board.filter(Boolean).length;
      sentence += `with ${count(pins)} pinned, no filling of the region's ${count(region.length, "cell")} `;
      sentence += `from the other ${count(board.length - pins)} `;
      if (bound === undefined) sentence += `has ${maxBreaks} or fewer breaks on the region's seams.`;
      else sentence += `gives the board a score above ${bound}.`;
    }
    const query = Object.entries({ w: puzzle.cols, h: puzzle.rows, edges: letters(board) });
    const link = `https://e2.bucas.name/#${query.map(([key, value]) => `board_${key}=${value}`).join("&")}`;
    const breaks = breaksAmong(board, seamsOf(puzzle, board, range(board.length)));
    return { ...claims, sentence, pinned, link, breaks: breaks.map(({ cell, other }) => [cell, other]) };
  }

  /** Counts the placements of a search, and now and then tells how far it is. */
  class Meter {
    /** @param {(progress: Progress) => void} tell */
    constructor(tell) { this.tell = tell; }
    /** @type {Progress["stage"]} */
    stage = "clauses";
    done = 0;
    placements = 0;
    tick() {
      if ((++this.placements & 0xffff) !== 0) return;
      this.tell({ stage: this.stage, done: this.done, placements: this.placements });
    }
  }

  // ---- The claim about a region ----

  /** The cases of a cover, once it is sure that every filling with K or fewer breaks lies in one of them.
   * @param {Puzzle} puzzle @param {RegionClaim} claim @param {unknown} value @returns {Case[]} */
  function readCover(puzzle, { pins, region, maxBreaks }, value) {
    const cover = fields(value, ["parts", "cases", "weights"], "the cover"), inside = new Set(region);
    const isRegion = (/** @type {number[]} */ cells) =>
      cells.length === inside.size && new Set(cells).size === inside.size && cells.every((cell) => inside.has(cell));
    const parts = list(cover.parts, "parts").map((part) => readCells(puzzle, part, "a part"));
    if (parts.length === 0 || parts.some((part) => part.length === 0)) reject("the region or a part of it is empty");
    if (!isRegion(parts.flat())) reject("the parts do not hold each cell of the region once");
    const cases = list(cover.cases, "cases").map((value, index) => {
      const given = fields(value, ["order", "limits"], "a case"), order = readCells(puzzle, given.order, "an order");
      const limits = list(given.limits, "limits").map((limit) => whole(limit, "a limit"));
      if (!isRegion(order)) reject(`case ${index} does not have each cell of the region once`);
      if (limits.length !== order.length) reject(`case ${index} does not have a limit for each cell`);
      if (limits.slice(1).some((limit, before) => limit < limits[before])) reject(`the limits of case ${index} fall`);
      return { order, limits };
    });

    const seams = seamsOf(puzzle, pins, region), budget = Math.min(maxBreaks, seams.length);
    const partOf = new Map(parts.flatMap((cells, part) => cells.map((cell) => [cell, part])));
    // For each case, each part with the limit of the step that closes its first seam. As limits never fall, no other
    // step can fail unless one of these does.
    const openings = cases.map(({ order, limits }) => {
      const stepOf = new Map(order.map((cell, step) => [cell, step])), first = parts.map(() => Infinity);
      for (const { cell, other } of seams) {
        const part = Math.max(partOf.get(cell) ?? 0, partOf.get(other) ?? 0);
        first[part] = Math.min(first[part], Math.max(stepOf.get(cell) ?? 0, stepOf.get(other) ?? 0));
      }
      const opened = range(parts.length).filter((part) => first[part] < Infinity).sort((a, b) => first[a] - first[b]);
      return opened.map((part) => ({ part, limit: limits[first[part]] }));
    });
    if (cover.weights === undefined) checkSpreads(openings, parts.length, budget);
    else checkRamps(openings, parts.length, budget, list(cover.weights, "weights").map((it) => whole(it, "a weight")));
    return cases;
  }

  /** @param {{part: number, limit: number}[][]} openings @param {number} parts @param {number} budget
   * @param {number[]} weights */
  function checkRamps(openings, parts, budget, weights) {
    if (weights.length !== parts || openings.length !== parts) reject("each part needs one weight and one case");
    const total = sum(weights);
    if (total === 0) reject("the weights are all 0");
    if (!Number.isSafeInteger(total * (budget + 1))) giveUp("the weights are too large for this checker");
    openings.forEach((opening, start) => {
      let weight = 0;
      const upTo = range(parts).map((nth) => (weight += weights[(start + nth) % parts]));
      for (const { part, limit } of opening) {
        const share = budget * upTo[(part - start + parts) % parts], needed = (share - (share % total)) / total;
        if (limit < needed) reject(`case ${start} allows ${limit} breaks where it must allow ${needed}`);
      }
    });
  }

  /** @param {{part: number, limit: number}[][]} openings @param {number} parts @param {number} budget */
  function checkSpreads(openings, parts, budget) {
    if (parts > 64) reject("a cover without weights has over 64 parts");
    let tries = 0;
    /** @param {number[]} spread The breaks of the first parts. @param {number} left */
    const extend = (spread, left) => {
      if (spread.length < parts - 1) {
        for (let breaks = left; breaks >= 0; breaks--) extend([...spread, breaks], left - breaks);
        return;
      }
      const full = [...spread, left];
      const isCovered = openings.some((opening) => {
        if (++tries > 2e7) giveUp("the cover has too many spreads for this checker");
        let breaks = 0;
        return opening.every(({ part, limit }) => (breaks += full[part]) <= limit);
      });
      if (!isCovered) reject(`no case covers a filling whose parts have these numbers of breaks: ${full.join(", ")}`);
    };
    extend([], budget);
  }

  /** Rejects a region's claim unless its cover proves it.
   * @param {Puzzle} puzzle @param {RegionClaim} claim @param {unknown} cover @param {RegionClaim[]} clauses True ones.
   * @param {Meter} meter */
  function replay(puzzle, claim, cover, clauses, meter) {
    const { pins, region, maxBreaks } = claim, cases = readCover(puzzle, claim, cover);
    const pool = leftOver(puzzle.pieces, pins) ?? reject("the pins are not the puzzle's");
    const fitting = catalogue(pool.map(([piece]) => piece)), copies = Int32Array.from(pool, ([, left]) => left);
    const board = Int32Array.from(pins), what = meter.stage === "clauses" ? "clause" : "claim";

    // The breaks that are certain: each cell's with its pins, and what the clauses add to those.
    const own = new Map(region.map((cell) => {
      const want = wanted(puzzle, pins, cell);
      return [cell, misses(fitting(want, 4)[0], want)];
    }));
    const floors = [...own].map(([cell, floor]) => ({ cells: [cell], floor }));
    for (const { cells, floor } of chooseClauses(puzzle, claim, clauses)) {
      floors.push({ cells, floor: Math.max(0, floor - sum(cells.map((cell) => own.get(cell) ?? 0))) });
    }
    if (sum(floors.map(({ floor }) => floor)) > maxBreaks) return;

    cases.forEach(({ order, limits }, index) => {
      if (meter.stage === "region") meter.done = (index + 0.5) / cases.length;
      const stepOf = new Map(order.map((cell, step) => [cell, step])), caps = order.map(() => maxBreaks);
      for (const { cells, floor } of floors) {
        const first = Math.min(...cells.map((cell) => stepOf.get(cell) ?? 0));
        for (let step = 0; step < first; step++) caps[step] -= floor;
      }
      limits.forEach((limit, step) => (caps[step] = Math.min(caps[step], limit)));
      // Caps never fall and none is below 0, so `room` is never below 0 either.
      const fill = (/** @type {number} */ step, /** @type {number} */ breaks) => {
        if (step === order.length) reject(`the ${what} is false: there is a filling with ${count(breaks, "break")}`);
        const cell = order[step], want = wanted(puzzle, board, cell), found = fitting(want, caps[step] - breaks);
        for (let at = 0; at < found.length; at += 2) {
          const turn = found[at], piece = found[at + 1];
          if (copies[piece] === 0) continue;
          meter.tick();
          copies[piece]--;
          board[cell] = turn;
          fill(step + 1, breaks + misses(turn, want));
          copies[piece]++;
        }
        board[cell] = 0;
      };
      fill(0, 0);
    });
  }

  /** Clauses that apply to the claim and share no cell.
   * @param {Puzzle} puzzle @param {RegionClaim} claim @param {RegionClaim[]} clauses @returns {Floor[]} */
  function chooseClauses(puzzle, { pins, region }, clauses) {
    const inClaim = new Set(region), applying = [];
    for (const clause of clauses) {
      const inClause = new Set(clause.region), seams = seamsOf(puzzle, clause.pins, clause.region);
      const cells = clause.region.filter((cell) => inClaim.has(cell));
      const floor = clause.maxBreaks + 1 - breaksAmong(pins, seams).length;
      const isFilled = clause.region.every((cell) => inClaim.has(cell) || pins[cell] !== 0);
      const showsSame = seams.every(({ side, other }) =>
        inClause.has(other) || colour(pins[other], side ^ 2) === colour(clause.pins[other], side ^ 2));
      const holdsPins = leftOver(pins.filter((_, cell) => !inClause.has(cell)), clause.pins) !== undefined;
      if (cells.length > 0 && isFilled && showsSame && holdsPins && floor > 0) {
        applying.push({ cells, floor, size: inClause.size });
      }
    }
    const taken = new Set();
    return applying.sort((a, b) => b.floor - a.floor || a.size - b.size).filter(({ cells }) => {
      if (cells.some((cell) => taken.has(cell))) return false;
      for (const cell of cells) taken.add(cell);
      return true;
    });
  }

  /** The clauses of `clauses.jsonl`, each replayed.
   * @param {Puzzle} puzzle @param {Uint8Array} bytes @param {Meter} meter */
  async function replayClauses(puzzle, bytes, meter) {
    const lines = (utf8(bytes) ?? giveUp("clauses.jsonl is not UTF-8")).split(/\r\n?|\n/), clauses = [];
    if (lines.some((line) => /^\s*[^\s#{]|[^\t -~]/.test(line))) giveUp("clauses.jsonl has text of an unknown sort");
    for (const [index, line] of lines.entries()) {
      meter.done = index / lines.length;
      if (line.length > MIB) giveUp("a line of clauses.jsonl is too large");
      if (/^\s*(#|$)/.test(line)) continue;
      try {
        const json = parseObject(line) ?? reject("it is not a JSON object");
        if (typeof json.format === "number" && json.format > 1) giveUp("a clause needs a newer checker");
        checkSpelling(line, "it");
        const given = fields(json, ["format", "puzzle", "pins", "edges", "region", "max_breaks", "cover"], "it");
        whole(given.format, "format", 1);
        const { rows, pieces } = await readPuzzle(given.puzzle);
        if (rows !== puzzle.rows || letters(pieces) !== letters(puzzle.pieces)) reject("it is about another puzzle");
        const pins = given.pins ?? given.edges;
        if (typeof pins !== "string" || ("pins" in json && "edges" in json)) reject("it must give its pins once");
        const words = pins.match(/[a-z]{4}|\d+|[^]/g) ?? [], cells = sum(words.map((word) => Number(word) || 0));
        if (cells > puzzle.pieces.length || words.some((word) => /^\D$/.test(word))) reject("its pins are not a board");
        const edges = words.map((word) => (/\d/.test(word) ? "aaaa".repeat(Number(word)) : word)).join("");
        const clause = readRegionClaim(puzzle, { ...given, edges });
        const oneCase = { order: given.region, limits: clause.region.map(() => clause.maxBreaks) };
        replay(puzzle, clause, given.cover ?? { parts: [given.region], cases: [oneCase] }, [], meter);
        clauses.push(clause);
      } catch (error) {
        throw error instanceof Rejection ? new Rejection(`clauses.jsonl, line ${index + 1}: ${error.message}`) : error;
      }
    }
    return clauses.length > 0 || lines.includes("# no clauses") ? clauses : reject("clauses.jsonl has no clause");
  }

  // ---- The claim within N cells ----

  const OPEN = 0, KEPT = 1, OWED = 2, PLACED = 3;

  /** Rejects the claim if a better board lies within its distance. The names are those of the specification.
   * @param {Puzzle} puzzle @param {WithinClaim} claim @param {Meter} meter */
  function searchWithin(puzzle, claim, meter) {
    const { across } = puzzle, { distance, pinned } = claim, cells = range(claim.board.length);
    const old = Int32Array.from(claim.board), oldWants = cells.map((cell) => wanted(puzzle, old, cell));
    const fitting = catalogue(claim.board.map((piece, cell) => (pinned.includes(cell) ? 0 : piece)));
    const isOldBreak = across.map((_, at) => Number(colour(old[at >> 2] ^ oldWants[at >> 2], at & 3) !== 0));
    const starts = cells.filter((cell) => misses(old[cell], oldWants[cell]) > 0 && !pinned.includes(cell));
    /** At 16 * cell + a bit for each side whose neighbour is changed, the cell's floor. */
    const floors = Int32Array.from(cells.flatMap((cell) => range(16).map((bits) => {
      const want = oldWants[cell] | sum(SIDES.map((side) => ((bits >> side) & 1 ? ANY << (8 * side) : 0)));
      const found = fitting(oldWants[cell], 4);
      let floor = 4;
      for (let at = 0; at < found.length; at += 2) {
        if (found[at] !== old[cell]) floor = Math.min(floor, misses(found[at], want));
      }
      return floor;
    })));

    const state = Int32Array.from(cells, (cell) => (pinned.includes(cell) ? KEPT : OPEN));
    /** An owed cell is empty here. */
    const board = old.slice();
    /** 1 for a cell whose piece is placed. */
    const isTaken = new Int32Array(cells.length);
    const changed = /** @type {number[]} */ ([]);
    const worth = Int32Array.from(cells, (cell) => misses(old[cell], oldWants[cell]));
    /** How many open cells have each worth, and how many owed ones each saving. */
    const worths = new Int32Array(5), savings = new Int32Array(5);
    for (const cell of cells) if (state[cell] === OPEN) worths[worth[cell]]++;
    let balance = 0;

    /** Moves a cell to or from open, or between owed and placed. Cells become open again last first.
     * @param {number} cell @param {number} next */
    function become(cell, next) {
      const last = state[cell], owed = Number(next === OWED) - Number(last === OWED);
      const opened = Number(next === OPEN) - Number(last === OPEN);
      state[cell] = next;
      worths[worth[cell]] += opened;
      if (owed === 0) return;
      board[cell] = next === OWED ? 0 : old[cell];
      if (opened < 0) changed.push(cell);
      if (opened > 0) changed.pop();
      for (let at = 4 * cell; at < 4 * cell + 4; at++) {
        const other = across[at];
        if (other < 0) continue;
        if (isOldBreak[at]) {
          if (state[other] < OWED) balance -= opened;
        } else {
          if (state[other] === OPEN) { worths[worth[other]]--; worths[worth[other] + owed]++; }
          worth[other] += owed;
        }
      }
    }

    /** The sum of the `most` highest values of a tally. @param {Int32Array} tally @param {number} most */
    function highest(tally, most) {
      let total = 0;
      for (let value = 4; value > 0 && most > 0; value--) {
        total += value * Math.min(most, tally[value]);
        most -= tally[value];
      }
      return total;
    }
    /** The part of the ceiling that so many further cells bring. It follows a call of `balanceLessCosts`.
     * @param {number} further */
    const hope = (further) => highest(savings, further) + highest(worths, further);

    /** The rest of the ceiling, with one owed cell left out. It also tallies the savings. @param {number} leftOut */
    function balanceLessCosts(leftOut) {
      let total = balance;
      savings.fill(0);
      for (const cell of changed) {
        if (state[cell] !== OWED || cell === leftOut) continue;
        const want = wanted(puzzle, board, cell);
        let cost = 4, bits = 0;
        for (const source of changed) {
          if (isTaken[source]) continue;
          for (let quarter = 0, turn = old[source]; quarter < 4; quarter++, turn = turned(turn)) {
            if (fitsRim(turn, want) && turn !== old[cell]) cost = Math.min(cost, misses(turn, want));
          }
        }
        for (let side = 0; side < 4; side++) {
          const other = across[4 * cell + side];
          if (other >= 0 && state[other] >= OWED) bits |= 1 << side;
        }
        total -= cost;
        savings[Math.max(0, cost - floors[16 * cell + bits])]++;
      }
      return total;
    }

    /** @param {number} cell @param {number} gain */
    function begin(cell, gain) {
      if (state[cell] === OWED) visit(cell, cell, gain, true, 0);
      else if (state[cell] === OPEN && changed.length < distance) {
        become(cell, OWED);
        visit(cell, cell, gain, true, 0);
        become(cell, OPEN);
      }
    }

    /** Tries each way to make the open neighbours kept or owed, from `side` on.
     * @param {number} cell @param {number} first @param {number} gain @param {boolean} mustGain @param {number} side */
    function visit(cell, first, gain, mustGain, side) {
      while (side < 4 && (across[4 * cell + side] < 0 || state[across[4 * cell + side]] !== OPEN)) side++;
      if (side === 4) return fill(cell, first, gain, mustGain);
      const other = across[4 * cell + side];
      for (let next = KEPT; next <= (changed.length < distance ? OWED : KEPT); next++) {
        become(other, next);
        visit(cell, first, gain, mustGain, side + 1);
        become(other, OPEN);
      }
    }

    /** Tries each piece in a cell that has no open neighbour.
     * @param {number} cell @param {number} first @param {number} gain @param {boolean} mustGain */
    function fill(cell, first, gain, mustGain) {
      let credit = 0, placed = 0;
      for (let at = 4 * cell; at < 4 * cell + 4; at++) {
        if (across[at] < 0) continue;
        if (isOldBreak[at] && (state[across[at]] === KEPT || across[at] > cell)) credit++;
        if (state[across[at]] === PLACED) placed++;
      }
      const room = mustGain ? Math.min(gain, placed) + credit - 1 : gain + credit - 1;
      if (room < 0 || (mustGain && credit === 0)) return;
      const want = wanted(puzzle, board, cell), left = distance - changed.length, base = balanceLessCosts(cell) - 1;

      // The pieces that are lifted already: those of `first` and of the other owed cells.
      const roomLifted = Math.min(room, base + hope(left)), slack = base + hope(left - 1);
      for (let at = 0; at < distance - left && roomLifted >= 0; at++) {
        const source = changed[at];
        if (isTaken[source]) continue;
        for (let quarter = 0, turn = old[source]; quarter < 4; quarter++, turn = turned(turn)) {
          const missed = misses(turn, want);
          if (missed > roomLifted || !fitsRim(turn, want) || turn === old[cell]) continue;
          place(cell, turn, source, missed, first, gain + credit - missed);
        }
      }

      // The pieces of open cells.
      const roomOpen = Math.min(room, slack + highest(worths, 1));
      if (left === 0 || roomOpen < 0) return;
      const found = fitting(want, roomOpen);
      for (let at = 0; at < found.length; at += 2) {
        const turn = found[at], source = found[at + 1], missed = misses(turn, want);
        if (missed > slack + worth[source] || state[source] !== OPEN || turn === old[cell]) continue;
        become(source, OWED);
        place(cell, turn, source, missed, first, gain + credit - missed);
        become(source, OPEN);
      }
    }

    /** Puts a turn of the piece of `source` in a cell, and goes on.
     * @param {number} cell @param {number} turn @param {number} source @param {number} missed @param {number} first
     * @param {number} gain */
    function place(cell, turn, source, missed, first, gain) {
      meter.tick();
      become(cell, PLACED);
      board[cell] = turn;
      isTaken[source] = 1;
      balance -= missed;
      const owed = source === first ? changed.find((other) => state[other] === OWED) : source;
      if (owed === undefined) reject(`the claim is false: changing ${count(changed.length, "cell")} gains ${gain}`);
      if (balanceLessCosts(-1) + hope(distance - changed.length) >= 1) {
        if (source === first) for (const start of starts) begin(start, gain);
        visit(owed, source === first ? owed : first, gain, false, 0);
      }
      balance += missed;
      isTaken[source] = 0;
      become(cell, OWED);
    }

    starts.forEach((start, index) => {
      meter.done = (index + 0.5) / starts.length;
      begin(start, 0);
    });
  }

  // ---- The whole certificate ----

  /** A proof of the grade `replay`. @param {Map<string, Uint8Array>} members @param {string} name
   * @param {string[]} keys Those beside `grade`. */
  function readProof(members, name, keys) {
    const text = utf8(members.get(name) ?? reject(`${name} is missing`)) ?? "";
    const json = parseObject(text) ?? reject(`${name} is not a JSON object`);
    if (typeof json.version === "number" && json.version > 1) giveUp(`${name} needs a newer checker`);
    if (typeof json.grade !== "string") reject(`${name} does not state its grade`);
    if (json.grade !== "replay") giveUp(`its proof is of the grade ${quoted(json.grade)}, not "replay"`);
    checkSpelling(text, name);
    return fields(json, ["grade", ...keys], name);
  }

  /** A replay proves a ceiling only if that says the same as K. @param {Puzzle} puzzle @param {RegionClaim} claim */
  function checkCeiling(puzzle, { pins, region, maxBreaks, bound }) {
    const pinned = seamsOf(puzzle, pins, range(pins.length).filter((cell) => pins[cell] !== 0));
    const matches = seamsOf(puzzle, pins, region).length - (maxBreaks + 1);
    const score = pinned.length - breaksAmong(pins, pinned).length + matches;
    if (maxBreaks < 0 || matches < 0 || bound !== score) reject("a replay does not prove this ceiling");
  }

  /** Reads a certificate and tells what it claims. Unless `readOnly`, it then checks the proofs.
   * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream @param {Listener} listener
   * @returns {Promise<Finding | undefined>} Nothing if it was only to read, and could go on to check. */
  async function check(stream, listener, readOnly = false) {
    try {
      const members = await unzip(await readAll(stream, 256 * MIB, "the file is over this checker's limit of 256 MiB"));
      const claims = await readClaims(members.get("claim.json")), { puzzle, inRegion, within } = claims;
      listener.statement(state(claims));
      const cover = inRegion && readProof(members, "proof.json", ["cover"]).cover;
      if (within) readProof(members, "within.json", []);
      if (inRegion?.bound !== undefined) checkCeiling(puzzle, inRegion);
      if (readOnly) return undefined;
      const meter = new Meter(listener.progress ?? (() => {}));
      if (inRegion) {
        const file = members.get("clauses.jsonl"), clauses = file ? await replayClauses(puzzle, file, meter) : [];
        meter.stage = "region";
        replay(puzzle, inRegion, cover, clauses, meter);
      }
      meter.stage = "within";
      if (within) searchWithin(puzzle, within, meter);
      return { verdict: "accepted", reason: "the replay proof holds" };
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      return { verdict: error instanceof Rejection ? "rejected" : "unknown", reason };
    }
  }

  /** The clues of Eternity II, the centre one first. */
  const CLUES = [135, 34, 45, 210, 221].map((cell, at) => ({ cell, piece: "ijjm wlmn wswu ujvm qvpr".split(" ")[at] }));

  /** The official pieces, four letters each. @type {Record<string, {rows: number, cols: number, pieces: string}>} */
  const BUILT_IN = {
    eternity2: { rows: 16, cols: 16, pieces:
      "bdaabeaacdaadcaagbabhcabjbabjfabmdaboeabpcabteabtfabveabhbacidackfacnfacocacpcacqeacrbacrfacsbac" +
      "vbacgcadgdadhdadidadofadpcadsdadtcadteadufadweadibaelfaemfaencaendaepbaepcaepdaeqbaeseaeteaeueae" +
      "gfafhbafhcafjbafoeafqeafqfaftdafubafufafvcafwdafjiggkogghlghgtgiiwgikkgimhgisjgiwtgiloglorglkigm" +
      "pqgmspgmtlgmkpgnnpgnlugoslgouvgonigpiigqmqgqingrjkgrtrgrusgrgvgsjwgsqugsmrgtnpgtnqgtqvgtrkgtvlgv" +
      "qngwstgwvjgwwvgwrphhruhhunhhwjhhqphilthjnthjqphjumhjprhkrphksnhlsuhlkqhmorhmrmhmwuhmlvhnurhotwhp" +
      "kwhqjuhsknhssphsrwhtvphtkjhunvhuqlhusthujshvrkhvkuhwmqhwqlhwushwsoiijlijjmijjrijnvijpjijurijvvij" +
      "lqikiriliwillkilpriljminqwinmmiomniowuioooiqoriqwoiqouistjisvvitjsiuksiupmiwquiwlqjkqtjklljmmpjn" +
      "nvjnqtjosujovmjoppjprsjpovjqonjrkqjsrujttpjtoujumujvomjvntkkwoklnrkmttkmvoknkvkolnkounkollkppskp" +
      "mokqvmkrvwkrwpkrmwksntksssksnlktvtkuwokurnkvrtkvulkvwvkvwollnwlmtplmmnlouplolulpttlqlslrqwlrwvlr" +
      "nplsqrlumqlvmulwvvlwvwlwrwmmsommupmmnpmorrmontmqowmsutmsrsmtrvmtnsnnuqnooqnqosnqrpnqqunrpwnsvpns" +
      "ovntqvntpropstopwsoquwovvwpprqpqqvpruvpswtqqtrqrusrtvusuuwswvwtw" },
    clue1: { rows: 6, cols: 6, pieces:
      "hhiiihihghihghiighihghhieacihhiihihhbabicabhbaeibadhaaeddacibachdadhcabihihidabibacieachcadihhii" +
      "caeiaaeehihheadihhggigiidabhihiighiiaadcihiiaaee" },
    clue2: { rows: 6, cols: 12, pieces:
      "bjeaiiijhhgjjeabhijijihhecaajjjjiiiggcadggijgiihgjjijgjjjjihcadjicabbjdaiijjjeacaejbaejecaejijji" +
      "ijhjjihibadjccaaghjibabijjgicaacjiiiigiiabgbbaeieadijijihggiihjjjihhijjgjijiddaaidaejjiidacighji" +
      "ejbajiiijjiiijiicaejacjbjjjibidahdadjhijcieaiijjgdacjjjhiigiiijjiiijjiigbadjjiijacjegihhjdabeadi" },
    clue3: { rows: 6, cols: 6, pieces:
      "seabaaffadcassjsacjcjjgsjfaccadsjjjpsjssgsjsabsfjsjsssjpfafgafjbebaajjsseadjjjssaejdsjsjacjbssjj" +
      "ejdajeafssspadsbjpsscdaasjjjsdabjjgjscaebjeassjs" },
    clue4: { rows: 6, cols: 12, pieces:
      "wvqnwqvqaevbqwwvqvvqacdaqvwwvwvvqqvwqqvqwwvqdaafwwqqvwvvvnqvwwqvwwqwqqwqcweaeqfavvnvwwqqwwvvdvfa" +
      "vqvvwnvwwbadqqwqweabwqwqqqvwcvcavwvqvvwqvwqqaeveaeveqqqvwvvqwwwqeabwabqcvvqnafwfafvbqwqvacvevwqq" +
      "badqaeqdwwvqqbacabqdvfadvqvqbbaafadqqvqqqwvwbwcaaewceadvwvwvafvcwcafqwvwfnfavqvwdaafvwwvaeqdcwfa" },
  };

  return check;
}

/** Checks the files that the command line names. The exit status is the highest of theirs. */
async function main() {
  process.exitCode = 2;
  const { createReadStream } = await import("node:fs"), { Readable } = await import("node:stream");
  const files = process.argv.slice(2), check = seamstressChecker();
  if (files.length === 0 || files.some((file) => /^-./.test(file))) {
    return console.error("Usage: node check.mjs CERT...\nExit status: 0 accepted, 1 rejected, 2 it cannot tell.");
  }
  /** @param {Statement} statement */
  const statement = ({ sentence, link, puzzle: { cols }, named, inRegion, within }) => {
    const cells = (/** @type {number[]} */ cells) =>
      `cells:${cells.toSorted((a, b) => a - b).map((cell) => [Math.floor(cell / cols), cell % cols]).join(";")}`;
    console.log(`Claim: ${sentence}`);
    if (inRegion) console.log(`Region: ${cells(inRegion.region)}`);
    if (within?.pinned.length) console.log(`Pinned: ${cells(within.pinned)}`);
    console.log(`${named ? "Board" : "Pins"}: ${link}`);
  };
  let status = 0;
  for (const file of files) {
    if (files.length > 1) console.log(`File: ${file.replace(/\p{C}/gu, "?")}`);
    const stream = Readable.toWeb(file === "-" ? process.stdin : createReadStream(file));
    const finding = await check(/** @type {ReadableStream} */ (stream), { statement });
    const own = finding?.verdict === "accepted" ? 0 : finding?.verdict === "rejected" ? 1 : 2;
    console.log(`Verdict: ${["accepted", "rejected", "cannot tell"][own]}, because ${finding?.reason}.`);
    status = Math.max(status, own);
  }
  process.exitCode = status;
}

if (typeof process === "object") {
  // Node's own exit status for an error is 1, which would say "rejected".
  process.on("uncaughtException", (error) => { console.error(error.message); process.exit(2); });
  main();
}
