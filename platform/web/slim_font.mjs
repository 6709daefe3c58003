// usage: node slim_font.mjs FROM.ttf TO.ttf
// Copies a TrueType font without what Brio never reads: hints, and the names of glyphs. Outlines and the tables for
// shaping keep their bytes, which a subsetter would not promise. Checksums are left at 0, since FreeType ignores them.
import { readFileSync, writeFileSync } from "node:fs";

const UNREAD = ["FFTM", "MATH", "cvt ", "fpgm", "gasp", "prep"];
const [WORD_OFFSETS, SCALE, MORE, TWO_SCALES, MATRIX, HINTS] = [0x1, 0x8, 0x20, 0x40, 0x80, 0x100];

function withoutHints(glyph) {
    if (glyph.length === 0) return glyph;
    const contours = glyph.readInt16BE(0);
    if (contours >= 0) {
        const at = 10 + 2 * contours;
        return Buffer.concat([glyph.subarray(0, at), Buffer.alloc(2), glyph.subarray(at + 2 + glyph.readUInt16BE(at))]);
    }
    for (let at = 10; ; ) {
        const flags = glyph.readUInt16BE(at);
        glyph.writeUInt16BE(flags & ~HINTS, at);
        at += (flags & WORD_OFFSETS ? 8 : 6) + (flags & SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0);
        if (!(flags & MORE)) return glyph.subarray(0, at);
    }
}

function slimGlyphs(tables) {
    const [head, loca, glyf] = ["head", "loca", "glyf"].map((tag) => tables.get(tag));
    const isLong = head.readUInt16BE(50) === 1;
    const offset = (i) => (isLong ? loca.readUInt32BE(4 * i) : 2 * loca.readUInt16BE(2 * i));
    const glyphs = Array.from({ length: tables.get("maxp").readUInt16BE(4) }, (_, i) =>
        withoutHints(glyf.subarray(offset(i), offset(i + 1))),
    );
    const offsets = Buffer.alloc(4 * glyphs.length + 4);
    glyphs.forEach((glyph, i) => offsets.writeUInt32BE(offsets.readUInt32BE(4 * i) + glyph.length, 4 * i + 4));
    head.writeUInt16BE(1, 50);
    tables.set("loca", offsets).set("glyf", Buffer.concat(glyphs));
}

function readTables(file) {
    const tables = new Map();
    for (let at = 12; at < 12 + 16 * file.readUInt16BE(4); at += 16) {
        const [tag, start] = [file.toString("latin1", at, at + 4), file.readUInt32BE(at + 8)];
        if (!UNREAD.includes(tag)) tables.set(tag, file.subarray(start, start + file.readUInt32BE(at + 12)));
    }
    return tables;
}

function joinTables(tables) {
    const directory = Buffer.alloc(12 + 16 * tables.size);
    directory.writeUInt32BE(0x10000, 0);
    directory.writeUInt16BE(tables.size, 4);
    const parts = [directory];
    let [at, end] = [12, directory.length];
    for (const [tag, table] of tables) {
        directory.write(tag, at, "latin1");
        directory.writeUInt32BE(end, at + 8);
        directory.writeUInt32BE(table.length, at + 12);
        parts.push(table, Buffer.alloc(-table.length & 3));
        [at, end] = [at + 16, end + table.length + (-table.length & 3)];
    }
    return Buffer.concat(parts);
}

const tables = readTables(readFileSync(process.argv[2]));
slimGlyphs(tables);
tables.set("post", tables.get("post").subarray(0, 32)).get("post").writeUInt32BE(0x30000, 0); // version 3 has no names
writeFileSync(process.argv[3], joinTables(tables));
