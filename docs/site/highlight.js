// Lua, as lines of coloured words.

const KEYWORDS = "and break do else elseif end for function goto if in local not or repeat return then until while";

/** The first that matches wins; the names are those of the style sheet. */
const KINDS = {
    comment: /--\[(?<level>=*)\[[^]*?\]\k<level>\]|--.*/,
    string: /\[(?<depth>=*)\[[^]*?\]\k<depth>\]|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
    number: /\b(?:0x[\da-fA-F]+|\d+\.?\d*(?:e[-+]?\d+)?|true|false|nil)\b/,
    keyword: new RegExp(`\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b`),
    call: /\w+(?=[({]| ")/,
    plain: /\w+|\s+|[^]/,
};
const TOKEN = new RegExp(Object.entries(KINDS).map(([kind, { source }]) => `(?<${kind}>${source})`).join("|"), "g");

/** An element for each line. @param {string} source */
export function highlight(source) {
    const lines = [document.createElement("div")];
    for (const { 0: text, groups = {} } of source.matchAll(TOKEN)) {
        const className = Object.keys(KINDS).find((kind) => groups[kind] !== undefined);
        text.split("\n").forEach((part, i) => {
            if (i > 0) lines.push(document.createElement("div"));
            lines.at(-1)?.append(className === "plain" ? part :
                Object.assign(document.createElement("span"), { className, textContent: part }));
        });
    }
    return lines;
}
